"""The host's page of a game: its code, its phones, its name."""

from typing import Any

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from collection.shelf import ChangedElsewhere, edited, member_of
from companion.games import joining, seating
from companion.games.access import caller_of
from companion.games.models import Game
from companion.games.positions import position_of
from companion.games.starting import read_title
from companion.games.viewers import phone_of, seat_rows, seating_mark
from rules.play.commands import MalformedError


@never_cache
@require_safe
def host(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _hosted(request, game_id)
    link = joining.link_to(request, game)
    qr_code = link and segno.make(link, error="m").svg_data_uri(border=3, light="white", omitsize=True)
    context = {"link": link, "qr_code": qr_code, "site": joining.site_for_phones(request), **_roster(request, game)}
    return render(request, "games/host.html", context)


@never_cache
@require_safe
def phones(request: HttpRequest, game_id: int) -> HttpResponse:
    """Polled by the host's page, and sent only when it has changed, so that no button moves for nothing."""
    roster = _roster(request, _hosted(request, game_id))
    if request.GET.get("code", roster["game"].code) != roster["game"].code:
        return HttpResponseClientRefresh()
    if request.GET.get("mark") == roster["mark"]:
        return HttpResponse(status=204)
    return render(request, "games/_phones.html", roster)


@require_POST
def answer(request: HttpRequest, game_id: int, phone_id: int) -> HttpResponse:
    shown = request.POST.getlist("seats") or None
    try:
        seating.answer(_hosted(request, game_id), phone_id, agreed="agreed" in request.POST, shown=shown)
    except seating.NotSeated as refusal:
        messages.error(request, str(refusal))
    return redirect("games:host", game_id)


@require_POST
def remove(request: HttpRequest, game_id: int, phone_id: int) -> HttpResponse:
    seating.remove(_hosted(request, game_id), phone_id)
    messages.success(request, "That phone is out. Change the code too, to keep its owner's other devices out.")
    return redirect("games:host", game_id)


@require_POST
def change_code(request: HttpRequest, game_id: int) -> HttpResponse:
    seating.change_code(_hosted(request, game_id))
    messages.success(request, "The old code no longer works. Phones that have joined stay.")
    return redirect("games:host", game_id)


@require_POST
def rename(request: HttpRequest, game_id: int) -> HttpResponse:
    try:
        game = _hosted(request, game_id)
        seating.rename(game, read_title(edited(request.POST, "title", game.title)))
        messages.success(request, "The name is saved.")
    except ChangedElsewhere as clash:
        messages.error(request, str(clash))
    except MalformedError as fault:
        messages.error(request, f"{fault}.")
    return redirect("games:host", game_id)


@require_POST
def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _hosted(request, game_id)
    seating.delete(game)
    messages.success(request, f"Deleted “{game}”.")
    return redirect("games:list")


def _hosted(request: HttpRequest, game_id: int) -> Game:
    return get_object_or_404(Game.objects.of(member_of(request)), pk=game_id)


def _roster(request: HttpRequest, game: Game) -> dict[str, Any]:
    position = position_of(game.pk)
    present = [phone for phone in position.phones if not phone.removed]
    own = phone_of(position, caller_of(request))
    return {
        "game": game,
        "seats": seat_rows(position),
        "computers": position.computers,
        "asking": [phone for phone in present if phone.asks],
        "watching": [phone for phone in present if not (phone.seats or phone.asks)],
        "own": own,
        "sees_no_hand": position.secretive and not (own and own.seats),
        "mark": seating_mark(position),
    }
