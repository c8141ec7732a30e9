"""Today's deal: one solitaire setup a day, played to its par, and the streak of days on which it was played."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from collection.shelf import Member
from companion.games.models import Game
from companion.setups.choices import MAX_TARGET, Choices
from companion.setups.dealing import new_setup
from companion.setups.models import Setup
from companion.setups.trying import OnGame, trials_for
from rules.dealing.dealer import gave_way

CHOICES = Choices(players=1)
_DAY = timedelta(days=1)


def deal_of(owner: Member, day: date) -> Setup | None:
    return Setup.objects.of(owner).filter(day=day).first()


def make_deal_of(owner: Member, day: date, on_game: OnGame = tuple) -> Setup:
    """The date is the seed. The setup is kept, so cards that are added later in the day do not change it."""
    if setup := deal_of(owner, day):
        return setup
    seed = int(f"{day:%Y%m%d}")
    setup = new_setup(owner, CHOICES, seed, f"The deal of {day.day} {day:%B %Y}")
    with trials_for(CHOICES.target, seed, on_game) as trials:
        par = trials.par(setup.deal)
    setup.day, setup.chosen["target"] = day, min(max(par, 1), MAX_TARGET)
    setup.hold(setup.deal, gave_way(setup.deal, setup.order))
    try:
        with transaction.atomic():
            setup.save()
    except IntegrityError:  # Another worker was quicker.
        return Setup.objects.of(owner).get(day=day)
    return setup


@dataclass(frozen=True)
class Day:
    day: date
    par: int
    score: int  # Of the first game that was finished.
    game: int

    @property
    def made_par(self) -> bool:
        return self.score >= self.par


@dataclass(frozen=True)
class Streak:
    days: list[Day]  # The latest first.
    current: int  # It stands until a whole day has been missed.
    longest: int


def streak_of(owner: Member) -> Streak:
    """A day counts if its deal was started on that day and played to the end."""
    finished = Game.objects.of(owner).filter(setup__day__isnull=False, ended_at__isnull=False).order_by("ended_at")
    days: dict[date, Day] = {}
    for game, started, scores, day, chosen in finished.values_list(
        "pk", "started_at", "scores", "setup__day", "setup__chosen"
    ):
        if day and scores and timezone.localdate(started) == day:
            days.setdefault(day, Day(day, chosen["target"], scores[0], game))
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - _DAY, 0) + 1
    today = timezone.localdate()
    current = runs.get(today) or runs.get(today - _DAY, 0)
    return Streak([days[day] for day in reversed(runs)], current, max(runs.values(), default=0))
