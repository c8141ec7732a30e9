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

from collection.shelf import Job, JobSerializer, checked, member_of, suggest
from companion.setups import daily, dealing, mending, parties, saved, secrecy, swapping, tasks
from companion.setups.api import serializers
from companion.setups.choices import Choices
from companion.setups.lists import line_called, pull_list
from companion.setups.models import Owned, OwnedRows, Party, Preset, Setup, Shape
from companion.setups.views.setup import pdf_response
from rules.cards.card import Card
from rules.dealing.shapes import SHAPES, lay_out

REFUSED = {409: serializers.SetupRefusalSerializer}
SPARES_SHOWN = 20


def _swapped(setup: Setup, old: Card, new: Card) -> Response:
    return Response(serializers.SetupSwapSerializer({"missing": old.id, "stand_in": new.id, "setup": setup}).data)


def _started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


def _setup_or_job(made: Setup | Job, code: int) -> Response:
    if isinstance(made, Job):
        return _started(made)
    secrecy.record_opening(made)
    return Response(serializers.SetupSerializer(made).data, code)


class OwnedViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, GenericViewSet[Any]):
    rows: OwnedRows[Any]
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Owned]:
        describing = getattr(self, "swagger_fake_view", False)
        return self.rows.none() if describing else self.rows.of(member_of(self.request))


