"""What each of a hand's assets is worth in points of final score, fitted to games between `plain` players.

The hands are fair but not matched, so that they differ. The dealer's own worths are in `rules/dealing/matching.py`.
"""

import os
from operator import sub
from random import Random
from unittest.mock import patch

import numpy as np

from benchmarks.harness import Report
from benchmarks.real_cards import real_cards
from rules.dealing.assets import Assets, Scales
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order
from rules.dealing.matching import HEAD_START, WORTH
from rules.players.batches import Job, simulate_all
from rules.state.game import Options

GAMES = 2000
WIDEST_LEAD = 4  # A wipe-out says no more about the hands than any clear win does.


def run(report: Report) -> None:
    if not (cards := real_cards(report)):
        return
    dealer, scales = Dealer([(card, 1) for card in cards], Order(players=2)), Scales()
    with patch("rules.dealing.fair.match"):
        deals = [dealer.deal(Random(f"worths/{number}")) for number in range(GAMES)]
    jobs = (Job(deal, ("plain", "plain"), Options(), seed) for seed, deal in enumerate(deals))
    leads = [result.scores[0] - result.scores[1] for result in simulate_all(jobs, os.cpu_count() or 1)]
    edges = np.array([[*map(sub, *map(scales.weigh, deal.hands)), 1] for deal in deals])
    outcomes = np.clip(leads, -WIDEST_LEAD, WIDEST_LEAD)
    fitted = np.linalg.lstsq(edges, outcomes, rcond=None)[0]
    errors = np.sqrt(np.diag(np.linalg.pinv(edges.T @ edges)) * np.var(outcomes - edges @ fitted))
    names, used = (*Assets._fields, "moving first"), (*map(WORTH.get, Assets._fields), HEAD_START)
    for name, worth, error, ours in zip(names, fitted, errors, used, strict=True):
        report.figure(f"{name} (the dealer uses {ours}), with a standard error of {error:.2f}", float(worth), "points")
