"""Joining, seats, and the host's say over them."""

from django.http import HttpResponse
from django.middleware.csrf import get_token
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from collection.shelf import checked
from companion.games import joining, seating
from companion.games.access import Visit, remember, visit_to
from companion.games.api import serializers as shapes
from companion.games.api.base import TableView, answer


class Join(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]
    # JSON only: another site's form could otherwise replace a guest's cookie.
    parser_classes = [parser for parser in APIView.parser_classes if parser not in (FormParser, MultiPartParser)]

    @extend_schema(
        request=shapes.JoinCodeSerializer, responses={200: shapes.JoinedSerializer, 429: OpenApiTypes.OBJECT}
    )
    def post(self, request: Request) -> HttpResponse:
        """Joins a game as a guest. Keep the cookies, and send `csrftoken` back as X-CSRFToken."""
        game = joining.find(request, checked(shapes.JoinCodeSerializer, request.data)["code"])
        get_token(request._request)
        return joining.let_in(request, game, answer({"game": game.pk}))


class Seats(TableView):
    @extend_schema(request=shapes.SeatsSerializer, responses=shapes.PhoneSerializer)
    def put(self, request: Request, id: int) -> HttpResponse:
        """Sets this phone's seats. A taken one waits in `asks` for the host. A host gets a phone's cookie."""
        given = checked(shapes.SeatsSerializer, request.data)
        phone, secret = joining.take_seats(request, self.visit.game, given["seats"], given["name"], given["free"])
        return remember(answer(shapes.PhoneSerializer(phone).data), secret)


class Invitation(TableView):
    @extend_schema(responses=shapes.InvitationToGameSerializer)
    def get(self, request: Request, id: int) -> HttpResponse:
        """For the host: the code, and the phones that have joined."""
        self.require_host()
        return _invitation(request, self.visit)

    @extend_schema(request=None, responses=shapes.InvitationToGameSerializer)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Changes the code. Phones that have joined stay."""
        self.require_host()
        seating.change_code(self.visit.game)
        return _invitation(request, visit_to(id, self.visit.caller))


class OnePhone(TableView):
    @extend_schema(request=shapes.ConsentSerializer, responses={204: None})
    def post(self, request: Request, id: int, phone: int) -> Response:
        """The host's answer to a phone that asks for a taken seat."""
        self.require_host()
        given = checked(shapes.ConsentSerializer, request.data)
        seating.answer(self.visit.game, phone, agreed=given["agreed"], shown=given.get("seats"))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, phone: int) -> Response:
        """The host removes a guest."""
        self.require_host()
        seating.remove(self.visit.game, phone)
        return Response(status=204)


def _invitation(request: Request, visit: Visit) -> HttpResponse:
    phones = shapes.PhoneSerializer([phone for phone in visit.position.phones if not phone.removed], many=True)
    return answer({"code": visit.game.code, "link": joining.link_to(request, visit.game), "phones": phones.data})
