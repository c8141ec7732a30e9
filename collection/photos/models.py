"""Photos that a member sent in, and the cards seen in them."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from collection.holdings.models import Change
from collection.jobs.models import Job
from collection.members import Member
from collection.refusals import Conflict

NAME_LENGTH = 200
MAX_SIGHTINGS = 200
CHANGE_SOURCE = "photos"


class PhotoRefused(Conflict):
    """Nothing was changed. The message tells the user why."""


class PhotoQuerySet(models.QuerySet["Photo"]):
    def of(self, member: Member) -> Self:
        """The one ownership check: every page and route reaches photos, their sightings and their files through it."""
        return self.filter(owner=member).kept()

    def kept(self) -> Self:
        """Without those that are cleared: see `Photo.is_cleared`."""
        return self.exclude(upload="", picture="", refusal="")

    def with_sightings(self) -> Self:
        sightings = Sighting.objects.select_related("change")
        return self.select_related("job", "repeats").prefetch_related(models.Prefetch("sightings", sightings))


class Photo(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        READING = "reading"
        FAILED = "failed"
        EMPTY = "empty"
        REVIEW = "review"
        SURE = "sure"
        ADDED = "added"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="photos")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, help_text="Of the file as it was sent.")
    created = models.DateTimeField(auto_now_add=True)

    upload = models.FileField(max_length=200, blank=True, help_text="Never served, and deleted once it has been read.")
    picture = models.FileField(max_length=200, blank=True, help_text="Upright and without metadata.")
    preview = models.FileField(max_length=200, blank=True)
    thumbnail = models.FileField(max_length=200, blank=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)

    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    refusal = models.TextField(blank=True, help_text="Why the file cannot be read.")
    contents = models.CharField(max_length=64, blank=True, help_text="A digest of the cards named in it.")
    repeats = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    place = models.ForeignKey("holdings.Place", models.SET_NULL, null=True, blank=True, related_name="+")
    page = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The page of `place` that it shows.")

    objects = PhotoQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "digest"], name="one_photo_of_a_file")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("photos:review", args=[self.pk])

    def lock(self) -> None:
        """Within a transaction: make other changes to it wait, and read it afresh. Raises DoesNotExist."""
        self.refresh_from_db(from_queryset=Photo.objects.kept().select_for_update())

    @property
    def is_cleared(self) -> bool:
        """Deleted after its cards were added. Its files are gone, and the row stays to notice them coming again."""
        return not (self.upload or self.picture or self.refusal)

    @property
    def is_added(self) -> bool:
        return any(sighting.is_added for sighting in self.sightings.all())

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.is_over

    @property
    def error(self) -> str:
        return self.refusal or (self.job.error if self.job and self.job.state == Job.State.FAILED else "")

    @property
    def state(self) -> str:
        if self.job and self.is_busy:
            return self.State.WAITING if self.job.state == Job.State.WAITING else self.State.READING
        if self.error or not self.picture:
            return self.State.FAILED
        if not (sightings := self.sightings.all()):
            return self.State.EMPTY
        left = [sighting for sighting in sightings if not sighting.is_added]
        if len(left) < len(sightings) and all(sighting.is_decided and not sighting.ticked for sighting in left):
            return self.State.ADDED
        is_settled = all(sighting.is_decided for sighting in left) and any(sighting.is_due for sighting in left)
        return self.State.SURE if is_settled and not self.repeats_id else self.State.REVIEW


class Sighting(models.Model):
    """One physical card in a photo."""

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="sightings")
    corners = models.JSONField(help_text="In pixels of the photo's picture, clockwise from the card's top-left.")
    crop = models.FileField(max_length=200)
    card = models.ForeignKey("catalogue.Card", models.SET_NULL, null=True, blank=True, related_name="+")
    candidates = models.JSONField(default=list, blank=True)
    sure = models.BooleanField(default=False)
    ticked = models.BooleanField(default=False)
    reviewed = models.BooleanField(default=False, help_text="The member named, ticked or unticked it.")
    change = models.ForeignKey(Change, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.card_id or 'An unknown card'} in photo {self.photo_id}"

    @property
    def is_added(self) -> bool:
        """Follows the collection's history, so an undo made there shows here too."""
        return self.change is not None and self.change.state == Change.State.DONE

    @property
    def is_due(self) -> bool:
        """Whether confirming the photo would add it."""
        return self.ticked and self.card_id is not None and not self.is_added

    @property
    def is_decided(self) -> bool:
        return self.is_due or (self.reviewed and not self.ticked)
