"""Moving the active party (M1 to M5, U6), and laying known places (U5)."""

from collections.abc import Iterator

from rules.play import commands as cmd
from rules.play.checks import Objections, against_phase, allowed, impossible
from rules.play.reactions import notice
from rules.play.referee import Referee, new_piece
from rules.play.routes import Routes, on_foot, rides
from rules.play.sheets import Sheets
from rules.play.turns import note_skipped_strike
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.board import sides
from rules.words import plural


def move(ref: Referee, command: cmd.Move) -> None:
    game, player = ref.game, ref.game.active
    vehicle = command.ride and ref.piece(command.ride).id
    ref.heed(against_move(ref.view(player, vehicle), command))
    note_skipped_strike(ref)
    ref.enter("movement", player)
    ref.show(vehicle)
    ref.record(ev.Moved(player, command.to, command.ride))
    for piece in game.held(player, "attached", "in_play"):
        if game.card(piece).spent_by == "move":
            ref.spend(piece)
    arrive(ref, player)


def arrive(ref: Referee, player: str) -> None:
    """Tells the party's cards, and those on the pile, that it has come."""
    party = [sheet.piece for sheet in ref.sheets.party(player)]
    for piece in party:
        notice(ref, "arrives", piece, player=player)
    for piece in ref.sheets.here(player) if ref.game.piles else ():
        notice(ref, "arrives", piece, party, player)


def moves(sheets: Sheets) -> Iterator[cmd.Move]:
    """With no board a move is only noted, and so none is listed."""
    game = sheets.game
    if game.piles and game.this_turn.moves_left and allowed(against_phase(game, "movement", game.active)):
        for place, ride in Routes(sheets, game.active).ways():
            yield cmd.Move(to=place, ride=ride)


def against_move(sheets: Sheets, command: cmd.Move) -> Objections:
    game, player = sheets.game, sheets.game.active
    allowance = on_foot(sheets, player)
    if command.ride:
        name, size = game.name(game.pieces[command.ride]), len(sheets.party(player))
        offered = [ride for ride in rides(sheets, player) if ride.piece == command.ride]
        ride = max(offered, key=lambda each: (each.seats >= size, each.movement), default=None)
        if ride is None:
            yield Refusal("M1", f"{name} is not a vehicle that {player}'s party can ride.")
        elif ride.seats < size:
            yield Refusal("M1", f"{name} has {plural(ride.seats, 'seat')}, and the party is {size}.")
        allowance = ride.movement if ride else allowance
    routes = Routes(sheets, player)
    if game.piles and not game.pile(command.to):
        yield Refusal("M2", "There is no pile at that place.")
    yield from routes.against_leaving()
    if game.piles:
        if command.to == routes.start:
            yield Refusal("M2", "The party is already on that pile.")
        yield from routes.against_stopping(command.to)
        if command.ride:
            yield from routes.against_landing(command.to)
        yield from routes.against_reaching(command.to, allowance)
    yield from against_phase(game, "movement", player)


def lay(ref: Referee, command: cmd.Lay) -> None:
    game, card = ref.game, ref.meet(command, command.piece)
    if not game.piles:
        impossible("U5", "This game has no board to lay a place on.")
    ref.require(game.options.known_places, "U5", "This game has no known places.")
    ref.require(card.is_location, "U5", f"A known place is a Location, and {card.name} is not one.")
    if game.pile(command.at) is None:
        beside = any(game.pile(place) for place in sides(command.at))
        ref.require(beside, "U1", "A new place must lie north, south, east or west of a pile.")
        ref.record(ev.PileCounted(command.at, 0))
    ref.record(ev.Placed(new_piece(ref.new_id(command.piece), card, "board", at=command.at)))
