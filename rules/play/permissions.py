"""Who may do what: anything for one's own seats, and whatever a table would let one player do for another."""

from collections.abc import Collection, Iterator

from rules.play import commands as cmd
from rules.play.turns import next_player
from rules.refusal import Refusal
from rules.state.game import Game
from rules.words import listed

NO_SEAT = Refusal("U7", "This phone is only watching. Pick a seat to play.", forcible=False)

_OF_THE_TURN = (cmd.Draw, cmd.Reveal, cmd.Dig, cmd.Lay, cmd.Move, cmd.Take, cmd.Leave, cmd.Parlay, cmd.EndTurn)
_PASS_THE_TURN = (cmd.Draw, cmd.Parlay, cmd.EndTurn)
# What a card's text may have the active player do to somebody else's piece.
_INFLICTED = (cmd.Adjust, cmd.Unadjust, cmd.Bonk, cmd.Slay)


def out_of_place(game: Game, seats: Collection[str], command: cmd.Command) -> Refusal | None:
    """Why somebody with these seats may not send this. What the rules would refuse anyway is left to them."""
    if not seats:
        return NO_SEAT
    if command.turn not in (None, game.turn):
        return None
    if game.over and not any(each.force for each in (command, *cmd.steps(command))):
        return None
    order, active = list(game.players), game.active
    first = next(iter(cmd.steps(command)), None)
    if game.pending and game.pending.player not in seats and first:
        if isinstance(first, cmd.Choose):
            return Refusal("U7", f"That is for {game.pending.player} to choose.", forcible=False)
        if not (first.force or command.force):
            return Refusal("C4", f"{game.pending.player} has to choose first.")
    for step in cmd.steps(command):
        players = list(dict.fromkeys(name for name in entitled(game, active, step) if name in order))
        if players and not any(name in seats for name in players):
            why = (
                f"It is {active}'s turn"
                if isinstance(step, _OF_THE_TURN)
                else f"That is for {listed(players, 'or')} to do"
            )
            return Refusal("U7", f"{why}, and this phone plays for {listed(seats)}.", forcible=False)
        if isinstance(step, _PASS_THE_TURN):
            active = next_player(game, active)
    return None


def entitled(game: Game, active: str, step: cmd.Step) -> Iterator[str | None]:
    """Any one of these players may take the step. If there are none, anybody may."""
    match step:
        case cmd.Damage() | cmd.Heal() | cmd.Restack() | cmd.Choose() | cmd.KeepCounter() | cmd.Join():
            return
        case cmd.EndGame():
            # It turns every hand face up.
            yield active if game.options.hidden_cards else None
        case cmd.Gain() | cmd.AdjustScore() | cmd.Rename() | cmd.Retire():
            yield step.player
        case cmd.Send():
            yield from (step.player, active)
        case cmd.Answer(player=str(player)):
            yield player
        case cmd.Scramble():
            yield active
            for fighter in (*step.attack, *step.charm)[:1]:
                yield from _keepers(game, active, fighter)
        case cmd.Give():
            yield from (*_keepers(game, active, step.piece), step.player)
        case (
            cmd.Draw()
            | cmd.Reveal()
            | cmd.Dig()
            | cmd.Lay()
            | cmd.Move()
            | cmd.Take()
            | cmd.Leave()
            | cmd.Parlay()
            | cmd.EndTurn()
        ):
            yield active
        case _:
            yield from _keepers(game, active, step.piece)
            if isinstance(step, _INFLICTED):
                yield active


def _keepers(game: Game, active: str, name: str) -> Iterator[str | None]:
    """A piece's owner, and whoever has charmed it or its bearer. A card on the board is the active player's."""
    if piece := game.pieces.get(name):
        yield from (piece.owner or active, piece.charmed_by, piece.bearer and game.pieces[piece.bearer].charmed_by)
