"""The parts of the vocabulary that Characters, their gear and the places on the board need."""

from tests.rules.table import Table, bonus, card, character, disaster, flash, trap


def ability(*effects, **play):
    return {"effects": effects, **play}


def test_a_round_is_told_once_to_a_character_who_stands_by():
    cheer = {"kind": "on", "event": "round", "effects": [bonus(charm=1) | {"lasts": "game"}]}
    table = Table(character("fan", effects=[cheer]), disaster("wall", 0, 50)).gain("fan", "hero", "cop").reveal("wall")
    assert table.do("scramble", against="wall", attack=["hero", "cop"])["fan"]["charm"] == 3


def test_a_play_can_need_several_turns_of_rest():
    table = Table(character("monk", plays=[ability(bonus(attack=1), every=3)])).gain("monk").do("play", piece="monk")
    assert table.end_turn(2).refused("play", piece="monk") == "C4"
    assert table.end_turn().refused("play", piece="monk") is None


def test_two_plays_can_share_their_once_a_turn():
    plays = [ability(bonus(**{stat: 1}), once="turn", shared=True) for stat in ("attack", "charm")]
    table = Table(character("monk", plays=plays)).gain("monk").do("play", piece="monk", way=0)
    assert table.refused("play", piece="monk", way=1) == "C4"
    assert table.end_turn().refused("play", piece="monk", way=1) is None


def test_a_play_with_nothing_to_aim_at_is_not_wasted():
    table = Table(flash("prayer", {"kind": "revive", "who": "target"}, target={"among": ["dead"]}))
    assert table.gain("hero", "prayer").refused("play", piece="prayer") == "C4"


def test_a_play_can_ask_energy_for_each_character():
    table = Table(character("mage", energy=2, plays=[ability(bonus(attack=1), energy=1, per_head=True)]))
    assert table.gain("mage", "hero").refused("play", piece="mage") is None
    assert table.gain("cop").refused("play", piece="mage") == "D4"


def test_a_play_can_take_the_place_of_the_move():
    table = Table(character("monk", plays=[ability(bonus(attack=1), takes_move=True)]), board="*#").gain("monk")
    assert table.do("play", piece="monk").refused("move", to=[1, 0]) == "M1"
    assert table.end_turn().do("move", to=[1, 0]).refused("play", piece="monk") == "M1"


def test_a_haven_serves_its_own_party_from_afar_and_each_player_once():
    spa = card("spa", "Haven", plays=[ability(bonus(charm=1), once="game")])
    table = Table(spa, players=("Ann", "Ben"), board="A#B").gain("hero").gain("cop", player="Ben").reveal("spa")
    table.do("move", to=[1, 0]).do("play", piece="spa", on="hero")
    assert table.end_turn().refused("play", piece="spa", on="cop") == "V2"
    assert table.do("move", to=[0, 0]).refused("play", piece="spa", on="cop") is None
    assert table.end_turn().refused("play", piece="spa", on="hero") == "C4"


def test_another_form_of_a_character_waits_in_stock_while_that_character_is_there():
    table = Table(character("giant", replaces="Hero")).gain("giant").equip("giant", "armor")
    assert table["giant"]["zone"] == "party"
    table.gain("hero")
    assert (table["giant"]["zone"], table["armor"]["bearer"], table["Ann"]["score"]) == ("stock", "hero", 1)
    assert table.do("discard", piece="hero")["giant"]["zone"] == "party"


def test_a_hidden_character_who_is_handed_gear_by_a_card_is_shown():
    table = Table(character("giant", replaces="Hero"), players=("Ann", "Ben"), hidden_cards=True)
    table.gain("cop", "giant").equip("giant", "armor").gain("hero")
    assert table["armor"]["bearer"] == "hero"
    assert not table.game.pieces["hero"].hidden


def test_a_rivals_hidden_characters_do_not_swell_a_disaster():
    crowd = {"kind": "stat", "add": {"defense": 1}, "per": {"of": {"within": 0}}}
    horde = card("horde", "Minor Disaster", forms=[{"attack": 1, "defense": 1}], effects=[crowd])
    table = Table(horde, players=("Ann", "Ben"), board="*", hidden_cards=True)
    table.gain("hero").gain("cop", "sleuth", player="Ben").reveal("horde")
    assert table.sheets["horde"].defense_left == 3


def test_piercing_damage_passes_a_shield():
    darts = (
        trap(name, {"kind": "damage", "who": "party", "amount": 1, "pierces": name == "dart"})
        for name in ("dart", "mud")
    )
    table = Table(character("knight", effects=[{"kind": "shield"}]), *darts).gain("knight")
    assert table.reveal("mud").reveal("dart")["knight"]["defense_left"] == 2


def test_a_party_that_cannot_be_parted_can_still_be_held():
    cards = (
        character("twin", effects=[{"kind": "instead", "of": "parted"}]),
        trap("net", {"kind": "away", "who": "party"}),
        trap("glue", {"kind": "hold", "who": "party"}),
    )
    table = Table(*cards).gain("twin")
    assert not table.reveal("net")["twin"]["away"]
    assert table.reveal("glue")["twin"]["held"]


def test_a_requirement_can_ask_for_most_of_the_party():
    cards = card("club", "Location", requires="Music for most"), character("singer", skills={"Music": 2})
    table = Table(*cards).gain("singer", "hero").reveal("club")
    assert not table["club"]["open"]
    assert table.gain("singer2")["club"]["open"]


def test_a_given_gender_takes_the_place_of_the_printed_one():
    man = character("man", gender="male", effects=[{"kind": "counts_as", "categories": ["Female"]}])
    table = Table(man, card("club", "Location", requires="Male")).gain("man").reveal("club")
    assert not table["club"]["open"]


def test_a_pile_can_bar_vehicles_alone():
    glade = card("glade", "Location", effects=[{"kind": "bar", "stops": ["land"]}])
    cart = card("cart", "Equipment", effects=[{"kind": "vehicle", "seats": 2, "movement": 2}])
    table = Table(glade, cart, board="*#").gain("hero").equip("hero", "cart").reveal("glade")
    assert table.do("move", to=[1, 0]).end_turn().refused("move", to=[0, 0], ride="cart") == "C4"
    assert table.refused("move", to=[0, 0]) is None


def test_a_character_can_refuse_to_protect_some_victims():
    snob = character("snob", effects=[{"kind": "hold", "stops": "protect", "cards": "not Hero"}])
    table = Table(snob, protect=True).gain("snob", "hero", "cop").reveal("bug")
    assert table.refused("scramble", against="bug", victim="cop", protect=["snob"]) == "C4"
    assert table.refused("scramble", against="bug", victim="hero", protect=["snob"]) is None
