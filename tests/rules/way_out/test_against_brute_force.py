"""The search and a brute force through the real engine must agree on the standing, the points and the cards."""

from random import Random
from unittest.mock import patch

import pytest

from rules.play.commands import read_command
from rules.players.way_out import trial, ways_out
from tests.rules.way_out.brute_force import SURVIVE, WIN, cheapest
from tests.rules.way_out.fights import INVENTED, fight


def check(table):
    """Gives the verdict, so that a test can show that it met every kind."""
    found, before = ways_out(table.sheets, "threat", "Ann"), table.game
    with patch.object(trial, "SMALL_HAND", -1):
        with_short_cuts = ways_out(table.sheets, "threat", "Ann")
    best, steps = cheapest(table.sheets, "threat")
    for answer in (found, with_short_cuts):
        standing = WIN if answer.verdict == "win" else SURVIVE
        assert next(((standing, w.points, w.cards) for w in answer.ways if w.safe), None) == best, (answer, steps)
    for way in found.ways:
        assert table.log.do(read_command(way.command)) is None
        table.end_turn()
        assert {piece.id for piece in before.party("Ann") if table.game.pieces[piece.id].gone} == set(way.dying)
        assert table.do("undo").do("undo").game == before
    return found.verdict


@pytest.mark.slow
@pytest.mark.parametrize(("characters", "held", "fights"), [(1, 3, 30), (2, 2, 14), (3, 1, 5)])
def test_the_first_way_is_the_cheapest_with_invented_cards(characters, held, fights):
    verdicts = {check(fight(INVENTED, Random(seed), characters, held)) for seed in range(fights)}
    assert verdicts >= {"win", "survive"}


@pytest.mark.real_list
def test_the_first_way_is_the_cheapest_with_real_cards(real_list, owner):
    from collection.shelf import catalogue_for, definitions

    cards = list(definitions(owner, catalogue_for(owner)).values())
    verdicts = {check(fight(cards, Random(seed), 1 + seed % 2, 3 - seed % 2)) for seed in range(20)}
    assert verdicts >= {"win", "survive", "none"}
