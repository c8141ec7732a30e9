"""Playing many games on several cores. Each game has its own seed, so the number of cores changes no result."""

import gc
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import NamedTuple, Self, TypeVar

from rules.cards.card import Card
from rules.dealing.deals import Deal, Pile
from rules.players.simulation import Result, simulate
from rules.state.game import Options

Outcome = TypeVar("Outcome")
_WAITING_PER_CORE = 16
_cards: dict[str, Card] = {}  # In a worker: each card as it first came, with all that has been worked out about it.


class Job(NamedTuple):
    deal: Deal
    levels: tuple[str, ...]
    options: Options
    seed: int


def simulate_all(jobs: Iterable[Job], cores: int) -> Iterator[Result]:
    """Gives the results in the order of the jobs. With one core it starts no process."""
    return run_all(simulate, jobs, cores)


def run_all(work: Callable[..., Outcome], jobs: Iterable[Job], cores: int) -> Iterator[Outcome]:
    with Workers(cores) as workers:
        yield from workers.run(work, jobs)


class Workers:
    """Processes that start with the first batch and stay for the next, since starting takes as long as a few games."""

    def __init__(self, cores: int) -> None:
        self.cores = cores
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    def run(self, work: Callable[..., Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
        """`work` takes a job's fields. A worker imports its module, which must therefore not need Django."""
        if self.cores <= 1:
            yield from (work(*job) for job in jobs)
            return
        # Workers are spawned everywhere, as Windows has to: a fork would copy the caller's threads and connections.
        self._pool = self._pool or ProcessPoolExecutor(self.cores, get_context("spawn"), _start_worker)
        waiting = deque[Future[Outcome]]()
        for job in jobs:
            waiting.append(self._pool.submit(_run, work, job))
            while waiting and (waiting[0].done() or len(waiting) > self.cores * _WAITING_PER_CORE):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _start_worker() -> None:
    """Ctrl-C is for the caller to handle, and a worker ends with it, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # Games make hardly any cycles, and looking for them costs a tenth of the time.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _run(work: Callable[..., Outcome], job: Job) -> Outcome:
    def known(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(old if (old := _cards.setdefault(card.id, card)) == card else card for card in cards)

    piles, places = (
        tuple(Pile(pile.at, known(pile.cards)) for pile in some) for some in (job.deal.piles, job.deal.known)
    )
    return work(Deal(piles, tuple(map(known, job.deal.hands)), places, known(job.deal.draw_pile)), *job[1:])
