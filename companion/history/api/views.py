from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.exceptions import ValidationError
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from collection.shelf import catalogue_for, checked, member_of
from companion.games.api.base import SHOW, answer
from companion.games.showing import drawn
from companion.history import exchanging, figures, turns
from companion.history.api import serializers as shapes
from companion.history.logging_by_hand import ResultRefused, keep
from companion.history.models import Result, person
from companion.history.rematch import rematch, rematch_of_logged
from companion.history.summing_up import catch_up
from companion.history.views.games import hosted, read_whole
from companion.history.views.logged import logged


class FiguresView(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        catch_up(member_of(request))

    def asked(self) -> dict[str, Any]:
        return checked(shapes.KindQuerySerializer, self.request.query_params)

    def kept(self, result: Result, status: int) -> Response:
        given = shapes.ToldResultSerializer(data=self.request.data)
        given.is_valid(raise_exception=True)
        try:
            return Response(shapes.GameResultSerializer(keep(result, given.told())).data, status)
        except ResultRefused as refused:
            raise ValidationError({refused.field: [str(refused)]}) from None

    def result(self, id: int) -> Result:
        return get_object_or_404(Result.objects.of(member_of(self.request)), pk=id)


@extend_schema_view(get=extend_schema(parameters=[shapes.KindQuerySerializer]))
class Results(FiguresView, ListAPIView[Result]):
    """How your games ended, latest first. `game` is null for one that was logged by hand."""

    serializer_class = shapes.GameResultSerializer
    queryset = Result.objects.none()

    def get_queryset(self) -> QuerySet[Result]:
        return figures.results(member_of(self.request), **self.asked())

    @extend_schema(request=shapes.ToldResultSerializer, responses={201: shapes.GameResultSerializer})
    def post(self, request: Request) -> Response:
        """Logs a game that was played without the app."""
        return self.kept(Result(owner=member_of(request)), 201)


class OneResult(FiguresView):
    @extend_schema(responses=shapes.GameResultSerializer)
    def get(self, request: Request, id: int) -> Response:
        """One result."""
        return Response(shapes.GameResultSerializer(self.result(id)).data)

    @extend_schema(request=shapes.ToldResultSerializer, responses=shapes.GameResultSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Rewrites a result that was logged by hand."""
        return self.kept(logged(request, id), 200)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes a result that was logged by hand. Any other goes with its game."""
        logged(request, id).delete()
        return Response(status=204)


class ResultRematch(FiguresView):
    @extend_schema(request=None, responses={201: shapes.NextGameSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Starts a game for the same players."""
        result = self.result(id)
        again = rematch(result.game) if result.game else rematch_of_logged(member_of(request), result)
        return Response(shapes.NextGameSerializer(again).data, 201)


class Players(FiguresView):
    @extend_schema(parameters=[shapes.KindQuerySerializer], responses=shapes.PlayerFiguresSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each player's figures, those with the most wins first."""
        asked = self.asked()
        everybody = figures.players(member_of(request), demo=asked["demo"], on_screen=asked["on_screen"])
        wanted = [player for key, player in everybody.items() if person(asked["player"]) in ("", key)]
        return Response(shapes.PlayerFiguresSerializer(wanted, many=True).data)


class CardFigures(FiguresView):
    @extend_schema(responses=shapes.CardFiguresSerializer)
    def get(self, request: Request, card: str) -> Response:
        """What became of a card in your finished games."""
        if card not in catalogue_for(member_of(request)):
            raise Http404("There is no such card.")
        return Response(figures.card_figures(member_of(request), card))


class Import(APIView):
    @extend_schema(
        request={"application/json": OpenApiTypes.OBJECT},
        responses={200: shapes.ImportedGameSerializer, 201: shapes.ImportedGameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Stores a game file under its own date. The answer is 200, and nothing is added, if it is here already."""
        imported = exchanging.take_in(member_of(request), request.data)
        skipped = [{"command": n, "refused": why.rule, "message": why.message} for n, why in imported.refused.items()]
        return Response({"id": imported.game.pk, "skipped": skipped}, 200 if imported.known else 201)


class Turns(APIView):
    @extend_schema(operation_id="history_games_turns_list", responses=shapes.GameTurnsSerializer)
    def get(self, request: Request, id: int) -> HttpResponse:
        """What happened in each turn, and the scores after it."""
        game = read_whole(request, id)
        return answer({"players": game.players, "turns": turns.turns_of(game)})


class OneTurn(APIView):
    @extend_schema(parameters=[SHOW], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int, turn: int) -> HttpResponse:
        """The `state` that a turn left."""
        sheets = turns.table_after(read_whole(request, id), turn)
        return answer(drawn(sheets, "screen" if request.query_params.get("show") == "screen" else "state"))


class File(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> HttpResponse:
        """The game as a file that `animayhem replay` plays. Refused while phones hold hidden hands."""
        return exchanging.download(read_whole(request, id))


class Rematch(APIView):
    @extend_schema(request=None, responses={201: shapes.NextGameSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Starts a game with the same players, options and board. Asked again, it gives that same game."""
        return Response(shapes.NextGameSerializer(rematch(hosted(request, id))).data, 201)
