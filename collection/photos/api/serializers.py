import math
from pathlib import PurePath
from typing import Any

from django.db.models.fields.files import FieldFile
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from collection.catalogue.models import ID_LENGTH, NAME_LENGTH, WORD_LENGTH
from collection.holdings.models import MAX_PAGE, MAX_POCKETS, Condition
from collection.jobs.api.serializers import JobSerializer
from collection.photos import layout
from collection.photos.filing import in_reading_order
from collection.photos.models import MAX_SIGHTINGS, Photo, Sighting

MAX_IDS = 100
LARGEST_ID = 2**63 - 1


def corners_field(**options: Any) -> serializers.ListField:
    point = serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2)
    return serializers.ListField(child=point, min_length=4, max_length=4, **options)


def _address(route: str, file: FieldFile, *ids: int) -> str:
    return f"{reverse(route, args=ids)}?v={PurePath(file.name).stem[:12]}" if file.name else ""


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    type = serializers.CharField()
    set_name = serializers.CharField(allow_blank=True)
    face_url = serializers.CharField(allow_blank=True)
    thumbnail_url = serializers.CharField(allow_blank=True)


class SightingSerializer(serializers.ModelSerializer[Sighting]):
    corners = corners_field(
        read_only=True, help_text="Clockwise from the card's top-left, within `width` and `height`."
    )
    crop_url = serializers.SerializerMethodField()
    card = serializers.SerializerMethodField()
    candidates = serializers.SerializerMethodField()
    added = serializers.BooleanField(source="is_added", read_only=True)
    due = serializers.BooleanField(source="is_due", read_only=True, help_text="Confirming would add it.")

    class Meta:
        model = Sighting
        fields = read_only_fields = (
            *("id", "corners", "crop_url", "card", "candidates"),
            *("sure", "ticked", "reviewed", "due", "added"),
        )

    def get_crop_url(self, sighting: Sighting) -> str:
        return _address("photos:crop", sighting.crop, sighting.photo_id, sighting.pk)

    @extend_schema_field(MatchSerializer(allow_null=True))
    def get_card(self, sighting: Sighting) -> object:
        entry = self.context["catalogue"].get(sighting.card_id)
        return entry and MatchSerializer(entry).data

    @extend_schema_field(MatchSerializer(many=True))
    def get_candidates(self, sighting: Sighting) -> object:
        return MatchSerializer(
            list(filter(None, map(self.context["catalogue"].get, sighting.candidates))), many=True
        ).data


class PhotoCountsSerializer(serializers.Serializer[Any]):
    seen = serializers.IntegerField()
    due = serializers.IntegerField(help_text="Ticked, and not added yet.")
    doubtful = serializers.IntegerField(help_text="Waiting for a decision.")
    added = serializers.IntegerField()


class PhotoSerializer(serializers.ModelSerializer[Photo]):
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    progress = serializers.ChoiceField(Photo.State.choices, source="state", read_only=True)
    error = serializers.CharField(read_only=True, allow_blank=True)
    can_retry = serializers.SerializerMethodField()
    thumbnail_url = serializers.SerializerMethodField()
    counts = serializers.SerializerMethodField()
    job = JobSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Photo
        fields: tuple[str, ...] = (
            *("id", "url", "name", "created", "progress", "error", "can_retry"),
            *("thumbnail_url", "counts", "repeats", "job"),
        )
        read_only_fields = ("name", "repeats", "width", "height")
        extra_kwargs = {"repeats": {"help_text": "An earlier photo that seems to show the same cards."}}

    def get_can_retry(self, photo: Photo) -> bool:
        return not photo.refusal

    def get_thumbnail_url(self, photo: Photo) -> str:
        return _address("photos:thumbnail", photo.thumbnail, photo.pk)

    @extend_schema_field(PhotoCountsSerializer)
    def get_counts(self, photo: Photo) -> dict[str, int]:
        sightings = photo.sightings.all()
        return {
            "seen": len(sightings),
            "due": sum(sighting.is_due for sighting in sightings),
            "doubtful": sum(not (sighting.is_decided or sighting.is_added) for sighting in sightings),
            "added": sum(sighting.is_added for sighting in sightings),
        }


