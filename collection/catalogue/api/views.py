from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from collection.catalogue import demo, editing, starting
from collection.catalogue.api import serializers
from collection.catalogue.api.serializers import CardDetailSerializer, CardSerializer
from collection.catalogue.entries import Entry
from collection.catalogue.faces import FACE_SIDE
from collection.catalogue.views.browsing import face_response
from collection.checking import checked
from collection.holdings import ledger
from collection.jobs.api.serializers import JobSerializer
from collection.members import member_of
from collection.pictures import read_picture
from collection.search import finding
from collection.search.related import related_to
from collection.search.viewpoint import viewpoint_of

REFUSED = OpenApiResponse(description="Refused, with the cause. Nothing was changed.")
MISSING = OpenApiResponse(description="You have no such card.")
OWNER_ONLY = OpenApiResponse(description="Only the site's owner can load a card list.")
CARD_ID = OpenApiParameter("id", str, OpenApiParameter.PATH, description="Such as card005.")


class CardViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = CardSerializer
    lookup_field = "id"
    lookup_value_regex = "[^/]+"

    @extend_schema(
        parameters=[serializers.SearchSerializer],
        responses={200: CardSerializer(many=True), 400: serializers.BadSearchSerializer},
    )
    def list(self, request: Request) -> Response:
        """Searches the catalogue."""
        asked = checked(serializers.SearchSerializer, request.query_params)
        found = finding.search(member_of(request), asked["q"], asked["sort"])
        page = found.with_owned(self.paginate_queryset(found))  # type: ignore[arg-type]
        return self.get_paginated_response(CardSerializer(page, many=True).data)

    @extend_schema(request=serializers.NewCardSerializer, responses={201: CardDetailSerializer, 400: REFUSED})
    def create(self, request: Request) -> Response:
        """Makes a card of your own."""
        given = checked(serializers.NewCardSerializer, request.data)
        member = member_of(request)
        with ledger.locked(member.pk):
            entry = editing.entry_of(member, editing.add_card(member, given["cells"], facts=given.get("facts")).pk)
            editing.check_spelling(member, entry, None)
        return self._shown(entry, status.HTTP_201_CREATED)

    @extend_schema(parameters=[CARD_ID], responses={200: CardDetailSerializer, 404: MISSING})
    def retrieve(self, request: Request, id: str) -> Response:
        """One card, with its cells and effects."""
        return self._shown(editing.entry_of(member_of(request), id))

    @extend_schema(
        parameters=[CARD_ID],
        request=serializers.CardEditSerializer,
        responses={200: CardDetailSerializer, 400: REFUSED, 404: MISSING},
    )
    def partial_update(self, request: Request, id: str) -> Response:
        """Edits a card, for you alone. Cells and facts that are left out stay as they are; null takes a fact away."""
        member = member_of(request)
        editing.entry_of(member, id)
        given = checked(serializers.CardEditSerializer, request.data)
        with ledger.locked(member.pk):
            before = editing.entry_of(member, id)
            entry = editing.change_card(member, id, given.get("cells", {}), given.get("facts", {}))
            editing.check_spelling(member, entry, before)
        return self._shown(entry)

    @extend_schema(parameters=[CARD_ID], responses={204: None, 400: REFUSED, 404: MISSING})
    def destroy(self, request: Request, id: str) -> Response:
        """Deletes a card that you made, once you own no copies of it."""
        editing.delete_card(member_of(request), id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[CARD_ID], responses={204: None, 400: REFUSED, 404: MISSING})
    @action(detail=True, methods=["delete"])
    def edits(self, request: Request, id: str) -> Response:
        """Drops your edits of a shared card."""
        editing.reset_card(member_of(request), id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[CARD_ID], responses={(200, "image/jpeg"): OpenApiTypes.BINARY, 404: MISSING})
    @action(detail=True)
    def face(self, request: Request, id: str) -> HttpResponseBase:
        """The card's picture."""
        return face_response(editing.entry_of(member_of(request), id), small=False, version=None)

    @extend_schema(
        parameters=[CARD_ID],
        request=serializers.CardScanSerializer,
        responses={200: CardDetailSerializer, 400: REFUSED, 404: MISSING},
    )
    @action(detail=True, methods=["put"], parser_classes=[MultiPartParser])
    def scan(self, request: Request, id: str) -> Response:
        """Shows your own picture for a card."""
        editing.entry_of(member_of(request), id)
        upload = checked(serializers.CardScanSerializer, request.data)["picture"]
        return self._shown(editing.set_scan(member_of(request), id, read_picture(upload, longest=FACE_SIDE)))

    @extend_schema(parameters=[CARD_ID], responses={204: None, 404: MISSING})
    @scan.mapping.delete
    def remove_scan(self, request: Request, id: str) -> Response:
        """Goes back to the list's picture."""
        editing.set_scan(member_of(request), id, None)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[CARD_ID], responses={200: serializers.RelatedCardsSerializer, 404: MISSING})
    @action(detail=True)
    def related(self, request: Request, id: str) -> Response:
        """Your cards that help open a Location, or the Locations that a card opens."""
        member = member_of(request)
        related, viewpoint = related_to(member, editing.entry_of(member, id)), viewpoint_of(member)
        lists = {name: viewpoint.with_owned(entries or []) for name, entries in vars(related).items()}
        return Response(serializers.RelatedCardsSerializer(lists).data)

    def _shown(self, entry: Entry, code: int = status.HTTP_200_OK) -> Response:
        [card] = viewpoint_of(member_of(self.request)).with_owned([entry])
        return Response(CardDetailSerializer(card).data, code)


class CatalogueViewSet(viewsets.GenericViewSet[Any]):
    pagination_class = None

    @extend_schema(parameters=[serializers.SuggestSerializer], responses={200: CardSerializer(many=True), 400: REFUSED})
    @action(detail=False)
    def suggestions(self, request: Request) -> Response:
        """Type-ahead: the cards of `first`, then those you own, then all."""
        asked = checked(serializers.SuggestSerializer, request.query_params)
        found = finding.suggest(member_of(request), asked["q"], asked["first"], asked["limit"])
        return Response(CardSerializer(found.with_owned(), many=True).data)

    @extend_schema(request=None, responses={202: JobSerializer, 403: OWNER_ONLY})
    @action(detail=False, methods=["post"])
    def download(self, request: Request) -> Response:
        """Downloads and loads the card list, from the address in the site's settings."""
        return Response(JobSerializer(starting.start_download(member_of(request))).data, status.HTTP_202_ACCEPTED)

    @extend_schema(
        request=serializers.CardListUploadSerializer, responses={202: JobSerializer, 400: REFUSED, 403: OWNER_ONLY}
    )
    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    def upload(self, request: Request) -> Response:
        """Loads a card list from a file."""
        job = starting.start_upload(member_of(request), request.FILES.get("file"))
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=False, methods=["post"])
    def demo(self, request: Request) -> Response:
        """Loads the demo cards, and gives you enough copies for four players."""
        return Response(JobSerializer(starting.start_demo(member_of(request))).data, status.HTTP_202_ACCEPTED)

    @extend_schema(responses={204: None})
    @demo.mapping.delete
    def remove_demo(self, request: Request) -> Response:
        """Removes your demo copies, and the demo cards too unless another member uses them."""
        demo.remove_demo(member_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
