"""Goals: searches that a member has kept, and how near each is to complete."""

from dataclasses import dataclass

from django.urls import reverse

from collection.catalogue.entries import Entry
from collection.members import Member
from collection.search.filters import filters_for, term_for, without
from collection.search.finding import QueryError, search

from . import completion, ledger, lists
from .copies import ChangeRefused, one_line, tidy
from .models import MAX_NAME, Goal
from .scope import Scope

MAX_GOALS = 100


@dataclass(frozen=True)
class Progress:
    """The cards of a goal or of a series. A series has no `goal`."""

    name: str
    query: str
    have: list[tuple[Entry, int]]
    missing: list[Entry]
    is_wanted: bool
    """Whether every missing card is on the want list."""
    goal: Goal | None = None

    @property
    def owned(self) -> int:
        return len(self.have)

    @property
    def cards(self) -> int:
        return len(self.have) + len(self.missing)

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means complete."""
        return self.owned * 100 // self.cards if self.cards else 0

    @property
    def url(self) -> str:
        if self.goal:
            return self.goal.get_absolute_url()
        return reverse("holdings:list", args=["missing"], query={"q": self.query})


def keep_goal(owner: Member, query: str, name: str = "") -> Goal:
    """Keep a search as a goal. One that is kept already is returned as it is. Raises QueryError."""
    query = _checked_query(owner, query)
    with ledger.locked(owner.pk):
        kept = Goal.objects.filter(owner=owner)
        if same := kept.filter(query=query).first():
            return same
        if kept.count() >= MAX_GOALS:
            raise ChangeRefused(f"You have {MAX_GOALS} goals already. Remove one first.")
        return Goal.objects.create(owner=owner, query=query, name=_checked_name(owner, name, query))


def edit_goal(goal: Goal, name: str | None = None, query: str | None = None) -> Goal:
    """What is not given stays as it is."""
    changed = {} if query is None else {"query": _checked_query(goal.owner, query)}
    if name is not None:
        changed["name"] = _checked_name(goal.owner, name, changed.get("query", goal.query))
    for field, value in changed.items():
        setattr(goal, field, value)
    Goal.objects.filter(pk=goal.pk).update(**changed)
    return goal


def progress_of(owner: Member, goal: Goal) -> Progress:
    return _of_goal(owner, goal, lists.wanted_cards(owner))


def _of_goal(owner: Member, goal: Goal, wanted: set[str]) -> Progress:
    try:
        found = search(owner, goal.query).with_owned()
    except QueryError:
        # The search was the whole name of a card that has since been renamed.
        found = []
    return _progress(goal.name, goal.query, found, wanted, goal)


def goals_of(owner: Member) -> list[Progress]:
    """The nearest to completion first, and those with nothing left to find last."""
    wanted = lists.wanted_cards(owner)
    return sorted((_of_goal(owner, goal, wanted) for goal in Goal.objects.filter(owner=owner)), key=_distance)


def nearest(scope: Scope, most_goals: int = 6, most_series: int = 3) -> list[Progress]:
    """The unfinished goals and the begun series that are nearest to completion, the nearest first."""
    goals, wanted = goals_of(scope.owner), lists.wanted_cards(scope.owner)
    kept = {goal.query for goal in goals}
    begun = [part for part in completion.by_series(scope) if part.owned and part.missing]
    series: list[Progress] = []
    for part in sorted(begun, key=lambda part: (part.missing / part.cards, part.missing)):
        if len(series) < most_series and (query := term_for("series", part.key)) and query not in kept:
            cards = [(card, scope.owned.get(card.id, 0)) for card in scope.cards if part.key in card.series]
            series.append(_progress(part.key, query, cards, wanted))
    return sorted([goal for goal in goals if goal.missing][:most_goals] + series, key=_distance)


def want_goal(goal: Goal) -> int:
    """Put the goal's missing cards on the want list, and say how many were not there before."""
    return lists.want_one_of_each(goal.owner, progress_of(goal.owner, goal).missing)


def _progress(
    name: str, query: str, cards: list[tuple[Entry, int]], wanted: set[str], goal: Goal | None = None
) -> Progress:
    have, missing = [(card, owned) for card, owned in cards if owned], [card for card, owned in cards if not owned]
    return Progress(name, query, have, missing, all(card.id in wanted for card in missing), goal)


def _distance(progress: Progress) -> tuple[bool, float, int]:
    return not progress.missing, len(progress.missing) / (progress.cards or 1), len(progress.missing)


def _checked_query(owner: Member, query: str) -> str:
    """Terms about copies owned are dropped, or a goal made from missing cards would stay at 0% until it was empty."""
    search(owner, query)
    query = without(one_line(query), "own")
    if not search(owner, query):
        raise ChangeRefused("No card matches that search, so there is nothing to collect.")
    return query


def _checked_name(owner: Member, name: str, query: str) -> str:
    """With no name, a goal is called what the search's filters call it."""
    if typed := tidy(one_line(name), "A goal's name", MAX_NAME):
        return typed
    filters, rest = filters_for(search(owner, query).viewpoint, query)
    chosen = [each for each in reversed(filters) if each.chosen]
    words = [f"{each.label} " * (">=" in each.chosen) + each.options[each.chosen] for each in chosen]
    return " · ".join(filter(None, [*words, rest]))[:MAX_NAME] or "Every card"
