from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from collection.jobs import queue
from collection.jobs.api.serializers import JobSerializer
from collection.jobs.models import Job
from collection.members import member_of


class JobViewSet(viewsets.ReadOnlyModelViewSet[Job]):
    """Your long-running work, newest first, with its progress."""

    queryset = Job.objects.none()
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return queue.jobs_of(member_of(self.request))

    @extend_schema(request=None, responses={200: JobSerializer, 409: OpenApiResponse(description="It has not failed.")})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Starts a failed job again."""
        job = self.get_object()
        if not queue.retry(job):
            return Response({"detail": "Only a failed job can be retried."}, status=status.HTTP_409_CONFLICT)
        return Response(JobSerializer(job).data)
