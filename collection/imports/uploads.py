"""A list that was uploaded: reading it, and the user's answers about it."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

import msgspec
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from msgspec.structs import replace

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Revision
from collection.disk import write_whole
from collection.holdings import ledger
from collection.members import Member

from . import homemade
from .applying import ImportRefused, matcher_for, new_import
from .models import Import
from .reading.files import check_size, read_list
from .reading.outcomes import Outcome, Reading, Status, Unreadable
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
    check_open(upload)
    drop_cache(upload)
    upload.file.delete(save=False)
    upload.delete()


def is_quickly_read(upload: Import) -> bool:
    return upload.size <= READ_AT_ONCE or _cache(upload).exists()


def read(upload: Import) -> Reading:
    """Every row's outcome with the user's answers applied, however long it takes. Raises `Unreadable`."""
    reading = _cached(upload) if upload.size > READ_AT_ONCE else _read(upload)
    catalogue = catalogue_for(upload.owner)
    homemade.recognise(upload.owner, reading.outcomes)
    for index, quantity in upload.quantities.items():
        if int(index) < len(reading.outcomes):
            reading.outcomes[int(index)] = _corrected(reading.outcomes[int(index)], quantity)
    for index, choice in upload.choices.items():
        if int(index) < len(reading.outcomes) and (outcome := reading.outcomes[int(index)]).is_problem:
            if not choice:
                outcome.status, outcome.message = Status.SKIPPED, "You left it out."
            elif choice in catalogue and outcome.status != Status.INVALID:
                outcome.status, outcome.card, outcome.message = Status.MATCHED, choice, "You chose this card."
    return reading


def _corrected(outcome: Outcome, quantity: int) -> Outcome:
    if not (counted := outcome.counted):
        return outcome
    if not quantity:
        return replace(outcome, status=Status.SKIPPED, message="You gave it no copies.", counted=None)
    details = replace(counted.details, for_trade=min(counted.details.for_trade, quantity))
    place = {"row": outcome.row, "text": outcome.text, "sheet": outcome.sheet}
    message = counted.message or "You gave this quantity."
    return replace(counted, **place, quantity=quantity, details=details, message=message)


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
    inputs = (Outcome.__struct_fields__, upload.checksum, upload.columns, Revision.tokens(upload.owner_id)[:2])
    digest = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:20]
    return Path(settings.CACHE_DIR, "imports", f"{upload.pk}-{digest}.json")


def drop_cache(upload: Import) -> None:
    for path in Path(settings.CACHE_DIR, "imports").glob(f"{upload.pk}-*.json"):
        path.unlink(missing_ok=True)


def map_columns(upload: Import, columns: Mapping[str, str]) -> None:
    """Say which field each column holds. Raises `Unreadable` for a choice that cannot work, and keeps the old one."""
    check_open(upload)
    before = _fields_by_label(upload)
    upload.columns, upload.job = dict(columns), None
    if upload.size <= READ_AT_ONCE:
        _read(upload)
    # An answer is about the card that a row names, so it stands while the same column names the cards.
    if any(field == "name" and before.get(label, "name") != "name" for label, field in columns.items()):
        upload.choices, upload.quantities = {}, {}
    upload.save(update_fields=["columns", "choices", "quantities", "job"])


def _fields_by_label(upload: Import) -> dict[str, str]:
    try:
        return {column.label: column.field for column in read(upload).columns} if is_quickly_read(upload) else {}
    except Unreadable:
        return {}


def settle(upload: Import, choices: Mapping[int, str | None], quantities: Mapping[int, int] | None = None) -> None:
    """For each row index, the card that it means, "" to leave it out, or None to take its answers back.

    `quantities` corrects rows whose quantity could not be read.
    """
    catalogue = catalogue_for(upload.owner)
    if any(choice and choice not in catalogue for choice in choices.values()):
        raise ImportRefused("There is no such card.")
    if quantities:
        outcomes = read(upload).outcomes
        for index in quantities:
            if str(index) not in upload.quantities and not (index < len(outcomes) and outcomes[index].counted):
                raise ImportRefused("Only a quantity that could not be read can be corrected here.")
    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        check_open(upload)
        answers = upload.choices | {str(index): choice for index, choice in choices.items()}
        upload.choices = {index: choice for index, choice in answers.items() if choice is not None}
        upload.quantities = {at: count for at, count in upload.quantities.items() if answers.get(at, "") is not None}
        upload.quantities |= {str(index): count for index, count in (quantities or {}).items()}
        upload.save(update_fields=["choices", "quantities"])


def settle_alike(upload: Import, index: int, choice: str | None) -> bool:
    """Settle a row, and say whether any is left to settle.

    A card settles every row that has the same unknown name. Namesakes are settled one by one.
    """
    check_open(upload)
    problems = {at: row for at, row in enumerate(read(upload).outcomes) if row.is_problem}
    unknown = {at: fold(row.name) for at, row in problems.items() if row.status == Status.UNMATCHED}
    name = choice and unknown.get(index)
    alike = [at for at in unknown if unknown[at] == name] if name else [index]
    settle(upload, dict.fromkeys(alike, choice))
    return choice is None or len(problems.keys() - alike) > 0


def check_open(upload: Import) -> None:
    if upload.change_id:
        raise ImportRefused("This import has been made already.")
    if upload.is_busy:
        raise ImportRefused("This file is being worked on. Wait for that to end.")
