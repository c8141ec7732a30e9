"""From a code or a QR code to a place at the table."""

import ipaddress
import re
from collections.abc import Collection
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from collection.shelf import Limit, address_of
from companion.games import seating
from companion.games.access import remember, secret_of, visit_to
from companion.games.models import CODE_LENGTH, Game, Phone
from companion.games.viewers import Caller, digest_of

GUESSES = Limit("join", most=10, minutes=5)


class TooManyGuesses(seating.NotSeated):
    status = 429


def find(request: HttpRequest, code: str) -> Game:
    """The game with this code, in any case and with any spacing. Wrong codes count against the sender's address."""
    address = address_of(request)
    if not GUESSES.allow(address):
        raise TooManyGuesses(f"Too many wrong codes. Wait {GUESSES.minutes} minutes, then try again.")
    letters = re.sub(r"[^A-Z0-9]", "", code.upper())[: CODE_LENGTH + 1]
    game = Game.objects.filter(code=letters, owner__is_active=True).first()
    if game is None:
        raise seating.NotSeated("No game has that code. Check it with the host, who may have changed it.")
    GUESSES.forgive(address)
    return game


def let_in(request: HttpRequest, game: Game, response: HttpResponse) -> HttpResponse:
    """Joins the sender's browser to a game, and gives it its cookie with the response."""
    return remember(response, _joined(request, game, by_code=True))


def take_seats(
    request: HttpRequest,
    game: Game,
    seats: Collection[str],
    name: str = "",
    shown_free: Collection[str] = (),
    *,
    by_code: bool = False,
) -> tuple[Phone, str]:
    """The sender's phone and its secret. The caller has checked the code, or that the sender is at the table."""
    secret = _joined(request, game, by_code=by_code)
    visit = visit_to(game.pk, Caller(request.user.pk, digest_of(secret)))
    return seating.sit(visit, seats, name, shown_free), secret


def site_for_phones(request: HttpRequest) -> str:
    """The address at which other devices find the site; empty if they cannot."""
    if settings.REACHABLE_URL:
        return str(settings.REACHABLE_URL).rstrip("/")
    name = urlsplit(here := request.build_absolute_uri("/")).hostname or ""
    try:
        local = ipaddress.ip_address(name).is_loopback
    except ValueError:
        local = name.rpartition(".")[2] == "localhost"
    return "" if local else here.rstrip("/")


def link_to(request: HttpRequest, game: Game) -> str | None:
    site = site_for_phones(request)
    return site + reverse("games:join-by-link", args=[game.code]) if site else None


def _joined(request: HttpRequest, game: Game, *, by_code: bool) -> str:
    secret, browser = secret_of(request), request.headers.get("User-Agent", "")
    seating.join(game, digest_of(secret), browser, host=request.user.pk == game.owner_id, by_code=by_code)
    return secret
