"""The route for "Find a way out"."""

from typing import get_args

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request

from collection.shelf import checked
from companion.games.api.base import WATCHING, TableView, answer
from companion.games.api.serializers import AnyObject, RefusalSerializer, Shape, WaysOutQuerySerializer, names
from rules.players.way_out import Outcome, Verdict, ways_out


class WaySerializer(Shape):
    outcome = s.ChoiceField(get_args(Outcome))
    safe = s.BooleanField(help_text="Nobody dies.")
    points = s.IntegerField(help_text="Lost, counting those who would be slain when the turn ends.")
    cards = s.IntegerField(help_text="Played or attached. An ability or a change of form counts as one.")
    cost = s.CharField(help_text="`cards` and `points` in words.")
    text = s.CharField(help_text="What to do, and what comes of it.")
    command = AnyObject(help_text="Send it to `commands/` to do it all as one undoable step.")
    pieces = names(help_text="The cards that it uses.")
    victim = s.CharField(allow_null=True)
    attack = names()
    charm = names()
    protect = names()
    down = names()
    dying = names()


class WaysOutSerializer(Shape):
    verdict = s.ChoiceField(get_args(Verdict))
    complete = s.BooleanField(help_text="False if the search stopped early, and so may have missed a better way.")
    text = s.CharField()
    ways = WaySerializer(many=True, help_text="The best first. With no way out, the least bad exchange.")


class WaysOut(TableView):
    @extend_schema(
        parameters=[WaysOutQuerySerializer, WATCHING], responses={200: WaysOutSerializer, 409: RefusalSerializer}
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        """The cheapest ways to win a Scramble or live through it, from the cards that the caller may see."""
        asked = checked(WaysOutQuerySerializer, request.query_params)
        seen = self.visit.position.seen_from(self.visit.viewer.seats)
        return answer(ways_out(seen, asked["against"], asked.get("player", seen.game.active)))