@extend_schema_view(
    list=extend_schema(summary="Your saved setups, newest first"),
    retrieve=extend_schema(summary="One setup"),
    destroy=extend_schema(summary="Delete a setup"),
)
class SetupViewSet(OwnedViewSet):
    rows = Setup.objects

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A script has no page on which to be asked, so a game that hides these hands is told at once."""
        super().initial(request, *args, **kwargs)
        if self.detail and self.action not in ("rate", "tick", "destroy", "metadata", None):
            secrecy.record_opening(self.get_object())

    def get_serializer_class(self) -> type[Serializer[Setup]]:
        return serializers.SetupSummarySerializer if self.action == "list" else serializers.SetupSerializer

    def get_queryset(self) -> QuerySet[Owned]:
        return super().get_queryset().defer("cards") if self.action == "list" else super().get_queryset()

    @extend_schema(
        summary="Deal and save a setup; with a difficulty or the closest match, start the job that does",
        request=serializers.NewSetupSerializer,
        responses={201: serializers.SetupSerializer, 202: JobSerializer, **REFUSED},
    )
    def create(self, request: Request) -> Response:
        given = checked(serializers.NewSetupSerializer, request.data)
        made = tasks.start_setup(
            member_of(request), Choices.read(given), given.get("seed"), given["name"], given.get("player_names")
        )
        return _setup_or_job(made, status.HTTP_201_CREATED)

    @extend_schema(
        summary="Rate a setup: its rating, or the job that is working it out",
        request=None,
        responses={200: serializers.DealRatingSerializer, 202: JobSerializer, **REFUSED},
    )
    @action(["post"], detail=True)
    def rate(self, request: Request, pk: int) -> Response:
        setup = self.get_object()
        if setup.rating:
            return Response(serializers.DealRatingSerializer(setup.rating).data)
        return _started(tasks.start_rating(setup))

    @extend_schema(
        summary="Today's deal, or the job that deals it",
        request=None,
        responses={200: serializers.SetupSerializer, 202: JobSerializer, **REFUSED},
    )
    @action(["post"], detail=False)
    def today(self, request: Request) -> Response:
        return _setup_or_job(tasks.start_today(member_of(request)), status.HTTP_200_OK)

    @extend_schema(summary="The days on which you played that day's deal", responses=serializers.StreakSerializer)
    @action(["get"], detail=False)
    def streak(self, request: Request) -> Response:
        return Response(serializers.StreakSerializer(daily.streak_of(member_of(request))).data)

    @extend_schema(
        summary="Change a setup's name, players or method",
        request=serializers.SetupChangeSerializer,
        responses={200: serializers.SetupSerializer, **REFUSED},
    )
    def partial_update(self, request: Request, pk: int) -> Response:
        setup = mending.amend(member_of(request), pk, **checked(serializers.SetupChangeSerializer, request.data))
        return Response(serializers.SetupSerializer(setup).data)

    @extend_schema(
        summary="Deal without saving; deals that have to be played are the result of a job",
        request=serializers.DealsOrderSerializer,
        responses={200: serializers.DealSerializer(many=True), 202: JobSerializer, **REFUSED},
    )
    @action(["post"], detail=False, pagination_class=None)
    def deals(self, request: Request) -> Response:
        given = checked(serializers.DealsOrderSerializer, request.data)
        choices = Choices.read(given)
        order = member_of(request), choices, given.get("seed"), given["count"]
        if given["rate"] or choices.searches:
            return _started(tasks.start_deals(*order))
        return Response([each.as_json() for each in dealing.deals(*order)])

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
        summary="Swap a line's card for one that you pick, or for a like card if it cannot be found",
        request=serializers.PullSwapSerializer,
        responses={200: serializers.SetupSwapSerializer, **REFUSED},
    )
    @action(["post"], detail=True)
    def swap(self, request: Request, pk: int) -> Response:
        given = checked(serializers.PullSwapSerializer, request.data)
        return _swapped(*swapping.swap_out(member_of(request), pk, given["line"], given["card"]))

    @extend_schema(
        summary="Take a swap back",
        request=serializers.UndoSwapSerializer,
        responses={200: serializers.SetupSwapSerializer, **REFUSED},
    )
    @action(["post"], detail=True)
    def undo(self, request: Request, pk: int) -> Response:
        number = checked(serializers.UndoSwapSerializer, request.data)["swap"]
        return _swapped(*swapping.undo(member_of(request), pk, number))

    @extend_schema(
        summary="Type-ahead over the spare cards that could take a line's place; with nothing typed, those of its type",
        parameters=[serializers.SparesQuerySerializer],
        responses={200: serializers.SpareCardSerializer(many=True), **REFUSED},
    )
    @action(["get"], detail=True, pagination_class=None)
    def spares(self, request: Request, pk: int) -> Response:
        setup, given = self.get_object(), checked(serializers.SparesQuerySerializer, request.query_params)
        spares, (_, old) = swapping.spares_for(setup, given["line"]), line_called(setup, given["line"])
        alike = [card.id for card in spares if card.type is old.type]
        found = suggest(setup.owner, given["q"], alike, SPARES_SHOWN, [card.id for card in spares])
        return Response([serializers.SpareCardSerializer(entry).data for entry in found])

    @extend_schema(methods=["GET"], summary="The swaps that would even the parties")
    @extend_schema(methods=["POST"], summary="Even the parties")
    @extend_schema(request=None, responses={200: serializers.EveningSerializer, **REFUSED})
    @action(["get", "post"], detail=True)
    def even(self, request: Request, pk: int) -> Response:
        setup = self.get_object()
        if request.method == "POST":
            setup, swaps = swapping.even(setup.owner, pk)
        else:
            swaps = swapping.evening_offer(setup)
        return Response(serializers.EveningSerializer({"swaps": swaps, "setup": setup}).data)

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


@extend_schema_view(
    list=extend_schema(summary="Your saved parties"),
    retrieve=extend_schema(summary="One party, with its totals and skills and the Locations that it opens"),
    destroy=extend_schema(summary="Delete a party"),
)
class PartyViewSet(OwnedViewSet):
    rows = Party.objects

    def get_serializer_class(self) -> type[Serializer[Party]]:
        return serializers.SavedPartySerializer if self.action == "list" else serializers.PartyDetailSerializer

    @extend_schema(summary="Save a party", responses={201: serializers.PartyDetailSerializer, **REFUSED})
    def create(self, request: Request) -> Response:
        party = parties.save_party(member_of(request), **checked(serializers.SavedPartySerializer, request.data))
        return Response(serializers.PartyDetailSerializer(party).data, status.HTTP_201_CREATED)

    @extend_schema(summary="Change a party", responses={200: serializers.PartyDetailSerializer, **REFUSED})
    def update(self, request: Request, pk: int) -> Response:
        party = self.get_object()
        party = parties.save_party(party.owner, party=party, **checked(serializers.SavedPartySerializer, request.data))
        return Response(serializers.PartyDetailSerializer(party).data)

    @extend_schema(
        summary="What some cards would add up to as a party",
        parameters=[serializers.PartyQuerySerializer],
        responses={200: serializers.PartySheetSerializer, **REFUSED},
    )
    @action(["get"], detail=False)
    def sheet(self, request: Request) -> Response:
        owner, ids = member_of(request), checked(serializers.PartyQuerySerializer, request.query_params)["cards"]
        parties.party_cards(owner, ids)
        return Response(serializers.PartySheetSerializer(parties.sheet_of(owner, ids)).data)
