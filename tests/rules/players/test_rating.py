"""Ratings and searches, mostly on deals that are only a number: the chance that the first seat wins."""

from multiprocessing import active_children
from random import Random

import pytest

from rules.players.batches import Workers
from rules.players.rating import AIMS, GAMES, Outcome, Trials, rating_of
from tests.rules.dealing.stock import collection, dealt


class Dice(Trials):
    def __init__(self, target, rng):
        super().__init__(target, rng, Workers(1))

    def play(self, deal, games):
        won = [self.rng.random() < deal for _ in range(games)]
        return [Outcome((each, not each), (float(each), float(not each)), 5, 2, 0, (0, 0)) for each in won]


@pytest.mark.parametrize("difficulty", AIMS)
def test_the_deals_found_are_won_about_as_often_as_their_difficulty_says(difficulty):
    rng = Random(0)
    rungs = [lambda least=least: rng.uniform(least, least + 0.4) for least in (0.6, 0.45, 0.1)]
    found = [Dice(10, rng).of_difficulty(difficulty, rungs) for _ in range(30)]
    assert sum(chance for chance, _ in found) / 30 == pytest.approx(AIMS[difficulty], abs=0.04)
    assert {rating.games for _, rating in found} == {GAMES}


def test_a_difficulty_that_no_deal_has_gives_the_nearest_with_its_true_rating():
    deal, rating = Dice(10, Random(0)).of_difficulty("hard", [lambda: 1.0])
    assert (deal, rating.wins[0], rating.games) == (1.0, 1.0, GAMES)


def test_the_closest_match_is_kept():
    assert Dice(10, Random(0)).closest([1.0, 0.02, 0.5, 0.98, 0.0, 0.97])[0] == 0.5


def test_a_tie_is_half_a_win_and_time_follows_the_rounds():
    games = [Outcome((3, 3), (0.5, 0.5), 6, 5, 0, (0, 0)), Outcome((4, -3), (1, 0), 6, 5, 1, (0, 0))]
    rating = rating_of(games)
    assert (rating.wins, rating.wipe_out, rating.minutes) == ((0.75, 0.25), 0.25, (25, 30))
    assert rating_of([each._replace(rounds=12) for each in games]).minutes == (40, 45)


def test_workers_serve_one_batch_after_another_and_change_no_result():
    [(deal, _)] = dealt(collection(), players=2, piles=4)

    def batches(cores):
        with Workers(cores) as workers:
            trials = Trials(10, Random(0), workers)
            return [(trials.play(deal, 3), {child.pid for child in active_children()}) for _ in range(2)]

    others = {child.pid for child in active_children()}
    (first, started), (second, kept) = batches(2)
    assert [first, second] == [outcomes for outcomes, _ in batches(1)]
    assert started - others and started <= kept
    assert {child.pid for child in active_children()} == others
