"""What each member owns, kept as a ledger.

A holding's description never changes, only its quantity: moving or regrading copies takes them from one holding and
gives them to another. So every change is a list of signed entries, and undoing it is applying them with the other sign.
Only `ledger` writes quantities.
"""

from __future__ import annotations

import secrets
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse

MAX_COPIES = 999_999
MAX_NAME = 100
MAX_NOTES = 2000
MAX_TAGS = 500
MAX_PAGE = 9999
MAX_POCKETS = 36


class Condition(models.TextChoices):
    MINT = "mint"
    NEAR_MINT = "near_mint"
    LIGHTLY_PLAYED = "lightly_played"
    MODERATELY_PLAYED = "moderately_played"
    HEAVILY_PLAYED = "heavily_played"
    DAMAGED = "damaged"


class PlacesInUse(models.Manager["Place"]):
    def get_queryset(self) -> models.QuerySet[Place]:
        return super().get_queryset().filter(in_use=True)


class Place(models.Model):
    """A binder or a box. A removed one stays as a hidden row, so that its removal can be undone."""

    class Kind(models.TextChoices):
        BINDER = "binder"
        BOX = "box"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="places")
    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.BOX)
    pockets = models.PositiveSmallIntegerField("pockets on a page", default=9)
    in_use = models.BooleanField(default=True)

    # The first manager is the default one, which dumpdata and related objects use, so it must hide nothing.
    including_removed: ClassVar[models.Manager[Place]] = models.Manager()
    objects: ClassVar[PlacesInUse] = PlacesInUse()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_place_of_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("holdings:place", args=[self.pk])

    @property
    def is_binder(self) -> bool:
        return self.kind == self.Kind.BINDER


class HoldingsWithCopies(models.Manager["Holding"]):
    def get_queryset(self) -> models.QuerySet[Holding]:
        return super().get_queryset().filter(quantity__gt=0)


class Holding(models.Model):
    """Copies of one card that are alike and kept together. One with no copies is history, or an import on its way."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holdings", db_index=False)
    card = models.ForeignKey("catalogue.Card", models.CASCADE, related_name="holdings")
    # In no index, so that publishing a large import rewrites nothing but the rows themselves.
    quantity = models.PositiveIntegerField(default=0)
    condition = models.CharField(max_length=20, choices=Condition, blank=True)
    place = models.ForeignKey(Place, models.RESTRICT, null=True, blank=True, related_name="holdings", db_index=False)
    page = models.PositiveSmallIntegerField(null=True, blank=True)
    pocket = models.PositiveSmallIntegerField(null=True, blank=True)
    divider = models.CharField(max_length=MAX_NAME, blank=True)
    notes = models.TextField(blank=True)
    tags = models.CharField(max_length=MAX_TAGS, blank=True, help_text="Sorted, and joined by a comma and a space.")
    price = models.DecimalField("price paid for each", max_digits=9, decimal_places=2, null=True, blank=True)
    for_trade = models.BooleanField(default=False)
    front = models.FileField(max_length=200, blank=True)
    back = models.FileField(max_length=200, blank=True)
    fingerprint = models.CharField(max_length=32, help_text="A digest of every field but the quantity.")

    including_empty: ClassVar[models.Manager[Holding]] = models.Manager()
    objects: ClassVar[HoldingsWithCopies] = HoldingsWithCopies()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fingerprint"], name="one_holding_of_a_description")]
        indexes = [models.Index(fields=["owner", "card"]), models.Index(fields=["place", "card"])]

    def __str__(self) -> str:
        return f"{self.quantity} × {self.card}"

    def get_absolute_url(self) -> str:
        return reverse("holdings:holding", args=[self.pk])

    @property
    def small_scan_url(self) -> str:
        return reverse("holdings:front", args=[self.pk], query={"small": 1}) if self.front else ""

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split(", ") if self.tags else []

    @property
    def whereabouts(self) -> str:
        """Where to look, such as "Red binder, page 2, pocket 5"; empty for copies with no place."""
        page, pocket = self.page and f"page {self.page}", self.pocket and f"pocket {self.pocket}"
        return ", ".join(str(part) for part in (self.place, page, pocket, self.divider) if part)


class Total(models.Model):
    """The sum of a member's holdings of one card, so that counting costs the same however many holdings there are."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="totals", db_index=False)
    card = models.ForeignKey("catalogue.Card", models.CASCADE, related_name="totals")
    quantity = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "card"], name="one_total_of_a_card")]

    def __str__(self) -> str:
        return f"{self.quantity} × {self.card}"


class Change(models.Model):
    """One step in a collection's history."""

    class State(models.TextChoices):
        DRAFT = "draft"
        DONE = "done"
        UNDONE = "undone"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="collection_changes")
    summary = models.CharField(max_length=400)
    source = models.CharField(max_length=20, blank=True, help_text='What made it, such as "import" or "photos".')
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    made = models.DateTimeField(auto_now_add=True)
    opened_places = models.ManyToManyField(Place, related_name="+")
    closed_places = models.ManyToManyField(Place, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary


class Entry(models.Model):
    """How many copies a change gave to a holding, or took from it."""

    change = models.ForeignKey(Change, models.CASCADE, related_name="entries", db_index=False)
    holding = models.ForeignKey(Holding, models.CASCADE, related_name="entries")
    copies = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["change", "holding"], name="one_entry_for_a_holding")]

    def __str__(self) -> str:
        return f"{self.copies:+} × {self.holding.card}"


class PlaceEdit(models.Model):
    """A place's name, kind and pockets on either side of a change."""

    SOURCE = "place"

    change = models.OneToOneField(Change, models.CASCADE, related_name="place_edit")
    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return str(self.change)


class Want(models.Model):
    """How many copies of a card a member would like to own in all."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="wants", db_index=False)
    card = models.ForeignKey("catalogue.Card", models.CASCADE, related_name="wants")
    quantity = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "card"], name="one_want_of_a_card")]

    def __str__(self) -> str:
        return f"{self.quantity} × {self.card}"


class Goal(models.Model):
    """A search whose cards a member means to own, one of each."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="goals")
    name = models.CharField(max_length=MAX_NAME)
    query = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("holdings:goal", args=[self.pk])


class Collector(models.Model):
    """A member's preferences. Writers also lock this row, so one collection changes one step at a time."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="collector")
    keep = models.PositiveSmallIntegerField("copies to keep", default=3)

    def __str__(self) -> str:
        return str(self.owner)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Share(models.Model):
    """A link that shows one list to anyone who has it. Deleting the row revokes it."""

    class Shows(models.TextChoices):
        COLLECTION = "collection", "Every card I own"
        TRADES = "trades", "My want and trade lists"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shares")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    shows = models.CharField(max_length=12, choices=Shows, default=Shows.COLLECTION)
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_shows_display()

    def get_absolute_url(self) -> str:
        return reverse("holdings:shared", args=[self.token])
