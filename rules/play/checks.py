"""What the rules of every action ask alike: that a piece is there, that a Character can act, that the phase is open."""

from collections.abc import Iterable
from typing import NoReturn

from rules.cards import effects as fx
from rules.cards.kinds import Zone
from rules.cards.profiles import Profile
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.refusal import Refusal, RefusedError
from rules.state.game import Game, Phase
from rules.state.pieces import Piece

Objections = Iterable[Refusal]
_WHERE: dict[Zone, str] = {
    "party": "in a party",
    "stock": "in stock",
    "attached": "attached to a Character",
    "in_play": "already in play",
    "board": "on the board",
    "dead": "dead",
    "discarded": "already discarded",
}


def allowed(objections: Objections) -> bool:
    for _ in objections:
        return False
    return True


def impossible(rule: str, message: str) -> NoReturn:
    """Refuses something that not even the table can ask for."""
    raise RefusedError(Refusal(rule, message, forcible=False))


def player_in(game: Game, name: str) -> str:
    if name not in game.players:
        impossible("T2", f"Nobody called {name} is in this game.")
    return name


def piece_in(game: Game, name: str, *zones: Zone, rule: str = "C3") -> Piece:
    """Gives the piece, which must be in one of the zones if any are given."""
    piece = game.pieces.get(name)
    if piece is None or piece.zone == "face_down":
        impossible("C3", f"There is no piece “{name}” in this game.")
    if zones and piece.zone not in zones:
        impossible(rule, f"{game.name(piece)} is {_WHERE[piece.zone]}.")
    return piece


def against_acting(character: Sheet, activity: fx.Activity, other: Profile | None = None) -> Objections:
    """C6."""
    found = []
    if character.piece.bonked:
        found.append(Refusal("X4", f"{character.name} is Bonked and sits this turn out."))
    if character.hindered and (cause := character.stopped(activity, other)):
        found.append(Refusal("C4", f"{character.name} cannot {activity} here, because of {cause}."))
    return found


def against_party(sheets: Sheets, player: str, activity: fx.Activity, other: Profile | None = None) -> Objections:
    """C6: somebody has to be able to do it. A player who has entered no Character is not asked for one."""
    for helper in sheets.helpers(player):
        if not helper.hindered or helper.can(activity, other):
            return ()
    party = [sheets[piece.id] for piece in sheets.characters if player in (piece.charmed_by, piece.owner)]
    if cause := next(filter(None, (each.stopped(activity, other) for each in party)), None):
        return [Refusal("C4", f"Nobody in the party can {activity}, because of {cause}.")]
    return [Refusal("C6", f"Nobody in the party is able to {activity} this turn.")] if party else ()


def against_phase(game: Game, phase: Phase, player: str) -> Objections:
    """T1. Only the active player's deeds tell the phase, and a Scramble only interrupts Scavenge."""
    turn = game.this_turn
    if game.options.strict_phases and player == game.active and turn.phase != phase:
        planned = [each for each in turn.phases if each != "scramble"]
        if phase in planned and not (phase == "scavenge" and planned[-1] == phase):
            return [Refusal("T1", f"The {phase.capitalize()} phase is over for this turn.")]
    return ()
