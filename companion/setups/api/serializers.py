from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from companion.setups import choices as chosen
from companion.setups.choices import Choices
from companion.setups.lists import Line, Stack, stacks_of
from companion.setups.models import Party, Preset, Setup, Shape
from companion.setups.parties import Sheet, sheet_of
from rules.dealing.deals import HAND
from rules.dealing.guarantees import PROMISES
from rules.dealing.shapes import FEWEST_PILES, MAX_PILES, PILE_SIZES, table_space
from rules.state.game import MAX_PLAYERS

MAX_DEALS = 100
USUAL = Choices()


def _texts(length: int = chosen.TEXT_LENGTH, most: int = chosen.MAX_LISTED, **options: Any) -> serializers.ListField:
    child = serializers.CharField(max_length=length, allow_blank=True)
    return serializers.ListField(child=child, max_length=most, required=False, **options)


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def _pair(**options: Any) -> serializers.ListField:
    number = serializers.IntegerField(min_value=-999, max_value=999)
    return serializers.ListField(child=number, min_length=2, max_length=2, **options)


def _seed() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=chosen.MAX_SEED, required=False, allow_null=True)


def _party_cards(**options: Any) -> serializers.ListField:
    child = serializers.CharField(max_length=chosen.TEXT_LENGTH)
    return serializers.ListField(child=child, max_length=HAND, help_text="A card id for each copy.", **options)


class SeatChoiceSerializer(serializers.Serializer[Any]):
    """A saved party, some cards or a theme. An empty object is a random hand."""

    party = serializers.IntegerField(min_value=1, max_value=chosen.MAX_ID, required=False, allow_null=True)
    name = serializers.CharField(read_only=True, help_text="The party's name when a setup was dealt around it.")
    cards = _party_cards(required=False)
    theme = serializers.CharField(
        max_length=chosen.TEXT_LENGTH, allow_blank=True, required=False, help_text="A series, or any search."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("theme") and (attrs.get("party") or attrs.get("cards")):
            raise serializers.ValidationError("A seat with a theme takes neither a party nor cards.")
        return attrs


class DealChoicesSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(list(chosen.MODES), default=USUAL.mode)
    players = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, default=USUAL.players)
    piles = serializers.IntegerField(min_value=FEWEST_PILES, max_value=MAX_PILES, default=USUAL.piles)
    pile_size = serializers.IntegerField(min_value=PILE_SIZES[0], max_value=PILE_SIZES[-1], default=USUAL.pile_size)
    shape = serializers.CharField(
        max_length=chosen.NAME_LENGTH,
        default=USUAL.shape,
        help_text="A built-in shape, or the name of a saved one, which brings its own number of piles.",
    )
    disasters = serializers.ChoiceField(list(chosen.HARSHNESS), default=USUAL.disasters)
    target = serializers.IntegerField(min_value=1, max_value=chosen.MAX_TARGET, default=USUAL.target)
    draw_pile = serializers.BooleanField(default=False)
    known_places = serializers.BooleanField(default=False)
    method = serializers.ChoiceField(list(chosen.METHODS), default=USUAL.method)
    sets = _texts()
    series = _texts()
    places = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=chosen.MAX_ID),
        max_length=chosen.MAX_LISTED,
        required=False,
        help_text="Ids of binders and boxes. Only the copies in them are used.",
    )
    only = serializers.CharField(max_length=chosen.TEXT_LENGTH, allow_blank=True, default="", help_text="A search.")
    banned = _texts(help_text="Card ids.")
    no_duplicates = serializers.BooleanField(default=False)
    skip_draw_cards = serializers.BooleanField(default=False)
    seats = serializers.ListField(
        child=SeatChoiceSerializer(), max_length=MAX_PLAYERS, required=False, help_text="In the order of the hands."
    )
    even = serializers.BooleanField(default=False, help_text="Swap a few cards, even chosen ones, to even parties.")
    difficulty = serializers.ChoiceField(
        list(chosen.DIFFICULTIES), default=None, allow_null=True, help_text="For solitaire. A job finds the deal."
    )
    closest_match = serializers.BooleanField(
        default=False, help_text="For several players. A job finds the closest match."
    )


class DealsOrderSerializer(DealChoicesSerializer):
    seed = _seed()
    count = serializers.IntegerField(min_value=1, max_value=MAX_DEALS, default=1)
    rate = serializers.BooleanField(default=False, help_text="A job deals them, and adds a `rating` to each.")


