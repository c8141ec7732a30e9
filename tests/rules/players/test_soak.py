"""A slice of `python -m benchmarks soak`. Every fifth game has another number of players and another board."""

import pytest

from benchmarks.soaking import jobs, soak


@pytest.mark.real_list
@pytest.mark.parametrize("number", range(0, 60, 5))
def test_a_game_of_real_cards_ends_as_announced_with_no_error_and_replays(real_cards, number):
    [job] = jobs(list(real_cards.values()), [number])
    played = soak(*job)
    assert not played.fault, played.fault
    assert len(played.met) >= 7 * len(job.levels)
