"""Uploading a list, previewing it, and exporting."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.catalogue.entries import catalogue_for
from collection.holdings import browsing
from collection.holdings.scope import scope_of
from collection.holdings.views.common import next_url, own, page_of, scope_for
from collection.members import member_of

from . import exporting, queueing, reports, uploads, wishes
from .applying import ImportRefused, Options, earlier_import, matcher_for, removed_by
from .models import Import
from .reading.headers import FIELDS
from .reading.outcomes import Outcome, Reading, Unreadable
from .reading.values import BadValue, read_quantity

RECENT = 10
ROWS_PER_PAGE = 50
IN_A_STRIP = 12


def _sent_list(request: HttpRequest) -> tuple[str, bytes]:
    return uploads.sent_list(request.FILES.get("file"), request.POST.get("text", ""))


@contextmanager
def _refusal_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (ImportRefused, Unreadable, BadValue) as refusal:
        messages.error(request, str(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    owner, problem = member_of(request), ""
    if request.method == "POST":
        try:
            return redirect(uploads.receive(owner, *_sent_list(request)))
        except Unreadable as error:
            problem = str(error)
    recent = browsing.mine(Import, owner).select_related("change", "job")[:RECENT]
    return render(request, "imports/start.html", {"problem": problem, "recent": recent, "scope": scope_for(request)})


@require_safe
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    upload = own(request, Import, pk)
    context: dict[str, Any] = {"upload": upload}
    try:
        if (
            not upload.is_busy
            and (not upload.change or "show" in request.GET)
            and (reading := queueing.preview(upload))
        ):
            context |= _rows(request, upload, reading) | _wishes(upload, reading)
        elif upload.change and upload.file and uploads.is_quickly_read(upload):
            context |= _wishes(upload, uploads.read(upload))
    except Unreadable as error:
        context["problem"] = str(error)
    if upload.change and upload.state == "imported" and "reading" not in context:
        given = (
            upload.change.entries.filter(copies__gt=0).order_by("holding_id").values_list("holding__card", flat=True)
        )
        context["arrived"] = list(filter(None, map(catalogue_for(upload.owner).get, dict.fromkeys(given[:IN_A_STRIP]))))
    return render(request, "imports/preview.html", context)


def _wishes(upload: Import, reading: Reading) -> dict[str, Any]:
    new = wishes.new_wants(upload.owner, reading, imported=upload.state == "imported")
    return {"wished": len(wishes.wished(reading.outcomes)), "new_wants": len(new)}


def _rows(request: HttpRequest, upload: Import, reading: Reading) -> dict[str, Any]:
    counts = {name: sum(1 for outcome in reading.outcomes if test(outcome)) for name, test in reports.FILTERS.items()}
    show = request.GET.get("show", "")
    show = show if counts.get(show) else "problems" if counts["problems"] else "all"
    page = page_of(request, reports.rows_of(reading, show), ROWS_PER_PAGE)
    matcher = matcher_for(upload.owner)

    def row(index: int, outcome: Outcome) -> dict[str, Any]:
        card, suggested = matcher.cards.get(outcome.card or ""), reports.suggestions(outcome, matcher)
        settled = str(index) in upload.choices or str(index) in upload.quantities
        return {"index": index, "outcome": outcome, "card": card, "suggested": suggested, "settled": settled}

    return {
        "reading": reading,
        "tally": reports.tally(reading),
        "counts": counts,
        "show": show,
        "page": page,
        "rows": [row(index, outcome) for index, outcome in page],
        "fields": FIELDS,
        "earlier": earlier_import(upload),
        "removing": removed_by(upload.owner, reading),
    }


@require_POST
def columns(request: HttpRequest, pk: int) -> HttpResponse:
    upload = own(request, Import, pk)
    with _refusal_shown(request):
        labels = request.POST.getlist("label")
        chosen = dict(zip(labels, request.POST.getlist("field"), strict=False))
        for label, shown in zip(labels, request.POST.getlist("shown"), strict=False):
            if chosen.get(label) == shown:  # Left alone here, but perhaps changed in another tab.
                chosen[label] = upload.columns.get(label, shown)
        uploads.map_columns(upload, chosen)
    return redirect(upload)


@require_POST
def settle(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    upload = own(request, Import, pk)
    with _refusal_shown(request):
        if request.POST.get("typed") == "":
            raise ImportRefused("Pick a card from the list that appears as you type.")
        choice = None if "reopen" in request.POST else request.POST.get("card") or request.POST.get("typed", "")
        if not uploads.settle_alike(upload, index, choice):
            return redirect(upload)  # To the top, where the button is.
    return redirect(next_url(request, upload.get_absolute_url()))


@require_POST
def correct(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    upload = own(request, Import, pk)
    with _refusal_shown(request):
        if not (typed := request.POST.get("quantity", "").strip()):
            raise ImportRefused("Type how many copies that row has.")
        uploads.settle(upload, {}, {index: read_quantity(typed)})
        if not any(outcome.is_problem for outcome in uploads.read(upload).outcomes):
            return redirect(upload)
    return redirect(next_url(request, upload.get_absolute_url()))


@require_POST
def want(request: HttpRequest, pk: int) -> HttpResponse:
    upload = own(request, Import, pk)
    with _refusal_shown(request):
        wishes.want(upload.owner, queueing.ready(upload), imported=upload.state == "imported")
    return redirect(upload)


@require_POST
def apply(request: HttpRequest, pk: int) -> HttpResponse:
    upload, said = own(request, Import, pk), request.POST
    shown = said.get("removing", "")[:15]
    flags = (said.get("mode") == "replace", "again" in said, "skip_unmatched" in said)
    with _refusal_shown(request):
        queueing.start_import(upload, Options(*flags, removing=int(shown) if shown.isdecimal() else None))
    return redirect(upload)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    with _refusal_shown(request):
        uploads.forget(own(request, Import, pk))
    return redirect("imports:start")


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    if (kind := request.GET.get("format", "csv")) not in exporting.FORMATS:
        raise Http404
    return exporting.download(scope_of(member_of(request), "demo" in request.GET or None), kind)
