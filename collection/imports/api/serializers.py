from typing import Any

from rest_framework import serializers

from collection.holdings.api.serializers import ScopeQuerySerializer
from collection.holdings.models import MAX_COPIES
from collection.jobs.api.serializers import JobSerializer

from ..exporting import FORMATS
from ..models import Import
from ..reading.headers import FIELDS
from ..reading.outcomes import MAX_ROWS, Status
from ..reports import FILTERS

Serializer = serializers.Serializer[Any]


class SentListSerializer(Serializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(required=False, help_text="A pasted list, instead of a file.")


class ImportSerializer(serializers.ModelSerializer[Import]):
    state = serializers.CharField(help_text="waiting, working, imported or undone.")
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Import
        fields = ("id", "name", "size", "state", "change", "job", "made")


class ImportColumnSerializer(Serializer):
    name = serializers.CharField(source="label")
    field = serializers.CharField(help_text="What it is read as; empty if it is left out.")
    examples = serializers.ListField(child=serializers.CharField())


class ImportReadingSerializer(Serializer):
    tally = serializers.DictField(child=serializers.IntegerField(), help_text="Rows by outcome, copies and cards.")
    columns = ImportColumnSerializer(many=True)
    notices = serializers.ListField(child=serializers.CharField())
    question = serializers.CharField(help_text="A doubt about the columns, to settle before importing.")
    wanted = serializers.DictField(child=serializers.IntegerField(), help_text="Copies that it asks for, by card.")
    replacing_removes = serializers.IntegerField(help_text="How many of your copies would go with `replace`.")


class WantedSerializer(Serializer):
    changed = serializers.IntegerField(help_text="How many wants were added or raised.")


class WishSerializer(Serializer):
    card = serializers.CharField(allow_null=True)
    quantity = serializers.IntegerField()


class ImportPreviewSerializer(ImportSerializer):
    preview = ImportReadingSerializer(allow_null=True, help_text="Null while a job runs, and once it is imported.")

    class Meta:
        model = Import
        fields = (*ImportSerializer.Meta.fields, "preview")


class ImportRowSerializer(Serializer):
    index = serializers.IntegerField(help_text="What `settle` takes.")
    sheet = serializers.CharField()
    row = serializers.IntegerField(help_text="Its number in the file.")
    text = serializers.CharField()
    outcome = serializers.ChoiceField([status.value for status in Status])
    card = serializers.CharField(allow_null=True)
    quantity = serializers.IntegerField()
    message = serializers.CharField()
    wanted = WishSerializer(allow_null=True, help_text="Copies that the row asks for, and does not own.")
    suggestions = serializers.ListField(child=serializers.CharField())


class ImportRowsQuerySerializer(Serializer):
    show = serializers.ChoiceField(list(FILTERS), default="all")


class ImportColumnsSerializer(Serializer):
    columns = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        help_text=f"By column name: empty to leave it out, or one of {', '.join(FIELDS)}.",
    )


class RowChoiceSerializer(Serializer):
    index = serializers.IntegerField(min_value=0, max_value=2 * MAX_ROWS)
    card = serializers.CharField(
        required=False, allow_blank=True, allow_null=True, help_text="Empty leaves it out; null asks again."
    )
    quantity = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_COPIES, help_text="For a row whose quantity could not be read."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"card", "quantity"}:
            raise serializers.ValidationError("Give a card or a quantity.")
        return attrs


class RowChoicesSerializer(Serializer):
    rows = RowChoiceSerializer(many=True)


class ImportOptionsSerializer(Serializer):
    replace = serializers.BooleanField(default=False)
    again = serializers.BooleanField(default=False)
    skip_unmatched = serializers.BooleanField(default=False)


class ExportQuerySerializer(ScopeQuerySerializer):
    format = serializers.ChoiceField(list(FORMATS), default="csv")
