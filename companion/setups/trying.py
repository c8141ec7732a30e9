"""Deals that are played before they are laid out: rated, found by difficulty, or picked as the closest match."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import current_process
from random import Random

from msgspec.structs import replace

from companion.setups.choices import Choices
from rules.dealing.deals import Deal, Harshness, Order
from rules.players.batches import Workers
from rules.players.rating import AIMS, NEAR, Rating, Trials

MAX_CORES = 8
MATCHES_TRIED = 6
# From easy to hard: the Disasters, and the points that the deal holds beyond the target.
RUNGS: tuple[tuple[Harshness, int | None], ...] = (
    ("gentle", None),
    ("normal", None),
    ("normal", 4),
    ("normal", 3),
    ("normal", 2),
    ("normal", 1),
    ("harsh", 2),
    ("harsh", 1),
    ("harsh", 0),
)

OnGame = Callable[[], object]


@contextmanager
def trials_for(target: int, seed: int | None, on_game: OnGame = tuple) -> Iterator[Trials]:
    """A Celery worker's child may start no process, and so plays on one core."""
    cores = 1 if current_process().daemon else min(os.cpu_count() or 1, MAX_CORES)
    with Workers(cores) as workers:
        yield Trials(target, Random(None if seed is None else f"trials/{seed}"), workers, on_game)


def search(choices: Choices, order: Order, deal: Callable[[Order], Deal], trials: Trials) -> tuple[Deal, Rating]:
    """The search for a difficulty sets how harsh the Disasters are, unless the player has."""
    if not choices.difficulty:
        return trials.closest([deal(order) for _ in range(MATCHES_TRIED)])
    free = order.disasters == "normal" and order.mode == "fair"
    orders = [
        replace(order, disasters=harsh if free else order.disasters, spare_points=spare) for harsh, spare in RUNGS
    ]
    return trials.of_difficulty(choices.difficulty, [partial(deal, each) for each in orders])


def missed_aim(choices: Choices, rating: Rating | None) -> str:
    """Says so if a deal is not of the difficulty that was asked for."""
    if not (choices.difficulty and rating) or abs(rating.wins[0] - (aim := AIMS[choices.difficulty])) <= NEAR + 1e-9:
        return ""
    change = "Raise" if rating.wins[0] > aim else "Lower"
    return (
        f"This deal is won {rating.wins[0]:.0%} of the time, and {choices.difficulty} is about {aim:.0%}. "
        f"{change} the target, or deal again."
    )
