"""The pages that a guest meets: the code, and picking seats."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from companion.games import joining
from companion.games.access import Visit, at_table, caller_of, remember
from companion.games.models import Game, Phone
from companion.games.positions import position_of
from companion.games.seating import NAME_LENGTH, NotSeated, guarded
from companion.games.viewers import phone_of, seat_rows, seating_mark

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
    except NotSeated as refusal:
        if "mark" in request.GET:
            # The code has changed under an open page, which must not go on guessing it.
            messages.error(request, str(refusal))
            return HttpResponseClientRedirect(reverse("games:join"))
        return _code_page(request, refusal)
    return _pick_seats(request, game, by_code=True)


@at_table
@form_page
def seats(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _pick_seats(request, visit.game, by_code=False)


@at_table
def waiting(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Asked every second by a phone that waits for the host's answer."""
    phone = phone_of(visit.position, visit.caller)
    if phone and phone.asks:
        return HttpResponse(status=204)
    held = visit.viewer.seats
    if not held or set(request.GET.getlist("asked")) - set(held):
        messages.warning(request, "The host kept that seat where it is.")
    onward = reverse("table:play" if held else "games:seats", args=[visit.game.pk])
    return HttpResponseClientRedirect(onward)


def _pick_seats(request: HttpRequest, game: Game, *, by_code: bool) -> HttpResponse:
    if request.method == "POST":
        try:
            return _seated(request, game, by_code=by_code)
        except NotSeated as refusal:
            messages.error(request, str(refusal))
            return _seats_page(request, game, refusal.status)
    return _seats_page(request, game)


def _seated(request: HttpRequest, game: Game, *, by_code: bool) -> HttpResponse:
    given, watching = request.POST, "watch" in request.POST
    wanted = [] if watching else given.getlist("seats")
    name = given.get("name", "").replace("\0", "")
    phone, secret = joining.take_seats(request, game, wanted, name, given.getlist("free"), by_code=by_code)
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


def _seats_page(request: HttpRequest, game: Game, status: int = 200) -> HttpResponse:
    """With a `mark`, only the list of seats, and only if it has changed. The page asks so, to keep itself true."""
    position, asked = position_of(game.pk), request.GET
    phone, mark = phone_of(position, caller_of(request)), seating_mark(position)
    if asked.get("mark") == mark:
        return HttpResponse(status=204)
    rows = seat_rows(position)
    own = {*phone.seats, *phone.asks} - set(phone.gives_up) if phone else set()
    # A tick stays, unless its seat has gone to another device since it was made.
    lost = {name for _, name, holder in rows if holder not in (None, phone)} - set(asked.getlist("taken"))
    context = {
        "game": position.game,
        "seats": rows,
        "ticked": set(asked.getlist("seats")) - lost if "mark" in asked else own,
        "mark": mark,
        "computers": position.computers,
        "phone": phone,
        "guarded": guarded(position, phone, [other for other in position.phones if other != phone]),
        "host": request.user.pk == position.game.owner_id,
        "secretive": position.secretive,
        "name_length": NAME_LENGTH,
    }
    return render(request, "games/_seats.html" if "mark" in asked else "games/seats.html", context, status=status)


def _code_page(request: HttpRequest, refusal: NotSeated | None = None) -> HttpResponse:
    joined = Phone.objects.filter(digest=caller_of(request).digest, removed=False, game__ended_at=None)
    context = {
        "refusal": refusal,
        "code": request.POST.get("code", "")[:40],
        "games": [phone.game for phone in joined.select_related("game").order_by("-game__played_at")[:3]],
        "reachable": bool(joining.site_for_phones(request)),
    }
    return render(request, "games/join.html", context, status=refusal.status if refusal else 200)
