"""A stored game: its row, its append-only log, snapshots of that log, and the phones at its table."""

import secrets
from functools import cached_property
from typing import ClassVar

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone

from collection.shelf import Member
from rules.cards.card import Card
from rules.play.commands import Command
from rules.play.game_file import GameFile
from rules.screen.parties import initials
from rules.state import game as rules
from rules.state.events import Event
from rules.state.game import FORMAT
from rules.state.upgrades import read_events
from rules.words import listed

TITLE_LENGTH = 80
COMMAND_ID_LENGTH = 200
COMPUTER_ID = "computer:"  # What the id of a computer's command begins with.
CODE_LENGTH = 6
# No vowels, so that it spells nothing, and nothing that is misread from across a table.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"


class TooNew(PermissionDenied):
    """Pages and the API answer it with a 403 in these words."""

    def __init__(self) -> None:
        super().__init__("This game was last played with a newer animayhem. Upgrade to open it.")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_stamp() -> int:
    return secrets.randbits(62)


def as_text(value: object) -> str:
    """JSON is kept as text, because PostgreSQL's own type would reorder players and pieces."""
    return msgspec.json.encode(value).decode()


class Games(models.Manager["Game"]):
    def of(self, owner: Member) -> models.QuerySet["Game"]:
        return self.filter(owner=owner)


class Game(models.Model):
    """All that changes in play is in the log. The columns from `revision` on only sum it up."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    setup = models.ForeignKey("setups.Setup", models.SET_NULL, null=True, blank=True, related_name="+")
    follows = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch")
    players = models.JSONField()
    opening = models.TextField()  # A game file without commands.
    deal = models.TextField(blank=True)  # What the setup left face down.
    dealt_until = models.PositiveIntegerField(default=0)  # The last revision of the opening hands.
    started_at = models.DateTimeField(default=timezone.now)

    revision = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)  # Rises with each entry, and when seats or the title change.
    stamp = models.BigIntegerField(default=new_stamp)  # New with each version. Unlike it, never repeated by a restore.
    turns = models.PositiveIntegerField(default=1)
    played_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    scores = models.JSONField(default=list, blank=True)  # In the order of `players`, once the game is over.
    winners = models.JSONField(default=list, blank=True)

    objects: ClassVar[Games] = Games()

    class Meta:
        ordering = ["-played_at", "-pk"]
        indexes = [models.Index(fields=["owner", "ended_at"], name="games_by_ending")]

    def __str__(self) -> str:
        return self.title or listed(self.players) + ", alone" * (len(self.players) == 1)

    def get_absolute_url(self) -> str:
        return reverse("table:play", args=[self.pk])

    @cached_property
    def file(self) -> GameFile:
        if msgspec.json.decode(self.opening).get("format", 1) > FORMAT:
            raise TooNew
        return msgspec.json.decode(self.opening, type=GameFile)

    @cached_property
    def own_cards(self) -> dict[str, Card]:
        """The definitions that it started with, those of every card dealt face down among them."""
        return self.file.definitions({})

    @cached_property
    def levels(self) -> list[str]:
        """Each seat's level as a computer, or "" for a person. They go by seat, so renaming a player changes none."""
        return [self.file.computers.get(name, "") for name in self.file.players]

    @property
    def on_screen(self) -> bool:
        return self.file.on_screen

    @property
    def sealed(self) -> bool:
        """Whether it is in play and holds cards that not even its host may see."""
        return not self.ended_at and (self.on_screen or (any(self.levels) and self.file.options.hidden_cards))

    @property
    def initials(self) -> tuple[str, ...]:
        return initials(tuple(self.players))

    @property
    def results(self) -> dict[str, int]:
        """The final scores by player. Empty until the game is over."""
        return dict(self.totals)

    @property
    def totals(self) -> list[tuple[str, int]]:
        return list(zip(self.players, self.scores, strict=False))


class Entry(models.Model):
    """One accepted command. It is never changed: an undo or a redo is an entry of its own.

    Actions that stand form a stack, and so do the undos that can be redone. Each entry names the top of both, and
    what lies below itself, so that neither has to be found by reading the whole log.
    """

    class Kind(models.TextChoices):
        ACTION = "action"
        UNDO = "undo"
        REDO = "redo"

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    revision = models.PositiveIntegerField()
    command_id = models.CharField(max_length=COMMAND_ID_LENGTH)
    kind = models.CharField(max_length=6, choices=Kind)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    command = models.TextField()
    events = models.TextField(default="[]")
    lines = models.TextField()  # See rules.screen.telling.tellings. An undo or a redo repeats those of its action.
    by = models.CharField(max_length=40)
    turn = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    action = models.PositiveIntegerField()  # The revision that it does, undoes or redoes.
    top_action = models.PositiveIntegerField()
    top_undo = models.PositiveIntegerField()
    below = models.PositiveIntegerField(default=0)
    depth = models.PositiveIntegerField(default=0)  # Of an action, in its stack.

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "revision"], name="one_entry_of_a_revision"),
            models.UniqueConstraint(fields=["game", "command_id"], name="one_entry_of_a_command"),
        ]

    def __str__(self) -> str:
        """What everybody may read of it."""
        return self.tellings[""]

    @cached_property
    def tellings(self) -> dict[str, str]:
        return msgspec.json.decode(self.lines, type=dict[str, str])

    @cached_property
    def sent(self) -> Command:
        command: Command = msgspec.json.decode(self.command, type=Command)
        return command

    @property
    def by_computer(self) -> bool:
        return self.command_id.startswith(COMPUTER_ID)

    def told_to(self, seats: tuple[str, ...]) -> str:
        return next((self.tellings[name] for name in seats if name in self.tellings), self.tellings[""])

    def happenings(self, before: rules.Game) -> tuple[Event, ...]:
        """Its events in today's format. `before` is the game that its command found."""
        if self.format > FORMAT:
            raise TooNew
        return read_events(self.events, self.format, before)


class Snapshot(models.Model):
    """The game just after an action. It saves reading the log from the start, and can be rebuilt from it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="snapshots", db_index=False)
    revision = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    state = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "revision"], name="one_snapshot_of_a_revision")]

    def __str__(self) -> str:
        return f"Game {self.game_id} at revision {self.revision}"


class Phone(models.Model):
    """A browser that has joined one game, known by the digest of a secret in its cookie."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="phones", db_index=False)
    digest = models.CharField(max_length=64)
    name = models.CharField(max_length=40)
    seats = models.JSONField(default=list, blank=True)
    asks = models.JSONField(default=list, blank=True)  # Seats that it gets if the host agrees.
    gives_up = models.JSONField(default=list, blank=True)  # Seats that it then leaves.
    held = models.JSONField(default=list, blank=True)  # Every seat that it has had, and so every hand it has seen.
    invites = models.BooleanField(default=False)  # It knows the present code, so its table view may show it.
    removed = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "digest"], name="one_phone_of_a_browser")]

    def __str__(self) -> str:
        return self.name


class Notice(models.Model):
    """A line of the history that no command made and no undo takes back, such as who was shown a hidden hand."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notices")
    revision = models.PositiveIntegerField()  # The entry that it follows.
    turn = models.PositiveIntegerField()
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
