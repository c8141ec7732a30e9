"""A line of play, and how it ends. Every figure comes from the engine's own ruling on its steps."""

from typing import Literal, NamedTuple

from rules.play import commands as cmd
from rules.play.deciding import Decision
from rules.play.gates import gate
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players.way_out.deeds import Deed
from rules.state import events as ev
from rules.state.applying import apply_all
from rules.state.game import Game
from rules.state.pieces import Piece

Win = Literal["defeated", "charmed", "stormed", "opened"]
Outcome = Literal[Win, "survived", "lost"]
Standing = Literal["win", "survive", "none"]
_STANDINGS: tuple[Standing, ...] = ("win", "survive", "none")


class Line(NamedTuple):
    sheets: Sheets  # After the steps.
    steps: tuple[cmd.Step, ...] = ()
    events: tuple[ev.Event, ...] = ()
    cards: int = 0
    fought: bool = False
    settled: tuple[object, ...] = ()  # What was done up to the last step whose timing mattered.
    since: tuple[str, ...] = ()  # The deeds since then, sorted, since their order makes no difference.
    guarded: str | None = None  # The first Character to be given a card for itself alone.

    def then(self, step: cmd.Step, decision: Decision, deed: Deed | None = None) -> "Line":
        fought = self.fought or isinstance(step, cmd.Scramble)
        settled, since = self.key_with(deed) if deed else ((*self.settled, self.since, step), ())
        steps, events = (*self.steps, step), self.events + decision.events
        guarded = self.guarded or (deed.only_for if deed else None)
        return Line(decision.sheets, steps, events, self.cards + bool(deed), fought, settled, since, guarded)

    def key_with(self, deed: Deed) -> tuple[tuple[object, ...], tuple[str, ...]]:
        """Two lines with the same key come to the same."""
        if deed.timely:
            return (*self.settled, self.since, deed.name), ()
        return self.settled, tuple(sorted((*self.since, deed.name)))

    def allows(self, deed: Deed) -> bool:
        """No card is moved twice, and nobody changes form twice."""
        moved = (step.piece for step in self.steps if isinstance(step, cmd.Attach | cmd.Transform))
        return not deed.reversible or deed.step.piece not in moved


class Ending(NamedTuple):
    line: Line
    outcome: Outcome  # "lost": the threat stands and somebody dies.
    points: int  # Lost, counting those who would be slain when the turn ends.
    down: tuple[str, ...]
    dying: tuple[str, ...]

    @property
    def wins(self) -> bool:
        return self.outcome not in ("survived", "lost")

    @property
    def standing(self) -> Standing:
        return "none" if self.dying else "win" if self.wins and not self.down else "survive"

    @property
    def flawless(self) -> bool:
        return self.standing == "win" and not self.points

    @property
    def rank(self) -> tuple[int, int, int, bool, int, bool]:
        """The lowest is the best. When somebody must die, a win is worth any number of cards."""
        futile = bool(self.dying) and not self.wins
        return _STANDINGS.index(self.standing), len(self.dying), self.points, futile, self.line.cards, not self.wins


def ending_of(before: Game, line: Line, threat: str, player: str) -> Ending:
    sheets, after = line.sheets, line.sheets.game
    falling = [piece for piece in doomed(sheets) if piece.owner == player]
    dying = [piece.id for piece in before.party(player) if after.pieces[piece.id].gone] + [p.id for p in falling]
    points = max(score(before, player).total - score(buried(after, falling), player).total, 0)
    befell = not after.card(after.pieces[threat]).fights and ev.Discarded(threat, "befell") in line.events
    outcome: Outcome = (None if befell else beaten(sheets, threat, player)) or ("lost" if dying else "survived")
    down = tuple(sheet.piece.id for sheet in sheets.party(player) if sheet.down)
    return Ending(line, outcome, points, down, tuple(dying))


def buried(game: Game, falling: list[Piece]) -> Game:
    """Gives the game with these Characters slain, and their cards lost with them."""
    burial: list[ev.Event] = [ev.Slain(piece.id) for piece in falling]
    return apply_all(game, burial + [ev.Discarded(card.id) for piece in falling for card in game.attached(piece)])


def beaten(sheets: Sheets, threat: str, player: str) -> Win | None:
    """How a threat has been dealt with, if it has."""
    piece = sheets.game.pieces[threat]
    card = sheets.game.card(piece)
    if piece.gone:
        return "defeated"
    if sheets[piece].down:
        return "stormed" if card.is_location else "defeated"
    if piece.charmed_by == player:
        return "charmed"
    # A Location that fights is stormed only for want of a key, so a key is a way out too.
    return "opened" if piece.zone == "board" and gate(sheets, piece, player).open else None
