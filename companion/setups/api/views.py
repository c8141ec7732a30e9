from random import Random
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from collection.shelf import checked, member_of
from companion.setups import dealing, mending, saved
from companion.setups.api import serializers
from companion.setups.choices import Choices, SetupRefused
from companion.setups.lists import pull_list
from companion.setups.models import Owned, OwnedRows, Preset, Setup, Shape
from companion.setups.views.setup import pdf_response
from rules.dealing.shapes import SHAPES, lay_out

REFUSED = {409: serializers.SetupRefusalSerializer}


class OwnedViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, GenericViewSet[Any]):
    rows: OwnedRows[Any]
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Owned]:
        describing = getattr(self, "swagger_fake_view", False)
        return self.rows.none() if describing else self.rows.of(member_of(self.request))

    def handle_exception(self, exc: Exception) -> Response:
        """A request that is well formed, but that the collection or the setup cannot meet, is a conflict."""
        if isinstance(exc, SetupRefused):
            return Response({"detail": str(exc)}, status.HTTP_409_CONFLICT)
        return super().handle_exception(exc)


@extend_schema_view(
    list=extend_schema(summary="Your saved setups, newest first"),
    retrieve=extend_schema(summary="One setup"),
    destroy=extend_schema(summary="Delete a setup"),
)
class SetupViewSet(OwnedViewSet):
    rows = Setup.objects

    def get_serializer_class(self) -> type[Serializer[Setup]]:
        return serializers.SetupSummarySerializer if self.action == "list" else serializers.SetupSerializer

    def get_queryset(self) -> QuerySet[Owned]:
        return super().get_queryset().defer("cards") if self.action == "list" else super().get_queryset()

    @extend_schema(
        summary="Deal and save a setup",
        request=serializers.NewSetupSerializer,
        responses={201: serializers.SetupSerializer, **REFUSED},
    )
    def create(self, request: Request) -> Response:
        given = checked(serializers.NewSetupSerializer, request.data)
        setup = dealing.make_setup(
            member_of(request), Choices.read(given), given.get("seed"), given["name"], given.get("player_names", ())
        )
        return Response(serializers.SetupSerializer(setup).data, status.HTTP_201_CREATED)

    @extend_schema(
        summary="Change a setup's name, players or method",
        request=serializers.SetupChangeSerializer,
        responses={200: serializers.SetupSerializer, **REFUSED},
    )
    def partial_update(self, request: Request, pk: int) -> Response:
        setup = mending.amend(member_of(request), pk, **checked(serializers.SetupChangeSerializer, request.data))
        return Response(serializers.SetupSerializer(setup).data)

    @extend_schema(
        summary="Deal without saving",
        request=serializers.DealsOrderSerializer,
        responses={200: serializers.DealSerializer(many=True), **REFUSED},
    )
    @action(["post"], detail=False, pagination_class=None)
    def deals(self, request: Request) -> Response:
        given = checked(serializers.DealsOrderSerializer, request.data)
        dealt = dealing.deals(member_of(request), Choices.read(given), given.get("seed"), given["count"])
        return Response([dealing.as_json(*each) for each in dealt])

    @extend_schema(
        summary="Every built-in shape laid out for a number of piles, then your saved ones",
        parameters=[serializers.LayoutQuerySerializer],
        responses=serializers.BoardLayoutSerializer(many=True),
    )
    @action(["get"], detail=False, pagination_class=None)
    def layouts(self, request: Request) -> Response:
        given = checked(serializers.LayoutQuerySerializer, request.query_params)
        boards = [
            (name, title, lay_out(name, given["piles"], Random(given.get("seed")))) for name, title in SHAPES.items()
        ]
        boards += [(shape.name, shape.name, shape.board) for shape in Shape.objects.of(member_of(request))]
        return Response([{"name": name, "title": title, "places": board} for name, title, board in boards])

    @extend_schema(
        summary="The cards to pull or put back, in storage order", responses=serializers.PullLineSerializer(many=True)
    )
    @action(["get"], detail=True, pagination_class=None)
    def lines(self, request: Request, pk: int) -> Response:
        return Response([serializers.PullLineSerializer(line).data for line in pull_list(self.get_object())])

    @extend_schema(
        summary="Tick a line, or clear it", request=serializers.PullTickSerializer, responses={204: None, **REFUSED}
    )
    @action(["post"], detail=True)
    def tick(self, request: Request, pk: int) -> Response:
        given = checked(serializers.PullTickSerializer, request.data)
        mending.tick(member_of(request), pk, given["line"], given["pulled"])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        summary="Swap a like card in for one that cannot be found",
        request=serializers.MissingLineSerializer,
        responses={200: serializers.SetupSwapSerializer, **REFUSED},
    )
    @action(["post"], detail=True)
    def swap(self, request: Request, pk: int) -> Response:
        line = checked(serializers.MissingLineSerializer, request.data)["line"]
        setup, missing, stand_in = mending.swap_out(member_of(request), pk, line)
        return Response(
            serializers.SetupSwapSerializer({"missing": missing.id, "stand_in": stand_in.id, "setup": setup}).data
        )

    @extend_schema(
        summary="Save a reshuffle of the same cards", request=None, responses={201: serializers.SetupSerializer}
    )
    @action(["post"], detail=True)
    def reshuffle(self, request: Request, pk: int) -> Response:
        return Response(serializers.SetupSerializer(dealing.reshuffle(self.get_object())).data, status.HTTP_201_CREATED)

    @extend_schema(
        summary="The map and lists, to print",
        parameters=[serializers.PaperQuerySerializer],
        responses={(200, "application/pdf"): OpenApiTypes.BINARY},
    )
    @action(["get"], detail=True)
    def pdf(self, request: Request, pk: int) -> HttpResponse:
        return pdf_response(self.get_object(), checked(serializers.PaperQuerySerializer, request.query_params)["paper"])


@extend_schema_view(
    list=extend_schema(summary="Your presets"),
    retrieve=extend_schema(summary="One preset"),
    destroy=extend_schema(summary="Delete a preset"),
)
class PresetViewSet(OwnedViewSet):
    rows = Preset.objects
    serializer_class = serializers.DealPresetSerializer

    @extend_schema(summary="Save a preset, replacing one of that name", responses={201: serializer_class, **REFUSED})
    def create(self, request: Request) -> Response:
        given = checked(self.serializer_class, request.data)
        preset = saved.save_preset(member_of(request), given["name"], Choices.read(given["choices"]))
        return Response(self.serializer_class(preset).data, status.HTTP_201_CREATED)


@extend_schema_view(
    list=extend_schema(summary="Your saved shapes"),
    retrieve=extend_schema(summary="One saved shape"),
    destroy=extend_schema(summary="Delete a shape"),
)
class ShapeViewSet(OwnedViewSet):
    rows = Shape.objects
    serializer_class = serializers.SavedShapeSerializer

    @extend_schema(summary="Save a shape", responses={201: serializer_class, **REFUSED})
    def create(self, request: Request) -> Response:
        shape = saved.save_shape(member_of(request), **checked(self.serializer_class, request.data))
        return Response(self.serializer_class(shape).data, status.HTTP_201_CREATED)

    @extend_schema(summary="Change a shape", responses={200: serializer_class, **REFUSED})
    def update(self, request: Request, pk: int) -> Response:
        shape = self.get_object()
        shape = saved.save_shape(member_of(request), shape=shape, **checked(self.serializer_class, request.data))
        return Response(self.serializer_class(shape).data)
