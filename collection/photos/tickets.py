"""A snapshot's answer, and the files through which it reaches the worker and that answer comes back."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class Spotted:
    """One card in a snapshot. `card` is None if it is not known; `candidates` are the best guesses, best first."""

    card: str | None
    sure: bool
    candidates: list[str]
    corners: list[list[float]]


@dataclass(frozen=True)
class Snapshot:
    ticket: str  # Blank if the picture was not taken in, for the reason that `message` gives.
    done: bool
    cards: tuple[Spotted, ...] = ()
    message: str = ""  # what it is waiting for
    error: str = ""


def folder() -> Path:
    return Path(settings.CACHE_DIR, "snapshots")


def picture_file(ticket: str) -> Path:
    return folder() / ticket


def answer_file(ticket: str) -> Path:
    """Not the job's result, which the host can read: the cards may be a guest's hidden hand."""
    return folder() / f"{ticket}.json"


def frame_answer_file(owner_id: int, ticket: str) -> Path:
    return folder() / f"{ticket}-{owner_id}.json"
