"""The table screen's page. All that happens on it goes through the game's API."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.computers.consent import CORRECTIONS
from companion.computers.face_down import NOT_ON_SCREEN
from companion.games.access import Visit, at_table
from companion.games.models import Game
from companion.games.practice import is_practice
from companion.games.seating import next_game
from rules.cards.card import Card, CardType
from rules.dealing.deals import HAND
from rules.play import commands as cmd

_FOR_ALL = {"seats": "games:seats", "watch": "table:watch", "next": "table:next"}
_FOR_THE_HOST = {"host": "games:host", "record": "history:game", "rematch": "history:rematch"}


@require_safe
@at_table
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    opening = {"game": game.pk, "view": visit.first_view(), "pages": _pages(visit), "practice": is_practice(game)}
    return render(request, "table/play.html", {"game": game, "opening": opening | {"rules": _standing_rules(game)}})


@require_safe
@at_table
def onward(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Where the screens of a finished game go for its rematch."""
    game = next_game(visit)
    return JsonResponse({page: reverse(f"table:{page}", args=[game.pk]) for page in ("play", "watch")} if game else {})


def _standing_rules(game: Game) -> dict[str, object]:
    """What holds for a whole game, and so need not be in each screen."""
    held = dict.fromkeys(kind.family for kind in CardType if Card(id="", name="", type=kind).fits_hand)
    return {
        "hand": {"families": list(held), "size": HAND},
        "barred": _verbs((*NOT_ON_SCREEN, cmd.Join) if game.on_screen else ()),
        "for_computers": _verbs(() if game.on_screen else CORRECTIONS),
    }


def _verbs(kinds: Iterable[type[cmd.BaseCommand]]) -> list[object]:
    return [kind.__struct_config__.tag for kind in kinds]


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
