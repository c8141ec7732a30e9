"""What a card can do now: whom it can go on, and the ways to play it.

They come with the objections that `legal_actions` heeds. What it would leave out is kept, since the table may insist.
"""

from itertools import islice

from rules.cards.card import ATTACHABLE, Card, CardType
from rules.cards.effects import Half
from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.checks import Objections
from rules.play.dress_up import against_wearing
from rules.play.playing import first_objections, player_of, uses
from rules.play.sheets import Sheets
from rules.screen.notes import Notes, Way
from rules.state.pieces import Piece

MAX_USES = 200  # Of one play. A home-made card could be aimed in thousands of ways.


class Use(Value, frozen=True):
    command: cmd.Attach | cmd.PlayCard
    lacks: str = ""  # Why it would be refused.


class Playable(Value, frozen=True):
    words: str
    uses: list[Use]  # One for each way of aiming it.
    name: str = ""
    half: Half | None = None
    helps: bool = False
    heals: bool = False  # In a Scramble it is played after the blow.
    peaceful: bool = False  # It is of no use in a Scramble.
    aimless: bool = False  # It needs a target, and there is none.
    points: int = 0  # What it costs, when the card is used up.


def bearers(sheets: Sheets, piece: Piece, card: Card) -> list[Use]:
    """Gives the ways to attach a card or to move it (D1, D2, D5)."""
    loose = piece.zone == "stock" or (piece.zone == "attached" and card.type is not CardType.ENHANCEMENT)
    if card.type not in ATTACHABLE or not loose or piece.owner is None:
        return []
    party = (sheet for sheet in sheets.party(piece.owner) if sheet.piece.id != piece.bearer)
    return [
        Use(cmd.Attach(piece=piece.id, to=sheet.piece.id), _first(against_wearing(sheets, piece, sheet)))
        for sheet in party
    ]


def playables(sheets: Sheets, piece: Piece, card: Card, notes: Notes) -> list[Playable]:
    plainly = [Use(cmd.PlayCard(piece=piece.id))]
    if piece.zone == "board" and card.fits_hand:
        return []
    if card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock" and (card.effects or not card.plays):
        return [Playable("", plainly, "Put in play")]
    if card.type is CardType.ENHANCEMENT and not piece.bearer and not any(play.places_card for play in card.plays):
        return []
    if card.plays:
        return [_playable(sheets, piece, card, number, way) for number, way in enumerate(notes.ways)]
    if piece.uses and piece.zone in ("attached", "in_play"):
        return [Playable("", plainly, "Spend a use")]
    by_its_text = card.type in (CardType.FLASH, CardType.COMBAT) or (card.is_item and card.automation != "full")
    return [Playable("do what the card says, then discard it", plainly, points=card.points)] if by_its_text else []


def _playable(sheets: Sheets, piece: Piece, card: Card, number: int, way: Way) -> Playable:
    play, player = way.play, player_of(sheets.game, piece)
    # A bonus could be given to an opponent too, but nobody looks for that among their own Characters.
    own = (
        use
        for use in uses(sheets, piece, number)
        if not use.user or use.user is piece or piece.bearer == use.user.id or use.user.controller == player
    )
    found = list(islice(own, MAX_USES))
    if way.helps:
        found.sort(key=lambda use: use.target is None or use.target.owner != player)
    return Playable(
        way.words,
        [Use(use.command, refusal.message if refusal else "") for use, refusal in first_objections(sheets, found)],
        play.name,
        play.half,
        helps=way.helps,
        heals=way.heals,
        peaceful=way.peaceful,
        aimless=play.needs_target and not any(use.target for use in found),
        points=card.points if card.is_item and (piece.uses == 1 if piece.uses else not play.keeps) else 0,
    )


def _first(objections: Objections) -> str:
    return next((refusal.message for refusal in objections), "")
