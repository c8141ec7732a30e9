from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from collection.holdings.models import Change


def upload_name(upload: "Import", filename: str) -> str:
    return f"imports/{upload.owner_id}/{uuid4().hex}"


class Import(models.Model):
    """A list on its way in, with the user's answers about it; afterwards, the record that it was imported."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to=upload_name, blank=True, help_text="Empty for a file that the command read.")
    size = models.PositiveIntegerField(default=0)
    checksum = models.CharField(max_length=64)
    columns = models.JSONField(default=dict, blank=True, help_text="The field chosen for a column, by its label.")
    choices = models.JSONField(default=dict, blank=True, help_text='By row index, a card id, or "" to leave it out.')
    quantities = models.JSONField(default=dict, blank=True, help_text="By row index, a corrected quantity.")
    change = models.OneToOneField(Change, models.SET_NULL, null=True, blank=True, related_name="+")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, blank=True, related_name="+")
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("imports:preview", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return bool(self.job and not self.job.is_over)

    @property
    def state(self) -> str:
        if self.change:
            return "imported" if self.change.state == Change.State.DONE else "undone"
        return "working" if self.is_busy else "waiting"
