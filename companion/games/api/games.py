"""Starting, listing and playing games."""

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from collection.shelf import checked, member_of
from companion.games import judging, lateness, planning, playing, seating, starting
from companion.games.access import hasty_visit_to, visit_to
from companion.games.api import serializers as shapes
from companion.games.api.base import SHOW, WATCHING, TableView, answer, refusal_as_json
from companion.games.live.spreading import start_watching
from companion.games.live.streams import Stream
from companion.games.models import Game
from companion.games.showing import history_of
from rules.play.commands import read_command
from rules.play.legal import actions_but_exchanges, legal_actions
from rules.refusal import Refusal

COMMAND = NEW_GAME = {"application/json": OpenApiTypes.OBJECT}
PREVIEWED = PolymorphicProxySerializer("Previewed", [shapes.CommandPreviewSerializer, shapes.RefusalSerializer], None)


class Games(ListAPIView[Game]):
    """Your games, the latest played first."""

    serializer_class = shapes.GameSerializer

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.of(member_of(self.request)).defer("opening", "deal")

    @extend_schema(request=NEW_GAME, responses={201: shapes.GameStartedSerializer, 404: OpenApiTypes.OBJECT})
    def post(self, request: Request) -> HttpResponse:
        """Starts a game from a game file, or from a saved setup with its hands entered."""
        started = starting.start(member_of(request), request.data)
        skipped = [{"command": number, **refusal_as_json(refusal)} for number, refusal in started.refused.items()]
        return answer({"id": started.game.pk, "skipped": skipped}, 201)


class OneGame(TableView):
    @extend_schema(parameters=[SHOW, WATCHING], responses=shapes.GameViewSerializer)
    def get(self, request: Request, id: int) -> HttpResponse:
        """The game as the caller may see it."""
        return self.viewed(self.visit)

    @extend_schema(request=shapes.GameTitleSerializer, responses=shapes.GameViewSerializer)
    def patch(self, request: Request, id: int) -> HttpResponse:
        """Renames it."""
        self.require_host()
        if isinstance(request.data, dict) and "title" not in request.data:
            return self.viewed(self.visit)
        seating.rename(self.visit.game, starting.read_title(checked(shapes.GameTitleSerializer, request.data)["title"]))
        return self.viewed(visit_to(id, self.visit.caller))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes it with its history, for good."""
        self.require_host()
        seating.delete(self.visit.game)
        return Response(status=204)


class Commands(TableView):
    enter = staticmethod(hasty_visit_to)

    @extend_schema(
        parameters=[SHOW, shapes.TapQuerySerializer],
        request=COMMAND,
        responses={200: shapes.CommandPlayedSerializer, 409: shapes.CommandRefusedSerializer},
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """Plays one command. It is in the log before the answer leaves, and a retry with its `id` applies once."""
        command, command_id = playing.read_tap(request.data)
        if "made_in" in request.query_params:
            made_in = checked(shapes.TapQuerySerializer, request.query_params).get("made_in")
            command = lateness.pinned(command, made_in)
        outcome = playing.play(self.visit, command, command_id)
        if isinstance(outcome, Refusal):
            late = command.turn not in (None, visit_to(id, self.visit.caller).position.state.turn)
            resendable = late and lateness.can_be_resent(command)
            return answer(refusal_as_json(outcome) | {"late": late, "resendable": resendable}, 409)
        return self.viewed(outcome.visit, entry=outcome.entry)


class Preview(TableView):
    @extend_schema(
        parameters=[
            SHOW,
            OpenApiParameter("quiet", bool, description="Answer a refusal with 200, not 409."),
            OpenApiParameter("against", many=True, description="The targets of a Scramble, for its `outcome`."),
            OpenApiParameter("player", description="Who fights them. The active player, if not given."),
        ],
        request=COMMAND,
        responses={200: PREVIEWED, 409: shapes.RefusalSerializer},
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """What a command would do. Nothing is stored."""
        against, player = request.query_params.getlist("against")[:100], request.query_params.get("player", "")
        command = read_command(request.data)
        outcome = judging.preview(self.visit.position, self.visit.viewer, command, self.show, against, player)
        return answer(refusal_as_json(outcome) if isinstance(outcome, Refusal) and self.flag("quiet") else outcome)


class ScramblePlan(TableView):
    @extend_schema(
        parameters=[OpenApiParameter("player", description="Who fights. The active player, if not given.")],
        request=COMMAND,
        responses=shapes.ScramblePlanSerializer,
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """Works out a sketched Scramble: cards, then a `scramble` for each target, then cards. Nothing is stored."""
        sketch, player = read_command(request.data), request.query_params.get("player", "")
        plan = planning.plan(self.visit.position, self.visit.viewer, sketch, player)
        return answer(plan | {"refusal": refusal_as_json(plan["refusal"])} if "refusal" in plan else plan)


class Actions(TableView):
    @extend_schema(parameters=[WATCHING], responses=shapes.LegalActionsSerializer)
    def get(self, request: Request, id: int) -> HttpResponse:
        """What each player may do now, as far as the caller can see. Exchanges are left out, being so many."""
        seen = self.visit.sheets
        game = seen.game
        waiting = game.over or game.pending
        listed = {
            name: list(legal_actions(seen, name) if waiting else actions_but_exchanges(seen, name))
            for name in game.players
        }
        return answer({"revision": self.visit.position.tip.revision, "actions": listed})


class History(TableView):
    @extend_schema(parameters=[shapes.HistoryQuerySerializer, WATCHING], responses=shapes.GameHistorySerializer)
    def get(self, request: Request, id: int) -> HttpResponse:
        """A hundred lines of the history, latest first."""
        before = checked(shapes.HistoryQuerySerializer, request.query_params).get("before")
        return answer(history_of(self.visit.position, self.visit.viewer, before))


class Events(TableView):
    @extend_schema(parameters=[SHOW, WATCHING], responses={(200, "text/event-stream"): OpenApiTypes.STR})
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """Server-Sent Events: the game as it stands, then after each change. An event's `id` is the revision."""
        start_watching()
        events = Stream(id, self.visit.caller, self.show).events(self.visit.position)
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)
