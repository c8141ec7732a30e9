"""Holdings, the places that they are kept in, and the history of both."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from collection.catalogue.models import Card
from collection.pictures import read_picture

from .. import browsing, changes, counts, ledger, places, scans, sorting_out
from ..copies import Copies
from ..models import Change, Holding, Place
from ..views.copies import scan_response
from . import serializers
from .base import ID, REFUSED, CollectionViewSet
from .serializers import ChangedHoldingSerializer, CollectionChangeSerializer, HoldingSerializer, PlaceSerializer

SIDE = OpenApiParameter("side", str, OpenApiParameter.PATH, enum=["front", "back"])
CHANGED = {200: CollectionChangeSerializer, 409: REFUSED}
REVISED = {200: ChangedHoldingSerializer, 409: REFUSED}


def _changed(change: Change) -> Response:
    return Response(CollectionChangeSerializer(change).data)


def _arrived(change: Change, code: int = status.HTTP_200_OK) -> Response:
    holding = change.entries.latest("copies").holding
    return Response(ChangedHoldingSerializer({"change": change, "holding": holding}).data, code)


class HoldingViewSet(CollectionViewSet):
    serializer_class = HoldingSerializer

    @extend_schema(parameters=[serializers.HoldingQuerySerializer])
    def list(self, request: Request) -> Response:
        """Your copies: a holding for those that are alike and kept together."""
        filters = self.asked(serializers.HoldingQuerySerializer)
        del filters["demo"]
        found = self.page(browsing.find_holdings(self.scope(), **filters))
        return self.get_paginated_response(HoldingSerializer(found, many=True).data)

    @extend_schema(request=serializers.NewCopiesSerializer, responses={201: ChangedHoldingSerializer, 409: REFUSED})
    def create(self, request: Request) -> Response:
        """Adds copies. In a binder, with no pocket named, they take the next empty one."""
        given = self.given(serializers.NewCopiesSerializer)
        card, quantity, place = given.pop("card"), given.pop("quantity"), given.pop("place", None)
        change = sorting_out.add_in_order(self.member, Copies(card, **given), quantity, place)
        return _arrived(change, status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID])
    def retrieve(self, request: Request, pk: str) -> Response:
        """One holding."""
        return Response(HoldingSerializer(self.own(Holding)).data)

    @extend_schema(parameters=[ID], request=serializers.HoldingEditSerializer, responses=REVISED)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes what is recorded about these copies, or how many there are. A new place is a new pocket."""
        with ledger.locked(self.member.pk):
            held, given = self.own(Holding), self.given(serializers.HoldingEditSerializer, partial=True)
            only = given.pop("only", None)
            quantity = given.pop("quantity", only or held.quantity)
            if "place" in given:
                place = given.pop("place")
                given["place_id"] = place and place.pk
                if given["place_id"] != held.place_id:
                    given = {"page": None, "pocket": None, "divider": ""} | given
            return _arrived(sorting_out.revise_in_order(held, Copies.of(held)._replace(**given), quantity, only))

    @extend_schema(parameters=[ID], responses=CHANGED)
    def destroy(self, request: Request, pk: str) -> Response:
        """Removes these copies."""
        with ledger.locked(self.member.pk):
            return _changed(changes.remove(self.member, changes.whole([self.own(Holding)])))

    @extend_schema(parameters=[ID, SIDE], responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    @action(detail=True, url_path="scans/(?P<side>front|back)", parser_classes=[MultiPartParser])
    def scan(self, request: Request, pk: str, side: str) -> HttpResponseBase:
        """Your own scan of these copies."""
        return scan_response(self.own(Holding), side)

    @extend_schema(parameters=[ID, SIDE], request=serializers.HoldingScanSerializer, responses=REVISED)
    @scan.mapping.put
    def set_scan(self, request: Request, pk: str, side: str) -> Response:
        """Keeps a scan with these copies."""
        held = self.own(Holding)
        picture = read_picture(self.given(serializers.HoldingScanSerializer)["picture"], longest=scans.LONGEST_SIDE)
        return self._scanned(held, {side: scans.store_scan(self.member, picture)})

    @extend_schema(parameters=[ID, SIDE], responses=REVISED)
    @scan.mapping.delete
    def remove_scan(self, request: Request, pk: str, side: str) -> Response:
        """Takes a scan off these copies."""
        return self._scanned(self.own(Holding), {side: ""})

    def _scanned(self, held: Holding, scan: dict[str, Any]) -> Response:
        try:
            return _arrived(changes.revise(held, Copies.of(held)._replace(**scan), held.quantity))
        finally:
            scans.discard_unused(self.member, scan.values())

    @extend_schema(
        request=serializers.CopiesStepSerializer, responses={200: serializers.SteppedSerializer, 409: REFUSED}
    )
    @action(detail=False, methods=["post"])
    def step(self, request: Request) -> Response:
        """Plus or minus on a card. Minus takes the copies that least is recorded about."""
        given = self.given(serializers.CopiesStepSerializer)
        change = changes.step(self.member, Card.objects.get(pk=given["card"]), given["by"])
        stepped = {"change": change, "owned": counts.copies_of(self.member, given["card"])}
        return Response(serializers.SteppedSerializer(stepped).data)

    @extend_schema(request=serializers.BulkChangeSerializer, responses=CHANGED)
    @action(detail=False, methods=["post"])
    def bulk(self, request: Request) -> Response:
        """Moves, tags, grades, offers or removes many holdings, as one change."""
        given = self.given(serializers.BulkChangeSerializer)
        chosen = browsing.holdings_by_id(self.member, given.pop("holdings"))
        return _changed(sorting_out.act_on(self.member, changes.whole(chosen), **given))

    @extend_schema(request=serializers.CardSetSerializer, responses=CHANGED)
    @action(detail=False, methods=["post"], url_path="own-set")
    def own_set(self, request: Request) -> Response:
        """Adds one copy of each card of a set that you lack."""
        return _changed(sorting_out.own_set(self.member, self.given(serializers.CardSetSerializer)["set"]))

    @extend_schema(parameters=[serializers.ScopeQuerySerializer], request=None, responses=CHANGED)
    @action(detail=False, methods=["post"], url_path="offer-spares")
    def offer_spares(self, request: Request) -> Response:
        """Puts every spare on your trade list."""
        return _changed(sorting_out.offer_spares(self.scope()))


class PlaceViewSet(CollectionViewSet):
    serializer_class = PlaceSerializer

    def list(self, request: Request) -> Response:
        """Your binders and boxes."""
        return self.get_paginated_response(self._shown(self.page(browsing.places_of(self.member)), many=True))

    @extend_schema(responses={201: PlaceSerializer, 409: REFUSED})
    def create(self, request: Request) -> Response:
        """Makes a binder or a box."""
        place = places.make_place(self.member, **self.given(PlaceSerializer))
        return Response(self._shown(place), status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID])
    def retrieve(self, request: Request, pk: str) -> Response:
        """One place. Its copies are at `holdings/?place=ID&sort=place`."""
        return Response(self._shown(self.own(Place)))

    @extend_schema(parameters=[ID], responses={200: PlaceSerializer, 409: REFUSED})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Renames a place, or changes its kind or its pockets."""
        return Response(self._shown(places.edit_place(self.own(Place), **self.given(PlaceSerializer, partial=True))))

    @extend_schema(parameters=[ID], responses=CHANGED)
    def destroy(self, request: Request, pk: str) -> Response:
        """Removes a place. Its copies stay in your collection, with no place."""
        return _changed(places.remove_place(self.own(Place)))

    def _shown(self, shown: object, many: bool = False) -> Any:
        return PlaceSerializer(shown, many=many, context={"copies": browsing.copies_by_place(self.member)}).data


class ChangeViewSet(CollectionViewSet):
    serializer_class = CollectionChangeSerializer

    def list(self, request: Request) -> Response:
        """Your collection's history, newest first."""
        found = self.page(browsing.history(self.member))
        return self.get_paginated_response(CollectionChangeSerializer(found, many=True).data)

    @extend_schema(parameters=[ID])
    def retrieve(self, request: Request, pk: str) -> Response:
        """One change."""
        return _changed(self._change(pk))

    @extend_schema(parameters=[ID], responses=serializers.ChangeEntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: str) -> Response:
        """The copies that a change gave and took."""
        found = self.page(browsing.entries_of(self._change(pk)))
        return self.get_paginated_response(serializers.ChangeEntrySerializer(found, many=True).data)

    @extend_schema(parameters=[ID], request=None, responses=CHANGED)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Takes a change back, unless its copies have since been moved or removed. Repeating it is harmless."""
        return _changed(changes.undo(self._change(pk)))

    @extend_schema(parameters=[ID], request=None, responses=CHANGED)
    @action(detail=True, methods=["post"])
    def redo(self, request: Request, pk: str) -> Response:
        """Makes an undone change again."""
        return _changed(changes.redo(self._change(pk)))

    def _change(self, pk: str) -> Change:
        return get_object_or_404(browsing.history(self.member), pk=pk)
