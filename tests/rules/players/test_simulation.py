import pytest

from rules.play.game_file import read_game_file
from rules.play.legal import legal_actions, skips_a_strike
from rules.play.log import replay
from rules.play.score import score
from rules.players.levels import POLICIES, next_move
from rules.players.simulation import Table, simulate
from tests.rules.players.deals import invented


@pytest.mark.parametrize("level", POLICIES)
@pytest.mark.parametrize("players", [1, 3])
def test_a_game_comes_to_an_announced_end_and_its_file_replays_to_the_same_result(level, players):
    deal, options = invented(players, players)
    result = simulate(deal, [level] * players, options, seed=5)
    assert result.ending
    assert result == simulate(deal, [level] * players, options, seed=5)
    steps = list(replay(read_game_file(result.as_json()["file"]), {card.id: card for card in deal.cards()}))
    game = steps[-1].log.game
    assert not any(step.refusal for step in steps)
    assert game.over
    assert tuple(score(game, name).total for name in game.players) == result.scores
    assert game.winners == tuple(f"Seat {seat}" for seat in result.winners)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_action_is_a_legal_one_with_a_reason_and_skips_no_strike(seed):
    table = Table(*invented(seed, 3), seed)
    levels = dict(zip(table.sheets.game.players, POLICIES, strict=True))
    while move := next_move(table.sheets, levels, table.rng):
        seat, (action, reason) = move
        assert action in legal_actions(table.sheets, seat)
        assert not skips_a_strike(table.sheets, action)
        assert reason.endswith(".")
        table.do(action)
    assert table.sheets.game.over
