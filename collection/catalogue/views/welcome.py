"""The welcome page: where the cards come from."""

from collections import Counter

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from collection.catalogue import demo as demo_cards
from collection.catalogue import starting
from collection.catalogue.entries import catalogue_for
from collection.catalogue.errors import CatalogueError
from collection.catalogue.plugins import MAX_ARCHIVE_BYTES
from collection.holdings.counts import totals
from collection.members import member_of


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    starting.start_download(member_of(request))
    return redirect("catalogue:welcome")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        starting.start_upload(member_of(request), request.FILES.get("file"))
    except CatalogueError as error:
        return _page(request, refusal=str(error))
    return redirect("catalogue:welcome")


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    starting.start_demo(member_of(request))
    return redirect("catalogue:welcome")


@require_POST
def remove_demo(request: HttpRequest) -> HttpResponse:
    messages.success(request, demo_cards.remove_demo(member_of(request)))
    return redirect("catalogue:welcome")


def _page(request: HttpRequest, refusal: str = "") -> HttpResponse:
    member = member_of(request)
    entries = catalogue_for(member).values()
    counts = Counter(entry.source for entry in entries)
    job = None if refusal else starting.loads_of(member).first()
    about_demo = bool(job and starting.is_demo(job)) or not counts["list"]
    source = "demo" if about_demo and counts["demo"] else "list"
    pictured = [entry for entry in entries if entry.source == source and entry.scan and entry.definition.is_character]
    context = {
        "counts": dict(counts),
        "job": job if job and (job.state != "done" or counts["demo" if starting.is_demo(job) else "list"]) else None,
        "list_is_in": job and job.state == "done" and not about_demo,
        "browse": "is:demo" if source == "demo" and counts["list"] else "",
        "fan": pictured[:: max(1, len(pictured) // 5)][:5],
        "owns_demo": totals(member).filter(card__source="demo").exists(),
        "refusal": refusal,
        "address": settings.CARD_LIST_URL,
        "most_megabytes": MAX_ARCHIVE_BYTES // 2**20,
    }
    return render(request, "catalogue/welcome.html", context)
