"""How games ended, summed up so that no figure needs a log."""

import unicodedata
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.db import models
from django.urls import reverse

from collection.shelf import Member
from companion.games.models import TITLE_LENGTH, Game
from rules.words import listed

NAME_LENGTH = 40
NOTES_LENGTH = 1000


def person(name: str) -> str:
    """Players have no accounts, so a name in any case or spacing is one person."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


class Kind(NamedTuple):
    """Games that are counted together: at a table with real cards, at one with the demo cards, or on screen."""

    demo: bool = False
    on_screen: bool = False

    @property
    def query(self) -> dict[str, str]:
        return {"on_screen": "1"} if self.on_screen else {"demo": "1"} if self.demo else {}

    def of(self, prefix: str = "") -> models.Q:
        """Picks out its results, or with a prefix the rows that belong to them."""
        columns = {"on_screen": True} if self.on_screen else {"on_screen": False, "demo": self.demo}
        return models.Q(**{prefix + name: value for name, value in columns.items()})


class Results(models.Manager["Result"]):
    def of(self, owner: Member) -> models.QuerySet["Result"]:
        return self.filter(owner=owner).prefetch_related("standings")


class Result(models.Model):
    """With a `game`, it is worked out from that game's log, and can be again. Without, it was logged by hand."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="result")
    # Only for one logged by hand. A stored game knows its own.
    rematch = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    stamp = models.BigIntegerField(default=0)  # The game's, when it was summed up.
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    ended_at = models.DateTimeField()
    demo = models.BooleanField(default=False)
    on_screen = models.BooleanField(default=False)
    alone = models.BooleanField(default=False)
    turns = models.PositiveIntegerField(null=True, blank=True)
    minutes = models.PositiveIntegerField(null=True, blank=True)
    board = models.JSONField(default=list, blank=True)
    pile_size = models.PositiveSmallIntegerField(null=True, blank=True)
    options = models.JSONField(default=dict, blank=True)  # As in a game file.
    notes = models.TextField(max_length=NOTES_LENGTH, blank=True)

    objects: ClassVar[Results] = Results()

    class Meta:
        ordering = ["-ended_at", "-pk"]
        indexes = [models.Index(fields=["owner", "demo", "ended_at"], name="results_by_ending")]

    def __str__(self) -> str:
        return self.title or listed(self.players) + ", alone" * self.alone

    def get_absolute_url(self) -> str:
        if self.game_id:
            return reverse("history:game", args=[self.game_id])
        return reverse("history:logged", args=[self.pk])

    @property
    def kind(self) -> "Kind":
        return Kind(self.demo and not self.on_screen, self.on_screen)

    @property
    def computers(self) -> dict[str, str]:
        return {standing.name: standing.computer for standing in self.standings.all() if standing.computer}

    @property
    def players(self) -> list[str]:
        return [standing.name for standing in self.standings.all()]


class Standing(models.Model):
    """How one player did in one game."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="standings", db_index=False)
    seat = models.PositiveSmallIntegerField()  # From 1.
    name = models.CharField(max_length=NAME_LENGTH)
    person = models.TextField()  # Folding a name can lengthen it.
    score = models.BigIntegerField()
    won = models.BooleanField()
    computer = models.CharField(max_length=10, blank=True, default="")  # Its level, unless it was a person.

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["result", "seat"], name="one_standing_of_a_seat")]

    def __str__(self) -> str:
        return f"{self.name} {self.score}"


class Outing(models.Model):
    """What became of the copies of one card in one game."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="outings")
    card = models.CharField(max_length=100, db_index=True)
    played = models.PositiveIntegerField(default=0)
    survived = models.PositiveIntegerField(default=0)
    slain = models.PositiveIntegerField(default=0)
    defeated = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.card} in result {self.result_id}"
