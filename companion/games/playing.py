"""A tap: judge it, append it to the log, and only then show it to anybody."""

import threading
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction

from companion.games import notices, positions
from companion.games.access import Visit
from companion.games.entries import Sent, Tip, snapshot_after, state_after, summary
from companion.games.judging import barred, judge
from companion.games.live.spreading import spread
from companion.games.models import COMMAND_ID_LENGTH, COMPUTER_ID, Entry, Game, Phone, as_text, new_stamp
from companion.games.positions import RECENT, Position
from companion.games.signals import game_moved
from companion.games.viewers import Viewer, viewer_of
from rules.play import commands as cmd
from rules.play.deciding import Decision
from rules.play.log import ALREADY_CHANGED, NOTHING_TO_REDO, NOTHING_TO_UNDO
from rules.play.sheets import Sheets
from rules.refusal import Refusal

ONLY_HANDS_LEFT = Refusal("U2", "Only the opening hands are left. Swap or discard a card to correct one.", False)
ID_TAKEN = Refusal("T2", "Another command already has that id, so this one was not applied. Give it its own.", False)
HOST_REOPENS = Refusal("E2", "The game is over. Only the host can reopen it.", False)
STAYS_OVER = Refusal("E2", "A file of this game has shown what lies face down, so it stays over.", False)

# Taps at one table wait their turn here. Between processes, the stamp settles who was first.
_LOCKS = [threading.Lock() for _ in range(64)]
_ADVANCE = (
    f"UPDATE {Game._meta.db_table} SET version = %s, stamp = %s, revision = %s, turns = %s, played_at = %s"
    " WHERE id = %s AND stamp = %s"
)


def read_tap(data: object) -> tuple[cmd.Command, str]:
    """A command and its id, which is empty if none was sent. Raises MalformedError."""
    command = cmd.read_command(data)
    command_id = data.get("id") if isinstance(data, dict) else None
    if command_id is not None and not (isinstance(command_id, str) and 0 < len(command_id) <= COMMAND_ID_LENGTH):
        raise cmd.MalformedError(f"`id` must be a string of 1 to {COMMAND_ID_LENGTH} characters")
    if command_id and command_id.startswith(COMPUTER_ID):
        raise cmd.MalformedError(f"An `id` that begins with `{COMPUTER_ID}` is kept for the computer players")
    return command, command_id or ""


class Played(NamedTuple):
    visit: Visit  # With the game after the command; after a retry, with the game as it is now.
    entry: int  # The command's own revision.


def play(visit: Visit, command: cmd.Command, command_id: str = "") -> Played | Refusal:
    """A command whose id is in the log already is not played again. Raises MalformedError."""
    game_id = visit.game.pk
    with _LOCKS[game_id % len(_LOCKS)]:
        position = max(visit.position, positions.kept(game_id) or visit.position, key=lambda each: each.version)
        while True:
            viewer = viewer_of(position, visit.caller)
            outcome = _attempt(position, viewer, Sent(command, viewer.signature(position.state.active), command_id))
            if isinstance(outcome, Position):
                spread(positions.keep(outcome))
                return Played(Visit(outcome, visit.caller, viewer_of(outcome, visit.caller)), position.tip.revision + 1)
            # Most taps are new, so the log is searched for this one only now.
            earlier = Entry.objects.filter(game=game_id, command_id=command_id).first()
            latest = positions.position_of(game_id)
            if earlier:
                now = Visit(latest, visit.caller, viewer_of(latest, visit.caller))
                return Played(now, earlier.revision) if earlier.command == as_text(command) else ID_TAKEN
            if outcome and latest.stamp == position.stamp:
                return outcome
            position = latest


def _attempt(position: Position, viewer: Viewer, sent: Sent) -> Position | Refusal | None:
    """None if the log has moved on, or already holds a command of this id."""
    command, tip = sent.command, position.tip
    if position.state.over and not viewer.host:
        return HOST_REOPENS
    if position.state.over and notices.were_piles_read(position.game):
        return STAYS_OVER
    if isinstance(command, cmd.Undo | cmd.Redo):
        if refusal := barred(position, viewer, command) or _irreversible(position, command):
            return refusal
        if isinstance(command, cmd.Redo):
            entry = tip.redone(sent, position.state)
            return _append_all(position, [entry], Sheets(state_after(position.game, entry.top_action)))
        entries = _undone(position, sent)
        return _append_all(position, entries, Sheets(state_after(position.game, entries[-1].top_action)))
    decision = judge(position, viewer, command)
    if isinstance(decision, Refusal):
        return decision
    return _append_all(position, [tip.acted(sent, position.state, decision.events, decision.game)], decision.sheets)


