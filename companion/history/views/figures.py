"""Past games, and the figures of players and cards."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from collection.shelf import catalogue_for, member_of
from companion.history import figures
from companion.history.charts import chart_of
from companion.history.models import Kind, Result, person
from companion.history.summing_up import catch_up

PAGE = 24
CHARTED = 50
GAMES_OF_A_CARD = 3
KINDS = {Kind(): "Real cards", Kind(demo=True): "Demo cards", Kind(on_screen=True): "On screen"}


@require_safe
def past_games(request: HttpRequest) -> HttpResponse:
    context = _kind(request)
    page = _page(request, figures.results(member_of(request), **context["kind"]._asdict()))
    return render(request, "history/list.html", context | page)


@require_safe
def players(request: HttpRequest) -> HttpResponse:
    context = _kind(request)
    everybody = figures.players(member_of(request), **context["kind"]._asdict())
    return render(request, "history/players.html", context | {"players": everybody.values()})


@require_safe
def player(request: HttpRequest) -> HttpResponse:
    owner, context, name = member_of(request), _kind(request), request.GET.get("name", "")
    found = figures.players(owner, **context["kind"]._asdict()).get(person(name))
    if found is None:
        raise Http404("Nobody of that name has finished a game.")
    scores = found.overall.scores
    numbers = range(1, len(scores) + 1)
    context |= {"player": found, "chart": chart_of(numbers[-CHARTED:], {found.name: scores[-CHARTED:]})}
    page = _page(request, figures.results(owner, **context["kind"]._asdict(), player=name))
    return render(request, "history/player.html", context | page)


@require_safe
def card(request: HttpRequest, card_id: str) -> HttpResponse:
    """A fragment for the card's page."""
    owner = member_of(request)
    entry = catalogue_for(owner).get(card_id)
    if entry is None:
        raise Http404("There is no such card.")
    catch_up(owner)
    context = {
        "card": entry.definition,
        "figures": figures.card_figures(owner, card_id),
        "results": figures.games_with(owner, card_id)[:GAMES_OF_A_CARD],
    }
    return render(request, "history/_card.html", context)


def _kind(request: HttpRequest) -> dict[str, Any]:
    """Demo games and games on screen are shown when they are asked for, or are all there is."""
    catch_up(member_of(request))
    played, asked = figures.kinds_played(member_of(request)), request.GET
    kinds = [kind for kind in KINDS if kind in played]
    kind = next(iter(kinds), Kind())
    if asked.get("on_screen") == "1":
        kind = Kind(on_screen=True)
    elif asked.get("demo"):
        kind = Kind(demo=asked["demo"] == "1")
    tabs = [(KINDS[each], urlencode(each.query or {"demo": 0}), each == kind) for each in kinds]
    return {"kind": kind, "query": f"?{urlencode(kind.query)}" * bool(kind.query), "kinds": tabs}


def _page(request: HttpRequest, results: QuerySet[Result]) -> dict[str, Any]:
    return {"page": Paginator(results, PAGE).get_page(request.GET.get("page"))}
