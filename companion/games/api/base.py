"""What the routes of one game share: letting guests in, and the shape of a refusal."""

from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework import exceptions
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from companion.games import notices
from companion.games.access import COOKIE, Visit, caller_of, visit_to
from companion.games.showing import Show, view_of
from rules.refusal import Refusal

SHOW = OpenApiParameter("show", enum=["state", "screen"], description="`screen` is what the table page draws.")
WATCHING = OpenApiParameter("watching", bool, description="See it as a shared screen does, holding no seat.")


class PhoneAuthentication(SessionAuthentication):
    """A guest has no account. Which game its cookie opens is for `visit_to` to say."""

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        if not request.COOKIES.get(COOKIE):
            return None
        self.enforce_csrf(request)
        return AnonymousUser(), None


class PhoneScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PhoneAuthentication
    name = "guestAuth"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": COOKIE, "description": "A guest's, given on joining a game."}


class MemberOrGuest(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.successful_authenticator is not None


class TableView(APIView):
    """A route under /games/ID/, open to that game's host and guests."""

    authentication_classes = [*APIView.authentication_classes, PhoneAuthentication]
    permission_classes = [MemberOrGuest]
    enter = staticmethod(visit_to)
    visit: Visit

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        caller = caller_of(request, watching=self.flag("watching"))
        self.visit = notices.script_looks(self.enter(kwargs["id"], caller))

    @property
    def show(self) -> Show:
        return "screen" if self.request.query_params.get("show") == "screen" else "state"

    def flag(self, name: str) -> bool:
        return self.request.query_params.get(name, "").lower() in ("1", "true")

    def require_host(self) -> None:
        if not self.visit.viewer.host:
            raise exceptions.PermissionDenied("Only the game's host may do this.")

    def viewed(self, visit: Visit, **more: object) -> HttpResponse:
        return answer(msgspec.Raw(view_of(visit.position, visit.viewer, self.show, **more)))


def answer(value: object, status: int = 200) -> HttpResponse:
    """JSON that may hold the rules' own values. It is for one viewer at one moment, so nothing may keep it."""
    if isinstance(value, Refusal):
        value, status = refusal_as_json(value), 409
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(value), "application/json", status, headers=headers)


def refusal_as_json(refusal: Refusal) -> dict[str, object]:
    return {"refused": refusal.rule, "message": refusal.message, "forcible": refusal.forcible}
