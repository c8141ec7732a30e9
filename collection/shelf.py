"""All that the companion may ask of the collection. Search and pictures load on first use: they are slow to import."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.db.models import Sum

from collection.catalogue.entries import Entry, catalogue_for
from collection.checking import checked
from collection.commands import MemberCommand
from collection.edits import ChangedElsewhere, EditForm, edited, merged
from collection.holdings.counts import in_storage_order
from collection.holdings.models import Holding, Place
from collection.jobs.api.serializers import JobSerializer
from collection.jobs.models import Job, JobFailed
from collection.jobs.queue import jobs_of
from collection.jobs.queue import start as start_job
from collection.jobs.tasks import JobTask, job_task
from collection.members import Member, member_of
from collection.photos.api.frames import FrameSerializer
from collection.photos.models import PhotoRefused
from collection.photos.tickets import Snapshot
from collection.refusals import Conflict, Invalid
from collection.search.query import QueryError
from collection.throttle.limits import Limit, address_of
from rules.cards.card import Card

__all__ = [
    "ChangedElsewhere",
    "Conflict",
    "EditForm",
    "Entry",
    "FrameSerializer",
    "Invalid",
    "Job",
    "JobFailed",
    "JobSerializer",
    "JobTask",
    "Kept",
    "Limit",
    "Member",
    "MemberCommand",
    "PhotoRefused",
    "QueryError",
    "Scopes",
    "Snapshot",
    "address_of",
    "catalogue_for",
    "checked",
    "definitions",
    "edited",
    "face_file",
    "frame_answer",
    "is_demo_card",
    "job_task",
    "jobs_of",
    "member_of",
    "merged",
    "owned_counts",
    "scopes",
    "snapshot",
    "start_job",
    "submit_frame",
    "submit_snapshot",
    "suggest",
    "where_kept",
]


@dataclass(frozen=True)
class Kept:
    """Some copies of a card, and where to look for them. `place` is empty for copies that have none."""

    card: str
    quantity: int
    place: str
    page: int | None
    pocket: int | None
    divider: str


@dataclass(frozen=True)
class Scopes:
    sets: list[str]  # Those with an owned card, as people write them: "Set Zero".
    series: list[str]
    places: dict[int, str]


def definitions(owner: Member, ids: Iterable[str]) -> dict[str, Card]:
    """These cards as this member plays them. An id that is unknown, or another member's, is left out."""
    catalogue = catalogue_for(owner)
    return {card_id: catalogue[card_id].definition for card_id in ids if card_id in catalogue}


def is_demo_card(card_id: str) -> bool:
    """True even after the demo cards have been put away."""
    from collection.demo import demo_cards

    return any(card.id == card_id for card in demo_cards())


def owned_counts(
    owner: Member,
    query: str = "",
    sets: Collection[str] = (),
    series: Collection[str] = (),
    places: Collection[int] = (),
) -> dict[str, int]:
    """Copies owned by card id, in order of id, of the cards that match a search. Raises QueryError.

    `sets`, `series` and `places` each narrow it to any of those given; with places, only the copies there count.
    Demo cards count only when they are asked for, or the member owns no real cards.
    """
    from collection.search.finding import owned_matching

    counts = owned_matching(owner, query, sets, series)
    if not places:
        return counts
    there = Holding.objects.filter(owner=owner, place__in=places).values_list("card").annotate(Sum("quantity"))
    return {card_id: copies for card_id, copies in sorted(there) if card_id in counts}


def scopes(owner: Member) -> Scopes:
    """What `owned_counts` can be narrowed to, for this member."""
    from collection.search.finding import owned_labels

    places = dict(Place.objects.filter(owner=owner).values_list("pk", "name"))
    return Scopes(owned_labels(owner, "set"), owned_labels(owner, "series"), places)


def suggest(
    owner: Member, text: str, first: Iterable[str] = (), limit: int = 10, only: Iterable[str] | None = None
) -> Sequence[Entry]:
    """Type-ahead: the cards of `first`, then owned cards, then all. `only` limits it to some ids."""
    from collection.search import finding

    return finding.suggest(owner, text, first, limit, only)


def face_file(owner: Member, card_id: str, *, small: bool = False) -> Path | None:
    """The JPEG that this member sees for a card, if it has one. The caller decides who else may see it."""
    from collection.catalogue.faces import file_of

    entry = catalogue_for(owner).get(card_id)
    return file_of(entry, small=small) if entry else None


def where_kept(owner: Member, ids: Iterable[str], places: Collection[int] = ()) -> list[Kept]:
    """Every holding of these cards, in the order in which one would walk through the binders and boxes."""
    holdings = Holding.objects.filter(owner=owner, card__in=set(ids))
    return [
        Kept(h.card_id, h.quantity, h.place.name if h.place else "", h.page, h.pocket, h.divider)
        for h in in_storage_order(holdings.filter(place__in=places) if places else holdings)
    ]


def submit_snapshot(owner: Member, picture: IO[bytes]) -> str:
    """Queue a picture from the table ahead of other work, and return a ticket for `snapshot`. Raises PhotoRefused."""
    from collection.photos import snapshots

    return snapshots.submit_snapshot(owner, picture)


def snapshot(owner: Member, ticket: str) -> Snapshot | None:
    """The cards in a submitted picture, once it is `done`. None for a ticket that is unknown or has expired."""
    from collection.photos import snapshots

    return snapshots.snapshot(owner, ticket)


def submit_frame(owner: Member, frame: IO[bytes], among: Sequence[str] = (), only: str = "") -> Snapshot | None:
    """The cards held up in a camera's frame. If the answer is not `done`, ask `frame_answer` with its ticket."""
    from collection.photos import snapshots

    return snapshots.submit_frame(owner, frame, among, only)


def frame_answer(owner: Member, ticket: str) -> Snapshot | None:
    from collection.photos import snapshots

    return snapshots.frame_answer(owner, ticket)
