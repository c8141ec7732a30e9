from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from collection.holdings import lists
from collection.holdings.api.base import ID, REFUSED, CollectionViewSet
from collection.holdings.api.serializers import ScopeQuerySerializer
from collection.imports.uploads import sent_list

from .. import shop, trading, wording
from ..friends import read_friend
from ..proposing import propose
from ..sides import Side, side_of, trades_of
from . import serializers
from .serializers import FriendsListSerializer, TradeSerializer

TRADE = {200: TradeSerializer, 409: REFUSED}
NEW_TRADE = {201: TradeSerializer, 409: REFUSED}


def _described(side: Side) -> dict[str, Any]:
    fields = {
        "id": side.trade.pk,
        "with": side.partner,
        "state": side.state,
        "when": side.when,
        "give": side.counts("give"),
        "get": side.counts("get"),
        "even": side.is_even,
        "terms": side.terms,
        "shown": side.trade.is_shown,
        "change": side.change.pk if side.change else None,
        "text": wording.text_of(side),
    }
    return dict(TradeSerializer(fields).data)


class ListReadingViewSet(CollectionViewSet):
    def friends_list(self) -> tuple[bytes, str]:
        given = self.given(FriendsListSerializer)
        return sent_list(given.get("file"), given.get("text", ""))[1], given.get("holds", "")


class TradeViewSet(ListReadingViewSet):
    serializer_class = TradeSerializer

    def side(self) -> Side:
        return side_of(self.member, self.kwargs["pk"])

    def list(self, request: Request) -> Response:
        """Your trades and those that a member has shown you, newest first, each from your side."""
        found = self.page(trades_of(self.member))
        return self.get_paginated_response([_described(Side(trade, self.member)) for trade in found])

    @extend_schema(request=serializers.NewTradeSerializer, responses=NEW_TRADE)
    def create(self, request: Request) -> Response:
        """Records a trade as one change that can be undone. It is refused if a copy to give is not owned."""
        given = self.given(serializers.NewTradeSerializer)
        side = trading.record_new(self.member, given["with"], given["give"], given["get"])
        return Response(_described(side), status.HTTP_201_CREATED)

    @extend_schema(parameters=[ScopeQuerySerializer], request=FriendsListSerializer, responses=NEW_TRADE)
    @action(detail=False, methods=["post"])
    def propose(self, request: Request) -> Response:
        """Starts a draft from a friend's list, their share link or the text of a trade. No card moves yet."""
        scope, (data, holds) = self.scope(), self.friends_list()
        offer = wording.offer_in(scope, data)
        side = trading.take_up(self.member, offer) if offer else trading.start(scope, read_friend(scope, data, holds))
        return Response(_described(side), status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID])
    def retrieve(self, request: Request, pk: str) -> Response:
        """A trade, from your side."""
        return Response(_described(self.side()))

    @extend_schema(parameters=[ID], request=serializers.TradeAdjustmentSerializer, responses=TRADE)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Sets the counts of the cards that are named in a draft. A count of 0 takes a card out."""
        return Response(_described(trading.adjust(self.side(), self.given(serializers.TradeAdjustmentSerializer))))

    @extend_schema(parameters=[ID], responses={204: None, 409: REFUSED})
    def destroy(self, request: Request, pk: str) -> Response:
        """Discards a draft. To take a recorded trade back, undo its change."""
        trading.discard(self.side())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[ID], request=None, responses=TRADE)
    @action(detail=True, methods=["post"])
    def show(self, request: Request, pk: str) -> Response:
        """Lets the member whose share link it started from see it, adjust it and record their side."""
        trading.show_to_friend(self.side())
        return Response(_described(self.side()))

    @extend_schema(parameters=[ID], request=serializers.TradeRecordSerializer, responses=TRADE)
    @action(detail=True, methods=["post"])
    def record(self, request: Request, pk: str) -> Response:
        """Moves your cards of a draft, as one change. Repeating it is harmless."""
        side, given = self.side(), self.given(serializers.TradeRecordSerializer)
        return Response(_described(trading.record(side, given.get("with", ""), given.get("terms"))))


class FriendViewSet(ListReadingViewSet):
    pagination_class = None

    @extend_schema(
        parameters=[ScopeQuerySerializer], request=FriendsListSerializer, responses=serializers.ComparisonSerializer
    )
    @action(detail=False, methods=["post"])
    def compare(self, request: Request) -> Response:
        """What you and a friend each have that the other lacks, and an even trade. Nothing is stored."""
        scope = self.scope()
        friend = read_friend(scope, *self.friends_list())
        found = {
            **lists.compare(scope, friend.has)._asdict(),
            "their_wants": friend.wants,
            "proposal": propose(scope, friend)._asdict(),
            "unread": friend.unread,
            "notices": friend.notices,
        }
        return Response(serializers.ComparisonSerializer(found).data)

    @extend_schema(parameters=[ScopeQuerySerializer], responses={(200, "text/html"): OpenApiTypes.STR})
    @action(detail=False)
    def shop(self, request: Request) -> HttpResponse:
        """The page for the card shop, as one file that works offline."""
        return shop.page(self.scope())
