"""A list that was uploaded: reading it, the user's answers about it, and starting its import."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Revision
from collection.disk import write_whole
from collection.holdings import ledger
from collection.jobs import queue
from collection.jobs.models import Job
from collection.members import Member

from .applying import ImportRefused, Options, check, matcher_for, new_import
from .models import Import
from .reading.files import check_size, read_list
from .reading.outcomes import Reading, Status, Unreadable
from .reading.words import fold

# Larger files are read by a job, and the result is cached.
READ_AT_ONCE = 64 * 2**10
KEPT_UNUSED = timedelta(days=30)


def sent_list(file: UploadedFile | None, text: str) -> tuple[str, bytes]:
    """The name and contents of a list that was uploaded or pasted."""
    if file is not None:
        check_size(file.size or 0)
        return file.name or "", file.read()
    if text.strip():
        return "", text.encode(errors="replace")
    raise Unreadable("Choose a file, or paste a list.")


def receive(member: Member, name: str, data: bytes) -> Import:
    """Keep a list for previewing. Raises `Unreadable`, at once for a small file."""
    check_size(len(data))
    if len(data) <= READ_AT_ONCE:
        read_list(data, matcher_for(member))
    for stale in Import.objects.filter(owner=member, change=None, made__lt=timezone.now() - KEPT_UNUSED):
        if not stale.is_busy:
            forget(stale)
    upload = new_import(member, name, data)
    upload.file.save("list", ContentFile(data))
    return upload


def forget(upload: Import) -> None:
    _check_open(upload)
    drop_cache(upload)
    upload.file.delete(save=False)
    upload.delete()


def preview(upload: Import) -> Reading | None:
    """Every row's outcome with the user's answers applied; None while a job reads it. Raises `Unreadable`."""
    if upload.size <= READ_AT_ONCE or _cache(upload).exists():
        return read(upload)
    from .tasks import read_upload

    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        if not upload.is_busy:
            if upload.job and upload.job.state == Job.State.FAILED and upload.job.task == read_upload.name:
                raise Unreadable(upload.job.error)
            _start(upload, queue.start(read_upload, upload.owner, **_job(upload, "Reading"), quick=True))
    return None


def read(upload: Import) -> Reading:
    """As `preview`, however long it takes."""
    reading = _cached(upload) if upload.size > READ_AT_ONCE else _read(upload)
    catalogue = catalogue_for(upload.owner)
    for index, choice in upload.choices.items():
        if int(index) < len(reading.outcomes) and (outcome := reading.outcomes[int(index)]).is_problem:
            if not choice:
                outcome.status, outcome.message = Status.SKIPPED, "You left it out."
            elif choice in catalogue and outcome.status != Status.INVALID:
                outcome.status, outcome.card, outcome.message = Status.MATCHED, choice, "You chose this card."
    return reading


def _read(upload: Import) -> Reading:
    try:
        with upload.file.open("rb") as file:
            data = file.read()
    except (OSError, ValueError) as error:
        raise Unreadable("The file of this import is not kept here. Upload it again.") from error
    return read_list(data, matcher_for(upload.owner), upload.columns)


def _cached(upload: Import) -> Reading:
    path = _cache(upload)
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=Reading | str)
    except (OSError, msgspec.MsgspecError):
        try:
            stored = _read(upload)
        except Unreadable as error:
            stored = str(error)
        drop_cache(upload)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, msgspec.json.encode(stored))
    if isinstance(stored, Reading):
        return stored
    raise Unreadable(stored)


def _cache(upload: Import) -> Path:
    inputs = (upload.checksum, upload.columns, Revision.tokens(upload.owner_id)[:2])
    digest = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:20]
    return Path(settings.CACHE_DIR, "imports", f"{upload.pk}-{digest}.json")


def drop_cache(upload: Import) -> None:
    for path in Path(settings.CACHE_DIR, "imports").glob(f"{upload.pk}-*.json"):
        path.unlink(missing_ok=True)


def map_columns(upload: Import, columns: Mapping[str, str]) -> None:
    """Say which field each column holds. Raises `Unreadable` for a choice that cannot work, and keeps the old one."""
    _check_open(upload)
    upload.columns, upload.choices, upload.job = dict(columns), {}, None
    if upload.size <= READ_AT_ONCE:
        _read(upload)
    upload.save(update_fields=["columns", "choices", "job"])


def settle(upload: Import, choices: Mapping[int, str | None]) -> None:
    """For each row index, the card that it means, "" to leave it out, or None to take the answer back."""
    catalogue = catalogue_for(upload.owner)
    if any(choice and choice not in catalogue for choice in choices.values()):
        raise ImportRefused("There is no such card.")
    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        _check_open(upload)
        answers = upload.choices | {str(index): choice for index, choice in choices.items()}
        upload.choices = {index: choice for index, choice in answers.items() if choice is not None}
        upload.save(update_fields=["choices"])


def settle_alike(upload: Import, index: int, choice: str | None) -> bool:
    """Settle a row, and say whether any is left to settle.

    A card settles every row that has the same unknown name. Namesakes are settled one by one.
    """
    _check_open(upload)
    problems = {at: row for at, row in enumerate(read(upload).outcomes) if row.is_problem}
    unknown = {at: fold(row.name) for at, row in problems.items() if row.status == Status.UNMATCHED}
    name = choice and unknown.get(index)
    alike = [at for at in unknown if unknown[at] == name] if name else [index]
    settle(upload, dict.fromkeys(alike, choice))
    return choice is None or len(problems.keys() - alike) > 0


def start_import(upload: Import, options: Options) -> Job:
    """Raises `ImportRefused` or `Unreadable` for what can be seen beforehand."""
    from .tasks import import_upload

    _check_open(upload)
    if upload.size <= READ_AT_ONCE or _cache(upload).exists():
        check(upload, read(upload), options)
    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        _check_open(upload)
        details = _job(upload, "Importing", **asdict(options))
        return _start(upload, queue.start(import_upload, upload.owner, **details, quick=upload.size <= READ_AT_ONCE))


def _job(upload: Import, verb: str, **arguments: object) -> dict[str, Any]:
    arguments["import_id"] = upload.pk
    return {"title": f"{verb} {upload.name}", "arguments": arguments, "next_url": upload.get_absolute_url()}


def _start(upload: Import, job: Job) -> Job:
    upload.job = job
    upload.save(update_fields=["job"])
    return job


def _check_open(upload: Import) -> None:
    if upload.change_id:
        raise ImportRefused("This import has been made already.")
    if upload.is_busy:
        raise ImportRefused("This file is being worked on. Wait for that to end.")
