from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from collection.catalogue.entries import catalogue_for

from .. import browsing, sharing
from ..copies import MAX_PRICE, one_line
from ..lists import MAX_KEPT, MAX_WANTED, SORTS
from ..models import (
    MAX_COPIES,
    MAX_NAME,
    MAX_NOTES,
    MAX_PAGE,
    MAX_POCKETS,
    MAX_TAGS,
    Change,
    Condition,
    Holding,
    Place,
    Share,
)
from ..sorting_out import ACTIONS

Serializer = serializers.Serializer[Any]
MAX_AT_ONCE = 10_000
LARGEST_ID = 2**53


class CardId(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if (card_id := super().to_internal_value(data)) not in catalogue_for(self.context["owner"]):
            raise serializers.ValidationError("There is no such card.")
        return card_id


@extend_schema_field(OpenApiTypes.INT)
class OwnPlace(serializers.PrimaryKeyRelatedField[Place]):
    def __init__(self) -> None:
        super().__init__(required=False, allow_null=True, pk_field=serializers.IntegerField(max_value=LARGEST_ID))

    def get_queryset(self) -> Any:
        return browsing.mine(Place, self.context["owner"])


def _tags(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=MAX_TAGS), max_length=MAX_TAGS, **options)


class CollectionRefusalSerializer(Serializer):
    detail = serializers.CharField()


class ScopeQuerySerializer(Serializer):
    demo = serializers.BooleanField(
        default=None, allow_null=True, help_text="Demo cards, or real ones. By default, real ones if you own any."
    )


class HoldingQuerySerializer(ScopeQuerySerializer):
    q = serializers.CharField(required=False, allow_blank=True, help_text="A card search.")
    card = serializers.CharField(required=False)
    place = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST_ID, help_text="0 is no place.")
    condition = serializers.ChoiceField(Condition.choices, required=False)
    tag = serializers.CharField(required=False)
    for_trade = serializers.BooleanField(required=False)
    sort = serializers.ChoiceField(list(browsing.SORTS), required=False)


class ListQuerySerializer(ScopeQuerySerializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="A card search.")
    sort = serializers.ChoiceField(list(SORTS), default="name")


class HoldingSerializer(serializers.ModelSerializer[Holding]):
    tags = _tags(source="tag_list")
    whereabouts = serializers.CharField()
    has_front = serializers.BooleanField(source="front", help_text="Whether you have a scan of the front.")
    has_back = serializers.BooleanField(source="back")

    class Meta:
        model = Holding
        fields = (
            *("id", "card", "quantity", "condition", "place", "page", "pocket", "divider", "whereabouts"),
            *("notes", "tags", "price", "for_trade", "has_front", "has_back"),
        )


class CopiesSerializer(Serializer):
    quantity = serializers.IntegerField(min_value=1, max_value=MAX_COPIES, default=1)
    condition = serializers.ChoiceField(Condition.choices, required=False, allow_blank=True)
    place = OwnPlace()
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, required=False, allow_null=True)
    pocket = serializers.IntegerField(min_value=1, max_value=MAX_POCKETS, required=False, allow_null=True)
    divider = serializers.CharField(max_length=MAX_NAME, required=False, allow_blank=True)
    notes = serializers.CharField(max_length=MAX_NOTES, required=False, allow_blank=True)
    tags = _tags(required=False)
    price = serializers.DecimalField(9, 2, min_value=0, max_value=MAX_PRICE, required=False, allow_null=True)
    for_trade = serializers.BooleanField(required=False)

    def validate_tags(self, tags: list[str]) -> str:
        return ",".join(tags)


class NewCopiesSerializer(CopiesSerializer):
    card = CardId()


class HoldingEditSerializer(CopiesSerializer):
    only = serializers.IntegerField(min_value=1, required=False, help_text="Change this many, and leave the rest.")


class HoldingScanSerializer(Serializer):
    picture = serializers.FileField()


class CopiesStepSerializer(Serializer):
    card = CardId()
    by = serializers.IntegerField(min_value=-MAX_COPIES, max_value=MAX_COPIES)