def record(position: Position, sent: Sent, decision: Decision) -> Position | None:
    """Appends a computer's step. Gives None if the log has moved on. The caller shows it, once it is committed."""
    return _append(position, position.tip.acted(sent, position.state, decision.events, decision.game), decision.sheets)


def _undone(position: Position, sent: Sent) -> list[Entry]:
    """An undo of each step that computers have taken since a person's last decision, and then of that decision."""
    assert position.undoable
    tip, entries = position.tip, list[Entry]()
    for action in (*takewhile(lambda each: each.by_computer, position.standing()), position.undoable):
        entry = tip._replace(action=action).undone(sent._replace(id="") if entries else sent, position.state)
        tip = Tip(entry.revision, undo=entry)
        entries.append(entry)
    return entries


def _append_all(position: Position, entries: list[Entry], sheets: Sheets) -> Position | None:
    """Writes a person's entries, together with the job for any computer that is to answer them."""
    if not position.computers and len(entries) == 1:
        return _append(position, entries[0], sheets)
    with transaction.atomic():
        for entry in entries:
            if (after := _append(position, entry, sheets)) is None:
                return None  # Only the first can lose a race, since it locks the game's row.
            position = after
        game_moved.send(None, position=position)
    return position


def _irreversible(position: Position, command: cmd.Undo | cmd.Redo) -> Refusal | None:
    undoing = isinstance(command, cmd.Undo)
    top = (position.undoable or position.tip.action) if undoing else position.tip.undo
    if top is None:
        return NOTHING_TO_UNDO if undoing else NOTHING_TO_REDO
    if command.entry not in (None, top.action):
        return ALREADY_CHANGED
    return ONLY_HANDS_LEFT if undoing and not position.undoable else None


def _append(position: Position, entry: Entry, sheets: Sheets) -> Position | None:
    entry.game_id, state = position.game.pk, sheets.game
    version, stamp, players = position.version + 1, new_stamp(), list(state.players)
    snapshot = snapshot_after(entry, state)
    try:
        with transaction.atomic():
            if not _advance(position, version, stamp, entry, state.turn):
                return None
            if state.over or position.state.over:
                Game.objects.filter(pk=entry.game_id).update(**summary(state, entry.at))
            if players != list(position.state.players):
                _reseat(entry.game_id, list(position.state.players), players)
            entry.save(force_insert=True)
            if snapshot:
                snapshot.save(force_insert=True)
    except IntegrityError:
        if Entry.objects.filter(game=entry.game_id, command_id=entry.command_id).exists():
            return None
        raise
    if players != list(position.state.players):
        return positions.load(entry.game_id)
    recent = (*position.recent, entry)[-RECENT:]
    return replace(
        position, version=version, stamp=stamp, sheets=sheets, tip=positions.tip_after(recent), recent=recent
    )


def _reseat(game_id: int, before: list[str], after: list[str]) -> None:
    """Each phone keeps its places at the table, whatever they are now called. An undone join takes its seat away."""
    names = dict(zip(before, after, strict=False))
    Game.objects.filter(pk=game_id).update(players=after)
    for phone in Phone.objects.filter(game=game_id):
        for column in ("seats", "asks", "gives_up", "held"):
            setattr(phone, column, [names[seat] for seat in getattr(phone, column) if seat in names])
        phone.save()


def _advance(position: Position, version: int, stamp: int, entry: Entry, turn: int) -> bool:
    """Moves the game's row on, unless somebody else has. In SQL, since building the query took a tenth of a tap."""
    played_at = connection.ops.adapt_datetimefield_value(entry.at)
    with connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [version, stamp, entry.revision, turn, played_at, entry.game_id, position.stamp])
        return bool(cursor.rowcount)
