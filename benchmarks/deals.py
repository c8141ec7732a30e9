"""Deals that are played by `plain` players: how good a game they make, and how true their ratings are.

ANIMAYHEM_BENCH_PARTS picks some of its parts, and ANIMAYHEM_BENCH_SCALE=0.1 plays a tenth.
"""

import os
import time
from collections.abc import Sequence
from random import Random
from statistics import mean, median

from benchmarks.harness import Report
from benchmarks.real_cards import real_cards
from companion.setups.choices import MODES, Choices
from companion.setups.trying import search
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Deal, Mode, Order, Stock
from rules.dealing.useful import useful
from rules.players.batches import Job, Workers, simulate_all
from rules.players.rating import AIMS, GAMES, Trials, rating_of
from rules.state.game import Options

SCALE = float(os.environ.get("ANIMAYHEM_BENCH_SCALE", "1"))
PARTS = os.environ.get("ANIMAYHEM_BENCH_PARTS", "games,seats,ratings,difficulties").split(",")
CORES = os.cpu_count() or 1
PLAYED, FURTHER = 500, 1000
RATED: dict[Mode, int] = {"fair": 200, "fistful": 10}
CHECKED = 3  # Deals. Each gives eleven ratings to check.
FOUND, FOUND_FURTHER = 8, 100
SEEN_IN = 2000  # Deals, which are not played.
TARGET = Order().target


def scaled(count: int, least: int = 1) -> int:
    return max(round(count * SCALE), least)


def run(report: Report) -> None:
    if not (cards := real_cards(report)):
        return
    cards.sort(key=lambda card: card.id)
    for name, some in (("one of each real card", cards), ("a random 300", Random(2).sample(cards, 300))):
        print(f"\n  From {name}")
        for part in PARTS:
            MEASURES[part](report, [(card, 1) for card in some])


def _deals(stock: Stock, mode: Mode, count: int, seed: str) -> list[Deal]:
    dealer, rng = Dealer(stock, Order(mode=mode, players=2)), Random(seed)
    return [dealer.deal(rng) for _ in range(count)]


def _beside(report: Report, name: str, both: Sequence[float], unit: str = "", **target: float) -> None:
    report.figure(f"{name} (fistful: {both[1]:.1f})", float(both[0]), unit, **target)


def _games(report: Report, stock: Stock) -> None:
    count, played, seen = scaled(PLAYED), [], []
    wanted = {card.id for card, _ in useful(stock, Order(players=2))}
    for mode in MODES:
        deals = _deals(stock, mode, SEEN_IN, "games")
        jobs = (Job(deal, ("plain",) * 2, Options(), seed) for seed, deal in enumerate(deals[:count]))
        played.append(list(simulate_all(jobs, CORES)))
        seen.append(100 * len(wanted & {card.id for deal in deals for card in deal.cards()}) / len(wanted))
    print(f"  {count:,} two-player deals in each mode, each played once")
    _beside(report, "Median Disaster fights", [median(r.fights for r in each) for each in played], at_least=4)
    later = [100 * mean(r.opened_later > 0 for r in each) for each in played]
    _beside(report, "A Location is shut at first and opened later", later, "%", at_least=70)
    left = [100 * mean(r.unreachable > 0 for r in each) for each in played]
    _beside(report, "Cards are left that nobody can reach", left, "%", at_most=10)
    wiped = [50 * mean(len(r.wiped_out) for r in each) for each in played]
    _beside(report, "Parties wiped out", wiped, "%", at_most=10)
    _beside(report, f"Useful cards that appear in {SEEN_IN:,} deals", seen, "%", at_least=90)


def _seats(report: Report, stock: Stock) -> None:
    better = []
    for mode in MODES:
        deals = enumerate(_deals(stock, mode, scaled(RATED[mode]), "seats"))
        with Workers(CORES) as workers:
            ratings = [Trials(TARGET, Random(f"seats/{number}"), workers).rate(deal) for number, deal in deals]
        better.append([max(rating.wins) for rating in ratings])
    close = [100 * mean(chance <= 0.65 for chance in each) for each in better]
    _beside(report, f"Of {scaled(RATED['fair'])} deals, better seat at most 65%", close, "%", at_least=90)
    _beside(report, "The better seat's chance, on average", [100 * mean(each) for each in better], "%")


def _ratings(report: Report, stock: Stock) -> None:
    """A deal is rated again and again, and each rating is set against the share won in all the others' games."""
    rng, cores, errors, seconds = Random("ratings"), min(CORES, 2), [], []
    for deal in _deals(stock, "fair", scaled(CHECKED), "ratings"):
        chances, won = [], []
        for _ in range(1 + FURTHER // GAMES):
            start = time.perf_counter()
            with Workers(cores) as workers:  # Its own, as on the site, so that their start is timed.
                games = Trials(TARGET, rng, workers).play(deal, GAMES)
            chances.append(rating_of(games).wins[0])
            won.append(mean(game.wins[0] for game in games))
            seconds.append(time.perf_counter() - start)
        errors += [100 * abs(each - mean(won[:n] + won[n + 1 :])) for n, each in enumerate(chances)]
    name = f"Mean error of {len(errors)} ratings against {FURTHER:,} further games"
    report.figure(name, mean(errors), "points", at_most=5)
    report.figure(f"Median time for a rating on {cores} cores", median(seconds), "s", at_most=15)
    report.figure("The longest", max(seconds), "s", at_most=15)


def _difficulties(report: Report, stock: Stock) -> None:
    rng, count, further = Random("difficulties"), scaled(FOUND), scaled(FOUND_FURTHER, 50)

    def deal(order: Order) -> Deal:
        return Dealer(stock, order).deal(rng)

    for difficulty, aim in AIMS.items():
        with Workers(CORES) as workers:
            trials = Trials(TARGET, rng, workers)
            found = (search(Choices(difficulty=difficulty), Order(), deal, trials) for _ in range(count))
            won = 100 * mean(rating_of(trials.play(each, further)).wins[0] for each, _ in found)
        name = f"{count} {difficulty} deals, won in {further} further games each"
        report.figure(name, won, "%", at_least=100 * aim - 7, at_most=100 * aim + 7)


MEASURES = {"games": _games, "seats": _seats, "ratings": _ratings, "difficulties": _difficulties}
