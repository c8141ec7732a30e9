from itertools import permutations
from random import Random
from statistics import mean, stdev

import pytest

from rules.dealing.deals import Deal, Pile
from rules.players.luck import chances
from rules.players.rating import outcome_of
from rules.state.game import Options
from tests.rules.dealing.stock import character, plain


def test_luck_is_what_a_seat_turns_up_and_averages_to_nothing_over_all_shuffles():
    hands = ((character("Cop"),), (character("Cook"),))
    board = [plain("Gem", "Item"), plain("Hat", "Tool"), plain("Cap", "Tool")]
    luck = []
    for order in permutations(board):
        piles = tuple(Pile((x, 0), (card,)) for x, card in enumerate(order))
        outcome = outcome_of(Deal(piles, hands, (), ()), ("plain", "plain"), Options(), 0)
        luck.append(outcome.luck)
        if outcome.luck[0] == pytest.approx(2 / 3):  # The Gem came up first.
            assert outcome.scores == (2, 1)
    assert sorted(first for first, _ in luck) == pytest.approx([-1 / 3] * 4 + [2 / 3] * 2)
    assert sum(second for _, second in luck) == pytest.approx(0)


@pytest.mark.parametrize(("skill", "chance"), [(0, 0.5), (1.19, 0.8)])
def test_taking_luck_out_brings_a_rating_nearer_and_does_not_pull_it_towards_even(skill, chance):
    rng, counted, corrected = Random(0), [], []
    for _ in range(200):
        luck = [(rng.gauss(0, 1), 0) for _ in range(100)]
        won = [skill + own + rng.gauss(0, 1) > 0 for own, _ in luck]
        counted.append(mean(won))
        corrected.append(chances([(each, not each) for each in won], luck)[0])
    assert mean(corrected) == pytest.approx(chance, abs=0.01)
    assert stdev(corrected) < 0.9 * stdev(counted)


def test_a_lone_player_has_the_plain_share_of_wins():
    assert chances([(1,), (0,), (0,), (0,)], [(3,), (1,), (0,), (1,)]) == [0.25]


def test_a_few_freak_games_still_give_shares_that_add_up():
    assert chances([(1, 0), (0, 1)], [(9, 0), (8, 0)]) == [0, 1]
