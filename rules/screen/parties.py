"""One player's side of the table."""

from functools import lru_cache

from rules.cards.kinds import Zone
from rules.cards.stats import Value
from rules.play.checks import allowed
from rules.play.roles import against_target
from rules.play.routes import on_foot, rides
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.state.board import key
from rules.state.game import Counter
from rules.state.pieces import Piece
from rules.words import plural


class PartyView(Value, frozen=True):
    name: str
    seat: int  # From 1, in turn order.
    initial: str
    score: int
    sum: str
    movement: int
    rides: list[str]
    characters: list[str]
    helpers: list[str]  # Who can act for this player now, charmed Characters and Disasters included.
    stock: list[str]
    in_play: list[str]
    dead: list[str]
    discards: list[str]
    beside: list[str]  # The players it can trade with.
    foes: list[str]  # The players it can attack or charm now (X6).
    attackers: tuple[str, ...] = ()  # Whom a fight with a foe starts on. Taking part would show the hidden ones.
    at: str | None = None
    out: bool = False
    left: bool = False
    counters: tuple[Counter, ...] = ()
    by_hand: bool = False  # Some of its score is kept on the pad.


def party_view(sheets: Sheets, player: str, seat: int, held: list[Piece]) -> PartyView:
    game = sheets.game
    zones: dict[Zone, list[str]] = {}
    for piece in held:
        zones.setdefault(piece.zone, []).append(piece.id)
    points, at = score(game, player), game.players[player].at
    beside = sheets.beside(player)
    charmed = [piece.id for piece in sheets.live if piece.zone == "board" and piece.charmed_by == player]
    helpers, foes = [sheet.piece.id for sheet in sheets.helpers(player)] + charmed, _foes(sheets, player, beside)
    return PartyView(
        name=player,
        seat=seat,
        initial=initials(tuple(game.players))[seat - 1],
        score=points.total,
        sum=points.explain(),
        movement=on_foot(sheets, player),
        rides=[
            f"{sheets[ride.piece].name}: moves {ride.movement}, {plural(ride.seats, 'seat')}"
            for ride in rides(sheets, player)
        ],
        characters=zones.get("party", []),
        helpers=helpers,
        stock=zones.get("stock", []),
        in_play=zones.get("in_play", []),
        dead=zones.get("dead", []),
        discards=zones.get("discarded", []),
        beside=beside,
        foes=foes,
        attackers=tuple(name for name in helpers if not game.pieces[name].hidden) if foes else (),
        at=key(at) if at and game.piles else None,
        out=game.is_out(player),
        left=game.players[player].left,
        counters=game.players[player].counters,
        by_hand=bool(game.players[player].adjustments),
    )


@lru_cache(maxsize=256)
def initials(players: tuple[str, ...]) -> tuple[str, ...]:
    """What each token says: a first letter, and where that is shared, the first that tells the names apart."""
    names = ["".join(name.lower().split()) for name in players]
    marks = []
    for seat, name in enumerate(names):
        rivals = [other for n, other in enumerate(names) if n != seat and other[:1] == name[:1]]
        own = (letter for at, letter in enumerate(name) if all(other[at : at + 1] != letter for other in rivals))
        marks.append(name[:1].upper() + (next(own, str(seat + 1)) if rivals else ""))
    return tuple(marks)


def _foes(sheets: Sheets, player: str, beside: list[str]) -> list[str]:
    if player != sheets.game.active and player not in sheets.game.this_turn.attacked:
        return []  # Only to save asking of each Character.
    return [
        other
        for other in beside
        if any(allowed(against_target(sheets, sheet.piece, player)) for sheet in sheets.party(other))
    ]
