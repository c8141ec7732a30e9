"""The effects that no numbered rule covers."""

import pytest

from rules.screen.plain_words import describe
from tests.rules.table import Table, bonus, card, character, disaster, flash, trap


def test_a_hold_on_a_rivals_party_lasts_their_turn_until_a_card_frees_them():
    cards = (
        flash("glue", {"kind": "hold", "who": "their_party"}, lasts=1),
        flash("soap", {"kind": "free", "who": "party"}),
    )
    table = Table(*cards, players=("Ann", "Ben"), board="*#").gain("glue").gain("hero", "cop", "soap", player="Ben")
    table.do("play", piece="glue", on="cop").end_turn()
    assert table.refused("move", to=[1, 0]) == "C4"
    assert table.refused("reveal", card="trinket", as_="a") == "C4"
    assert table.do("play", piece="soap").refused("move", to=[1, 0]) is None
    assert table.do("undo").do("undo").end_turn(2).refused("move", to=[1, 0]) is None


def test_an_overlooked_character_is_struck_only_when_alone():
    table = Table(character("extra", effects=[{"kind": "overlooked"}])).gain("extra", "hero").reveal("bug")
    assert table.refused("scramble", against="bug", victim="extra") == "C4"
    assert table.do("discard", piece="hero").do("scramble", against="bug")["extra"]["defense_left"] == 0


def test_an_immune_character_feels_nothing_from_such_a_card():
    cards = (
        character("teacher", effects=[{"kind": "shield", "against": "School", "immune": True}]),
        trap("exam", {"kind": "damage", "who": "party", "amount": 1}, categories=["School"]),
        card("term", "Minor Disaster", turns=2, categories=["School"], effects=[bonus(attack=-1) | {"who": "party"}]),
    )
    table = Table(*cards).gain("teacher", "hero").reveal("exam").reveal("term").reveal("rockfall")
    assert [(table[c]["attack"], table[c]["defense_left"]) for c in ("teacher", "hero")] == [(3, 2), (3, 2)]


def test_a_discarded_card_is_recovered():
    table = Table(flash("rummage", {"kind": "recover", "who": "target", "only": "Tool"})).gain(
        "hero", "armor", "rummage"
    )
    assert table.do("discard", piece="armor").do("play", piece="rummage")["armor"]["zone"] == "stock"


def test_a_disaster_can_do_more_after_its_blow_and_after_its_defeat():
    befalls = [
        {"after": "blow", "lasts": "game", "effects": [bonus(movement=-1) | {"who": "target"}]},
        {"after": "defeat", "effects": [{"kind": "destroy", "who": "party", "only": "Item"}]},
    ]
    table = Table(disaster("frost", 1, 6, befalls=befalls)).gain("hero", "trinket").reveal("frost")
    table.do("scramble", against="frost", attack=["hero"])
    assert (table["hero"]["movement"], table["Ann"]["items"]) == (2, 1)
    assert table.do("damage", piece="frost", amount=2)["Ann"]["items"] == 0


def test_a_penalty_for_the_next_fight_waits_for_it_and_kills_nobody_meanwhile():
    play = {"lasts": "fight", "effects": [bonus(defense=-2) | {"who": "party", "against": "Disaster"}]}
    table = Table(card("ache", "Minor Disaster", befalls=[play])).gain("hero", "cop").reveal("ache").end_turn(2)
    table.reveal("bug1").do("scramble", against="bug1", victim="hero", attack=["hero"])
    assert (table["hero"]["defense_left"], table["cop"]["defense_left"]) == (-1, 2)
    table.do("heal", piece="hero", amount=3).end_turn().reveal("bug2")
    assert table.do("scramble", against="bug2", victim="hero")["hero"]["defense_left"] == 1


def test_passing_for_a_man_opens_a_gate_but_fools_no_other_card():
    tomboy = character(
        "tomboy", gender="female", effects=[{"kind": "counts_as", "categories": ["Male"], "requirements_only": True}]
    )
    cards = (
        tomboy,
        card("club", "Location", requires="Male"),
        trap("siren", {"kind": "bonk", "who": "party", "only": "Male"}),
    )
    table = Table(*cards).gain("tomboy").reveal("siren").reveal("club")
    assert (table["club"]["open"], table["tomboy"]["bonked"]) == (True, False)


def test_effects_read_as_plain_words():
    suit = card(
        "suit",
        "Equipment",
        requires="Pilot & Mech",
        uses=2,
        effects=[bonus(attack=1, defense=1, movement=1), bonus(attack=2) | {"only": "Priss"}],
    )
    assert describe(suit) == [
        "Needs Pilot and Mech",
        "+1 Attack, Defense and Movement; +2 Attack for Priss",
        "2 uses, one for each attack",
    ]
    assert describe(flash("zap", {"kind": "defeat", "who": "target", "only": "Disaster with Robot"})) == [
        "Defeat a chosen Robot Disaster"
    ]


def test_a_bonus_on_top_of_another_reads_as_their_sum():
    effects = [bonus(attack=1, defense=1), bonus(attack=1, defense=1) | {"only": "Priss"}]
    assert describe(card("suit", "Equipment", effects=effects)) == ["+1 Attack and Defense; +2 for Priss"]


def test_a_requirement_reads_with_its_alternatives_apart():
    gate = card(
        "gate", "Location", requires="Police & Male with Charm > 3 or Tool with Music with not Food or ask Is it day?"
    )
    assert describe(gate) == [
        "Opens with Police and a male Character with Charm over 3, or a Music Tool other than a Food card,"
        " or a yes to “Is it day?”"
    ]


@pytest.mark.parametrize(
    ("times", "words", "attack"),
    [
        (0.5, "halved", 15),
        (0.33, "divided by 3", 10),
        (0.4, "×0.4", 12),
        (0.3, "×0.3", 9),
        (1.5, "×1.5", 45),
        (1e-320, "becomes 0", 0),
    ],
)
def test_a_multiplier_reads_as_it_is_worked_out(times, words, attack):
    giant = character("giant", attack=30, effects=[{"kind": "stat", "times": {"attack": times}}])
    assert describe(giant) == [f"Attack {words}"]
    assert Table(giant).gain("giant").sheets["giant"].stat("attack") == attack
