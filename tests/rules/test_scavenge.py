from rules.play.gates import gate
from tests.rules.table import Table, bonus, card, flash, trap


def party(*cards, **options):
    return Table(*cards, board="A#", **options).gain("hero", "cop")


def blocked(table):
    return table.refused("reveal", card="trinket", as_="next")


def test_v1_cards_are_taken_one_after_another_and_a_character_joins():
    table = party().scavenge("trinket", "sleuth", "armor")
    assert [table[piece]["zone"] for piece in ("trinket", "sleuth", "armor")] == ["stock", "party", "stock"]
    assert blocked(table) == "V1"


def test_v1_a_disaster_a_location_and_a_card_on_another_pile_cannot_be_taken():
    assert party().reveal("bug").refused("take", piece="bug") == "V1"
    assert party().reveal("field").refused("take", piece="field") == "V1"
    assert party().reveal("trinket").do("move", to=[1, 0]).refused("take", piece="trinket") == "V1"


def test_v2_a_disaster_blocks_its_pile_until_it_is_defeated():
    table = party().reveal("ogre").end_turn()
    assert blocked(table) == "V2"
    assert table.do("damage", piece="ogre", amount=8)["ogre"]["zone"] == "discarded"
    assert blocked(table) is None


def test_v3_a_location_says_why_it_is_shut_or_open_and_is_checked_at_every_card():
    table = party().reveal("church")
    assert gate(table.sheets, table.game.pieces["church"], "Ann").words == "Church needs Investigation, or Priest x2"
    table.gain("sleuth").scavenge("trinket")
    assert gate(table.sheets, table.game.pieces["church"], "Ann").words == "Open: Sleuth has Investigation"
    assert blocked(table.do("discard", piece="sleuth")) == "V3"


def test_v3_two_locations_are_two_gates_and_a_destroyed_one_frees_the_pile():
    table = party().reveal("field").reveal("church")
    assert blocked(table) == "V3"
    assert blocked(table.do("discard", piece="church")) is None


def test_v3_a_storming_opens_a_location_for_the_turn_and_it_strikes_back():
    table = party().reveal("fort").do("scramble", against="fort", victim="hero", attack=["hero", "cop"])
    assert (table["fort"]["zone"], table["fort"]["open"], table["hero"]["defense_left"]) == ("board", True, 2)
    assert blocked(table.scavenge("trinket").end_turn()) == "V3"


def test_v3_a_location_without_defense_cannot_be_stormed():
    assert party().reveal("church").refused("scramble", against="church", attack=["hero"]) == "V3"


def test_v3_a_term_that_cannot_be_computed_is_put_to_the_table():
    table = party(card("camp", "Location", requires="wait two turns")).reveal("camp")
    assert gate(table.sheets, table.game.pieces["camp"], "Ann").questions == ("wait two turns",)
    assert table.do("answer", piece="camp", question="wait two turns")["camp"]["open"]


def test_v3_a_played_card_opens_a_location_until_the_turn_ends():
    table = party(flash("sneak", {"kind": "open", "who": "target"})).gain("sneak").reveal("church")
    assert table.do("play", piece="sneak")["church"]["open"]
    assert not table.end_turn()["church"]["open"]


def test_v3_a_key_pays_a_use_only_where_it_is_needed():
    key = card("key", "Item", uses=2, spent_by="gate", effects=[{"kind": "open"}])
    table = party(key, pile_size=5).equip("hero", "key").reveal("field").reveal("church")
    assert table["key"]["uses"] == 2
    assert table.scavenge("trinket1", "trinket2")["key"]["uses"] == 1


def test_v4_a_haven_discards_a_disaster_and_keeps_the_peace():
    table = Table(players=("Ann", "Ben"), board="*#").gain("hero").gain("cop", player="Ben").reveal("inn")
    assert table.reveal("ogre")["ogre"]["zone"] == "discarded"
    assert table.refused("scramble", against="cop", attack=["hero"]) == "V4"
    assert table.refused("scramble", against="cop", charm=["hero"]) == "V4"


def test_a_haven_lends_one_skill_to_the_party_on_it():
    dojo = card("dojo", "Haven", effects=[{"kind": "skill", "skills": ["Priest"], "mode": "one_of"}])
    table = party(dojo, card("shrine", "Location", requires="Priest"), pile_size=4).reveal("dojo")
    assert table.reveal("shrine")["shrine"]["open"]
    assert not table.reveal("church")["church"]["open"]


def test_v5_a_disaster_that_does_not_fight_befalls_once_and_goes():
    table = party().reveal("rockfall")
    assert (table["rockfall"]["zone"], table["hero"]["defense_left"], table["cop"]["defense_left"]) == (
        "discarded",
        3,
        1,
    )
    assert blocked(table) is None


def test_v5_it_can_wait_to_be_read_or_for_its_victim_to_be_chosen():
    table = party().reveal("rockfall", wait=True)
    assert (table["hero"]["defense_left"], blocked(table)) == (4, "V2")
    assert table.do("scramble", against="rockfall")["hero"]["defense_left"] == 3
    table = party(trap("pit", {"kind": "bonk", "who": "target"})).reveal("pit")
    assert table.refused("scramble", against="pit") == "V5"
    assert table.do("scramble", against="pit", victim="cop")["cop"]["bonked"]


def test_v5_one_with_a_duration_lingers_off_the_board():
    gloom = card("gloom", "Minor Disaster", turns=2, effects=[bonus(attack=-1) | {"who": "everyone"}])
    table = party(gloom).reveal("gloom").scavenge("trinket")
    assert [table["hero"]["attack"], table.end_turn()["hero"]["attack"], table.end_turn()["hero"]["attack"]] == [
        3,
        3,
        4,
    ]


def test_v5_one_that_stays_blocks_those_who_lack_what_it_asks():
    table = party(card("lock", "Minor Disaster", stays=True, requires="Investigation")).reveal("lock")
    assert blocked(table) == "V2"
    assert blocked(table.gain("sleuth")) is None


def test_v5_the_partys_skills_can_ward_it_off_and_undo_does_not_reroll_its_victim():
    beam = trap("beam", {"kind": "kill", "who": "random", "unless": "Investigation"})
    assert party(beam).gain("sleuth").reveal("beam")["Ann"]["dead"] == 0
    table = party(beam).reveal("beam")
    first = table.state
    assert first["players"]["Ann"]["dead"] == 1
    assert table.do("undo").reveal("beam").state == first
