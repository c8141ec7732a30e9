"""A quick picture at the table, or a camera's frame: named ahead of all other work, and kept no longer than that takes.

It may come from a guest, so nothing here decodes it: only the worker does.
"""

import json
import re
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import IO

from django.db.models import QuerySet
from django.utils import timezone

from collection.jobs import queue
from collection.jobs.models import Job
from collection.jobs.tasks import JobTask
from collection.members import Member
from collection.photos import gallery, learning, tasks, tickets
from collection.photos.models import PhotoRefused
from collection.photos.tickets import Snapshot, Spotted
from collection.pictures import PictureError, check_signature

KEPT_FOR = timedelta(minutes=10)
MAX_WAITING = 12
TICKET = re.compile("[0-9a-f]{32}")
ANSWER_WAIT = 0.7  # seconds


def submit_snapshot(owner: Member, stream: IO[bytes]) -> str:
    """Queue a picture to be matched with this member's cards, and return an unguessable ticket. Raises PhotoRefused."""
    is_learnt = gallery.is_indexed(gallery.all_pictures())
    return _submit(tasks.read_snapshot if is_learnt else tasks.learn_and_read_snapshot, owner, stream)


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
    return Snapshot(ticket, job.is_over, tuple(Spotted(**seen) for seen in answer), job.message, job.error)


def submit_frame(owner: Member, stream: IO[bytes], among: Sequence[str] = (), only: str = "") -> Snapshot | None:
    """Have the cards in a live camera's frame named, and wait a moment for the answer. Raises PhotoRefused."""
    if job := learning.prepare(owner, quick=True):
        so_far = f", {job.done} of {job.total}" if job.total else ""
        return Snapshot("", False, message=f"Learning the cards’ faces{so_far}. This is done once.")
    return frame_answer(owner, _submit(tasks.read_frame, owner, stream, among=list(among), only=only))


def frame_answer(owner: Member, ticket: str) -> Snapshot | None:
    """As `snapshot`, but it waits a moment, and nothing of the frame is left once its answer has been given."""
    until, file = time.monotonic() + ANSWER_WAIT, tickets.frame_answer_file(owner.pk, ticket)
    while TICKET.fullmatch(ticket):
        waiting = snapshot(owner, ticket)  # First, since the job goes once its answer is written.
        with suppress(FileNotFoundError):
            answer = json.loads(file.read_text())
            file.unlink()
            return Snapshot(ticket, True, tuple(Spotted(**seen) for seen in answer["cards"]), error=answer["error"])
        if waiting is None or waiting.done or time.monotonic() >= until:
            return waiting
        time.sleep(0.02)
    return None


def _submit(task: JobTask, owner: Member, stream: IO[bytes], **arguments: object) -> str:
    try:
        check_signature(stream)
    except PictureError as error:
        raise PhotoRefused(str(error)) from error
    _forget_old()
    if _jobs().filter(owner=owner, finished=None).count() >= MAX_WAITING:
        raise PhotoRefused(f"{MAX_WAITING} photos are waiting already. Try again in a moment.")
    ticket = secrets.token_hex(16)
    tickets.folder().mkdir(parents=True, exist_ok=True)
    with tickets.picture_file(ticket).open("wb") as file:
        shutil.copyfileobj(stream, file)
    queue.start(task, owner, title="Naming cards at the table", arguments={"ticket": ticket, **arguments}, quick=True)
    return ticket


def _jobs() -> QuerySet[Job]:
    return Job.objects.filter(
        task__in=[task.name for task in (tasks.read_snapshot, tasks.learn_and_read_snapshot, tasks.read_frame)]
    )


def _forget_old() -> None:
    _jobs().filter(created__lt=timezone.now() - KEPT_FOR).delete()
    for file in tickets.folder().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime > KEPT_FOR.total_seconds():
                file.unlink()
