"""One game, turn by turn, from its log."""

from dataclasses import dataclass, field
from itertools import groupby

from companion.games import records
from companion.games.entries import state_after
from companion.games.models import Entry, Game
from rules.play.score import score
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.screen.telling import tell
from rules.state import events as ev


@dataclass
class Turn:
    """Turn 0 is the table as it was dealt, and is nobody's."""

    turn: int
    player: str | None
    scores: list[int]  # When it ended, in the order of the players.
    lines: list[str] = field(default_factory=list)


def turns_of(game: Game) -> list[Turn]:
    """What was undone is left out. Raises StillHidden."""
    turns = {0: Turn(0, None, [0] * len(game.players))}
    for number, steps in groupby(records.steps(game), lambda step: _number(game, step.entry)):
        lines = []
        for step in steps:
            # Nothing is secret any more, so a line that was written discreetly is told again in full.
            lines.append(tell(step.before, step.events) if step.before.options.hidden_cards else str(step.entry))
        _, before, events, after = step
        # The scores as they were recorded; only a turn that never ended has to be added up.
        ends = [each.scores for each in events if isinstance(each, ev.TurnEnded | ev.GameEnded)]
        totals = ends[-1] if ends else {name: score(after, name).total for name in after.players}
        # A seat may have been renamed or added since.
        scores = [*totals.values(), *[0] * len(game.players)][: len(game.players)]
        player = game.players[list(before.players).index(before.active)]
        turns[number] = Turn(number, player if number else None, scores, lines)
    return list(turns.values())


def table_after(game: Game, turn: int) -> Sheets:
    """The game as that turn left it, without the cards that nobody had seen. Raises StillHidden or DoesNotExist."""
    if not records.is_open(game):
        raise records.StillHidden
    if turn > game.turns:
        raise Entry.DoesNotExist
    played = [entry.revision for entry in records.standing(game) if _number(game, entry) <= turn]
    state = state_after(game, played[-1] if played else 0)
    return Sheets(as_seen_by(state, state.players))


def _number(game: Game, entry: Entry) -> int:
    return 0 if entry.revision <= game.dealt_until else entry.turn
