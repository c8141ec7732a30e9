"""Moving the active party (M1 to M5, U6), and laying known places (U5)."""

from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.referee import Referee
from rules.play.routes import Routes, on_foot, rides
from rules.state import events as ev
from rules.state.board import sides
from rules.words import plural


def move(ref: Referee, command: cmd.Move) -> None:
    game, player = ref.game, ref.game.active
    allowance = _allowance(ref, command.ride)
    if game.piles:
        ref.require(game.pile(command.to), "M2", "There is no pile at that place.")
        routes = Routes(ref.sheets, player)
        ref.object(routes.grounded())
        ref.require(command.to != routes.start, "M2", "The party is already on that pile.")
        ref.object(routes.bars_stopping(command.to))
        ref.object(routes.bars_reaching(command.to, allowance))
    ref.enter("movement", player)
    if command.ride:
        ref.show(ref.piece(command.ride))
    ref.record(ev.Moved(player, command.to, command.ride))
    for piece in game.held(player, "attached", "in_play"):
        if game.card(piece).spent_by == "move":
            ref.spend(piece)


def _allowance(ref: Referee, vehicle: str | None) -> int:
    player = ref.game.active
    if vehicle is None:
        return on_foot(ref.sheets, player)
    name, size = ref.game.name(ref.piece(vehicle)), len(ref.game.party(player))
    ride = next((ride for ride in rides(ref.sheets, player) if ride.piece == vehicle), None)
    ref.require(ride, "M1", f"{name} is not a vehicle equipped in {player}'s party.")
    if ride is None:
        return on_foot(ref.sheets, player)
    ref.require(ride.seats >= size, "M1", f"{name} has {plural(ride.seats, 'seat')}, and the party is {size}.")
    return ride.movement


def lay(ref: Referee, command: cmd.Lay) -> None:
    game, card = ref.game, ref.meet(command, command.piece)
    if not game.piles:
        ref.impossible("U5", "This game has no board to lay a place on.")
    ref.require(game.options.known_places, "U5", "This game has no known places.")
    ref.require(card.is_location, "U5", f"A known place is a Location, and {card.name} is not one.")
    if game.pile(command.at) is None:
        beside = any(game.pile(place) for place in sides(command.at))
        ref.require(beside, "U1", "A new place must lie north, south, east or west of a pile.")
        ref.record(ev.PileCounted(command.at, 0))
    ref.record(ev.Placed(replace(ref.new_piece(command.piece, card, "board"), at=command.at)))
