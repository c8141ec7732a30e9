"""Dress-up: attaching cards and changing form (D1, D2, D4, D5, D7)."""

from collections.abc import Iterator

from rules.cards.card import ATTACHABLE, CardType
from rules.play import commands as cmd
from rules.play.checks import Objections, against_acting, against_phase, allowed, impossible
from rules.play.reactions import notice, would_avert
from rules.play.referee import Referee
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.game import Game
from rules.state.pieces import Piece

_RULES = {CardType.ENHANCEMENT: "D1", CardType.ITEM: "D5", CardType.GLOBAL_EFFECT: "D3", CardType.FLASH: "D4"}


def attach(ref: Referee, command: cmd.Attach) -> None:
    card = ref.game.card(ref.piece(command.piece))
    rule = _RULES.get(card.type, "D2")
    piece, bearer = ref.piece(command.piece, "stock", "attached", rule=rule), ref.piece(command.to)
    if bearer.zone != "party":
        impossible(rule, f"{card.name} can only go on a living Character.")
    player = ref.owner(piece)
    sheets = ref.view(player, bearer.id)
    overruled = ref.heed([*against_moving(sheets, piece), *against_wearing(sheets, piece, sheets[bearer])])
    ref.enter("dress-up", player)
    ref.show(bearer.id, piece.id)
    if bearer.owner != piece.owner:
        ref.record(ev.Given(piece.id, ref.owner(bearer)))
    ref.record(ev.Attached(piece.id, bearer.id, waived="D4" in overruled))
    notice(ref, "attached", piece, [bearer])


def detach(ref: Referee, command: cmd.Detach) -> None:
    piece = ref.piece(command.piece, "attached", rule="D2")
    ref.heed(against_moving(ref.view(ref.owner(piece)), piece))
    ref.enter("dress-up", ref.owner(piece))
    ref.record(ev.Detached(piece.id) if piece.owner else ev.Given(piece.id, ref.game.active))


def transform(ref: Referee, command: cmd.Transform) -> None:
    piece = ref.piece(command.piece, "party", "board", rule="D7")
    if len(ref.game.card(piece).forms) < 2:
        impossible("D7", f"{ref.game.name(piece)} has only one form.")
    if piece.owner:
        ref.heed(against_transforming(ref.view(piece.owner), piece))
        ref.enter("dress-up", piece.owner)
    ref.record(ev.Transformed(piece.id, 1 if piece.form == 2 else 2))


def dress_ups(sheets: Sheets, player: str) -> Iterator[cmd.Attach | cmd.Detach | cmd.Transform]:
    game, party = sheets.game, sheets.party(player)
    for piece in sheets.owned[player]:
        card = game.card(piece)
        if piece.zone == "party":
            if len(card.forms) > 1 and allowed(against_transforming(sheets, piece)):
                yield cmd.Transform(piece=piece.id)
        elif (piece.bearer or (card.type in ATTACHABLE and piece.zone == "stock")) and allowed(
            against_moving(sheets, piece)
        ):
            if piece.bearer:
                yield cmd.Detach(piece=piece.id)
            for bearer in party:
                if bearer.piece.id != piece.bearer and allowed(against_wearing(sheets, piece, bearer)):
                    yield cmd.Attach(piece=piece.id, to=bearer.piece.id)


def against_unbinding(game: Game, piece: Piece) -> Objections:
    if not (piece.bearer and (card := game.card(piece)).type is CardType.ENHANCEMENT):
        return ()
    return [Refusal("D1", f"{card.name} is an Enhancement, bound to {game.name(game.pieces[piece.bearer])} for good.")]


def against_moving(sheets: Sheets, piece: Piece) -> Objections:
    """Says why a card cannot leave the place where it is."""
    game = sheets.game
    if piece.bearer:
        yield from against_unbinding(game, piece)
        bearer = sheets[piece.bearer]
        if bearer.piece.zone != "party" or not game.card(piece).fits_hand:
            yield Refusal("C4", f"{game.name(piece)} stays on {bearer.name}.")
        yield from against_acting(bearer, "equip")
    yield from against_phase(game, "dress-up", piece.owner or game.active)


def against_wearing(sheets: Sheets, piece: Piece, bearer: Sheet) -> Objections:
    card, player = sheets.game.card(piece), piece.owner or sheets.game.active
    if card.type not in ATTACHABLE:
        rule = _RULES.get(card.type, "D2")
        yield Refusal(rule, f"Only an Enhancement, Tool or Item is attached; {card.name} is played.")
    if piece.bearer == bearer.piece.id:
        yield Refusal(_RULES.get(card.type, "D2"), f"{bearer.name} already has {card.name}.")
    if bearer.piece.owner != player:
        yield Refusal(_RULES.get(card.type, "D2"), f"{bearer.name} is not in {player}'s party.")
    if (card.requires or card.energy) and (
        refusal := sheets.unqualified(piece, card.requires, card.energy, bearer, player)
    ):
        yield refusal
    if bearer.hindered or bearer.piece.bonked:
        yield from against_acting(bearer, "equip", sheets[piece.id])


def against_transforming(sheets: Sheets, piece: Piece) -> Objections:
    character = sheets[piece.id]
    yield from against_acting(character, "act")
    if would_avert(sheets, piece, "transformed"):
        yield Refusal("C4", f"{character.name} cannot change form at will.")
    yield from against_phase(sheets.game, "dress-up", piece.owner or sheets.game.active)
