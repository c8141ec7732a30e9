"""Missing, spare, wanted and offered cards."""

import hashlib

from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from collection.catalogue.entries import Entry
from collection.members import member_of
from collection.refusals import Refused
from collection.search.finding import suggest

from .. import browsing, completion, lists
from ..changes import ChangeRefused
from ..forms import KeepForm, ListForm, WantForm
from ..models import Want
from ..scope import Scope
from .common import card_or_404, changing, do_in_bulk, next_url, page_of, scope_for, show, text_file, valid

PICK = "Type a few letters of its name, and pick it from the list."
NOT_OWNED = {"missing": "Missing", "wants": "Wanted"}
TITLES = {"missing": "Missing", "spares": "Spares", "wants": "Want list", "trades": "Trade list"}


@require_safe
def card_list(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in TITLES:
        raise Http404
    scope, problem = scope_for(request), ""
    try:
        lines = _lines(request, scope, kind)
    except Refused as error:
        lines, problem = [], str(error)
    if "text" in request.GET and not problem:
        return text_file(lists.as_text(lines, scope.catalogue, NOT_OWNED.get(kind, "")), kind)
    context = {
        "scope": scope,
        "kind": kind,
        "title": TITLES[kind],
        "problem": problem,
        "page": page_of(request, lines),
        "copies": sum(line.quantity for line in lines),
        "mark": _mark(lines),
        "newest_want": browsing.mine(Want, scope.owner).aggregate(newest=Max("pk", default=0))["newest"],
        "sets": completion.by_set(scope),
        "sorts": {sort: words for sort, words in lists.SORTS.items() if (kind, sort) != ("missing", "-quantity")},
        "keep": lists.keep_of(scope.owner),
        "wanted_cards": lists.wanted_cards(scope.owner),
    }
    return show(request, "card_list", context)


def _lines(request: HttpRequest, scope: Scope, kind: str) -> list[lists.Line]:
    asked = valid(ListForm(request.POST or request.GET))
    return lists.narrowed(scope, lists.LISTS[kind](scope), asked["q"], asked["sort"], asked["set"])


def _mark(lines: list[lists.Line]) -> str:
    """It differs once the list has changed, whatever its order."""
    return hashlib.sha256(ascii(sorted((card.id, count) for card, count in lines)).encode()).hexdigest()[:16]


@changing
def want(request: HttpRequest) -> HttpResponse:
    owner, said = member_of(request), valid(WantForm(request.POST))
    card = card_or_404(request, request.POST["card"]) if request.POST.get("card") else _typed_card(request)
    if said["quantity"] == 0:
        lists.want_more(owner, card.id, wanted := 0)
    else:
        wanted = lists.step_want(owner, card.id, said["by"] or 0, at_least=said["quantity"] or 0)
    if HtmxDetails(request):
        return HttpResponse(str(wanted)) if said["by"] else show(request, "_want", {"card": card, "wanted": wanted})
    messages.success(request, f"You want {wanted} × {card.name}." if wanted else f"{card.name} is off your want list.")
    return redirect(next_url(request, reverse("holdings:list", args=["wants"])))


def _typed_card(request: HttpRequest) -> Entry:
    """The card for a name that was sent without being picked from the matches."""
    if not (typed := request.POST.get("name", "").strip()):
        raise ChangeRefused("Type a card's name first.")
    found = suggest(member_of(request), typed, limit=2)
    if len(found) != 1:
        raise ChangeRefused(f"{'Several cards match' if found else 'No card matches'} “{typed[:80]}”. {PICK}")
    return found[0]


@changing
def want_missing(request: HttpRequest) -> HttpResponse:
    asked = valid(ListForm(request.POST))
    added = lists.want_missing(scope_for(request), asked["set"], asked["q"])
    messages.success(request, f"New on your want list: {added:,}.")
    return redirect(next_url(request, reverse("holdings:list", args=["wants"])))


@changing
def clear_wants(request: HttpRequest) -> HttpResponse:
    asked, newest = valid(ListForm(request.POST)), request.POST.get("newest", "")
    up_to = int(newest[:18]) if newest.isdecimal() else None
    removed = lists.clear_wants(scope_for(request), asked["set"], asked["q"], up_to)
    messages.success(request, f"Taken off your want list: {removed:,}.")
    return redirect("holdings:list", "wants")


@changing
def keep(request: HttpRequest) -> HttpResponse:
    owner = member_of(request)
    lists.set_keep(owner, valid(KeepForm(request.POST, initial={"keep": lists.keep_of(owner)}))["keep"])
    return redirect(next_url(request, reverse("holdings:list", args=["spares"])))


@changing
def offer_spares(request: HttpRequest) -> HttpResponse:
    scope = scope_for(request)
    lines = _lines(request, scope, "spares")
    if request.POST.get("mark", _mark(lines)) != _mark(lines):
        messages.error(request, "Your spares have changed since the page was opened, so nothing was offered.")
        return redirect("holdings:list", "spares")
    cards = [card.id for card, _ in lines]
    return do_in_bulk(request, scope, scope.holdings.filter(card__in=cards), "offer_spares", cards=cards)
