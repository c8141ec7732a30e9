"""A game that was played without the app, kept by its result alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db import transaction
from django.utils import timezone

from companion.history.models import Result, person
from companion.history.summing_up import seat_players
from rules.state.game import MAX_PLAYERS

FIRST_DAY = date(1996, 1, 1)  # The year of the first cards.
MAX_MINUTES = 10_000


class ResultRefused(Exception):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Told:
    players: Sequence[tuple[str, int]]
    day: date | None = None  # Today, if not said.
    goal_met: bool = False  # Counts in solitaire only.
    title: str = ""
    minutes: int | None = None
    notes: str = ""
    demo: bool = False


def keep(result: Result, told: Told) -> Result:
    """Saves a new result, or rewrites one. The highest score wins, and ties share it (E2). Raises ResultRefused."""
    day = told.day or timezone.localdate()
    _check(told, day)
    if not result.pk or timezone.localdate(result.ended_at) != day:
        now = timezone.localtime()
        result.ended_at = now if day >= now.date() else timezone.make_aware(datetime.combine(day, time(12)))
    result.title, result.minutes, result.notes, result.demo = told.title, told.minutes, told.notes, told.demo
    result.alone = len(told.players) == 1
    best = max(score for _, score in told.players)
    seats = [(name, score, told.goal_met if result.alone else score == best) for name, score in told.players]
    with transaction.atomic():
        if result.pk and not Result.objects.select_for_update().filter(pk=result.pk).first():
            raise Result.DoesNotExist
        result.save()
        result.standings.all().delete()
        seat_players(result, seats)
    return Result.objects.prefetch_related("standings").get(pk=result.pk)


def _check(told: Told, day: date) -> None:
    if not 1 <= len(told.players) <= MAX_PLAYERS:
        raise ResultRefused("players", f"Give a name and a score for 1 to {MAX_PLAYERS} players.")
    people = [person(name) for name, _ in told.players]
    for (name, _), key in zip(told.players, people, strict=True):
        if people.count(key) > 1:
            raise ResultRefused("players", f"Two players are called {name}. Give each a name of their own.")
    # A phone east of the server may already be in tomorrow.
    if not FIRST_DAY <= day <= date.fromordinal(timezone.localdate().toordinal() + 1):
        raise ResultRefused("day", f"Give a day between {FIRST_DAY.year} and today.")
