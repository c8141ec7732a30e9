"""What the collection's routes have in common."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Model
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import viewsets
from rest_framework.serializers import Serializer

from collection.checking import checked
from collection.members import Member, member_of

from .. import browsing
from ..scope import Scope, scope_of
from .serializers import CollectionRefusalSerializer, ScopeQuerySerializer

M = TypeVar("M", bound=Model)
ID = OpenApiParameter("id", int, OpenApiParameter.PATH)
REFUSED = OpenApiResponse(CollectionRefusalSerializer, "Refused, with the cause. Nothing was changed.")


class CollectionViewSet(viewsets.GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"

    @property
    def member(self) -> Member:
        return member_of(self.request)

    def scope(self) -> Scope:
        return scope_of(self.member, self.asked(ScopeQuerySerializer)["demo"])

    def own(self, model: type[M]) -> M:
        return get_object_or_404(browsing.mine(model, self.member), pk=self.kwargs["pk"])

    def given(self, serializer: type[Serializer[Any]], *, partial: bool = False) -> dict[str, Any]:
        return checked(serializer, self.request.data, partial=partial, context={"owner": self.member})

    def asked(self, serializer: type[Serializer[Any]]) -> dict[str, Any]:
        return checked(serializer, self.request.query_params.dict())

    def page(self, things: Any) -> Sequence[Any]:
        return self.paginate_queryset(things) or []