class NewSetupSerializer(DealChoicesSerializer):
    seed = _seed()
    name = serializers.CharField(max_length=chosen.NAME_LENGTH, allow_blank=True, default="")
    player_names = _texts(chosen.PLAYER_NAME_LENGTH, MAX_PLAYERS)


class SetupChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=chosen.NAME_LENGTH, allow_blank=True, required=False)
    player_names = _texts(chosen.PLAYER_NAME_LENGTH, MAX_PLAYERS, source="players")
    method = serializers.ChoiceField(list(chosen.METHODS), required=False)


class DealtPileSerializer(serializers.Serializer[Any]):
    at = _pair()
    cards = _ids(help_text="Top card first.")


class GaveWaySerializer(serializers.Serializer[Any]):
    guarantee = serializers.ChoiceField(list(PROMISES))
    promise = serializers.CharField()
    found = serializers.CharField()
    fix = serializers.CharField()


class EveningSwapSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(source="part")
    card = serializers.CharField(source="old.id")
    stand_in = serializers.CharField(source="new.id")


class DealSerializer(serializers.Serializer[Any]):
    piles = DealtPileSerializer(many=True)
    hands = serializers.ListField(child=_ids())
    known_places = DealtPileSerializer(many=True)
    draw_pile = _ids()
    gave_way = GaveWaySerializer(many=True)
    uneven = _ids(required=False, help_text="With chosen parties: by how much they differ, in sentences.")
    evened = EveningSwapSerializer(many=True, required=False, help_text="With chosen parties: the swaps made.")


class DealRatingSerializer(serializers.Serializer[Any]):
    wins = serializers.ListField(child=serializers.FloatField(), help_text="Each seat's share. Tied seats share a win.")
    rounds = serializers.FloatField(help_text="The median.")
    fights = serializers.FloatField(help_text="The median number of Disasters fought.")
    wipe_out = serializers.FloatField(help_text="The share of parties that die to the last Character.")
    minutes = _pair()
    games = serializers.IntegerField()


class DayPlayedSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    par = serializers.IntegerField()
    score = serializers.IntegerField()
    game = serializers.IntegerField()


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()
    days = DayPlayedSerializer(many=True)


