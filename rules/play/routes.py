"""How far a party can go, and where (M1 to M5, U6)."""

from collections.abc import Iterator, Mapping

from rules.cards import effects as fx
from rules.cards.stats import Value
from rules.play.checks import Objections, against_party, allowed
from rules.play.gates import access, barred, gate
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state.board import Place, steps_between
from rules.words import listed, plural


class Ride(Value, frozen=True):
    piece: str
    seats: int
    movement: int


def on_foot(sheets: Sheets, player: str) -> int:
    """M1: the slowest living Character's Movement."""
    speeds = [sheet.stats["movement"] for sheet in sheets.party(player) if "movement" in sheet.stats]
    return min(speeds, default=0)


def rides(sheets: Sheets, player: str) -> list[Ride]:
    """Lists the vehicles that somebody in the party can drive, whether or not everybody fits."""
    found = []
    for piece in sheets.crowd("vehicles", [player]) if sheets.has(fx.Vehicle) else ():
        sheet = sheets[piece]
        boost = sum(e.add.get("movement", 0) for e, _ in sheet.under(fx.Change) if e.who == "vehicles")
        for vehicle, _ in sheet.under(fx.Vehicle) if sheets[piece.bearer or piece.id].can("act") else ():
            movement = vehicle.movement + boost + (on_foot(sheets, player) if vehicle.adds else 0)
            # A Character who is the vehicle needs no seat.
            found.append(Ride(piece.id, vehicle.seats + (piece.zone == "party"), max(movement, 0)))
    return found


class Routes:
    """One party's view of the board."""

    def __init__(self, sheets: Sheets, player: str) -> None:
        self.sheets, self.player = sheets, player
        game = self.game = sheets.game
        self.start, self.places = game.players[player].at, game.places
        self.locations = [piece for piece in sheets.board if game.card(piece).is_location]
        holes = game.holes()
        self.holes = frozenset(holes if holes and not self.access else ())
        self.no_footing = frozenset(holes if holes and self.access <= {"Jump"} else ())
        shut = [piece for piece in self.locations if game.options.locations_block and not self._is_open(piece.id)]
        if sheets.has(fx.Bar):
            shut += [piece for piece in sheets.board if barred(sheets, piece, player, "cross")]
        self.shut = frozenset(piece.at for piece in shut if piece.at and "Jump" not in self.access)

    @property
    def access(self) -> set[str]:
        return access(self.sheets, self.player)

    @property
    def steps(self) -> Mapping[Place, int]:
        """Steps to each pile that a path leads to. A token not yet on the board starts beside any of them (U6)."""
        return self._steps(self.holes, self.shut)

    def ways(self) -> Iterator[tuple[Place, str | None]]:
        """Gives each pile that the party may move to now, on foot and then in each vehicle."""
        if not allowed(self.against_leaving()):
            return
        size = len(self.sheets.party(self.player))
        reaches: dict[str | None, int] = {None: on_foot(self.sheets, self.player)}
        for ride in rides(self.sheets, self.player):
            if ride.seats >= size:
                reaches[ride.piece] = max(ride.movement, reaches.get(ride.piece, 0))
        special, farthest = self.no_footing | {piece.at for piece in self.sheets.board}, max(reaches.values())
        for place, steps in self.steps.items():
            if 0 < steps <= farthest and (place not in special or allowed(self.against_stopping(place))):
                lands = len(reaches) == 1 or place not in special or allowed(self.against_landing(place))
                for vehicle, reach in reaches.items():
                    if steps <= reach and (lands or not vehicle):
                        yield place, vehicle

    def against_leaving(self) -> Objections:
        """Says why the party cannot move at all this turn."""
        sheets, turn = self.sheets, self.game.this_turn
        if self.game.piles and not turn.moves_left:
            yield Refusal("M1", "A party moves once a turn.")
        if turn.floating:
            yield Refusal("M5", "The party floats in the hole it made until its next turn.")
        for sheet in sheets.party(self.player) if sheets.has(fx.Hold) else ():
            for hold, by in sheet.under(fx.Hold):
                if hold.stops == "move":
                    yield Refusal("C4", f"{by.label} keeps {sheet.name} from moving.")
        yield from against_party(sheets, self.player, "move")
        for piece in sheets.here(self.player) if sheets.has(fx.Bar) else ():
            if words := barred(sheets, piece, self.player, "leave"):
                yield Refusal("C4", f"{words}.")

    def against_stopping(self, place: Place) -> Objections:
        if place in self.no_footing:
            yield Refusal("M5", "That is a hole: only planetary or dimensional travel goes there.")
        for piece in self.sheets.board:
            if piece.at != place:
                continue
            card = self.game.card(piece)
            if card.is_location and card.realms and (lacking := card.realms - self.access):
                yield Refusal("M3", f"Stopping on {card.name} needs {listed(sorted(lacking))} access.")
            if words := barred(self.sheets, piece, self.player, "stop"):
                yield Refusal("C4", f"{words}.")

    def against_landing(self, place: Place) -> Objections:
        for piece in self.sheets.board if self.sheets.has(fx.Bar) else ():
            if piece.at == place and (words := barred(self.sheets, piece, self.player, "land")):
                yield Refusal("C4", f"{words}.")

    def against_reaching(self, place: Place, allowance: int) -> Objections:
        if self.steps.get(place, allowance + 1) <= allowance:
            return
        direct = self._steps(frozenset(), frozenset()).get(place)
        around_holes = self._steps(self.holes, frozenset()).get(place)
        if direct is None:
            yield Refusal("M2", "No chain of neighbouring piles leads there.")
        elif direct > allowance and place in self.steps:
            yield Refusal("M1", f"That is {plural(self.steps[place], 'step')} away, and the party moves {allowance}.")
        elif around_holes is None or (around_holes > allowance and around_holes > direct):
            yield Refusal("M5", "A hole cuts the path.")
        else:
            yield Refusal("M4", "A pile that the party cannot cross blocks the way.")

    def _steps(self, holes: frozenset[Place], shut: frozenset[Place]) -> Mapping[Place, int]:
        if self.start is None:
            return dict.fromkeys(sorted(self.places - holes), 1)
        return steps_between(self.start, self.places - holes, shut)

    def _is_open(self, location: str) -> bool:
        """M4 asks for the requirement alone; M3 always lets a party cross without access."""
        return gate(self.sheets, self.game.pieces[location], self.player, crossing=True).open
