"""A quick picture at the table: named ahead of all other work, and kept no longer than that takes."""

import json
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from collection.jobs import queue
from collection.jobs.models import Job
from collection.members import Member
from collection.photos import tasks
from collection.photos.models import PhotoRefused
from collection.pictures import PictureError, check_whole

KEPT_FOR = timedelta(minutes=10)
MOST_WAITING = 12
TICKET = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Spotted:
    """One card in a snapshot. `card` is None if it is not known; `candidates` are the best guesses, best first."""

    card: str | None
    sure: bool
    candidates: tuple[str, ...]


@dataclass(frozen=True)
class Snapshot:
    done: bool
    cards: tuple[Spotted, ...] = ()  # in reading order
    message: str = ""  # what it is waiting for
    error: str = ""


def submit_snapshot(owner: Member, stream: IO[bytes]) -> str:
    """Queue a picture to be matched with this member's cards, and return an unguessable ticket. Raises PhotoRefused."""
    try:
        check_whole(stream)
    except PictureError as error:
        raise PhotoRefused(str(error)) from error
    _forget_old()
    if _jobs().filter(owner=owner, finished=None).count() >= MOST_WAITING:
        raise PhotoRefused(f"{MOST_WAITING} photos are waiting already. Try again in a moment.")
    ticket = secrets.token_hex(16)
    file_of(ticket).parent.mkdir(parents=True, exist_ok=True)
    with file_of(ticket).open("wb") as file:
        shutil.copyfileobj(stream, file)
    queue.start(tasks.read_snapshot, owner, title="Naming cards at the table", arguments={"ticket": ticket}, quick=True)
    return ticket


def snapshot(owner: Member, ticket: str) -> Snapshot | None:
    """How a ticket stands, or None for one that is unknown, expired or another member's."""
    if not TICKET.fullmatch(ticket):
        return None
    job = _jobs().filter(owner=owner, arguments__ticket=ticket, created__gte=timezone.now() - KEPT_FOR).first()
    if job is None:
        return None
    try:
        answer = json.loads(answer_file(ticket).read_text()) if job.state == Job.State.DONE else []
    except (OSError, ValueError):
        return None
    cards = tuple(Spotted(seen["card"], seen["sure"], tuple(seen["candidates"])) for seen in answer)
    return Snapshot(job.is_over, cards, job.message, job.error)


def file_of(ticket: str) -> Path:
    return _folder() / ticket


def answer_file(ticket: str) -> Path:
    """Not the job's result, which the host can read: the cards may be a guest's hidden hand."""
    return file_of(ticket).with_suffix(".json")


def _folder() -> Path:
    return Path(settings.CACHE_DIR, "snapshots")


def _jobs() -> QuerySet[Job]:
    return Job.objects.filter(task=tasks.read_snapshot.name)


def _forget_old() -> None:
    _jobs().filter(created__lt=timezone.now() - KEPT_FOR).delete()
    for file in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime > KEPT_FOR.total_seconds():
                file.unlink()
