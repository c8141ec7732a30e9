"""The table view, for a TV or a tablet that everybody can see. It holds no seat, so it is sent no hidden card."""

from typing import Any

import segno
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.games import joining
from companion.games.access import Visit, at_table
from companion.games.viewers import phone_of


@require_safe
@at_table
def watch(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    opening = {
        "game": game.pk,
        "view": visit.first_view(watching=True),
        "invitation": _invitation(request, visit),
        "pages": {
            "invitation": reverse("table:watch-invitation", args=[game.pk]),
            "next": reverse("table:next", args=[game.pk]),
            "join": reverse("games:join"),
            "back": game.get_absolute_url() if visit.viewer.seats else reverse("games:seats", args=[game.pk]),
        },
    }
    return render(request, "table/watch.html", {"game": game, "opening": opening})


@require_safe
@at_table
def invitation(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Asked for again when the code may have changed."""
    return JsonResponse(_invitation(request, visit))


def _invitation(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    """A guest's screen shows no code after the host has changed it, so that changing it still shuts people out."""
    game, phone = visit.game, phone_of(visit.position, visit.caller)
    if not (visit.viewer.host or (phone and phone.invites)):
        return {}
    link = joining.link_to(request, game)
    return {
        "code": game.code,
        "address": link and joining.site_for_phones(request) + reverse("games:join"),
        "qr": link and segno.make(link, error="l").svg_data_uri(border=2, light="white", omitsize=True),
    }
