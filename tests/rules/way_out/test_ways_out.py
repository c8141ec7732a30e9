from random import Random

import pytest

from rules.play.commands import read_command
from rules.players.way_out import ways_out
from tests.rules.table import Table, bonus, disaster, flash, trap
from tests.rules.way_out.fights import INVENTED, fight


def table_of(*pieces, facing, cards=(), **options):
    return Table(*INVENTED, *cards, **options).gain(*pieces).reveal(facing)


def asked(table, threat, player="Ann", **limits):
    return ways_out(table.sheets, threat, player, **limits)


def test_a_way_says_what_to_do_and_is_one_undoable_step():
    table = table_of("hero", "cop", "parry", "spear", facing="ogre")
    before, way = table.game, asked(table, "ogre").ways[0]
    assert (way.cost, way.outcome) == ("2 cards", "defeated")
    assert way.text == (
        "Play Parry on Hero. Play Spear on Hero. Hero takes the blow; Hero and Cop attack. "
        "Ogre is defeated; Hero survives with 1."
    )
    assert table.log.do(read_command(way.command)) is None
    assert (table["ogre"]["zone"], table["hero"]["defense_left"]) == ("discarded", 1)
    assert table.do("undo").game == before


def test_a_way_found_in_one_turn_is_refused_in_the_next():
    table = table_of("hero", facing="bug")
    way = asked(table, "bug").ways[0]
    assert table.end_turn().log.do(read_command(way.command)).rule == "T2"


def test_any_number_of_cards_is_cheaper_than_a_point():
    found = asked(table_of("hero", "bomb", "armor", "rage", facing="ogre"), "ogre")
    assert [(way.outcome, way.points, set(way.pieces)) for way in found.ways] == [
        ("defeated", 0, {"armor", "rage"}),
        ("defeated", 1, {"bomb"}),
        ("survived", 0, {"armor"}),
    ]


def test_protecting_is_offered_only_where_the_game_allows_it():
    found = asked(table_of("hero", "cop", facing="ogre", protect=True), "ogre")
    assert (found.verdict, found.ways[0].victim, found.ways[0].protect) == ("survive", "hero", ("cop",))
    assert asked(table_of("hero", "cop", facing="ogre"), "ogre").verdict == "none"


def test_with_no_way_out_it_says_so_and_offers_the_smallest_loss():
    found = asked(table_of("hero", "cop", "trinket", facing="ogre").do("attach", piece="trinket", to="hero"), "ogre")
    assert (found.verdict, found.complete) == ("none", True)
    assert found.text.startswith("There is no way out with these cards.")
    assert [(way.safe, way.dying, way.points) for way in found.ways] == [(False, ("cop",), 2)]


def test_somebody_past_saving_is_noticed_without_trying_every_hand():
    party, hand = (
        [f"hero{n}" for n in range(8)],
        [f"{name}{n}" for name in ("parry", "spear", "glare") for n in range(5)],
    )
    found = asked(table_of(*party, *hand, facing="ogre", protect=True).do("damage", piece="hero0", amount=20), "ogre")
    assert (found.verdict, found.complete, found.ways[0].dying) == ("none", True, ("hero0",))


def test_a_card_that_enables_another_is_played_first():
    way = asked(table_of("sleuth", "spear", "recharge", facing="post", cards=[disaster("post", 1, 4)]), "post").ways[0]
    assert way.pieces == ("recharge", "spear")


def test_a_location_is_stormed_or_opened():
    pass_card = flash("pass", {"kind": "skill", "skills": ["Military"]})
    assert asked(table_of("hero", "cop", facing="fort"), "fort").ways[0].outcome == "stormed"
    assert asked(table_of("sleuth", "pass", facing="fort", cards=[pass_card]), "fort").ways[0].outcome == "opened"


def test_a_disaster_that_does_not_fight_befalls_whoever_lives_through_it():
    boulder = trap("boulder", {"kind": "damage", "who": "target", "amount": 3})
    assert asked(table_of("cop", "hero", facing="boulder", cards=[boulder]), "boulder").ways[0].victim == "hero"


def test_x6_it_works_against_a_rival_and_for_striking_back():
    table = Table(players=("Ann", "Ben")).gain("hero").gain("cop", player="Ben")
    assert asked(table, "hero", "Ben").rule == "T2"
    assert table.log.do(read_command(asked(table, "cop").ways[0].command)) is None
    assert table["cop"]["defense_left"] == -2
    assert asked(table.do("heal", piece="cop", amount=4), "hero", "Ben").ways[0].outcome == "charmed"


@pytest.mark.parametrize(
    ("threat", "player", "rule"), [("nil", "Ann", "C3"), ("bug", "Zed", "T2"), ("hero", "Ann", "X2")]
)
def test_a_question_that_makes_no_sense_is_refused(threat, player, rule):
    assert asked(table_of("hero", facing="bug"), threat, player).rule == rule


def test_a_search_that_is_cut_short_never_claims_that_there_is_no_way():
    table = table_of("cop", "rage", "suit", "armor", facing="ogre")
    assert asked(table, "ogre").verdict == "win"
    found = asked(table, "ogre", effort=1)
    assert not found.complete
    assert "not every combination was tried" in found.text


@pytest.mark.slow
def test_eight_characters_and_fifteen_cards_find_a_way_past_a_threat_that_takes_cards():
    titan = disaster("titan", 12, 45)
    cards = [each for each in INVENTED if not each.is_disaster and each.id not in ("bomb", "pistol", "recharge", "cat")]
    for seed in range(5):
        found = asked(fight([*cards, titan, flash("jab", bonus(attack=3))], Random(seed), 8, 15), "threat")
        assert found.ways[0].safe
        assert found.ways[0].cards > 0
