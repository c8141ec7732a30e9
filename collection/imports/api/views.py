from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from collection.holdings import browsing
from collection.holdings.api.base import ID, REFUSED, CollectionViewSet
from collection.jobs.api.serializers import JobSerializer

from .. import exporting, queueing, reports, uploads, wishes
from ..applying import Options, matcher_for, removed_by
from ..models import Import
from . import serializers
from .serializers import ImportPreviewSerializer, ImportSerializer, SentListSerializer

PREVIEWED = {200: ImportPreviewSerializer, 409: REFUSED}
EXPORTED = {(200, kind.content_type.partition(";")[0]): OpenApiTypes.ANY for kind in exporting.FORMATS.values()}


class ImportViewSet(CollectionViewSet):
    serializer_class = ImportSerializer

    def list(self, request: Request) -> Response:
        """Your imports, newest first."""
        found = self.page(browsing.mine(Import, self.member).select_related("change", "job"))
        return self.get_paginated_response(ImportSerializer(found, many=True).data)

    @extend_schema(request=SentListSerializer, responses={201: ImportPreviewSerializer})
    def create(self, request: Request) -> Response:
        """Takes a list, and previews it. Nothing is added yet. A large file is read by a job."""
        given = self.given(SentListSerializer)
        upload = uploads.receive(self.member, *uploads.sent_list(given.get("file"), given.get("text", "")))
        return _previewed(upload, status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID], responses=ImportPreviewSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """An import, with what it would add."""
        return _previewed(self.own(Import))

    @extend_schema(parameters=[ID], responses={204: None, 409: REFUSED})
    def destroy(self, request: Request, pk: str) -> Response:
        """Discards a list that has not been imported. To take an import back, undo its change."""
        uploads.forget(self.own(Import))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[ID, serializers.ImportRowsQuerySerializer],
        responses={200: serializers.ImportRowSerializer(many=True), 409: REFUSED},
    )
    @action(detail=True)
    def rows(self, request: Request, pk: str) -> Response:
        """Every row's outcome, with suggestions for the doubtful ones."""
        upload, show = self.own(Import), self.asked(serializers.ImportRowsQuerySerializer)["show"]
        reading = queueing.ready(upload)
        matcher, rows = matcher_for(self.member), self.page(reports.rows_of(reading, show))
        return self.get_paginated_response(
            [reports.as_json(at, row, reports.suggestions(row, matcher)) for at, row in rows]
        )

    @extend_schema(parameters=[ID], request=serializers.ImportColumnsSerializer, responses=PREVIEWED)
    @action(detail=True, methods=["put"])
    def columns(self, request: Request, pk: str) -> Response:
        """Says what columns hold. Settled rows stand unless another column names the cards."""
        upload = self.own(Import)
        uploads.map_columns(upload, self.given(serializers.ImportColumnsSerializer)["columns"])
        return _previewed(upload)

    @extend_schema(parameters=[ID], request=serializers.RowChoicesSerializer, responses=PREVIEWED)
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, pk: str) -> Response:
        """Says which card each doubtful row means or how many copies it has, or leaves it out."""
        upload = self.own(Import)
        rows = self.given(serializers.RowChoicesSerializer)["rows"]
        cards = {row["index"]: row["card"] for row in rows if "card" in row}
        uploads.settle(upload, cards, {row["index"]: row["quantity"] for row in rows if "quantity" in row})
        return _previewed(upload)

    @extend_schema(
        parameters=[ID], request=serializers.ImportOptionsSerializer, responses={202: JobSerializer, 409: REFUSED}
    )
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        """Imports the list, whole or not at all. The job's result names the change."""
        job = queueing.start_import(self.own(Import), Options(**self.given(serializers.ImportOptionsSerializer)))
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    @extend_schema(parameters=[ID], request=None, responses={200: serializers.WantedSerializer, 409: REFUSED})
    @action(detail=True, methods=["post"])
    def wants(self, request: Request, pk: str) -> Response:
        """Puts the cards that the list asks for on your want list."""
        upload = self.own(Import)
        return Response(
            {"changed": wishes.want(self.member, queueing.ready(upload), imported=upload.state == "imported")}
        )


def _previewed(upload: Import, code: int = status.HTTP_200_OK) -> Response:
    reading = None if upload.change_id or upload.is_busy else queueing.preview(upload)
    overview = reading and reports.overview(reading) | {
        "wanted": wishes.wished(reading.outcomes),
        "replacing_removes": removed_by(upload.owner, reading),
    }
    preview = overview and serializers.ImportReadingSerializer(overview).data
    return Response({**ImportSerializer(upload).data, "preview": preview}, code)


class ListFileViewSet(CollectionViewSet):
    pagination_class = None

    @extend_schema(parameters=[serializers.ExportQuerySerializer], responses=EXPORTED)
    @action(detail=False)
    def export(self, request: Request) -> HttpResponse:
        """Your collection as a file."""
        return exporting.download(self.scope(), self.asked(serializers.ExportQuerySerializer)["format"])
