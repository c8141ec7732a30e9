"""What the catalogue stores: cards as printed, and members' edits. `entries` joins them with our facts."""

import uuid
from collections.abc import Mapping
from typing import Any, Self

from django.conf import settings
from django.db import models

from collection.members import Member
from rules.cards.stats import STATS

ID_LENGTH = 80
NAME_LENGTH = 200
WORD_LENGTH = 80
MAX_CELL = 4000
LONGEST = {"name": NAME_LENGTH, "set": WORD_LENGTH, "rarity": WORD_LENGTH, "type": WORD_LENGTH}
CUSTOM_PREFIX = "my-"
# What a list says of a card: the headings have columns of their own, and the cells share one.
HEADINGS = ("name", "set", "rarity", "type")
CELLS = (*STATS, "skills", "requirements", "uses", "categories", "text")


class Revision(models.Model):
    """A token that changes with a part of the catalogue, so that every process knows when to read it again.

    It is random, not a counter: a rollback or a restore can never bring an old token back with new content.
    """

    part = models.CharField(primary_key=True, max_length=40)
    token = models.UUIDField()

    def __str__(self) -> str:
        return self.part

    @classmethod
    def touch_cards(cls, owner_id: int | None) -> None:
        """Note a change to a member's cards or edits, or with None to the shared cards."""
        cls._touch(f"cards {owner_id or 'shared'}")

    @classmethod
    def touch_copies(cls, owner_id: int) -> None:
        """Note a change to what a member owns, or to where it is kept."""
        cls._touch(f"copies {owner_id}")

    @classmethod
    def tokens(cls, owner_id: int) -> tuple[uuid.UUID | None, ...]:
        """The tokens of the shared cards, of this member's cards and of their copies; None before any change."""
        parts = ["cards shared", f"cards {owner_id}", f"copies {owner_id}"]
        found = dict(cls.objects.filter(part__in=parts).values_list("part", "token"))
        return tuple(found.get(part) for part in parts)

    @classmethod
    def _touch(cls, part: str) -> None:
        changed = Revision(part=part, token=uuid.uuid4())
        Revision.objects.bulk_create([changed], update_conflicts=True, update_fields=["token"], unique_fields=["part"])


class Revised(models.Model):
    """A row with a face, whose changes move the revision. Bulk writes must touch it themselves."""

    owner_id: Any

    scan = models.FileField(blank=True, max_length=200)
    thumbnail = models.FileField(blank=True, max_length=200)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Revision.touch_cards(self.owner_id)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        Revision.touch_cards(self.owner_id)
        return deleted


class CardQuerySet(models.QuerySet["Card"]):
    def visible_to(self, user: Member) -> Self:
        """The installation's cards and this member's own."""
        return self.filter(models.Q(owner=None) | models.Q(owner=user.pk))


class Card(Revised):
    """A printed design. List and demo cards belong to the installation, custom cards to one member."""

    class Source(models.TextChoices):
        LIST = "list"
        DEMO = "demo"
        CUSTOM = "custom"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    source = models.CharField(max_length=8, choices=Source, default=Source.LIST)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE, related_name="custom_cards"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    set = models.CharField(max_length=WORD_LENGTH, blank=True)
    rarity = models.CharField(max_length=WORD_LENGTH, blank=True)
    type = models.CharField(max_length=WORD_LENGTH)
    cells = models.JSONField(default=dict, blank=True, help_text="The other printed cells, exactly as given.")
    facts = models.JSONField(default=dict, blank=True, help_text="Facts that came with a demo or custom card.")

    objects = CardQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_custom_cards_have_owners",
                condition=models.Q(source="custom", owner__isnull=False)
                | (~models.Q(source="custom") & models.Q(owner__isnull=True)),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def row(self) -> dict[str, str]:
        """Every printed cell, the headings included."""
        return {**self.cells, **{heading: getattr(self, heading) for heading in HEADINGS}}

    def write_row(self, row: Mapping[str, str]) -> None:
        self.name, self.set, self.rarity, self.type = (row.get(heading, "") for heading in HEADINGS)
        self.cells = {column: cell for column, cell in row.items() if cell and column not in HEADINGS}


class Edit(Revised):
    """What one member changed on a shared card. Only the changed values are kept, so the rest follows upgrades."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="card_edits")
    card = models.ForeignKey(Card, on_delete=models.CASCADE, related_name="edits")
    cells = models.JSONField(default=dict, blank=True)
    facts = models.JSONField(default=dict, blank=True)
    based_on = models.JSONField(default=dict, blank=True, help_text="The shared card's effects when it was edited.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "card"], name="one_edit_per_member_and_card")]

    def __str__(self) -> str:
        return f"Edit of {self.card_id}"


class Back(models.Model):
    """A list's picture of a card back, so that face-down cards in a photo can be told from unknown ones."""

    name = models.CharField(primary_key=True, max_length=ID_LENGTH)
    scan = models.FileField(max_length=200)

    def __str__(self) -> str:
        return self.name
