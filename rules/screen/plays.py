"""What a card can do now: whom it can go on, and the ways to play it."""

from rules.cards.card import ATTACHABLE, Card, CardType
from rules.cards.conditions import Condition
from rules.cards.effects import Half
from rules.cards.stats import Value
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.play.targets import payments, targets_of
from rules.screen.notes import Notes, Way
from rules.state.pieces import Piece


class Choice(Value, frozen=True):
    """A piece that can be picked. With `lacks` it would be refused, though the table may insist."""

    piece: str
    lacks: str = ""


class Playable(Value, frozen=True):
    words: str
    way: int | None = None
    name: str = ""
    half: Half | None = None
    users: list[Choice] | None = None  # Each is None where the play does not ask for one.
    targets: list[str] | None = None
    payments: list[str] | None = None
    at_opponent: bool = False
    helps: bool = False
    heals: bool = False  # In a Scramble it is played after the blow.
    peaceful: bool = False
    points: int = 0  # What it costs, when the card is used up.
    spent: bool = False


def bearers(sheets: Sheets, piece: Piece, card: Card) -> list[Choice] | None:
    """The Characters that a card could be attached or moved to (D1, D2, D5)."""
    loose = piece.zone == "stock" or (piece.zone == "attached" and card.type is not CardType.ENHANCEMENT)
    if card.type not in ATTACHABLE or not loose or piece.owner is None:
        return None
    party = (sheet for sheet in sheets.party(piece.owner) if sheet.piece.id != piece.bearer)
    return [_choice(sheets, piece, sheet, [(card.requires, card.energy)]) for sheet in party]


def playables(sheets: Sheets, piece: Piece, card: Card, notes: Notes) -> list[Playable]:
    if piece.zone == "board" and card.fits_hand:
        return []
    if card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock" and (card.effects or not card.plays):
        return [Playable("", name="Put in play")]
    if card.type is CardType.ENHANCEMENT and not piece.bearer and not any(play.places_card for play in card.plays):
        return []
    if card.plays:
        return [_playable(sheets, piece, card, number, way) for number, way in enumerate(notes.ways)]
    if piece.uses and piece.zone in ("attached", "in_play"):
        return [Playable("", name="Spend a use")]
    by_its_text = card.type in (CardType.FLASH, CardType.COMBAT) or (card.is_item and card.automation != "full")
    return [Playable("do what the card says, then discard it", points=card.points)] if by_its_text else []


def _playable(sheets: Sheets, piece: Piece, card: Card, number: int, way: Way) -> Playable:
    play, player = way.play, piece.controller or sheets.game.active
    users = None
    if way.needs_user and piece.zone in ("stock", "in_play"):
        asks = [(play.requires, play.energy), (card.requires, card.energy)] if piece.zone == "stock" else []
        users = [_choice(sheets, piece, sheet, asks) for sheet in sheets.party(player)]
    targets = targets_of(sheets, piece, play, player) if play.needs_target else None
    if targets and way.helps:
        targets.sort(key=lambda target: target.owner != player)
    played = {"turn": piece.played_this_turn, "game": piece.played_this_game, None: ()}[play.once]
    return Playable(
        way.words,
        number,
        play.name,
        play.half,
        users,
        None if targets is None else [target.id for target in targets],
        [each.id for each in payments(sheets, piece, play, player)] if play.costs else None,
        at_opponent=way.needs_opponent,
        helps=way.helps,
        heals=way.heals,
        peaceful=way.peaceful,
        points=card.points if card.is_item and (piece.uses == 1 if piece.uses else not play.keeps) else 0,
        spent=number in played or piece.uses == 0,
    )


def _choice(sheets: Sheets, piece: Piece, user: Sheet, asks: list[tuple[Condition, int | None]]) -> Choice:
    game = sheets.game
    for requires, energy in asks:
        if requires or energy:
            if refusal := sheets.unqualified(piece, requires, energy, user, piece.owner or game.active):
                return Choice(user.piece.id, refusal.message)
    return Choice(user.piece.id)
