"""The routes of Scan a stack."""

from typing import Any

from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import ID_LENGTH
from collection.checking import checked
from collection.holdings.models import Condition
from collection.members import member_of
from collection.photos import outline, snapshots, stack
from collection.photos.api.frames import FrameField, FrameSerializer
from collection.photos.api.serializers import LARGEST_ID, MatchSerializer, PhotoRefusalSerializer, corners_field
from collection.photos.filing import own_place
from collection.photos.tickets import Snapshot, Spotted


class NeedSerializer(serializers.Serializer[Any]):
    mark = serializers.ChoiceField(stack.MARKS, help_text="`kept` is a further copy, within the number that you keep.")
    owned = serializers.IntegerField(help_text="Your copies, without this one.")


class StackCardSerializer(MatchSerializer):
    need = serializers.SerializerMethodField()

    @extend_schema_field(NeedSerializer)
    def get_need(self, entry: Any) -> object:
        return vars(stack.need_of(self.context["member"], entry.id))


class HeldCardSerializer(serializers.Serializer[Any]):
    card = StackCardSerializer(allow_null=True)
    sure = serializers.BooleanField()
    candidates = StackCardSerializer(many=True)
    corners = corners_field()


class FrameAnswerSerializer(serializers.Serializer[Any]):
    ticket = serializers.CharField(allow_blank=True, help_text="Blank if the frame was not taken: send another later.")
    done = serializers.BooleanField()
    message = serializers.CharField(allow_blank=True)
    error = serializers.CharField(allow_blank=True)
    cards = HeldCardSerializer(many=True, help_text="Nearest first.")


class StackCopySerializer(serializers.Serializer[Any]):
    frame = FrameField()
    card = serializers.CharField(max_length=ID_LENGTH)
    corners = serializers.JSONField(help_text="As the frame's answer gave them.")
    place = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, allow_null=True, default=None)
    condition = serializers.ChoiceField(Condition.choices, allow_blank=True, default="")

    def validate_corners(self, given: object) -> outline.Corners:
        corners: outline.Corners = corners_field().run_validation(given)
        is_near = all(abs(number) < 2 * stack.LONGEST_FRAME for corner in corners for number in corner)
        if not (is_near and outline.is_card_shaped(corners)):
            raise serializers.ValidationError("Those are not a card’s corners, clockwise from its top-left.")
        return corners


class StackAddedSerializer(serializers.Serializer[Any]):
    change = serializers.IntegerField(source="change.pk", help_text="To undo it with.")
    whereabouts = serializers.CharField(source="holding.whereabouts", allow_blank=True)
    scan_url = serializers.SerializerMethodField()
    need = NeedSerializer()

    def get_scan_url(self, added: stack.Added) -> str:
        return reverse("holdings:front", args=[added.holding.pk])


class StackView(APIView):
    parser_classes = [MultiPartParser]

    def told(self, snapshot: Snapshot | None) -> Response:
        if snapshot is None:
            raise Http404("That frame has expired. Send another.")
        member = member_of(self.request)
        catalogue = catalogue_for(member)

        def with_entries(seen: Spotted) -> dict[str, object]:
            candidates = [catalogue[card] for card in seen.candidates if card in catalogue]
            card = catalogue.get(seen.card or "")
            return vars(seen) | {"card": card, "sure": seen.sure and bool(card), "candidates": candidates}

        answer = vars(snapshot) | {"cards": map(with_entries, snapshot.cards)}
        return Response(FrameAnswerSerializer(answer, context={"member": member}).data)


class Frames(StackView):
    @extend_schema(request=FrameSerializer, responses={200: FrameAnswerSerializer, 409: PhotoRefusalSerializer})
    def post(self, request: Request) -> Response:
        """Names the cards held up to a camera, and says whether you need them. It stores nothing."""
        given = checked(FrameSerializer, request.data)
        return self.told(snapshots.submit_frame(member_of(request), given["frame"], given["among"], given["only"]))


class Frame(StackView):
    @extend_schema(responses=FrameAnswerSerializer)
    def get(self, request: Request, ticket: str) -> Response:
        """The answer for a frame that was not `done` at once. It is given one time."""
        return self.told(snapshots.frame_answer(member_of(request), ticket))


class Copies(StackView):
    @extend_schema(request=StackCopySerializer, responses={201: StackAddedSerializer, 409: PhotoRefusalSerializer})
    def post(self, request: Request) -> Response:
        """Adds one copy, with its part of the frame as its scan. An `Idempotency-Key` header makes a retry harmless."""
        member, given = member_of(request), checked(StackCopySerializer, request.data)
        place = own_place(member, given["place"])
        added = stack.add(member, given["card"], given["frame"], given["corners"], place, given["condition"])
        return Response(StackAddedSerializer(added).data, status.HTTP_201_CREATED)