class BulkChangeSerializer(Serializer):
    holdings = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=LARGEST_ID), allow_empty=False, max_length=MAX_AT_ONCE
    )
    action = serializers.ChoiceField(list(ACTIONS))
    place = OwnPlace()
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, required=False, help_text="The first to fill.")
    divider = serializers.CharField(max_length=MAX_NAME, required=False, allow_blank=True)
    tags = _tags(required=False)
    condition = serializers.ChoiceField(Condition.choices, required=False, allow_blank=True)


class CardSetSerializer(Serializer):
    set = serializers.CharField(help_text="Such as Set_Zero.")


class CollectionChangeSerializer(serializers.ModelSerializer[Change]):
    state = serializers.CharField(help_text="done or undone.")

    class Meta:
        model = Change
        fields = ("id", "summary", "source", "state", "made")


class ChangedHoldingSerializer(Serializer):
    change = CollectionChangeSerializer()
    holding = HoldingSerializer(help_text="Where the copies are now. A new description has a new id.")


class SteppedSerializer(Serializer):
    change = CollectionChangeSerializer()
    owned = serializers.IntegerField()


class ChangeEntrySerializer(Serializer):
    copies = serializers.IntegerField(help_text="Given to the holding, or if negative taken from it.")
    holding = HoldingSerializer()


class PlaceSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME)
    kind = serializers.ChoiceField(Place.Kind.choices, default=Place.Kind.BOX)
    pockets = serializers.IntegerField(min_value=1, max_value=MAX_POCKETS, default=9, help_text="On a binder's page.")
    copies = serializers.SerializerMethodField()

    def get_copies(self, place: Place) -> int:
        return int(self.context["copies"].get(place.pk, 0))

    def validate_name(self, name: str) -> str:
        if not one_line(name):
            raise serializers.ValidationError("Give the place a name.")
        return name


class CompletionSerializer(Serializer):
    key = serializers.CharField()
    cards = serializers.IntegerField()
    owned = serializers.IntegerField(help_text="Different cards.")
    copies = serializers.IntegerField()
    percent = serializers.IntegerField()


class KeepSerializer(Serializer):
    keep = serializers.IntegerField(min_value=0, max_value=MAX_KEPT, help_text="Copies above this are spares.")


class DashboardSerializer(KeepSerializer):
    demo = serializers.BooleanField()
    overall = CompletionSerializer()
    sets = CompletionSerializer(many=True)
    series = CompletionSerializer(many=True)
    rarities = CompletionSerializer(many=True)
    types = CompletionSerializer(many=True)
    spares = serializers.IntegerField()
    wanted = serializers.IntegerField()
    paid = serializers.DecimalField(24, 2)


class CardLineSerializer(Serializer):
    card = serializers.CharField(source="card.id")
    name = serializers.CharField(source="card.name")
    set = serializers.CharField(source="card.set")
    rarity = serializers.CharField(source="card.rarity")
    quantity = serializers.IntegerField()


class WantSerializer(Serializer):
    card = CardId()
    quantity = serializers.IntegerField(min_value=0, max_value=MAX_WANTED, help_text="More than you own; 0 for none.")


class WantMissingSerializer(Serializer):
    set = serializers.CharField(default=None, write_only=True, help_text="By default, every set.")
    q = serializers.CharField(default="", allow_blank=True, write_only=True, help_text="Only cards that match this.")
    added = serializers.IntegerField(read_only=True)


class ClearWantsSerializer(Serializer):
    set = serializers.CharField(default=None, write_only=True, help_text="By default, every set.")
    q = serializers.CharField(default="", allow_blank=True, write_only=True, help_text="Only cards that match this.")
    removed = serializers.IntegerField(read_only=True)


class ShareSerializer(serializers.ModelSerializer[Share]):
    url = serializers.SerializerMethodField()
    only_here = serializers.SerializerMethodField(help_text="Whether `url` opens on the site's own computer alone.")

    class Meta:
        model = Share
        fields = ("id", "shows", "token", "url", "only_here", "made")
        read_only_fields = ("token",)

    def get_only_here(self, share: Share) -> bool:
        return sharing.is_only_here(self.context["request"])

    def get_url(self, share: Share) -> str:
        return sharing.address_of(share, self.context["request"])


class SharedListSerializer(Serializer):
    title = serializers.CharField()
    cards = CardLineSerializer(many=True)