class SetupSummarySerializer(serializers.Serializer[Setup]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    url = serializers.CharField(source="get_absolute_url")
    created = serializers.DateTimeField()
    seed = serializers.IntegerField(allow_null=True)
    choices = DealChoicesSerializer()
    player_names = _ids(source="players")
    board = serializers.ListField(child=_pair())
    minutes = serializers.SerializerMethodField(help_text="The least and the most expected.")
    table_cm = serializers.SerializerMethodField(help_text="Width and depth.")
    gave_way = GaveWaySerializer(many=True)
    rating = DealRatingSerializer(allow_null=True, help_text="Null until it is rated, and again after a swap.")
    day = serializers.DateField(allow_null=True, help_text="Set on that day's deal, whose target is its par.")

    def get_minutes(self, setup: Setup) -> list[int]:
        return list(setup.minutes)

    def get_table_cm(self, setup: Setup) -> list[int]:
        return list(table_space([*setup.board, *setup.known_places]))


class RecipeSerializer(serializers.Serializer[Stack]):
    part = serializers.CharField(help_text="board, known, draw, or a hand's number from 0.")
    title = serializers.CharField()
    counts = serializers.SerializerMethodField()

    def get_counts(self, stack: Stack) -> dict[str, int]:
        return {kind: count for kind, count, _ in stack.recipe}


class SetupSerializer(SetupSummarySerializer):
    hands = serializers.ListField(child=_ids(), source="dealt.hands")
    known_places = DealtPileSerializer(many=True, source="dealt.known_places")
    board_cards = serializers.SerializerMethodField(help_text="Sorted, so that the order tells nothing.")
    draw_pile = serializers.SerializerMethodField(help_text="Sorted likewise.")
    piles = serializers.SerializerMethodField(help_text="Which card goes where. Empty unless the method is exact.")
    recipe = serializers.SerializerMethodField()
    uneven = _ids(help_text="By how much chosen parties differ, in sentences. Empty if they are even.")

    def get_board_cards(self, setup: Setup) -> list[str]:
        return sorted(card.id for card in setup.deal.board)

    def get_draw_pile(self, setup: Setup) -> list[str]:
        return sorted(setup.dealt["draw_pile"])

    @extend_schema_field(DealtPileSerializer(many=True))
    def get_piles(self, setup: Setup) -> Any:
        return setup.dealt["piles"] if setup.choices.method == "exact" else []

    @extend_schema_field(RecipeSerializer(many=True))
    def get_recipe(self, setup: Setup) -> Any:
        return [RecipeSerializer(stack).data for stack in stacks_of(setup)]


class PullLineSerializer(serializers.Serializer[Line]):
    line = serializers.CharField(source="key")
    part = serializers.CharField(source="stack.part", help_text="board, known, draw, or a hand's number from 0.")
    card = serializers.CharField(source="card.id")
    name = serializers.CharField(source="card.name")
    place = serializers.CharField(allow_blank=True)
    spot = serializers.CharField(allow_blank=True)
    pulled = serializers.BooleanField()
    swap = serializers.IntegerField(allow_null=True, help_text="The swap that brought this card in, to undo it by.")


class MissingLineSerializer(serializers.Serializer[Any]):
    line = serializers.CharField(max_length=chosen.TEXT_LENGTH)


class PullTickSerializer(MissingLineSerializer):
    pulled = serializers.BooleanField(default=True)


class PullSwapSerializer(MissingLineSerializer):
    card = serializers.CharField(
        max_length=chosen.TEXT_LENGTH,
        default="",
        allow_blank=True,
        help_text="Left out, a like card comes in.",
    )


class UndoSwapSerializer(serializers.Serializer[Any]):
    swap = serializers.IntegerField(min_value=1, max_value=chosen.MAX_ID)


class SparesQuerySerializer(MissingLineSerializer):
    q = serializers.CharField(max_length=chosen.TEXT_LENGTH, default="", allow_blank=True, help_text="Part of a name.")


class SpareCardSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    type = serializers.CharField(source="definition.type.value")
    set_name = serializers.CharField()
    thumbnail_url = serializers.CharField(allow_blank=True)


class EveningSerializer(serializers.Serializer[Any]):
    swaps = EveningSwapSerializer(many=True)
    setup = SetupSerializer()


class SavedPartySerializer(serializers.Serializer[Party]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=chosen.NAME_LENGTH)
    cards = _party_cards(min_length=1)


class PartyQuerySerializer(serializers.Serializer[Any]):
    cards = _party_cards(default=list)


class PartySheetSerializer(serializers.Serializer[Sheet]):
    score = serializers.IntegerField()
    strength = serializers.IntegerField(help_text="The Characters' Attack plus Defense.")
    stats = serializers.DictField(
        child=serializers.IntegerField(),
        source="outline.stats",
        help_text="The Characters' totals without gear. Movement is the slowest one's.",
    )
    skills = _ids(source="outline.skills")
    opens = serializers.SerializerMethodField(help_text="The owned Locations that it opens.")
    storms = serializers.SerializerMethodField(help_text="Those that it opens only by storming.")
    not_owned = serializers.SerializerMethodField(help_text="An id for each copy that is not owned any more.")
    free = serializers.IntegerField(help_text="Places that the dealer fills.")

    def get_opens(self, sheet: Sheet) -> list[str]:
        return [card.id for card in sheet.outline.opens]

    def get_storms(self, sheet: Sheet) -> list[str]:
        return [card.id for card in sheet.outline.storms]

    def get_not_owned(self, sheet: Sheet) -> list[str]:
        return [slot.id for slot in sheet.not_owned]


class PartyDetailSerializer(SavedPartySerializer):
    sheet = serializers.SerializerMethodField()

    @extend_schema_field(PartySheetSerializer)
    def get_sheet(self, party: Party) -> Any:
        return PartySheetSerializer(sheet_of(party.owner, party.cards)).data


class SetupSwapSerializer(serializers.Serializer[Any]):
    missing = serializers.CharField()
    stand_in = serializers.CharField()
    setup = SetupSerializer()


class DealPresetSerializer(serializers.Serializer[Preset]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=chosen.NAME_LENGTH)
    choices = DealChoicesSerializer()


class SavedShapeSerializer(serializers.Serializer[Shape]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=chosen.NAME_LENGTH)
    places = serializers.ListField(child=_pair(), min_length=FEWEST_PILES, max_length=MAX_PILES)


class LayoutQuerySerializer(serializers.Serializer[Any]):
    piles = serializers.IntegerField(min_value=FEWEST_PILES, max_value=MAX_PILES, default=USUAL.piles)
    seed = _seed()


class BoardLayoutSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    places = serializers.ListField(child=_pair())


class SetupRefusalSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()


class PaperQuerySerializer(serializers.Serializer[Any]):
    paper = serializers.ChoiceField(["a4", "letter"], default="a4")
