"""Scanning a stack: cards that are shown to a live camera one after another."""

from dataclasses import dataclass
from typing import IO

from collection.catalogue.entries import catalogue_for
from collection.holdings import changes, ledger, lists, scans
from collection.holdings.changes import Copies
from collection.holdings.counts import copies_of
from collection.holdings.models import Change, Holding, Place
from collection.holdings.pockets import put_in_pockets
from collection.members import Member
from collection.photos import outline
from collection.photos.confirming import lend_faces
from collection.photos.models import PhotoRefused
from collection.pictures import PictureError, check_picture, read_picture

MARKS = ("wanted", "new", "spare", "kept")
LONGEST_FRAME = 4096


@dataclass(frozen=True)
class Need:
    """What one more copy of a card is to its member. A `kept` one is within the number that they keep of each."""

    mark: str
    owned: int  # without that copy


@dataclass(frozen=True)
class Added:
    change: Change
    holding: Holding
    need: Need


def need_of(owner: Member, card_id: str) -> Need:
    owned = copies_of(owner, card_id)
    if lists.wanted_of(owner, card_id):
        return Need("wanted", owned)
    return Need("new" if not owned else "spare" if owned >= lists.keep_of(owner) else "kept", owned)


def add(
    owner: Member, card_id: str, frame: IO[bytes], corners: outline.Corners, place: Place | None, condition: str
) -> Added:
    """Add one copy, with the frame within these corners as its scan. In a binder it takes the next pocket."""
    if card_id not in catalogue_for(owner):
        raise PhotoRefused(f"There is no card with the id “{card_id}”.")
    if max(check_picture(frame)) > LONGEST_FRAME:
        raise PictureError(f"A frame is at most {LONGEST_FRAME:,} pixels a side.")
    scan = scans.store_scan(owner, outline.crop(read_picture(frame), corners))
    try:
        with ledger.locked(owner.pk):
            need = need_of(owner, card_id)
            [copies] = put_in_pockets(
                owner.pk, [Copies(card_id, condition, place.pk if place else None, front=scan)]
            ).copies
            change = changes.add(owner, [(copies, 1)], source="stack")
    except changes.ChangeRefused:
        scans.discard_unused(owner, [scan])
        raise
    lend_faces(owner, {card_id: scan})
    return Added(change, change.entries.get().holding, need)
