"""Letting a request in to one game: its host by signing in, and a guest by the secret in a cookie."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from companion.games.models import Game
from companion.games.positions import Position, kept, position_of
from companion.games.showing import view_of
from companion.games.viewers import Caller, Viewer, digest_of, viewer_of
from rules.play.sheets import Sheets

COOKIE = "phone"
COOKIE_DAYS = 90


@dataclass(frozen=True)
class Visit:
    position: Position
    caller: Caller
    viewer: Viewer

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def sheets(self) -> Sheets:
        """The game as this viewer may see it."""
        return self.position.seen_from(self.viewer.seats)

    def first_view(self, *, watching: bool = False) -> dict[str, Any]:
        """For a page to carry, so that it can be drawn before its stream opens."""
        viewer = viewer_of(self.position, self.caller._replace(watching=watching))
        return msgspec.json.decode(view_of(self.position, viewer, "screen"), type=dict[str, Any])


def caller_of(request: HttpRequest, *, watching: bool = False) -> Caller:
    script = getattr(request, "auth", None) is not None
    return Caller(request.user.pk, digest_of(request.COOKIES.get(COOKIE, "")), watching, script)


def visit_to(game_id: int, caller: Caller) -> Visit:
    """Raises DoesNotExist for anybody but the game's host and guests."""
    position = position_of(game_id)
    return Visit(position, caller, viewer_of(position, caller))


def hasty_visit_to(game_id: int, caller: Caller) -> Visit:
    """As `visit_to`, but it may be out of date. Only for a tap, which finds that out when it writes."""
    if position := kept(game_id):
        with suppress(Game.DoesNotExist):
            return Visit(position, caller, viewer_of(position, caller))
    return visit_to(game_id, caller)


def at_table(view: Callable[[HttpRequest, Visit], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Opens a page, whose address holds `game_id`, to that game's host and guests."""

    @login_not_required
    @never_cache
    @ensure_csrf_cookie
    @wraps(view)
    def guarded(request: HttpRequest, game_id: int) -> HttpResponseBase:
        try:
            visit = visit_to(game_id, caller_of(request))
        except Game.DoesNotExist:
            if request.user.is_authenticated:
                raise
            return redirect("games:join") if COOKIE in request.COOKIES else redirect_to_login(request.get_full_path())
        return view(request, visit)

    return guarded


def secret_of(request: HttpRequest) -> str:
    """This browser's secret, or a new one for `remember` to give it."""
    return request.COOKIES.get(COOKIE) or secrets.token_urlsafe(32)


def remember(response: HttpResponse, secret: str) -> HttpResponse:
    age = COOKIE_DAYS * 24 * 60 * 60
    response.set_cookie(COOKIE, secret, age, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")
    return response