class PhotoReviewSerializer(PhotoSerializer):
    preview_url = serializers.SerializerMethodField()
    pockets = serializers.SerializerMethodField(help_text="The size of the binder page that the cards seem to span.")
    repeats_url = serializers.SerializerMethodField(help_text="Blank if that photo has been deleted.")
    sightings = serializers.SerializerMethodField(help_text="In reading order.")

    class Meta(PhotoSerializer.Meta):
        fields = (
            *PhotoSerializer.Meta.fields,
            *("repeats_url", "preview_url", "width", "height", "pockets", "sightings"),
        )

    def get_repeats_url(self, photo: Photo) -> str:
        return photo.repeats.get_absolute_url() if photo.repeats and not photo.repeats.is_cleared else ""

    def get_preview_url(self, photo: Photo) -> str:
        return _address("photos:preview", photo.preview, photo.pk)

    def get_pockets(self, photo: Photo) -> int | None:
        pockets = layout.page_size([sighting.corners for sighting in photo.sightings.all()])
        return pockets if pockets and pockets <= MAX_POCKETS else None

    @extend_schema_field(SightingSerializer(many=True))
    def get_sightings(self, photo: Photo) -> object:
        return SightingSerializer(in_reading_order(photo.sightings.all()), many=True, context=self.context).data


class PhotoQuerySerializer(serializers.Serializer[Any]):
    id = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=LARGEST_ID),
        required=False,
        max_length=MAX_IDS,
        help_text="Only these photos.",
    )


class PhotoUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)


class PocketSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE)
    pocket = serializers.IntegerField(min_value=1, max_value=MAX_POCKETS)


class SightingPocketSerializer(PocketSerializer):
    sighting = serializers.IntegerField()


class FilledPocketSerializer(PocketSerializer):
    name = serializers.CharField()


class PocketPlanSerializer(serializers.Serializer[Any]):
    looks_like_a_page = serializers.BooleanField()
    columns = serializers.IntegerField()
    pockets = SightingPocketSerializer(many=True, help_text="Where confirming would put each ticked card.")
    filled = FilledPocketSerializer(many=True, help_text="The cards that are on those pages already.")


class FilingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, allow_null=True, default=None)
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, allow_null=True, default=None)
    keep_layout = serializers.BooleanField(
        default=True, help_text="A photo of a binder page takes a page of its own, and its gaps stay empty."
    )
    condition = serializers.ChoiceField(Condition.choices, allow_blank=True, default="")
    already_counted = serializers.BooleanField(
        default=False, help_text="Each card takes over a copy that has no scan, if you own one."
    )


class ConfirmingSerializer(FilingSerializer):
    pockets = serializers.ListField(
        child=SightingPocketSerializer(),
        max_length=MAX_SIGHTINGS,
        default=list,
        help_text="In a binder, pockets of your own choice for some or all of the cards.",
    )


class OutlineSerializer(serializers.Serializer[Any]):
    corners = corners_field(help_text="In any order.")

    def validate_corners(self, corners: list[list[float]]) -> list[list[float]]:
        if not all(math.isfinite(number) for corner in corners for number in corner):
            raise serializers.ValidationError("Each corner is two finite numbers.")
        return corners


class SightingEditSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=ID_LENGTH, required=False, help_text="Names it and ticks it.")
    ticked = serializers.BooleanField(required=False)
    turn = serializers.IntegerField(min_value=1, max_value=3, required=False, help_text="Quarter turns, clockwise.")


class SightedCardSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME_LENGTH)
    type = serializers.CharField(max_length=WORD_LENGTH)


class PhotoRefusalSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
