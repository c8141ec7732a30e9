"""The table screen's page. All that happens on it goes through the game's API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.games.access import Visit, at_table

_FOR_ALL = {"seats": "games:seats", "watch": "table:watch"}
_FOR_THE_HOST = {"host": "games:host", "record": "history:game", "rematch": "history:rematch"}


@require_safe
@at_table
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    opening = {"game": visit.game.pk, "view": visit.first_view(), "pages": _pages(visit)}
    return render(request, "table/play.html", {"game": visit.game, "opening": opening})


def _pages(visit: Visit) -> dict[str, str]:
    """Where the screen may lead. A guest is offered only what a guest can open."""
    game = visit.game
    pages = {"rules": reverse("rulebook:fragment"), "join": reverse("games:join")}
    pages |= {page: reverse(name, args=[game.pk]) for page, name in _FOR_ALL.items()}
    if visit.viewer.host:
        pages |= {"games": reverse("games:list"), "newGame": reverse("games:new")}
        pages |= {page: reverse(name, args=[game.pk]) for page, name in _FOR_THE_HOST.items()}
        if game.setup_id:
            pages["putBack"] = reverse("setups:put-back", args=[game.setup_id])
    return pages
