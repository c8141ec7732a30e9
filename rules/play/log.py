"""A game played in memory, with undo and redo. A stored game keeps the same log as rows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.cards.card import Card
from rules.play import commands as cmd
from rules.play.deciding import decide
from rules.play.game_file import Script
from rules.play.referee import Lots, seeded_lot
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state.applying import apply_all
from rules.state.events import Event
from rules.state.game import Game
from rules.state.soundness import apply_untrusted
from rules.state.upgrades import lot_of_format_1

NOTHING_TO_UNDO = Refusal("T2", "There is nothing to undo.", forcible=False)
NOTHING_TO_REDO = Refusal("T2", "There is nothing to redo.", forcible=False)
ALREADY_CHANGED = Refusal("T2", "Somebody else got there first; look again before you take more back.", forcible=False)
_KEEP_EVERY = 16


class Entry(NamedTuple):
    revision: int
    events: tuple[Event, ...]
    before: Game | None  # Only some entries keep the game that they found, so that a long log stays small.


class Log:
    """Each accepted command, undo and redo too, is one revision."""

    def __init__(self, opening: Game, catalogue: Mapping[str, Card], lots: Lots = seeded_lot) -> None:
        self.game, self.catalogue, self.revision = opening, catalogue, 0
        self.standing: list[Entry] = []
        self.undone: list[Entry] = []
        self._sheets, self._lots = Sheets(opening), lots

    @property
    def sheets(self) -> Sheets:
        if self._sheets.game is not self.game:
            self._sheets = Sheets(self.game, self._sheets)
        return self._sheets

    def do(self, command: cmd.Command) -> Refusal | None:
        if isinstance(command, cmd.Undo | cmd.Redo):
            return self._reverse(command)
        decision = decide(self.game, command, self.catalogue, self._sheets, self._lots)
        if isinstance(decision, Refusal):
            return decision
        self._sheets = decision.sheets
        self._append(decision.events, decision.game)
        return None

    def repeat(self, events: tuple[Event, ...]) -> None:
        """Takes a command's outcome from a file, and judges nothing. Raises MalformedError if it does not fit."""
        try:
            after = apply_untrusted(self.game, events)
        except ValueError as fault:
            raise cmd.MalformedError(f"its `events` {fault}; remove them to have the command judged anew") from None
        self._append(events, after)

    def _append(self, events: tuple[Event, ...], after: Game) -> None:
        self.revision += 1
        self.standing.append(Entry(self.revision, events, None if len(self.standing) % _KEEP_EVERY else self.game))
        self.undone.clear()
        self.game = after

    def _reverse(self, command: cmd.Undo | cmd.Redo) -> Refusal | None:
        undoing = isinstance(command, cmd.Undo)
        source, destination = (self.standing, self.undone) if undoing else (self.undone, self.standing)
        if not source:
            return NOTHING_TO_UNDO if undoing else NOTHING_TO_REDO
        if command.entry not in (None, source[-1].revision):
            return ALREADY_CHANGED
        if undoing:
            since = source[(len(source) - 1) // _KEEP_EVERY * _KEEP_EVERY :]
            assert since[0].before
            self.game = apply_all(since[0].before, (event for entry in since[:-1] for event in entry.events))
        else:
            self.game = apply_all(self.game, source[-1].events)
        destination.append(source.pop())
        self.revision += 1
        return None


class Step(NamedTuple):
    command: cmd.Command  # As it was played, which may be with `force`.
    refusal: Refusal | None
    before: Game
    log: Log  # As the command left it, until the next step is taken.


def replay(file: Script, catalogue: Mapping[str, Card]) -> Iterator[Step]:
    """Gives a step for each command. Raises MalformedError, naming the command, for a card that the catalogue lacks."""
    log = Log(file.opening(), file.definitions(catalogue), lot_of_format_1 if file.played_in_format_1 else seeded_lot)
    for number, command in enumerate(file.commands):
        before, refusal = log.game, None
        try:
            if number in file.outcomes and not isinstance(command, cmd.Undo | cmd.Redo):
                log.repeat(file.outcomes[number])
            elif (refusal := log.do(command)) and file.played_in_format_1:
                # It was allowed then, so now it is the table's decision.
                command = replace(command, force=True)
                refusal = log.do(command)
        except cmd.MalformedError as fault:
            raise cmd.MalformedError(f"Command {number + 1}: {fault}") from None
        yield Step(command, refusal, before, log)
