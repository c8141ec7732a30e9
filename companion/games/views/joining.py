"""The pages that a guest meets: the code, and picking seats."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from companion.games import joining
from companion.games.access import Visit, at_table, caller_of, remember, remember_code
from companion.games.models import Game, Phone
from companion.games.positions import Position, position_of
from companion.games.seating import NotSeated, guarded
from companion.games.viewers import phone_of, seat_rows

form_page = require_http_methods(["GET", "HEAD", "POST"])


@login_not_required
@never_cache
@form_page
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _code_page(request)
    try:
        return redirect("games:join-by-link", joining.find(request, request.POST.get("code", "")).code)
    except NotSeated as refusal:
        return _code_page(request, refusal)


@login_not_required
@never_cache
@form_page
def by_link(request: HttpRequest, code: str) -> HttpResponse:
    """Looking joins nobody, so a chat app's preview of the link takes no place at the table."""
    try:
        game = joining.find(request, code)
        if request.method == "POST":
            return remember_code(_seated(request, game), game.code)
    except NotSeated as refusal:
        return _code_page(request, refusal)
    return _seats_page(request, position_of(game.pk))


@at_table
@form_page
def seats(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        try:
            return _seated(request, visit.game)
        except NotSeated as refusal:
            messages.error(request, str(refusal))
    return _seats_page(request, visit.position)


@at_table
def waiting(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Asked every second by a phone that waits for the host's answer."""
    phone = phone_of(visit.position, visit.caller)
    if phone and phone.asks:
        return HttpResponse(status=204)
    if not visit.viewer.seats:
        messages.warning(request, "The host kept that seat where it is.")
    onward = reverse("table:play" if visit.viewer.seats else "games:seats", args=[visit.game.pk])
    return HttpResponse(status=204, headers={"HX-Redirect": onward})


def _seated(request: HttpRequest, game: Game) -> HttpResponse:
    watching = "watch" in request.POST
    phone, secret = joining.take_seats(request, game, [] if watching else request.POST.getlist("seats"))
    if watching:
        onward = "table:watch"
    elif phone.asks:
        onward = "games:seats"
    elif phone.seats or request.user.pk == game.owner_id:
        onward = "table:play"
    else:
        messages.warning(request, "Pick a seat first, or choose the table view.")
        onward = "games:seats"
    return remember(redirect(onward, game.pk), secret)


def _seats_page(request: HttpRequest, position: Position) -> HttpResponse:
    phone = phone_of(position, caller_of(request))
    context = {
        "game": position.game,
        "seats": seat_rows(position),
        "phone": phone,
        "guarded": guarded(position, phone, [other for other in position.phones if other != phone]),
        "host": request.user.pk == position.game.owner_id,
        "secretive": position.secretive,
    }
    return render(request, "games/seats.html", context)


def _code_page(request: HttpRequest, refusal: NotSeated | None = None) -> HttpResponse:
    joined = Phone.objects.filter(digest=caller_of(request).digest, removed=False, game__ended_at=None)
    context = {
        "refusal": refusal,
        "code": request.POST.get("code", "")[:40],
        "games": [phone.game for phone in joined.select_related("game").order_by("-game__played_at")[:3]],
        "reachable": bool(joining.site_for_phones(request)),
    }
    return render(request, "games/join.html", context, status=refusal.status if refusal else 200)
