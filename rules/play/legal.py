"""The legal actions. Each phase's file lists its own, through the same objections that `decide` heeds."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from random import Random
from typing import Literal

from rules.cards.card import CardType
from rules.play import commands as cmd
from rules.play import dress_up, hands, movement, playing, scavenge, turns
from rules.play.checks import allowed
from rules.play.exchanges import Exchanges, exchanges
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.state.game import Game

Kind = Literal["action", "chance", "correction"]
_ACTIONS = (
    cmd.Attach, cmd.Detach, cmd.Transform, cmd.PlayCard, cmd.Give, cmd.Show, cmd.Move, cmd.Reveal, cmd.Take, cmd.Leave,
    cmd.Scramble, cmd.Draw, cmd.Parlay, cmd.EndTurn, cmd.EndGame, cmd.Choose,
)  # fmt: skip
_SIZE = attrgetter("size")
_ENDS = (cmd.EndTurn(), cmd.EndGame())


class Actions:
    """A list of actions that can be counted and indexed, with no need to write out every exchange."""

    def __init__(self, steps: Iterable[cmd.Step] = (), fights: Iterable[Exchanges] = ()) -> None:
        self._steps, self._fights = list(steps), list(fights)

    def __iter__(self) -> Iterator[cmd.Step]:
        yield from self._steps
        for fight in self._fights:
            yield from fight.each()

    @property
    def size(self) -> int:
        """A party of forty has more exchanges than `len` can give."""
        return len(self._steps) + sum(map(_SIZE, self._fights))

    def __getitem__(self, number: int) -> cmd.Step:
        if number < len(self._steps):
            return self._steps[number]
        number -= len(self._steps)
        for fight in self._fights:
            if number < (size := fight.size):
                return fight.nth(number)
            number -= size
        raise IndexError(number)

    def pick(self, rng: Random) -> cmd.Step:
        """Each is as likely as any other."""
        return self[rng.randrange(self.size)]


def legal_actions(sheets: Sheets, player: str | None = None) -> Actions:
    """Gives what a player may do now, by default the one who is to move. It looks only at what that player can see.

    Exchanges come last, since a large party has a great many. While a choice waits, only its options are given.
    """
    game = sheets.game
    player = player or game.to_move
    if game.over:
        return Actions()
    if game.pending:
        return Actions(cmd.Choose(option=each.id) for each in game.pending.options if player == game.pending.player)
    if game.options.hidden_cards:
        sheets = Sheets(as_seen_by(game, [player]), sheets)
    return Actions(actions_but_exchanges(sheets, player), exchanges(sheets, player))


def actions_but_exchanges(sheets: Sheets, player: str) -> list[cmd.Step]:
    """`sheets` must be of the game as the player sees it, with no choice waiting."""
    game = sheets.game
    found: list[cmd.Step] = []
    if player == game.active:
        found += scavenge.scavenges(sheets)
        found += movement.moves(sheets)
        if game.options.draw_pile and allowed(hands.against_drawing(game)):
            found.append(cmd.Draw())
        found += turns.parlays(game)
        found += _ENDS
    found += dress_up.dress_ups(sheets, player)
    found += playing.plays(sheets, player)
    found += hands.gifts(sheets, player)
    if game.options.hidden_cards:
        found += (cmd.Show(piece=piece.id) for piece in sheets.owned[player] if piece.hidden)
    return found


def kind_of(game: Game, command: cmd.Step) -> Kind:
    """Tells a player's actions from chance, which says what card it is, and from corrections by hand."""
    piece = game.pieces.get(getattr(command, "piece", None) or "")
    match command:
        case cmd.Gain() | cmd.Lay():
            return "chance"
        case cmd.Choose() if game.pending and all(each.id != command.option for each in game.pending.options):
            return "chance"
        case cmd.Transform() if piece and not piece.owner:
            return "correction"
        case cmd.PlayCard() if piece and not (card := game.card(piece)).plays:
            return "action" if card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock" else "correction"
        case cmd.Move() if not game.piles:
            return "correction"
    return "action" if isinstance(command, _ACTIONS) and not command.force else "correction"


def skips_a_strike(sheets: Sheets, command: cmd.Step) -> bool:
    """Whether an action would be logged as the table's decision against X1. No computer player takes such a one."""
    return isinstance(command, cmd.Move | cmd.EndTurn | cmd.EndGame) and bool(turns.yet_to_strike(sheets))
