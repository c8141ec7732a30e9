"""The dashboard, the lists for collecting and trading, and share links."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from .. import browsing, completion, lists, sharing
from ..models import Share
from ..scope import scope_of
from . import serializers
from .base import ID, REFUSED, CollectionViewSet
from .serializers import CardLineSerializer, ScopeQuerySerializer, ShareSerializer

KIND = OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(lists.LISTS))


class ListsViewSet(CollectionViewSet):
    @extend_schema(parameters=[ScopeQuerySerializer], responses=serializers.DashboardSerializer)
    @action(detail=False)
    def dashboard(self, request: Request) -> Response:
        """How complete your collection is."""
        return Response(serializers.DashboardSerializer(completion.dashboard(self.scope())).data)

    @extend_schema(parameters=[KIND, serializers.ListQuerySerializer], responses=CardLineSerializer(many=True))
    @action(detail=False, url_path=f"lists/(?P<kind>{'|'.join(lists.LISTS)})")
    def cards(self, request: Request, kind: str) -> Response:
        """The cards that you own, lack, can spare, want or offer."""
        scope, asked = self.scope(), self.asked(serializers.ListQuerySerializer)
        found = self.page(lists.narrowed(scope, lists.LISTS[kind](scope), asked["q"], asked["sort"]))
        return self.get_paginated_response(CardLineSerializer(found, many=True).data)

    @extend_schema(request=serializers.KeepSerializer, responses=serializers.KeepSerializer)
    @action(detail=False, methods=["put"])
    def keep(self, request: Request) -> Response:
        """Sets how many copies of each card you keep."""
        given = self.given(serializers.KeepSerializer)
        lists.set_keep(self.member, given["keep"])
        return Response(given)

    @extend_schema(request=serializers.WantSerializer, responses=serializers.WantSerializer)
    @action(detail=False, methods=["post"])
    def want(self, request: Request) -> Response:
        """Puts a card on your want list, or takes it off."""
        given = self.given(serializers.WantSerializer)
        lists.want_more(self.member, given["card"], given["quantity"])
        return Response(given)

    @extend_schema(
        parameters=[ScopeQuerySerializer],
        request=serializers.WantMissingSerializer,
        responses=serializers.WantMissingSerializer,
    )
    @action(detail=False, methods=["post"], url_path="want-missing")
    def want_missing(self, request: Request) -> Response:
        """Puts one of each missing card on your want list."""
        given = self.given(serializers.WantMissingSerializer)
        return Response({"added": lists.want_missing(self.scope(), given["set"], given["q"])})

    @extend_schema(
        parameters=[ScopeQuerySerializer],
        request=serializers.ClearWantsSerializer,
        responses=serializers.ClearWantsSerializer,
    )
    @action(detail=False, methods=["post"], url_path="clear-wants")
    def clear_wants(self, request: Request) -> Response:
        """Empties your want list."""
        given = self.given(serializers.ClearWantsSerializer)
        return Response({"removed": lists.clear_wants(self.scope(), given["set"], given["q"])})


class ShareViewSet(CollectionViewSet):
    serializer_class = ShareSerializer

    def list(self, request: Request) -> Response:
        """Your share links."""
        found = self.page(browsing.mine(Share, self.member))
        return self.get_paginated_response(self.get_serializer(found, many=True).data)

    @extend_schema(responses={201: ShareSerializer, 409: REFUSED})
    def create(self, request: Request) -> Response:
        """Makes a read-only link."""
        share = sharing.share(self.member, self.given(ShareSerializer).get("shows", Share.Shows.COLLECTION))
        return Response(self.get_serializer(share).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID], responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Revokes a link."""
        self.own(Share).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


class SharedViewSet(CollectionViewSet):
    authentication_classes = ()
    permission_classes = (AllowAny,)
    pagination_class = None
    lookup_field = "token"
    lookup_value_regex = "[-_a-zA-Z0-9]+"

    @extend_schema(
        parameters=[OpenApiParameter("token", str, OpenApiParameter.PATH)],
        responses=serializers.SharedListSerializer(many=True),
    )
    def retrieve(self, request: Request, token: str) -> Response:
        """What a share link shows. It needs no sign-in."""
        share = sharing.share_named(token)
        shown = lists.shared_lists(share, scope_of(share.owner))
        titled = [{"title": title, "cards": cards} for title, cards in shown.items()]
        return Response(serializers.SharedListSerializer(titled, many=True).data)
