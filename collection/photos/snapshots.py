"""A quick picture at the table: named ahead of all other work, and kept no longer than that takes.

It may come from a guest, so nothing here decodes it: only the worker does.
"""

import json
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import IO

from django.db.models import QuerySet
from django.utils import timezone

from collection.jobs import queue
from collection.jobs.models import Job
from collection.members import Member
from collection.photos import gallery, tasks, tickets
from collection.photos.models import PhotoRefused
from collection.pictures import PictureError, check_signature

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
        check_signature(stream)
    except PictureError as error:
        raise PhotoRefused(str(error)) from error
    _forget_old()
    if _jobs().filter(owner=owner, finished=None).count() >= MOST_WAITING:
        raise PhotoRefused(f"{MOST_WAITING} photos are waiting already. Try again in a moment.")
    ticket = secrets.token_hex(16)
    tickets.picture_file(ticket).parent.mkdir(parents=True, exist_ok=True)
    with tickets.picture_file(ticket).open("wb") as file:
        shutil.copyfileobj(stream, file)
    task = tasks.read_snapshot if gallery.is_indexed(gallery.all_pictures()) else tasks.learn_and_read_snapshot
    queue.start(task, owner, title="Naming cards at the table", arguments={"ticket": ticket}, quick=True)
    return ticket


def snapshot(owner: Member, ticket: str) -> Snapshot | None:
    """How a ticket stands, or None for one that is unknown, expired or another member's."""
    if not TICKET.fullmatch(ticket):
        return None
    job = _jobs().filter(owner=owner, arguments__ticket=ticket, created__gte=timezone.now() - KEPT_FOR).first()
    if job is None:
        return None
    try:
        answer = json.loads(tickets.answer_file(ticket).read_text()) if job.state == Job.State.DONE else []
    except (OSError, ValueError):
        return None
    cards = tuple(Spotted(seen["card"], seen["sure"], tuple(seen["candidates"])) for seen in answer)
    return Snapshot(job.is_over, cards, job.message, job.error)


def _jobs() -> QuerySet[Job]:
    return Job.objects.filter(task__in=(tasks.read_snapshot.name, tasks.learn_and_read_snapshot.name))


def _forget_old() -> None:
    _jobs().filter(created__lt=timezone.now() - KEPT_FOR).delete()
    for file in tickets.folder().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime > KEPT_FOR.total_seconds():
                file.unlink()
