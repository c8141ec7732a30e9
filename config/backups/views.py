"""The owner's backups, as a page and in the API."""

from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from collection.jobs import queue
from collection.jobs.api.serializers import JobSerializer
from collection.jobs.models import Job
from collection.members import member_of
from config.accounts.access import IsOwner, require_owner
from config.backups import kept
from config.tasks import back_up_everything


def _latest_job(request: HttpRequest) -> Job | None:
    return queue.jobs_of(member_of(request)).filter(task=back_up_everything.name).first()


def _start(request: HttpRequest) -> Job:
    if (job := _latest_job(request)) and not job.is_over:
        return job
    return queue.start(back_up_everything, member_of(request), title="Making a backup", next_url=reverse("backups"))


def backup_list(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    if request.method == "POST":
        _start(request)
        return redirect("backups")
    context = {"backups": kept.backups(), "job": _latest_job(request), "folder": settings.BACKUP_DIR}
    return render(request, "site/backups.html", context)


@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    require_owner(request)
    if not (backup := kept.named(name)):
        raise Http404
    return FileResponse(backup.path.open("rb"), as_attachment=True, filename=f"animayhem-{backup.name}")


class BackupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    made = serializers.DateTimeField()
    size = serializers.IntegerField(help_text="In bytes.")
    with_files = serializers.BooleanField(source="kind.with_files")


class Backups(ViewSet):
    permission_classes = [IsOwner]

    @extend_schema(responses=BackupSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The backups kept in the data folder, newest first. For the site's owner."""
        return Response(BackupSerializer(kept.backups(), many=True).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Starts a backup of everything. The job's result has its name."""
        return Response(JobSerializer(_start(request)).data, status=status.HTTP_202_ACCEPTED)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def retrieve(self, request: Request, name: str) -> FileResponse:
        """Downloads a backup."""
        return download(request, name)
