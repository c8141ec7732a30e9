"""A game played in memory, with undo and redo. A stored game keeps the same log as rows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.cards.card import Card
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.game_file import GameFile
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state.game import Game

NOTHING_TO_UNDO = Refusal("T2", "There is nothing to undo.", forcible=False)
NOTHING_TO_REDO = Refusal("T2", "There is nothing to redo.", forcible=False)
ALREADY_CHANGED = Refusal("T2", "Somebody else got there first; look again before you take more back.", forcible=False)


class Entry(NamedTuple):
    revision: int
    decision: Decision


class Log:
    """Each accepted command, undo and redo too, is one revision."""

    def __init__(self, opening: Game, catalogue: Mapping[str, Card]) -> None:
        self.catalogue = catalogue
        self.revision = 0
        self._opening = Sheets(opening)
        self.standing: list[Entry] = []
        self.undone: list[Entry] = []

    @property
    def sheets(self) -> Sheets:
        return self.standing[-1].decision.sheets if self.standing else self._opening

    @property
    def game(self) -> Game:
        return self.sheets.game

    def do(self, command: cmd.Command) -> Refusal | None:
        if isinstance(command, cmd.Undo | cmd.Redo):
            undoing = isinstance(command, cmd.Undo)
            source, destination = (self.standing, self.undone) if undoing else (self.undone, self.standing)
            if not source:
                return NOTHING_TO_UNDO if undoing else NOTHING_TO_REDO
            if command.entry not in (None, source[-1].revision):
                return ALREADY_CHANGED
            destination.append(source.pop())
        else:
            decision = decide(self.game, command, self.catalogue, self.sheets)
            if isinstance(decision, Refusal):
                return decision
            self.standing.append(Entry(self.revision + 1, decision))
            self.undone.clear()
        self.revision += 1
        return None


def replay(file: GameFile, catalogue: Mapping[str, Card]) -> Iterator[tuple[Refusal | None, Sheets]]:
    """A step for each command. Raises MalformedError, naming the command, for a card that is not in the catalogue."""
    log = Log(file.opening(), file.definitions(catalogue))
    for number, command in enumerate(file.commands, start=1):
        try:
            refusal = log.do(command)
        except cmd.MalformedError as fault:
            raise cmd.MalformedError(f"Command {number}: {fault}") from None
        yield refusal, log.sheets
