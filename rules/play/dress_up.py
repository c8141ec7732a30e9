"""Dress-up: attaching cards and changing form (D1, D2, D4, D5, D7)."""

from rules.cards.card import ATTACHABLE, CardType
from rules.cards.requirements import unqualified
from rules.play import commands as cmd
from rules.play.hands import require_unbound
from rules.play.referee import Referee
from rules.state import events as ev

_RULES = {CardType.ENHANCEMENT: "D1", CardType.ITEM: "D5", CardType.GLOBAL_EFFECT: "D3", CardType.FLASH: "D4"}


def attach(ref: Referee, command: cmd.Attach) -> None:
    game = ref.game
    card = game.card(ref.piece(command.piece))
    rule = _RULES.get(card.type, "D2")
    piece = ref.piece(command.piece, "stock", "attached", rule=rule)
    bearer = ref.piece(command.to)
    if bearer.zone != "party":
        ref.impossible(rule, f"{card.name} can only go on a living Character.")
    ref.require(card.type in ATTACHABLE, rule, f"Only an Enhancement, Tool or Item is attached; {card.name} is played.")
    require_unbound(ref, piece)
    ref.require(piece.bearer != bearer.id, rule, f"{game.name(bearer)} already has {card.name}.")
    player = ref.owner(piece)
    ref.require(bearer.owner == player, rule, f"{game.name(bearer)} is not in {player}'s party.")
    user = ref.sheets.with_gear(ref.sheets[bearer])
    ticked = game.players[player].ticked(piece.id)
    ref.object(unqualified(card.name, card.requires, card.energy, user, ticked, game.name(bearer)))
    ref.enter("dress-up", player)
    ref.show(bearer, piece)
    if bearer.owner != player:
        ref.record(ev.Given(piece.id, ref.owner(bearer)))
    ref.record(ev.Attached(piece.id, bearer.id))


def detach(ref: Referee, command: cmd.Detach) -> None:
    piece = ref.piece(command.piece, "attached", rule="D2")
    require_unbound(ref, piece)
    ref.enter("dress-up", ref.owner(piece))
    ref.record(ev.Detached(piece.id))


def transform(ref: Referee, command: cmd.Transform) -> None:
    piece = ref.piece(command.piece, "party", "board", rule="D7")
    if len(ref.game.card(piece).forms) < 2:
        ref.impossible("D7", f"{ref.game.name(piece)} has only one form.")
    if piece.owner:
        ref.enter("dress-up", piece.owner)
    ref.record(ev.Transformed(piece.id, 3 - piece.form))
