"""What a member's results add up to. Real games, demo games and games on screen are never counted together."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Coalesce

from collection.shelf import Member, is_demo_card, owned_counts
from companion.history.models import Kind, Outing, Result, Standing, person
from companion.history.summing_up import catch_up


@dataclass
class Tally:
    """Some games of one player's, oldest first."""

    scores: list[int] = field(default_factory=list)
    wins: int = 0

    def add(self, score: int, won: bool) -> None:
        self.scores.append(score)
        self.wins += won

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def average(self) -> float | None:
        return round(sum(self.scores) / self.games, 1) if self.scores else None

    @property
    def best(self) -> int | None:
        return max(self.scores, default=None)

    @property
    def last(self) -> int | None:
        return self.scores[-1] if self.scores else None


@dataclass
class Rivalry:
    """How often a player scored more than, the same as and less than another, whoever won the game."""

    name: str
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class Player:
    name: str  # As it was last written.
    last_played: datetime
    overall: Tally = field(default_factory=Tally)
    solitaire: Tally = field(default_factory=Tally)
    rivals: dict[str, Rivalry] = field(default_factory=dict)

    @property
    def head_to_head(self) -> list[Rivalry]:
        return sorted(self.rivals.values(), key=lambda rivalry: (-rivalry.games, person(rivalry.name)))


def results(owner: Member, *, demo: bool, on_screen: bool = False, player: str = "") -> QuerySet[Result]:
    """Call `catch_up` first, here and for all below."""
    found = Result.objects.of(owner).filter(Kind(demo, on_screen).of())
    return found.filter(pk__in=Standing.objects.filter(person=person(player)).values("result")) if player else found


def kinds_played(owner: Member) -> set[Kind]:
    found = Result.objects.filter(owner=owner).order_by().values_list("demo", "on_screen").distinct()
    return {Kind(demo and not on_screen, on_screen) for demo, on_screen in found}


def players(owner: Member, *, demo: bool, on_screen: bool = False) -> dict[str, Player]:
    """By `person`, those with the most wins first. One query."""
    rows = Standing.objects.filter(Kind(demo, on_screen).of("result__"), result__owner=owner).order_by(
        "result__ended_at", "result", "seat"
    )
    tables: dict[tuple[int, datetime], list[tuple[str, str, int, bool]]] = defaultdict(list)
    for result, when, key, name, score, won in rows.values_list(
        "result", "result__ended_at", "person", "name", "score", "won"
    ):
        tables[result, when].append((key, name, score, won))
    found: dict[str, Player] = {}
    for (_, when), table in tables.items():
        for key, name, score, won in table:
            player = found.setdefault(key, Player(name, when))
            player.name, player.last_played = name, when
            player.overall.add(score, won)
            if len(table) == 1:
                player.solitaire.add(score, won)
            _compare(player, score, (seat for seat in table if seat[0] != key))
    return dict(sorted(found.items(), key=lambda pair: (-pair[1].overall.wins, -pair[1].overall.games, pair[0])))


def _compare(player: Player, score: int, others: Iterable[tuple[str, str, int, bool]]) -> None:
    for key, name, theirs, _ in others:
        rivalry = player.rivals.setdefault(key, Rivalry(name))
        rivalry.name = name
        rivalry.ahead += score > theirs
        rivalry.level += score == theirs
        rivalry.behind += score < theirs


def card_figures(owner: Member, card_id: str) -> dict[str, int]:
    """A demo card's come from demo games, and any other's from real ones."""
    outings = Outing.objects.filter(Kind(is_demo_card(card_id)).of("result__"), card=card_id, result__owner=owner)
    sums = {name: Coalesce(Sum(name), 0) for name in ("played", "survived", "slain", "defeated")}
    return outings.aggregate(games=Count("pk"), **sums)


def games_with(owner: Member, card_id: str) -> QuerySet[Result]:
    return results(owner, demo=is_demo_card(card_id)).filter(outings__card=card_id)


def score_to_beat(owner: Member, player: str, cards: Collection[str]) -> int | None:
    """E3: this player's last solitaire score, with cards of the kind that were dealt.

    With none dealt, the game is taken for a real one, unless the member has only demo cards to play it with.
    """
    catch_up(owner)
    alone = Standing.objects.filter(
        result__owner=owner, result__alone=True, result__on_screen=False, person=person(player)
    )
    if cards:
        alone = alone.filter(result__demo=any(map(is_demo_card, cards)))
    elif not any(map(is_demo_card, owned_counts(owner))):
        alone = alone.filter(result__demo=False)
    return alone.order_by("-result__ended_at", "-result").values_list("score", flat=True).first()
