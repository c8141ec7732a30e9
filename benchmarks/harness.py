"""What the benchmarks share: a scratch installation, timing, and a report of figures against targets."""

import os
import statistics
import time
import tracemalloc
from collections.abc import Callable, Sequence
from pathlib import Path


class Report:
    """Prints each figure as it is measured, and remembers the targets that were missed."""

    def __init__(self) -> None:
        self.missed: list[str] = []

    def figure(
        self, name: str, value: float, unit: str = "", *, at_most: float | None = None, at_least: float | None = None
    ) -> None:
        verdicts = []
        for wording, target, met in [
            ("at most", at_most, at_most is None or value <= at_most),
            ("at least", at_least, at_least is None or value >= at_least),
        ]:
            if target is not None:
                verdicts.append(f"{wording} {target:g}: {'met' if met else 'MISSED'}")
            if not met:
                self.missed.append(name)
        number = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
        print(f"  {name:<66} {number:>10} {unit:<6} {', '.join(verdicts)}".rstrip(), flush=True)

    def ratio(self, name: str, measured: float, yardstick: float, *, at_most: float | None = None) -> None:
        self.figure(name, measured / yardstick, "×", at_most=at_most)

    def skip(self, reason: str) -> None:
        print(f"  not measured: {reason}", flush=True)


def timings(work: Callable[[], object], repeat: int = 20, warm_up: int = 1) -> list[float]:
    """The seconds that each of `repeat` calls took."""
    seconds = []
    for _ in range(warm_up + repeat):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds[warm_up:]


def median_seconds(work: Callable[[], object], repeat: int = 20, warm_up: int = 1) -> float:
    return statistics.median(timings(work, repeat, warm_up))


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that Python held for `work` at any moment."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def set_up_django() -> Path:
    """Starts Django in this process with the real settings, on the topic's empty data folder, and returns that."""
    import django

    django.setup()
    from config.upgrades import bring_up_to_date

    bring_up_to_date()
    return Path(os.environ["ANIMAYHEM_DATA"])


def shared_folder() -> Path | None:
    """The folder with the community card list, if ANIMAYHEM_SHARED names it."""
    folder = Path(os.environ.get("ANIMAYHEM_SHARED", ""))
    return folder if (folder / "card-list").is_dir() else None
