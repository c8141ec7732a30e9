"""What a live camera sends, at a table or over a stack."""

from typing import Any

from django.core.files import File
from rest_framework import serializers

from collection.catalogue.models import ID_LENGTH

MAX_EXPECTED = 1000
MAX_FRAME_BYTES = 2 * 2**20  # Django keeps an upload of this size in memory.


class FrameField(serializers.FileField):
    def to_internal_value(self, data: Any) -> "File[bytes]":
        frame = super().to_internal_value(data)
        if (frame.size or 0) > MAX_FRAME_BYTES:
            raise serializers.ValidationError(f"A frame is at most {MAX_FRAME_BYTES // 2**20} MB.")
        return frame


class FrameSerializer(serializers.Serializer[Any]):
    frame = FrameField()
    among = serializers.ListField(
        child=serializers.CharField(max_length=ID_LENGTH),
        max_length=MAX_EXPECTED,
        default=list,
        help_text="Ids of the cards to look among first. Any other is still named.",
    )
    only = serializers.CharField(
        max_length=ID_LENGTH, default="", help_text="Look for this card alone, and list it if any part of it shows."
    )
