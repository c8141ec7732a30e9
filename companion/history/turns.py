"""One game, turn by turn, from its log."""

from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from django.http import Http404

from companion.games import records
from companion.games.entries import state_after
from companion.games.models import Entry, Game
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.screen.telling import tell


@dataclass
class Turn:
    """Turn 0 is the table as it was dealt, and is nobody's."""

    turn: int
    player: str | None
    scores: list[int]  # When it ended, in the order of the players.
    lines: list[str] = field(default_factory=list)


def turns_of(game: Game) -> list[Turn]:
    """What was undone is left out. Raises StillHidden."""
    before = game.file.opening()
    turns = {0: Turn(0, None, [0] * len(game.players))}
    told = []
    for entry, after in records.steps(game):
        # Nothing is secret any more, so a line that was written discreetly is told again in full.
        line = tell(before, entry.happenings) if before.options.hidden_cards else str(entry)
        told.append((_number(game, entry), before.active, line, after))
        before = after
    for number, group in groupby(told, itemgetter(0)):
        _, actives, lines, states = zip(*group, strict=True)
        scores = [score(states[-1], name).total for name in game.players]
        turns[number] = Turn(number, actives[0] if number else None, scores, list(lines))
    return list(turns.values())


def table_after(game: Game, turn: int) -> Sheets:
    """The game as that turn left it, from the nearest snapshot. Raises StillHidden or Http404."""
    if not records.is_open(game):
        raise records.StillHidden
    if turn > game.turns:
        raise Http404("The game has no such turn.")
    played = [entry.revision for entry in records.standing(game) if _number(game, entry) <= turn]
    return Sheets(state_after(game, played[-1] if played else 0))


def _number(game: Game, entry: Entry) -> int:
    return 0 if entry.revision <= game.dealt_until else entry.turn
