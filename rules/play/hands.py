"""Cards coming to a player, and leaving one (U2, U4, U7, X6)."""

from msgspec.structs import replace

from rules.cards.card import Card, CardType
from rules.play import commands as cmd
from rules.play.referee import Referee
from rules.play.turns import pass_turn, require_whole_turn
from rules.state import events as ev
from rules.state.pieces import Piece, home


def gain(ref: Referee, command: cmd.Gain) -> None:
    player, card = ref.player(command.player), ref.meet(command, command.piece)
    ref.require(card.fits_hand, "U2", f"A hand holds no Disaster or Location, and {card.name} is one.")
    ref.record(ev.Gained(_dealt(ref, command.piece, card, player)))


def draw(ref: Referee, command: cmd.Draw) -> None:
    ref.require(ref.game.options.draw_pile, "U4", "This game has no draw pile.")
    require_whole_turn(ref, "U4", "Drawing")
    card = ref.meet(command, command.piece)
    ref.record(ev.Gained(_dealt(ref, command.piece, card, ref.game.active), drawn=True))
    if card.fits_hand:
        pass_turn(ref)
    else:
        ref.discard(ref.piece(command.piece), "redrawn")


def _dealt(ref: Referee, name: str, card: Card, player: str) -> Piece:
    first_character = card.is_character and not ref.game.party(player)
    hidden = ref.game.options.hidden_cards and not first_character
    return replace(ref.new_piece(name, card, home(card)), owner=player, hidden=hidden)


def show(ref: Referee, command: cmd.Show) -> None:
    piece = ref.piece(command.piece)
    if not piece.hidden:
        ref.impossible("U7", f"{ref.game.name(piece)} is already face up.")
    ref.show(piece)


def discard(ref: Referee, command: cmd.Discard) -> None:
    piece = ref.piece(command.piece)
    card = ref.game.card(piece)
    if piece.zone == "discarded" and card.is_disaster and not card.fights:
        # It went by itself as it befell (V5), and a table that clears it away by hand is not wrong.
        ref.record(ev.Discarded(piece.id))
        return
    ref.piece(piece.id, "party", "stock", "attached", "in_play", "board", "dead")
    ref.require(piece.zone != "dead", "E1", "A dead Character keeps counting against its player.")
    require_unbound(ref, piece)
    ref.record(ev.Discarded(piece.id), *(ev.Discarded(each.id, "lost") for each in ref.game.attached(piece)))


def require_unbound(ref: Referee, piece: Piece) -> None:
    if piece.bearer and ref.game.card(piece).type is CardType.ENHANCEMENT:
        bearer = ref.game.name(ref.game.pieces[piece.bearer])
        ref.require(False, "D1", f"{ref.game.name(piece)} is an Enhancement, bound to {bearer} for good.")


def give(ref: Referee, command: cmd.Give) -> None:
    game, taker = ref.game, ref.player(command.player)
    piece = ref.piece(command.piece, "party", "stock", "attached", "in_play", "dead", rule="X6")
    card, giver = game.card(piece), ref.owner(piece)
    if giver == taker:
        ref.impossible("X6", f"{taker} already has {card.name}.")
    ref.require(piece.zone != "dead", "E1", "A dead Character keeps counting against its player.")
    require_unbound(ref, piece)
    ref.require(game.together(giver, taker), "X6", f"{giver} and {taker} must be on one pile to trade.")
    handed_over = piece.bearer and game.pieces[piece.bearer].charmed_by == taker
    demanded = {giver, taker} <= set(game.this_turn.parlay)
    ref.require(
        card.is_item or card.is_character or handed_over or demanded,
        "X6",
        "Only Items and Characters are traded. A Tool changes hands when its bearer is charmed, or in a Parlay.",
    )
    ref.show(piece)
    ref.record(ev.Given(piece.id, taker))
