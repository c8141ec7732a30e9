"""A game as it stands at one version. The latest of each is kept in memory, so that a tap reads almost nothing."""

import threading
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cachetools import LRUCache
from msgspec.structs import replace

from companion.computers.levels import by_name
from companion.games.entries import Tip, stack, state_after
from companion.games.models import Entry, Game, Notice, Phone
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.screen.kept import Kept
from rules.state import game as rules

RECENT = 12
GAMES_KEPT = 256

Sight = tuple[str, ...]  # The players whose hidden cards somebody may see.


@dataclass(frozen=True)
class Position:
    """Shared between threads, so only its caches are ever changed. `game` may be older in its summing-up columns."""

    game: Game
    version: int
    stamp: int
    sheets: Sheets
    tip: Tip
    recent: tuple[Entry, ...]
    phones: tuple[Phone, ...]
    notices: tuple[Notice, ...]  # The latest few.
    kept_views: Kept = field(default_factory=dict)  # Handed on from tap to tap.
    worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @property
    def state(self) -> rules.Game:
        return self.sheets.game

    @property
    def secretive(self) -> bool:
        """Whether seats see different things (U7)."""
        return self.state.options.hidden_cards and not self.state.over

    @cached_property
    def computers(self) -> dict[str, str]:
        """The level of each player who is a computer."""
        return by_name(list(self.state.players), self.game.levels)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.state.players if name not in self.computers)

    def standing(self) -> Iterator[Entry]:
        """The actions that stand, latest first. The database is asked only for those that are not recent."""
        known, entry = {each.revision: each for each in self.recent}, self.tip.action
        while entry:
            yield entry
            if entry.below not in known:
                yield from stack(self.game.pk, entry.below, batch=4 * RECENT)
            entry = known.get(entry.below)

    @cached_property
    def undoable(self) -> Entry | None:
        """A person's last decision. What computers have done since is undone with it."""
        action = next((entry for entry in self.standing() if not entry.by_computer), None)
        return action if action and action.revision > self.game.dealt_until else None

    def sight(self, seats: tuple[str, ...]) -> Sight:
        if self.secretive:
            return seats
        return tuple(self.state.players) if self.state.over else self.people

    def seen_from(self, seats: tuple[str, ...]) -> Sheets:
        """All that a viewer is given is worked out from this, and never from `sheets`."""
        seats = self.sight(seats)
        if seats not in self.worked_out:
            seen, choice = as_seen_by(self.state, seats), self.state.pending
            if choice and choice.names_card and choice.player in self.computers:
                seen = replace(seen, pending=choice)  # A person has to answer it.
            self.worked_out[seats] = Sheets(seen, self.sheets)
        sheets: Sheets = self.worked_out[seats]
        return sheets


_kept: LRUCache[int, Position] = LRUCache(GAMES_KEPT)
_keeping = threading.Lock()


def position_of(game_id: int) -> Position:
    """The game as it is stored now. One small query, unless another process has changed it. Raises DoesNotExist."""
    position = kept(game_id)
    if position and Game.objects.filter(pk=game_id, stamp=position.stamp).exists():
        return position
    return load(game_id)


def kept(game_id: int) -> Position | None:
    """The latest that this process knows of, which may be out of date."""
    with _keeping:
        return _kept.get(game_id)


def keep(position: Position) -> Position:
    with _keeping:
        _kept[position.game.pk] = position
    return position


def forget(game_id: int) -> None:
    with _keeping:
        _kept.pop(game_id, None)


def load(game_id: int) -> Position:
    """Entries never change, so those up to the row's revision agree with it, whatever is written meanwhile."""
    game = Game.objects.filter(pk=game_id).first()
    if game is None:
        forget(game_id)
        raise Game.DoesNotExist
    latest = game.entries.filter(revision__lte=game.revision, revision__gt=game.revision - RECENT)
    recent = tuple(latest.order_by("revision"))
    tip = tip_after(recent) if recent else Tip()
    sheets = Sheets(state_after(game, tip.action.revision if tip.action else 0))
    notices = tuple(game.notices.reverse()[:RECENT])[::-1]
    return keep(Position(game, game.version, game.stamp, sheets, tip, recent, tuple(game.phones.all()), notices))


def tip_after(recent: tuple[Entry, ...]) -> Tip:
    last, known = recent[-1], {entry.revision: entry for entry in recent}
    if missing := {last.top_action, last.top_undo} - {0, *known}:
        known |= {entry.revision: entry for entry in Entry.objects.filter(game=last.game_id, revision__in=missing)}
    return Tip(last.revision, known.get(last.top_action), known.get(last.top_undo))
