"""What the game routes take and give. The rules check commands and game files, so most of these only describe."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from companion.games.models import TITLE_LENGTH, Game, Phone
from rules.state.game import MAX_PLAYERS

Shape = s.Serializer[Any]


def names(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


def seat_names(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(max_length=40, trim_whitespace=False), max_length=MAX_PLAYERS, **options)


def number_or_null() -> s.IntegerField:
    return s.IntegerField(allow_null=True)


def place() -> s.ListField:
    return s.ListField(child=s.IntegerField(), min_length=2, max_length=2, allow_null=True)


@extend_schema_field(OpenApiTypes.OBJECT)
class AnyObject(s.JSONField):
    pass


class GameSerializer(s.ModelSerializer[Game]):
    title = s.CharField(source="__str__")
    players = names()
    scores = s.DictField(source="results", child=s.IntegerField(), help_text="Empty until the game is over.")
    winners = names()

    class Meta:
        model = Game
        fields = [
            "id",
            "title",
            "players",
            "setup",
            "revision",
            "turns",
            "started_at",
            "played_at",
            "ended_at",
            "scores",
            "winners",
        ]


class GameTitleSerializer(Shape):
    title = s.CharField(max_length=TITLE_LENGTH, allow_blank=True)


class RefusalSerializer(Shape):
    refused = s.CharField(help_text="The rule's id.")
    message = s.CharField()
    forcible = s.BooleanField(help_text="Whether the same command would go through with `force`.")


class SkippedCommandSerializer(RefusalSerializer):
    command = s.IntegerField(help_text="Its place in the file, from 1.")


class GameStartedSerializer(Shape):
    id = s.IntegerField()
    skipped = SkippedCommandSerializer(many=True, help_text="The file's refused commands, which changed nothing.")


class PlayerStateSerializer(Shape):
    score = s.IntegerField()
    living = s.IntegerField()
    items = s.IntegerField()
    dead = s.IntegerField()
    movement = number_or_null()
    at = place()
    out = s.BooleanField()


class PieceStateSerializer(Shape):
    card = s.CharField()
    zone = s.CharField(help_text="party, stock, attached, in_play, board, dead or discarded")
    owner = s.CharField(allow_null=True)
    controller = s.CharField(allow_null=True)
    bonked = s.BooleanField()
    attack = number_or_null()
    defense = number_or_null()
    defense_left = number_or_null()
    movement = number_or_null()
    charm = number_or_null()
    energy = number_or_null()
    form = s.IntegerField()
    bearer = s.CharField(allow_null=True)
    at = place()
    uses = number_or_null()
    turns = number_or_null()
    open = s.BooleanField(required=False, help_text="Only for a face-up Location.")


class PileStateSerializer(Shape):
    face_down = s.IntegerField()
    hole = s.BooleanField()


class GameStateSerializer(Shape):
    turn = s.IntegerField()
    active = s.CharField()
    phase = s.CharField(allow_null=True)
    over = s.BooleanField()
    winners = names()
    players = s.DictField(child=PlayerStateSerializer())
    pieces = s.DictField(child=PieceStateSerializer())
    piles = s.DictField(child=PileStateSerializer())


class Drawn(Shape):
    state = GameStateSerializer(required=False, help_text="Unless `show=screen`.")
    screen = AnyObject(
        required=False, help_text="With `show=screen`. Its shape follows the table page, and may change."
    )


class HistoryLineSerializer(Shape):
    revision = s.IntegerField()
    kind = s.CharField(help_text="action, undo or redo")
    text = s.CharField()
    by = s.CharField()
    turn = s.IntegerField()
    at = s.DateTimeField()
    id = s.CharField(allow_null=True, help_text="The command's, unless it concerns another's hidden cards.")
    moments = s.ListField(child=AnyObject(), required=False, help_text="With `show=screen`, for the latest line.")
    chores = names(required=False, help_text="Likewise: what to do with the real cards.")
    demands = s.DictField(
        child=s.CharField(), required=False, help_text="Likewise, for a Parlay that is being settled."
    )


class GameNoticeSerializer(Shape):
    revision = s.IntegerField(help_text="The entry that it follows.")
    turn = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()


class GameHistorySerializer(Shape):
    lines = HistoryLineSerializer(many=True)
    notices = GameNoticeSerializer(many=True)
    more = s.BooleanField()


class HistoryQuerySerializer(Shape):
    before = s.IntegerField(required=False, min_value=1, help_text="Only lines before this revision.")


class UndoOfferSerializer(Shape):
    entry = s.IntegerField(help_text="Send it with the undo or redo, so that two people do it once.")
    text = s.CharField()
    by = s.CharField()


class ViewerSerializer(Shape):
    host = s.BooleanField()
    name = s.CharField()
    seats = names()


class SeatAskSerializer(Shape):
    phone = s.IntegerField()
    name = s.CharField()
    seats = names()


class ComputerWaitSerializer(Shape):
    seat = s.CharField(help_text="The computer whose move it is.")
    needs = s.CharField(allow_null=True, help_text="What a person must see to first: card, hand, strike or demand.")
    person = s.CharField(allow_blank=True, help_text="Whose strike or demand.")


class ComputersSerializer(Shape):
    levels = s.DictField(child=s.CharField(), help_text="By player.")
    wait = ComputerWaitSerializer(allow_null=True)
    steps = names(help_text="What they have done since a person last acted; at a table, what to do for them.")


class GameViewSerializer(Drawn):
    revision = s.IntegerField()
    version = s.IntegerField(help_text="Rises with the revision, and when seats or the title change.")
    turn = s.IntegerField()
    title = s.CharField()
    you = ViewerSerializer()
    seats = s.DictField(child=s.CharField(allow_null=True), help_text="The phone that holds each seat.")
    hidden = s.DictField(child=s.IntegerField(), help_text="How many cards each player hides from the caller.")
    history = HistoryLineSerializer(many=True)
    notices = GameNoticeSerializer(many=True, help_text="Who took over a seat, or was shown a hidden hand.")
    on_screen = s.BooleanField(help_text="Whether the app holds the cards.")
    computers = ComputersSerializer(allow_null=True)
    undo = UndoOfferSerializer(allow_null=True)
    redo = UndoOfferSerializer(allow_null=True)
    asks = SeatAskSerializer(many=True, help_text="For the host: phones that ask for a taken seat.")


class CommandPlayedSerializer(GameViewSerializer):
    entry = s.IntegerField(help_text="This command's own revision. After a retry, `revision` may be later.")


class CommandRefusedSerializer(RefusalSerializer):
    late = s.BooleanField(help_text="Whether the `turn` that it named is not the present one.")
    resendable = s.BooleanField(help_text="Whether it is late, and would still mean the same in this turn.")


class TapQuerySerializer(Shape):
    made_in = s.IntegerField(
        required=False, min_value=1, max_value=10**9, help_text="The command's `turn`, if it is of a kind that has one."
    )


class CommandPreviewSerializer(Drawn):
    events = s.ListField(child=AnyObject())
    text = s.CharField()
    outcome = AnyObject(required=False, help_text="With `against`: its `words`, and a `level`.")


class ScramblePlanSerializer(Shape):
    command = AnyObject(help_text="The sketch without what its cards make needless or impossible.")
    fighting = s.BooleanField(help_text="False if the cards leave nothing to fight.")
    offers = s.ListField(child=AnyObject(), help_text="Cards that could be added, each with its likeliest `command`.")
    text = s.CharField(required=False)
    outcome = AnyObject(required=False, help_text="Its `words`, and a `level`.")
    refusal = RefusalSerializer(required=False)
    screen = AnyObject(required=False, help_text="As the cards before the exchange would leave it.")


class LegalActionsSerializer(Shape):
    revision = s.IntegerField()
    actions = s.DictField(child=s.ListField(child=AnyObject()), help_text="Commands, by player.")


class WaysOutQuerySerializer(Shape):
    against = s.CharField(max_length=100, trim_whitespace=False, help_text="The piece to be faced.")
    player = s.CharField(
        max_length=40, trim_whitespace=False, required=False, help_text="The active one, if not given."
    )


class NamedCard(Shape):
    id = s.CharField()
    name = s.CharField()
    type = s.CharField()
    family = s.CharField()
    thumbnail = s.CharField()


class TableSuggestionSerializer(NamedCard):
    detail = s.CharField(allow_blank=True)
    expected = s.BooleanField(help_text="The caller has seen that this card lies on top.")


class TableCardSerializer(NamedCard):
    face = s.CharField()
    definition = AnyObject()
    plain_words = names()
    reading = AnyObject(
        help_text="Its `lines` and `text`, apart from the `idle_lines` and `idle_text` that cannot matter now."
    )


class TablePhotoSerializer(Shape):
    photo = s.FileField()


class SpottedCardSerializer(Shape):
    card = TableSuggestionSerializer(allow_null=True)
    sure = s.BooleanField()
    candidates = TableSuggestionSerializer(many=True)
    corners = s.ListField(child=s.ListField(child=s.FloatField()), help_text="Clockwise from its top-left, in pixels.")


class TablePhotoResultSerializer(Shape):
    ticket = s.CharField()
    done = s.BooleanField()
    message = s.CharField(allow_blank=True)
    error = s.CharField(allow_blank=True)
    cards = SpottedCardSerializer(many=True)


class JoinCodeSerializer(Shape):
    code = s.CharField(max_length=40)


class JoinedSerializer(Shape):
    game = s.IntegerField()


class SeatsSerializer(Shape):
    seats = seat_names()
    name = s.CharField(max_length=40, allow_blank=True, default="", help_text="What the table calls this device.")
    free = seat_names(default=list, help_text="Seats believed free. The host is refused one that no longer is.")


class PhoneSerializer(s.ModelSerializer[Phone]):
    seats = names()
    asks = names()

    class Meta:
        model = Phone
        fields = ["id", "name", "seats", "asks", "joined_at"]


class InvitationToGameSerializer(Shape):
    code = s.CharField()
    link = s.CharField(allow_null=True, help_text="Null while other devices cannot reach the site.")
    phones = PhoneSerializer(many=True)


class ConsentSerializer(Shape):
    agreed = s.BooleanField()
    seats = seat_names(required=False, help_text="What the phone was asking for. Refused if that has changed.")
