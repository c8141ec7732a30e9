"""Writing the log's rows, and reading a game back from them."""

import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from companion.games.models import Entry, Game, Snapshot, as_text
from rules.play.commands import Command
from rules.play.score import score
from rules.screen.telling import tellings
from rules.state import game as rules
from rules.state.applying import apply_all
from rules.state.events import Event
from rules.state.game import FORMAT

SNAPSHOT_EVERY = 16

_STATE = msgspec.json.Decoder(rules.Game)


class Sent(NamedTuple):
    """A command, who sent it, and the id that makes sending it again harmless."""

    command: Command
    by: str
    id: str = ""


class Tip(NamedTuple):
    """The end of a log: all that the next row depends on."""

    revision: int = 0
    action: Entry | None = None  # What an undo would take back.
    undo: Entry | None = None  # What a redo would reverse.

    def acted(self, sent: Sent, before: rules.Game, events: tuple[Event, ...], after: rules.Game) -> Entry:
        return self._next(
            sent,
            before.turn,
            kind=Entry.Kind.ACTION,
            events=as_text(events),
            lines=as_text(tellings(before, events, after)),
            action=self.revision + 1,
            top_action=self.revision + 1,
            top_undo=0,
            below=self.action.revision if self.action else 0,
            depth=self.action.depth + 1 if self.action else 1,
        )

    def undone(self, sent: Sent, before: rules.Game) -> Entry:
        assert self.action
        return self._next(
            sent,
            before.turn,
            kind=Entry.Kind.UNDO,
            lines=self.action.lines,
            action=self.action.revision,
            top_action=self.action.below,
            top_undo=self.revision + 1,
            below=self.undo.revision if self.undo else 0,
        )

    def redone(self, sent: Sent, before: rules.Game) -> Entry:
        assert self.undo
        return self._next(
            sent,
            before.turn,
            kind=Entry.Kind.REDO,
            lines=self.undo.lines,
            action=self.undo.action,
            top_action=self.undo.action,
            top_undo=self.undo.below,
        )

    def _next(self, sent: Sent, turn: int, **columns: Any) -> Entry:
        return Entry(
            revision=self.revision + 1,
            command_id=sent.id or uuid.uuid4().hex,
            command=as_text(sent.command),
            by=sent.by,
            turn=turn,
            **columns,
        )


def snapshot_after(entry: Entry, state: rules.Game) -> Snapshot | None:
    """The snapshot that is due with this entry, if one is. Neither is saved."""
    if entry.kind != Entry.Kind.ACTION or entry.depth % SNAPSHOT_EVERY:
        return None
    return Snapshot(game_id=entry.game_id, revision=entry.revision, state=as_text(state))


def summary(state: rules.Game, when: datetime) -> dict[str, Any]:
    """The columns of a game's row that say how it ended."""
    return {
        "ended_at": when if state.over else None,
        "scores": [score(state, name).total for name in state.players] if state.over else [],
        "winners": list(state.winners),
    }


def stack(game_id: int, top: int, batch: int) -> Iterator[Entry]:
    """The action `top` and those below it, latest first, read `batch` revisions at a time."""
    while top:
        rows = Entry.objects.filter(game=game_id, revision__lte=top, revision__gt=top - batch)
        found = {row.revision: row for row in rows}
        while True:
            entry = found[top]
            yield entry
            if (top := entry.below) not in found:
                break


def state_after(game: Game, action: int) -> rules.Game:
    """The game as an action left it, from the nearest snapshot below it."""
    state, later = game.file.opening(), []
    for entry in stack(game.pk, action, batch=SNAPSHOT_EVERY):
        if entry.depth % SNAPSHOT_EVERY == 0 and (stored := read_snapshot(game.pk, entry.revision)):
            state = stored
            break
        later.append(entry)
    for entry in reversed(later):
        state = apply_all(state, entry.happenings(state))
    return state


def read_snapshot(game_id: int, revision: int) -> rules.Game | None:
    """None for one that is missing, damaged or of another format: the log can always stand in for it."""
    for text in Snapshot.objects.filter(game=game_id, revision=revision, format=FORMAT).values_list("state", flat=True):
        try:
            return _STATE.decode(text)
        except msgspec.DecodeError:
            break
    return None
