"""Every change, with undo and redo."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from collection.members import member_of

from .. import browsing, changes
from ..models import Change, Entry, Holding
from .common import changing, done, page_of, show, with_cards


def _change(request: HttpRequest, pk: int) -> Change:
    return get_object_or_404(browsing.history(member_of(request)), pk=pk)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    return show(request, "history", {"page": page_of(request, browsing.history(member_of(request)))})


@require_safe
def change(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _change(request, pk)
    page = page_of(request, browsing.entries_of(shown))
    cards = dict(with_cards(request, [entry.holding for entry in page]))
    rows = [(entry, before, cards[entry.holding]) for entry, before in _paired(page)]
    return show(request, "change", {"change": shown, "page": page, "rows": rows})


def _paired(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Holding | None]]:
    """Copies that left one holding for another are one row, with the holding that they came from."""
    for _, of_a_card in groupby(entries, lambda entry: entry.holding.card_id):
        match list(of_a_card):
            case [taken, given] if taken.copies == -given.copies:
                yield given, taken.holding
            case others:
                yield from ((entry, None) for entry in others)


@changing
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    return done(request, changes.undo(_change(request, pk)), reverse("holdings:history"))


@changing
def redo(request: HttpRequest, pk: int) -> HttpResponse:
    return done(request, changes.redo(_change(request, pk)), reverse("holdings:history"))
