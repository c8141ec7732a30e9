"""Naming cards at a table, from a photo or a live camera. No picture is kept, and only the worker decodes one."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from collection import shelf
from collection.shelf import checked
from companion.games import suggesting
from companion.games.api import serializers as shapes
from companion.games.api.base import TableView, answer


class TableFrameSerializer(shelf.FrameSerializer):
    drawing = serializers.BooleanField(default=False, help_text="The card comes from the draw pile, not the board.")


class SnapshotView(TableView):
    parser_classes = [MultiPartParser]

    def told(self, snapshot: shelf.Snapshot | None, status: int = 200) -> HttpResponse:
        if snapshot is None:
            raise Http404("That photo has expired. Take another.")
        catalogue = shelf.catalogue_for(self.visit.game.owner)

        def offered(ids: Iterable[str | None]) -> list[dict[str, Any]]:
            return [suggesting.suggestion(self.visit, catalogue[card]) for card in ids if card and card in catalogue]

        cards = [
            vars(each) | {"card": next(iter(offered([each.card])), None), "candidates": offered(each.candidates)}
            for each in snapshot.cards
        ]
        return answer(vars(snapshot) | {"cards": cards}, status)


class Photos(SnapshotView):
    @extend_schema(request=shapes.TablePhotoSerializer, responses={202: shapes.TablePhotoResultSerializer})
    def post(self, request: Request, id: int) -> HttpResponse:
        """Names the cards in a photo. Ask for the result by its ticket until it is `done`. The photo is not kept."""
        photo, host = checked(shapes.TablePhotoSerializer, request.data)["photo"], self.visit.game.owner
        try:
            ticket = shelf.submit_snapshot(host, photo)
        except shelf.PhotoRefused as refused:
            raise ValidationError({"detail": str(refused)}) from None
        return self.told(shelf.snapshot(host, ticket), 202)


class Photo(SnapshotView):
    @extend_schema(responses=shapes.TablePhotoResultSerializer)
    def get(self, request: Request, id: int, ticket: str) -> HttpResponse:
        """The cards in a photo, in reading order."""
        return self.told(shelf.snapshot(self.visit.game.owner, ticket))


class Frames(SnapshotView):
    @extend_schema(request=TableFrameSerializer, responses=shapes.TablePhotoResultSerializer)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Names the cards held up to a camera, nearest first. Without `among`, it expects this game's unseen cards."""
        given = checked(TableFrameSerializer, request.data)
        among = given["among"] or list(suggesting.unseen_cards(self.visit, drawing=given["drawing"]))
        return self.told(shelf.submit_frame(self.visit.game.owner, given["frame"], among, given["only"]))


class Frame(SnapshotView):
    @extend_schema(responses=shapes.TablePhotoResultSerializer)
    def get(self, request: Request, id: int, ticket: str) -> HttpResponse:
        """The answer for a frame that was not `done` at once. It is given one time."""
        return self.told(shelf.frame_answer(self.visit.game.owner, ticket))
