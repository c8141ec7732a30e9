"""The table screen's page. All that happens on it goes through the game's API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.games.access import Visit, at_table


@require_safe
@at_table
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    opening = {"game": visit.game.pk, "view": visit.first_view(), "pages": _pages(visit)}
    return render(request, "table/play.html", {"game": visit.game, "opening": opening})


def _pages(visit: Visit) -> dict[str, str]:
    """Where the screen may lead. A guest is offered only what a guest can open."""
    game = visit.game
    pages = {"rules": reverse("rulebook:fragment"), "join": reverse("games:join")}
    pages["seats"] = reverse("games:seats", args=[game.pk])
    if visit.viewer.host:
        pages |= {"games": reverse("games:list"), "host": reverse("games:host", args=[game.pk])}
        pages["newGame"] = reverse("games:new")
        if game.setup_id:
            pages["putBack"] = reverse("setups:put-back", args=[game.setup_id])
    return pages
