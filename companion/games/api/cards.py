"""Cards, as a game's host and guests may see them."""

from typing import get_args

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from collection import shelf
from companion.games import suggesting
from companion.games.api import serializers as shapes
from companion.games.api.base import TableView, answer
from rules.cards.card import Family


class Suggestions(TableView):
    @extend_schema(
        parameters=[
            OpenApiParameter("q", description="What has been typed. With nothing, the unseen cards of the setup."),
            OpenApiParameter("family", many=True, enum=get_args(Family)),
            OpenApiParameter("drawing", bool, description="The card comes from the draw pile, not the board."),
        ],
        responses=shapes.TableSuggestionSerializer(many=True),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        """Type-ahead: it starts with what this game has not shown yet, sorted so as to betray no pile."""
        text, families = request.query_params.get("q", ""), request.query_params.getlist("family")
        return answer(suggesting.suggestions(self.visit, text, families, drawing=self.flag("drawing")))


class LookUp(TableView):
    @extend_schema(responses=shapes.TableCardSerializer)
    def get(self, request: Request, id: int, card: str) -> HttpResponse:
        """Any card of the host's catalogue, as this game plays it."""
        if (found := suggesting.look_up(self.visit, card)) is None:
            raise Http404("There is no such card.")
        return answer(found)


class Face(TableView):
    @extend_schema(
        parameters=[OpenApiParameter("small", bool)],
        responses={(200, "image/jpeg"): OpenApiTypes.BINARY, (200, "image/svg+xml"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, id: int, card: str) -> HttpResponse:
        """A card's face, or a plain back if it has none. The answer is the same whether or not it is in the game."""
        if file := shelf.face_file(self.visit.game.owner, card, small=self.flag("small")):
            return HttpResponse(file.read_bytes(), "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
        back = render_to_string("games/no_face.svg")
        return HttpResponse(back, "image/svg+xml", headers={"Cache-Control": "private, max-age=600"})
