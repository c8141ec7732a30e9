from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.views import APIView

from collection.shelf import Invalid, checked, member_of
from companion.computers import tasks
from companion.computers.forms import OnScreenForm
from companion.computers.hints import hint
from companion.computers.levels import LEVELS
from companion.computers.on_screen import CARDS
from companion.games.api.base import TableView, answer
from companion.games.api.serializers import AnyObject, GameStartedSerializer, RefusalSerializer, Shape
from companion.games.forms import RULES
from rules.play.permissions import NO_SEAT


class OnScreenSerializer(Shape):
    name = s.CharField(required=False, help_text="The first seat's.")
    computers = s.IntegerField(required=False, help_text="How many. 1 if not given.")
    level = s.CharField(required=False, help_text=f"One of {', '.join(LEVELS)}.")
    friends = s.IntegerField(required=False, help_text="Seats for people who join by code.")
    cards = s.CharField(required=False, help_text=f"One of {', '.join(CARDS)}.")
    rules = s.CharField(required=False, help_text=f"One of {', '.join(RULES)}.")
    piles = s.IntegerField(required=False)
    draw_pile = s.BooleanField(required=False)


class HintSerializer(Shape):
    revision = s.IntegerField()
    seat = s.CharField()
    text = s.CharField(help_text="What to do.")
    reason = s.CharField()
    command = AnyObject(help_text="Send it to `commands/` to follow the hint.")


class GoOnSerializer(Shape):
    hurry = s.BooleanField(default=False, help_text="Play on without pauses until it is a person's move.")
    revision = s.IntegerField(
        required=False, help_text="What the sender saw. If the game has moved on, no wait is cut."
    )


class OnScreen(APIView):
    @extend_schema(request=OnScreenSerializer, responses={201: GameStartedSerializer})
    def post(self, request: Request) -> HttpResponse:
        """Deals a game whose piles the app holds."""
        form = OnScreenForm(member_of(request), dict(checked(OnScreenSerializer, request.data)))
        for field, errors in form.errors.items():
            raise Invalid(f"`{field}`: {errors[0]}" if field in form.fields else str(errors[0]))
        return answer({"id": form.start().pk, "skipped": []}, 201)


class Hint(TableView):
    @extend_schema(responses={200: HintSerializer, 409: RefusalSerializer})
    def get(self, request: Request, id: int) -> HttpResponse:
        """The strong player's move for the caller's seat, from what that seat may see."""
        return answer(hint(self.visit))


class GoOn(TableView):
    @extend_schema(request=GoOnSerializer, responses={202: None, 409: RefusalSerializer})
    def post(self, request: Request, id: int) -> HttpResponse:
        """Tells the computers to go on: to skip their pauses, or to stop waiting for a strike back or a demand."""
        asked, position, viewer = checked(GoOnSerializer, request.data), self.visit.position, self.visit.viewer
        if not (viewer.host or viewer.seats):
            return answer(NO_SEAT)
        if position.computers:
            seen = asked.get("revision", position.tip.revision) == position.tip.revision
            tasks.urge(position, hurry=asked["hurry"]) if seen else tasks.wake(position, hurry=asked["hurry"])
        return HttpResponse(status=202)
