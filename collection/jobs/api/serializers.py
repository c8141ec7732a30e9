from rest_framework import serializers

from collection.jobs.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = read_only_fields = (
            *("id", "title", "state", "done", "total", "message", "result", "error"),
            *("attempts", "next_url", "created", "finished"),
        )
