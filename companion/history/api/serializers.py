from typing import Any

from rest_framework import serializers as s

from companion.games.models import TITLE_LENGTH
from companion.history.logging_by_hand import MAX_MINUTES, Told
from companion.history.models import NAME_LENGTH, NOTES_LENGTH, Result, Standing
from rules.cards.stats import MOST
from rules.state.game import MAX_PLAYERS


class Shape(s.Serializer[Any]):
    pass


class KindQuerySerializer(Shape):
    demo = s.BooleanField(default=False, help_text="Games with the demo cards, instead of real ones.")
    on_screen = s.BooleanField(
        default=False, help_text="Games on screen, with either cards, instead of those at a table."
    )
    player = s.CharField(default="", allow_blank=True, help_text="Only this player, in any case.")


class StandingSerializer(s.ModelSerializer[Standing]):
    class Meta:
        model = Standing
        fields = ["name", "score", "won"]


class GameResultSerializer(s.ModelSerializer[Result]):
    players = StandingSerializer(source="standings", many=True)
    computers = s.DictField(child=s.CharField(), help_text="The level of each player who was one.")

    class Meta:
        model = Result
        fields = [
            "id",
            "game",
            "title",
            "ended_at",
            "demo",
            "on_screen",
            "computers",
            "players",
            "turns",
            "minutes",
            "board",
            "pile_size",
            "options",
            "notes",
        ]


class ToldScoreSerializer(Shape):
    name = s.CharField(max_length=NAME_LENGTH)
    score = s.IntegerField(min_value=-MOST, max_value=MOST)


class ToldResultSerializer(Shape):
    players = s.ListField(child=ToldScoreSerializer(), min_length=1, max_length=MAX_PLAYERS)
    day = s.DateField(required=False, help_text="Today, if left out.")
    goal_met = s.BooleanField(required=False, help_text="Whether a solitaire game was won.")
    title = s.CharField(max_length=TITLE_LENGTH, required=False, allow_blank=True)
    minutes = s.IntegerField(min_value=1, max_value=MAX_MINUTES, required=False, allow_null=True)
    notes = s.CharField(max_length=NOTES_LENGTH, required=False, allow_blank=True)
    demo = s.BooleanField(required=False)

    def told(self) -> Told:
        given = dict(self.validated_data)
        return Told([(each["name"], each["score"]) for each in given.pop("players")], **given)


class TallySerializer(Shape):
    games = s.IntegerField()
    wins = s.IntegerField()
    average = s.FloatField(allow_null=True)
    best = s.IntegerField(allow_null=True)
    last = s.IntegerField(allow_null=True)


class RivalrySerializer(Shape):
    name = s.CharField()
    ahead = s.IntegerField(help_text="Games in which the player scored more than this rival.")
    level = s.IntegerField()
    behind = s.IntegerField()


class PlayerFiguresSerializer(Shape):
    name = s.CharField()
    last_played = s.DateTimeField()
    overall = TallySerializer()
    solitaire = TallySerializer(help_text="Its `last` is the score to beat (E3).")
    head_to_head = RivalrySerializer(many=True)


class CardFiguresSerializer(Shape):
    games = s.IntegerField()
    played = s.IntegerField(help_text="Copies that were dealt, drawn or turned up.")
    survived = s.IntegerField(help_text="Those still on the table at the end.")
    slain = s.IntegerField()
    defeated = s.IntegerField()


class TurnSerializer(Shape):
    turn = s.IntegerField(help_text="0 is the table as it was dealt.")
    player = s.CharField(allow_null=True)
    scores = s.ListField(child=s.IntegerField(), help_text="After it, in the order of `players`.")
    lines = s.ListField(child=s.CharField())


class GameTurnsSerializer(Shape):
    players = s.ListField(child=s.CharField())
    turns = TurnSerializer(many=True)


class NextGameSerializer(Shape):
    id = s.IntegerField()
    setup = s.IntegerField(source="setup_id", allow_null=True)


class SkippedInImportSerializer(Shape):
    command = s.IntegerField()
    refused = s.CharField()
    message = s.CharField()


class ImportedGameSerializer(Shape):
    id = s.IntegerField()
    skipped = SkippedInImportSerializer(many=True)
