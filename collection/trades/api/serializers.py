from typing import Any

from rest_framework import serializers

from collection.holdings.api.serializers import CardLineSerializer
from collection.holdings.models import MAX_COPIES, MAX_NAME
from collection.imports.api.serializers import SentListSerializer

Serializer = serializers.Serializer[Any]


def cards(least: int = 1, **options: Any) -> serializers.DictField:
    count = serializers.IntegerField(min_value=least, max_value=MAX_COPIES)
    return serializers.DictField(child=count, help_text="Copies by card id.", **options)


class NamesThePartner(Serializer):
    """`with` is a keyword, so no class can declare it."""

    partner_is_required = True

    def get_fields(self) -> dict[str, Any]:
        partner = serializers.CharField(max_length=MAX_NAME, required=self.partner_is_required, help_text="Who with.")
        return {"with": partner, **super().get_fields()}


class NewTradeSerializer(NamesThePartner):
    give = cards(default=dict)
    get = cards(default=dict)


class TradeSerializer(NamesThePartner):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text="draft, recorded or undone.")
    when = serializers.DateTimeField(help_text="When you recorded it, or else when it was started.")
    give = cards()
    get = cards()
    even = serializers.BooleanField(help_text="Whether both sides have as many cards of each rarity.")
    terms = serializers.CharField(help_text="Changes whenever a card does.")
    shown = serializers.BooleanField(help_text="Whether the other member sees it.")
    change = serializers.IntegerField(allow_null=True, help_text="Undo this change to take your side back.")
    text = serializers.CharField()


class TradeAdjustmentSerializer(Serializer):
    give = cards(0, default=dict)
    get = cards(0, default=dict)


class TradeRecordSerializer(NamesThePartner):
    partner_is_required = False
    terms = serializers.CharField(required=False, help_text="It is refused unless it still has these terms.")


class FriendsListSerializer(SentListSerializer):
    text = serializers.CharField(required=False, help_text="A pasted list, or a share link of this site.")
    holds = serializers.ChoiceField(["spares", "collection"], required=False, help_text="What their list is.")


class ProposalSerializer(Serializer):
    give = cards()
    get = cards()


class ComparisonSerializer(Serializer):
    only_theirs = CardLineSerializer(many=True, help_text="Cards that you lack, or want more of.")
    only_yours = CardLineSerializer(many=True)
    in_common = serializers.IntegerField()
    their_wants = cards()
    proposal = ProposalSerializer(help_text="An even trade from spares, by rarity.")
    unread = serializers.ListField(child=serializers.CharField(), help_text="Their rows that were not understood.")
    notices = serializers.ListField(child=serializers.CharField(), help_text="Such as sheets that were left out.")
