from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from collection.catalogue.entries import catalogue_for
from collection.checking import checked
from collection.jobs.api.serializers import JobSerializer
from collection.members import member_of
from collection.photos import confirming, filing, learning, review, uploads
from collection.photos.api.serializers import (
    ConfirmingSerializer,
    FilingSerializer,
    OutlineSerializer,
    PhotoQuerySerializer,
    PhotoRefusalSerializer,
    PhotoReviewSerializer,
    PhotoSerializer,
    PhotoUploadSerializer,
    PocketPlanSerializer,
    SightedCardSerializer,
    SightingEditSerializer,
)
from collection.photos.models import Photo, Sighting

CHANGED = {200: PhotoReviewSerializer, 409: PhotoRefusalSerializer}
SIGHTING = r"sightings/(?P<sighting>[0-9]{1,18})"
SIGHTING_ID = [OpenApiParameter("sighting", int, OpenApiParameter.PATH)]


class PhotoViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Photo]):
    """A photo, with the cards seen in it. Every change answers with the photo as it then stands."""

    queryset = Photo.objects.none()
    serializer_class = PhotoReviewSerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Photo]:
        return Photo.objects.of(member_of(self.request)).with_sightings()

    def get_serializer_context(self) -> dict[str, Any]:
        if getattr(self, "swagger_fake_view", False):
            return {}
        return {"catalogue": catalogue_for(member_of(self.request))}

    @extend_schema(parameters=[PhotoQuerySerializer], responses=PhotoSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Your photos, oldest first."""
        ids, photos = checked(PhotoQuerySerializer, request.query_params).get("id"), self.get_queryset()
        page = self.paginate_queryset(photos.filter(pk__in=ids) if ids else photos)
        return self.get_paginated_response(PhotoSerializer(page, many=True).data)

    @extend_schema(
        request={MultiPartParser.media_type: PhotoUploadSerializer},
        responses={200: PhotoReviewSerializer, 201: PhotoReviewSerializer},
    )
    def create(self, request: Request) -> Response:
        """Sends one photo, to be read in the background. A file that was sent before answers 200 with that photo."""
        file = checked(PhotoUploadSerializer, request.data)["file"]
        photo, is_new = uploads.receive(member_of(request), file, file.name)
        return self._answer(photo, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)

    def destroy(self, request: Request, pk: str) -> Response:
        """Deletes a photo. Copies that were added from it stay, with their scans."""
        uploads.delete(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={202: JobSerializer, 204: None})
    @action(detail=False, methods=["post"])
    def prepare(self, request: Request) -> Response:
        """Builds the recognition index ahead of the first photo. Answers 204 if it is up to date."""
        if job := learning.prepare(member_of(request)):
            return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses=CHANGED)
    @action(detail=True, methods=["post"])
    def read(self, request: Request, pk: str) -> Response:
        """Looks for cards again. What you named, drew or added stays."""
        uploads.read_again(photo := self.get_object())
        return self._answer(photo)

    @extend_schema(parameters=[FilingSerializer], responses={200: PocketPlanSerializer, 409: PhotoRefusalSerializer})
    @action(detail=True)
    def pockets(self, request: Request, pk: str) -> Response:
        """The pockets of a binder that confirming with these choices would use."""
        photo = self.get_object()
        chosen = _filing(photo, checked(FilingSerializer, request.query_params.dict()))
        plan = filing.plan(photo, filing.sightings_of(photo), chosen)
        pockets = [{"sighting": one.pk, "page": page, "pocket": pocket} for one, (page, pocket) in plan.spots.items()]
        filled = [{"name": name, "page": page, "pocket": pocket} for (page, pocket), name in plan.filled.items()]
        return Response(PocketPlanSerializer(vars(plan) | {"pockets": pockets, "filled": filled}).data)

    @extend_schema(request=ConfirmingSerializer, responses=CHANGED)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Adds a copy of each ticked card to your collection, with its crop as its scan."""
        photo = self.get_object()
        confirming.confirm(photo, _filing(photo, checked(ConfirmingSerializer, request.data)))
        return self._answer(photo)

    @extend_schema(request=None, responses=CHANGED)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Takes back the copies that were added from this photo."""
        confirming.undo(photo := self.get_object())
        return self._answer(photo)

    @extend_schema(request=OutlineSerializer, responses={201: PhotoReviewSerializer, 409: PhotoRefusalSerializer})
    @action(detail=True, methods=["post"])
    def sightings(self, request: Request, pk: str) -> Response:
        """Outlines a card that was missed."""
        review.draw(photo := self.get_object(), checked(OutlineSerializer, request.data)["corners"])
        return self._answer(photo, status.HTTP_201_CREATED)

    @extend_schema(parameters=SIGHTING_ID, request=SightingEditSerializer, responses=CHANGED)
    @action(detail=True, methods=["patch"], url_path=SIGHTING)
    def sighting(self, request: Request, pk: str, sighting: str) -> Response:
        """Names, ticks or turns one card."""
        seen, edit = self._sighting(), checked(SightingEditSerializer, request.data, partial=True)
        with transaction.atomic():
            if "card" in edit:
                review.name(seen, edit["card"])
            if "ticked" in edit:
                review.tick(seen, edit["ticked"])
            if "turn" in edit:
                review.turn(seen, edit["turn"])
        return self._answer(seen.photo)

    @extend_schema(parameters=SIGHTING_ID, responses=CHANGED)
    @sighting.mapping.delete
    def remove_sighting(self, request: Request, pk: str, sighting: str) -> Response:
        """Removes an outline that holds no card."""
        review.remove(seen := self._sighting())
        return self._answer(seen.photo)

    @extend_schema(parameters=SIGHTING_ID, request=SightedCardSerializer, responses=CHANGED)
    @action(detail=True, methods=["post"], url_path=f"{SIGHTING}/card")
    def new_card(self, request: Request, pk: str, sighting: str) -> Response:
        """Makes a card of your own from a crop. It is recognised from then on."""
        seen, card = self._sighting(), checked(SightedCardSerializer, request.data)
        review.make_card(seen, card["name"], card["type"])
        return self._answer(seen.photo)

    def _sighting(self) -> Sighting:
        return get_object_or_404(self.get_object().sightings, pk=self.kwargs["sighting"])

    def _answer(self, photo: Photo, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=photo.pk)).data, code)


def _filing(photo: Photo, given: dict[str, Any]) -> filing.Filing:
    pockets = {one["sighting"]: (one["page"], one["pocket"]) for one in given.get("pockets", ())}
    given.update(place=filing.own_place(photo.owner, given["place"]), pockets=pockets)
    return filing.Filing(**given)
