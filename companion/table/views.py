"""The table screen's page. All that happens on it goes through the game's API."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.games.access import Visit, at_table
from companion.games.practice import is_practice
from companion.games.seating import next_game

_FOR_ALL = {"seats": "games:seats", "watch": "table:watch", "next": "table:next"}
_FOR_THE_HOST = {"host": "games:host", "record": "history:game", "rematch": "history:rematch"}


@require_safe
@at_table
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    opening = {"game": game.pk, "view": visit.first_view(), "pages": _pages(visit), "practice": is_practice(game)}
    return render(request, "table/play.html", {"game": game, "opening": opening})


@require_safe
@at_table
def onward(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Where the screens of a finished game go for its rematch."""
    game = next_game(visit)
    return JsonResponse({page: reverse(f"table:{page}", args=[game.pk]) for page in ("play", "watch")} if game else {})


def _pages(visit: Visit) -> dict[str, str]:
    """Where the screen may lead. A guest is offered only what a guest can open."""
    game = visit.game
    pages = {"rules": reverse("rulebook:fragment"), "join": reverse("games:join")}
    pages |= {page: reverse(name, args=[game.pk]) for page, name in _FOR_ALL.items()}
    if settings.SECURE_URL:
        pages["secure"] = reverse("secure", query={"next": game.get_absolute_url()})
    if visit.viewer.host:
        pages |= {"games": reverse("games:list"), "newGame": reverse("games:new")}
        pages |= {page: reverse(name, args=[game.pk]) for page, name in _FOR_THE_HOST.items()}
        if game.setup_id:
            pages["putBack"] = reverse("setups:put-back", args=[game.setup_id])
    return pages
