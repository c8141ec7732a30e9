"""How far a party can go, and where (M1 to M5, U6)."""

from functools import cached_property

from rules.cards import effects as fx
from rules.cards.stats import Value
from rules.play.gates import access, gate
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state.board import Place, distances
from rules.state.pieces import Piece
from rules.words import listed, plural


class Ride(Value, frozen=True):
    piece: str
    seats: int
    movement: int


def on_foot(sheets: Sheets, player: str) -> int:
    """M1: the slowest living Character's Movement."""
    speeds = (sheet.stat("movement") for sheet in sheets.party(player))
    return min((speed for speed in speeds if speed is not None), default=0)


def rides(sheets: Sheets, player: str) -> list[Ride]:
    """The party's equipped vehicles, whether or not everybody fits."""
    found = []
    for piece in sheets.crowd("vehicles", [player]):
        sheet = sheets[piece]
        boost = sum(e.add.get("movement", 0) for e, _ in sheet.under(fx.Change) if e.who == "vehicles")
        for vehicle, _ in sheet.under(fx.Vehicle):
            movement = vehicle.movement + boost + (on_foot(sheets, player) if vehicle.adds else 0)
            # A Character who is the vehicle needs no seat.
            found.append(Ride(piece.id, vehicle.seats + (piece.zone == "party"), max(movement, 0)))
    return found


class Routes:
    """One party's view of the board."""

    def __init__(self, sheets: Sheets, player: str) -> None:
        self.sheets, self.player = sheets, player
        game = self.game = sheets.game
        self.start = game.players[player].at
        self.places = {pile.at for pile in game.piles.values()}
        self.access = access(sheets, player)
        self.holes = set() if self.access else game.holes()
        self.locations = [piece for piece in sheets.live if piece.zone == "board" and game.card(piece).is_location]
        blocking = self.locations if game.options.locations_block else []
        self.shut = {piece.at for piece in blocking if not self._crossable(piece)}

    @cached_property
    def steps(self) -> dict[Place, int]:
        """Steps to each pile that a path leads to. A token not yet on the board starts beside any of them (U6)."""
        return self._steps(self.holes, self.shut)

    def reachable(self) -> dict[Place, str | None]:
        """Where the party may move now, and in which vehicle if it cannot walk there."""
        if self.grounded():
            return {}
        size = len(self.sheets.party(self.player))
        ways: list[tuple[str | None, int]] = [(None, on_foot(self.sheets, self.player))]
        ways += [(ride.piece, ride.movement) for ride in rides(self.sheets, self.player) if ride.seats >= size]
        stops = {place: steps for place, steps in self.steps.items() if steps and not self.bars_stopping(place)}
        return {place: ride for ride, reach in reversed(ways) for place, steps in stops.items() if steps <= reach}

    def grounded(self) -> Refusal | None:
        """Why the party cannot move at all this turn."""
        if not self.game.this_turn.moves_left:
            return Refusal("M1", "A party moves once a turn.")
        if self.game.this_turn.floating:
            return Refusal("M5", "The party floats in the hole it made until its next turn.")
        party = self.sheets.party(self.player)
        holds = [(sheet, hold, by) for sheet in party for hold, by in sheet.under(fx.Hold)]
        for sheet, hold, by in holds:
            if hold.stops == "move" or (hold.stops == "act" and all(member.stopped("act") for member in party)):
                return Refusal("C4", f"{by.label} keeps {sheet.name} from moving.")
        return None

    def bars_stopping(self, place: Place) -> Refusal | None:
        if place in self.holes:
            return Refusal("M5", "That is a hole: only planetary or dimensional travel goes there.")
        for card in (self.game.card(piece) for piece in self.locations if piece.at == place):
            if lacking := card.realms - self.access:
                return Refusal("M3", f"Stopping on {card.name} needs {listed(sorted(lacking))} access.")
        return None

    def bars_reaching(self, place: Place, allowance: int) -> Refusal | None:
        if self.steps.get(place, allowance + 1) <= allowance:
            return None
        direct = self._steps(set(), set()).get(place)
        if direct is None:
            return Refusal("M2", "No chain of neighbouring piles leads there.")
        if direct > allowance and place in self.steps:
            return Refusal("M1", f"That is {plural(self.steps[place], 'step')} away, and the party moves {allowance}.")
        around_holes = self._steps(self.holes, set()).get(place)
        if around_holes is None or (around_holes > allowance and around_holes > direct):
            return Refusal("M5", "A hole cuts the path.")
        return Refusal("M4", "A Location that the party cannot open blocks the way.")

    def _steps(self, holes: set[Place], shut: set[Place | None]) -> dict[Place, int]:
        if self.start is None:
            return dict.fromkeys(self.places - holes, 1)
        return distances(self.start, self.places - holes, lambda place: place not in shut)

    def _crossable(self, location: Piece) -> bool:
        """M4 asks for the requirement alone; M3 always lets a party cross without access."""
        return gate(self.sheets, location, self.player, crossing=True).open
