"""What people may do to a computer's seat. The host is no exception."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.computers.face_down import against_looking
from companion.computers.moving import lots_for
from companion.computers.waiting import may_demand
from companion.games.positions import Position
from rules.play import commands as cmd
from rules.play.permissions import out_of_place
from rules.play.sheets import Sheets
from rules.players.foresight import view_of
from rules.players.levels import POLICIES
from rules.refusal import Refusal
from rules.words import listed

# Somebody has to keep a computer's real cards and the app in step.
CORRECTIONS = (
    cmd.Gain, cmd.Swap, cmd.Discard, cmd.Lay, cmd.Send, cmd.Answer, cmd.Adjust, cmd.Unadjust, cmd.AdjustScore,
    cmd.Revive, cmd.Slay, cmd.Bonk, cmd.Recount,
)  # fmt: skip
_OF_THE_HOST = (cmd.Rename, cmd.Retire, cmd.EndGame)


def seats_lent(position: Position, command: cmd.Command, *, host: bool) -> tuple[str, ...]:
    """The computers for which a person may send this: to name a card, or to correct what lies on a real table."""
    choice = position.state.pending

    def helps(step: cmd.Step) -> bool:
        if isinstance(step, cmd.Choose):
            return bool(choice and choice.names_card)
        at_table = not position.game.on_screen and isinstance(step, CORRECTIONS)
        return at_table or (host and isinstance(step, _OF_THE_HOST))

    return tuple(position.computers) if all(map(helps, cmd.steps(command))) else ()


def objection(position: Position, command: cmd.Command, *, host: bool) -> Refusal | None:
    game, computers, steps = position.state, position.computers, cmd.steps(command)
    if position.game.on_screen and (refusal := against_looking(position, command)):
        return refusal
    if not computers or not steps:
        return None
    people = [name for name in game.players if name not in computers]
    if refusal := out_of_place(game, [*people, *seats_lent(position, command, host=host)], command):
        if game.pending and game.pending.player in computers and not isinstance(steps[0], cmd.Choose):
            wait = "Name its card first" if game.pending.names_card else "Try again in a moment"
            return Refusal("C4", f"{game.pending.player} is choosing. {wait}.", forcible=False)
        whose = [game.to_move] if game.to_move in computers else list(computers)
        return Refusal(refusal.rule, f"The computer plays for {listed(whose)}, and nobody else may.", forcible=False)
    return next(_declined(position, steps), None)


def _declined(position: Position, steps: tuple[cmd.Step, ...]) -> Iterator[Refusal]:
    game = position.state
    gifts = [step for step in steps if isinstance(step, cmd.Give) and step.piece in game.pieces]
    for seat, level in position.computers.items():
        policy = POLICIES[level]
        for step in steps:
            if isinstance(step, cmd.Send) and step.player == seat and position.game.on_screen:
                yield Refusal("X7", f"{seat} moves its own party. To bring it over, call a Parlay.", forcible=False)
            fighters = (*step.attack, *step.charm, *step.protect) if isinstance(step, cmd.Scramble) else ()
            if any(name in game.pieces and game.pieces[name].controller == seat for name in fighters):
                yield Refusal("U7", f"{seat} decides for itself when its Characters fight.", forcible=False)
            invited = isinstance(step, cmd.Parlay) and seat in step.guests
            if invited and not policy.accepts_parlay(
                view_of(position.sheets, seat), seat, game.active, lots_for(position)
            ):
                yield Refusal("X7", f"{seat} declines the Parlay.", forcible=False)
        trade = [gift for gift in gifts if seat in (gift.player, game.pieces[gift.piece].owner)]
        trade = [gift for gift in trade if not _is_charmed_away(position, gift)]
        if trade and not _is_demand(position, seat, trade):
            offer = [gift.piece for gift in trade]
            if not policy.accepts_trade(_shown(position, seat, offer), seat, trade, lots_for(position)):
                yield Refusal("X6", f"{seat} declines the trade. Offer more, or ask for less.", forcible=False)


def _is_charmed_away(position: Position, gift: cmd.Give) -> bool:
    pieces = position.state.pieces
    bearer = pieces[gift.piece].bearer
    return bool(bearer and pieces[bearer].charmed_by == gift.player and gift.player not in position.computers)


def _is_demand(position: Position, seat: str, trade: list[cmd.Give]) -> bool:
    taker = trade[0].player
    return len(trade) == 1 and taker not in position.computers and may_demand(position, taker, seat)


def _shown(position: Position, seat: str, offer: list[str]) -> Sheets:
    """The game as the computer sees it, with the cards that are offered turned towards it."""
    game = position.state
    pieces = game.pieces | {name: replace(game.pieces[name], hidden=False) for name in offer}
    return view_of(Sheets(replace(game, pieces=pieces), position.sheets), seat)
