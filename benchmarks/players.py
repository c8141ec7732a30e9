"""The computer players against each other, on fair two-player deals of the real cards, each played from both seats."""

import os
import statistics
from collections.abc import Iterator
from random import Random

from benchmarks.harness import Report, percentile
from benchmarks.matches import timed
from benchmarks.real_cards import real_cards
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Deal, Order
from rules.players.batches import Job, run_all
from rules.players.tallies import interval
from rules.state.game import Options

DEALS = int(os.environ.get("ANIMAYHEM_DEALS", "400"))
MATCHES = (("strong", "plain", 70), ("strong", "random", 90), ("plain", "random", 80))


def run(report: Report) -> None:
    if not (cards := real_cards(report)):
        return
    dealer = Dealer([(card, 1) for card in cards], Order(players=2))
    deals, turns = [dealer.deal(Random(seed)) for seed in range(DEALS)], list[float]()
    report.figure("deals, each played from both seats", DEALS, at_least=400)
    for level, rival, target in MATCHES:
        games = list(run_all(timed, _jobs(deals, level, rival), os.cpu_count() or 1))
        wins = sum(game.winners == (number % 2,) for number, game in enumerate(games))
        ties = sum(len(game.winners) > 1 for game in games)
        # The two games of a deal are not independent, so the interval counts deals.
        low, high = interval(wins / 2, DEALS)
        name = f"{level} beats {rival} ({low:.0%} to {high:.0%}; {ties / len(games):.0%} more are ties)"
        report.figure(name, 100 * wins / len(games), "%", at_least=target)
        turns += [seconds for game in games for seconds in game.turns.get("strong", ())]
    report.figure("a turn of strong, in CPU time, median", 1000 * statistics.median(turns), "ms")
    report.figure("a turn of strong, 95th percentile", 1000 * percentile(turns, 95), "ms", at_most=2000)
    plain = (timed(deal, ("plain", "plain"), Options(), seed) for seed, deal in enumerate(deals[:30]))
    report.figure("a whole game of plain against plain, mean", 1000 * statistics.mean(g.seconds for g in plain), "ms")


def _jobs(deals: list[Deal], level: str, rival: str) -> Iterator[Job]:
    for seed, deal in enumerate(deals):
        yield from (Job(deal, levels, Options(), seed) for levels in ((level, rival), (rival, level)))
