"""The dashboard and the checklists."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from collection.members import member_of

from .. import browsing, completion, goals, sorting_out
from ..scope import Scope, scope_of
from .common import changing, done, page_of, scope_for, show

IN_A_STRIP = 12
CHECKLIST_PAGE = 400


@require_safe
def dashboard(request: HttpRequest) -> HttpResponse:
    scope = scope_for(request)
    newest = browsing.lately_added(scope.owner, IN_A_STRIP * 3)
    figures = completion.dashboard(scope)
    context = figures | {
        "scope": scope,
        "nearest": goals.nearest(scope),
        "charts": [
            ("By series", "series", figures["series"]),
            ("By rarity", "r", figures["rarities"]),
            ("By type", "t", figures["types"]),
        ],
        "newest": [(scope.catalogue[card], scope.owned[card]) for card in newest if card in scope.owned][:IN_A_STRIP],
    }
    return show(request, "dashboard", context)


def _scope_with_set(request: HttpRequest) -> Scope:
    """Asking for the demo's set is asking for the demo cards, and the other way round."""
    scope, wanted = scope_for(request), request.GET.get("set")
    outside = {card.set for card in scope.catalogue.values()} - {card.set for card in scope.cards}
    return scope_of(scope.owner, not scope.demo) if wanted and wanted in outside else scope


@require_safe
def checklist(request: HttpRequest) -> HttpResponse:
    scope = _scope_with_set(request)
    sets = completion.by_set(scope)
    chosen = next((one for one in sets if one.key == request.GET.get("set")), sets[0] if sets else None)
    only = request.GET.get("only", "")
    cards = [(card, scope.owned.get(card.id, 0)) for card in scope.cards if chosen and card.set == chosen.key]
    cards = [(card, owned) for card, owned in cards if {"missing": not owned, "owned": owned}.get(only, True)]
    context = {"scope": scope, "sets": sets, "chosen": chosen, "only": only}
    return show(request, "checklist", context | {"page": page_of(request, cards, CHECKLIST_PAGE)})


@require_safe
def printable(request: HttpRequest) -> HttpResponse:
    scope = _scope_with_set(request)
    only_missing = request.GET.get("only") == "missing"
    sheets = []
    for one in completion.by_set(scope):
        if request.GET.get("set", one.key) == one.key:
            cards = [
                card for card in scope.cards if card.set == one.key and not (only_missing and card.id in scope.owned)
            ]
            by_type = groupby(sorted(cards, key=lambda card: card.type), lambda card: card.type)
            sheets.append((one, [(kind, [(c, scope.owned.get(c.id, 0)) for c in group]) for kind, group in by_type]))
    return show(request, "printable", {"sheets": sheets, "only_missing": only_missing})


@changing
def own_set(request: HttpRequest) -> HttpResponse:
    return done(request, sorting_out.own_set(member_of(request), request.POST.get("set", "")))
