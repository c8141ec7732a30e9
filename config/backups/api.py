"""The owner's backups in the API."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from collection.jobs.api.serializers import JobSerializer
from config.accounts.access import IsOwner
from config.backups import kept
from config.backups.views import download, start_backup


class BackupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    made = serializers.DateTimeField()
    size = serializers.IntegerField(help_text="In bytes, with its files.")
    with_files = serializers.BooleanField()


class Backups(ViewSet):
    permission_classes = [IsOwner]

    @extend_schema(responses=BackupSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The backups that the site keeps, newest first. For the site's owner."""
        return Response(BackupSerializer(kept.backups(), many=True).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Starts a backup of everything. The job's result has its name."""
        return Response(JobSerializer(start_backup(request)).data, status=status.HTTP_202_ACCEPTED)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def retrieve(self, request: Request, name: str) -> StreamingHttpResponse:
        """Downloads a backup."""
        return download(request, name)
