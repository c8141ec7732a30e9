"""Cards coming to a player, and leaving one (U2, U4, U7, X6)."""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.kinds import IN_GAME
from rules.play import choices, piles
from rules.play import commands as cmd
from rules.play.checks import Objections, allowed, impossible, player_in
from rules.play.dress_up import against_unbinding
from rules.play.reactions import notice
from rules.play.referee import Referee, new_piece
from rules.play.sheets import Sheets
from rules.play.turns import against_giving_up_turn, pass_turn
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.agenda import Aim, Stage
from rules.state.game import Game
from rules.state.pieces import Piece, home

_NOT_FOR_TRADE = Refusal(
    "X6", "Only Items and Characters are traded. A Tool changes hands when its bearer is charmed, or in a Parlay."
)


def gain(ref: Referee, command: cmd.Gain) -> None:
    player, card = player_in(ref.game, command.player), ref.meet(command, command.piece)
    ref.require(card.fits_hand, "U2", f"A hand holds no Disaster or Location, and {card.name} is one.")
    receive(ref, ref.new_id(command.piece), card, player)


def receive(ref: Referee, name: str, card: Card, player: str, *, drawn: bool = False) -> None:
    first_character = card.is_character and not ref.game.party(player)
    hidden = ref.game.options.hidden_cards and not first_character
    piece = new_piece(name, card, home(card), owner=player, hidden=hidden)
    ref.record(ev.Gained(piece, drawn))
    notice(ref, "gained", piece)


def against_drawing(game: Game) -> Objections:
    if not game.options.draw_pile:
        yield Refusal("U4", "This game has no draw pile.")
    elif game.draw_pile_known and not game.draw_pile:
        yield Refusal("U4", "The draw pile is empty.")
    yield from against_giving_up_turn(game, "U4", "Drawing")


def draw(ref: Referee, command: cmd.Draw) -> None:
    ref.heed(against_drawing(ref.game))
    name = ref.new_id(command.piece)
    if command.names_card:
        card = ref.meet(command, name)
        piles.correct_top(ref, None, card.id)
        _draw(ref, name, card)
    else:
        ref.then(Stage("draw", Aim("", ref.game.active, it=name)))


def ask_and_draw(ref: Referee, stage: Stage) -> None:
    """U4: a Disaster or a Location is replaced. If the pile runs out, the turn is still given up."""
    player, game = stage.aim.player, ref.game
    if game.draw_pile_known and not game.draw_pile:
        pass_turn(ref)
        return
    card = piles.top_card(ref, None) or choices.named_card(ref, player, "Draw a card. Which card is it?")
    if card and not _draw(ref, ref.new_id(stage.aim.it), ref.card(card), stage.aim.it):
        ref.then(Stage("draw", stage.aim))


def _draw(ref: Referee, name: str, card: Card, promised: str | None = None) -> bool:
    """The id that a command `promised` to the card it draws is kept for the one that stays."""
    if promised and not card.fits_hand:
        name = ref.new_id(f"{promised}-{ref.game.arrivals}"[-100:])
    piles.take_off(ref, None)
    receive(ref, name, card, ref.game.active, drawn=True)
    if card.fits_hand:
        pass_turn(ref)
    else:
        ref.discard(ref.piece(name), "redrawn")
    return card.fits_hand


def show(ref: Referee, command: cmd.Show) -> None:
    piece = ref.piece(command.piece)
    if not piece.hidden:
        impossible("U7", f"{ref.game.name(piece)} is already face up.")
    ref.show(piece.id)


def discard(ref: Referee, command: cmd.Discard) -> None:
    piece = ref.piece(command.piece)
    card = ref.game.card(piece)
    # It went by itself as it befell (V5), and a table that clears it away by hand is not wrong.
    if not (piece.zone == "discarded" and card.is_disaster and not card.fights):
        ref.piece(piece.id, *IN_GAME, "dead")
        ref.require(piece.zone != "dead", "E1", "A dead Character keeps counting against its player.")
        ref.heed(against_unbinding(ref.game, piece))
    ref.record(ev.Discarded(piece.id))
    ref.lose_gear(piece)


def give(ref: Referee, command: cmd.Give) -> None:
    taker = player_in(ref.game, command.player)
    piece = ref.piece(command.piece, "party", "stock", "attached", "in_play", "dead", rule="X6")
    if ref.owner(piece) == taker:
        impossible("X6", f"{taker} already has {ref.game.name(piece)}.")
    ref.heed(against_giving(ref.sheets, piece, taker))
    ref.show(piece.id)
    ref.record(ev.Given(piece.id, taker))
    notice(ref, "gained", piece)


def gifts(sheets: Sheets, player: str) -> Iterator[cmd.Give]:
    """Gives what a player may hand over, and what it may take from a Character that it has charmed."""
    game = sheets.game
    beside = sheets.beside(player) if len(game.players) > 1 else []
    for piece in sheets.live if beside else ():
        if piece.owner == player or (piece.owner and piece.bearer and _charmer(game, piece) == player):
            for taker in beside if piece.owner == player else [player]:
                if allowed(against_giving(sheets, piece, taker)):
                    yield cmd.Give(piece=piece.id, player=taker)


def _charmer(game: Game, piece: Piece) -> str | None:
    return game.pieces[piece.bearer].charmed_by if piece.bearer else None


def against_giving(sheets: Sheets, piece: Piece, taker: str) -> Objections:
    game, card = sheets.game, sheets.game.card(piece)
    giver = piece.owner or game.active
    if piece.zone == "dead":
        yield Refusal("E1", "A dead Character keeps counting against its player.")
    yield from against_unbinding(game, piece)
    if giver != taker and taker not in sheets.beside(giver):
        yield Refusal("X6", f"{giver} and {taker} must be on one pile to trade.")
    demanded = giver in game.this_turn.parlay and taker in game.this_turn.parlay and card.fits_hand
    if not (card.is_item or card.is_character or demanded or (_charmer(game, piece) == taker and card.fits_hand)):
        yield _NOT_FOR_TRADE
    holder = sheets[piece.bearer or piece.id]
    if holder.hindered and (holder.away or any(hold.stops == "trade" for hold, _ in holder.under(fx.Hold))):
        yield Refusal("C4", f"{card.name} cannot be traded, because of {holder.stopped('trade')}.")
