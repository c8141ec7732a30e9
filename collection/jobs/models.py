import time

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

MAX_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.25


class JobFailed(Exception):
    """Stops a job for a reason that trying again would not cure. The message is shown to its owner."""


class Lane(models.TextChoices):
    """A job waits only behind those in its own lane."""

    URGENT = "urgent"  # A table is waiting.
    QUICK = "quick"  # Somebody is waiting at a page.
    LONG = "long"


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="jobs")
    title = models.CharField(max_length=200)
    task = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict, blank=True)
    lane = models.CharField(max_length=10, choices=Lane, default=Lane.LONG)
    next_url = models.CharField(max_length=500, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0, help_text="0 while the amount of work is not known.")
    message = models.TextField(blank=True)
    result = models.JSONField(null=True, blank=True)
    error = models.TextField(blank=True)

    created = models.DateTimeField(default=timezone.now)
    due = models.DateTimeField(default=timezone.now)
    sent = models.DateTimeField(null=True, blank=True, help_text="When Redis last took its id.")
    finished = models.DateTimeField(null=True, blank=True)

    _reported = 0.0

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    def report(self, done: int, total: int, message: str | None = None) -> None:
        """Records progress. Call it freely: it writes a few times a second at most."""
        self.done, self.total = done, total
        if message is not None:
            self.message = message
        if done != total and time.monotonic() - self._reported < SECONDS_BETWEEN_REPORTS:
            return
        self._reported = time.monotonic()
        self.change(done=done, total=total, message=self.message)

    def change(self, **fields: object) -> None:
        """Writes these fields alone, and does nothing if the job has been deleted meanwhile."""
        for name, value in fields.items():
            setattr(self, name, value)
        Job.objects.filter(pk=self.pk).update(**fields)
