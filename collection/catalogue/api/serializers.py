from typing import Any

from rest_framework import serializers

from collection.catalogue.api.facts_schema import FactsField
from collection.catalogue.editing import COLUMNS, LONGEST_TYPED, plain
from collection.catalogue.entries import Entry
from collection.catalogue.models import MAX_CELL
from collection.search.finding import SORTS
from rules.screen.plain_words import describe

Serializer = serializers.Serializer[Any]


class CardSerializer(Serializer):
    """A card as you see it: with our facts and your edits. It takes a pair of an entry and the copies owned."""

    id = serializers.CharField()
    name = serializers.CharField()
    set = serializers.CharField(help_text="As the list writes it: Set_Zero.")
    set_name = serializers.CharField(help_text="As people write it: Set Zero.")
    rarity = serializers.CharField()
    type = serializers.CharField(help_text="The card list's word.")
    gender = serializers.ChoiceField(["female", "male"], allow_null=True)
    series = serializers.ListField(child=serializers.CharField())
    owned = serializers.IntegerField()
    automation = serializers.ChoiceField(["full", "partial", "reminder"])
    url = serializers.CharField()
    face_url = serializers.CharField(help_text="Empty for a card with no picture.")
    thumbnail_url = serializers.CharField()

    def to_representation(self, instance: tuple[Entry, int]) -> dict[str, Any]:
        entry, owned = instance
        shown = {name: getattr(entry, name) for name in CardSerializer._declared_fields if name != "owned"}
        return shown | {"series": list(entry.series), "owned": owned}


class CellsSerializer(Serializer):
    """A card's cells, as they are printed."""

    def get_fields(self) -> dict[str, Any]:
        return {
            column: serializers.CharField(
                required=column in ("name", "type"),
                allow_blank=column not in ("name", "type"),
                max_length=LONGEST_TYPED.get(column, MAX_CELL),
            )
            for column in COLUMNS
        }


class CardDetailSerializer(CardSerializer):
    origin = serializers.CharField(help_text="list, demo or custom.")
    edited = serializers.BooleanField()
    listed = serializers.DictField(child=serializers.CharField(), help_text="The cells exactly as the list gives them.")
    cells = serializers.DictField(child=serializers.CharField(), help_text="The cells after corrections and edits.")
    facts = FactsField()
    plain_words = serializers.ListField(child=serializers.CharField(), help_text="What the app works out, in words.")

    def to_representation(self, instance: tuple[Entry, int]) -> dict[str, Any]:
        entry = instance[0]
        return super().to_representation(instance) | {
            "origin": entry.source,
            "edited": entry.edited,
            "listed": entry.listed,
            "cells": entry.cells,
            "facts": plain(entry.facts),
            "plain_words": describe(entry.definition),
        }


class NewCardSerializer(Serializer):
    cells = CellsSerializer()
    facts = FactsField(required=False)


class CardEditSerializer(Serializer):
    cells = serializers.DictField(child=serializers.CharField(allow_blank=True), required=False)
    facts = FactsField(required=False)


class RelatedCardsSerializer(Serializer):
    opened_by = CardSerializer(many=True, help_text="For a Location: your cards that help to open it.")
    opens = CardSerializer(many=True, help_text="For a Character: the Locations that it opens alone.")
    helps_open = CardSerializer(many=True, help_text="The other Locations that it gives something towards.")


class SearchSerializer(Serializer):
    q = serializers.CharField(default="", allow_blank=True, trim_whitespace=False, help_text="As in the search box.")
    sort = serializers.ChoiceField(SORTS, default="name")


class SuggestSerializer(Serializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="What has been typed so far.")
    first = serializers.ListField(child=serializers.CharField(), default=list, max_length=500, help_text="Ids to lead.")
    limit = serializers.IntegerField(default=10, min_value=1, max_value=50)


class BadSearchSerializer(Serializer):
    detail = serializers.CharField(required=False)
    start = serializers.IntegerField(required=False, help_text="Where the fault begins, counting from 0.")
    end = serializers.IntegerField(required=False)


class CardScanSerializer(Serializer):
    picture = serializers.FileField()


class CardListUploadSerializer(Serializer):
    file = serializers.FileField(help_text="A LackeyCCG plugin's zip, or a bare carddata.txt.")
