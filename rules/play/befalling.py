"""A Disaster befalls its finder (V5)."""

from rules.cards import effects as fx
from rules.play import choices, harms
from rules.play.reactions import averted
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.play.targets import candidates
from rules.state import events as ev
from rules.state.agenda import Aim, Stage
from rules.state.pieces import Piece


def victims(sheets: Sheets, disaster: Piece, player: str) -> list[Piece]:
    """Lists the player's pieces that a Disaster lets them choose its victim from."""
    effects = [effect for play in sheets.game.card(disaster).befalls if not play.after for effect in play.aimed]
    aimed = [each for each in effects if each.who == "target" and sheets.allows(each, player, disaster.id)]
    found = {
        piece.id: piece for effect in aimed for piece in candidates(sheets, effect, player) if piece.owner == player
    }
    return sorted(found.values(), key=lambda piece: (piece.card, piece.id))


def befall(ref: Referee, stage: Stage) -> None:
    disaster, player = ref.game.pieces[stage.aim.source], stage.aim.player
    if disaster.zone != "board" or disaster.faced:
        return
    card = ref.game.card(disaster)
    if averted(ref, "befalls", disaster, player=player):
        if ref.game.pieces[disaster.id].zone == "board":
            ref.discard(disaster, "destroyed")
        return
    if not card.fights or any(not play.after for play in card.befalls):
        options = victims(ref.sheets, disaster, player)
        options = [piece for piece in options if piece.id == stage.aim.target] or options
        question = f"Whom or what does {card.name} befall?"
        target = choices.one_piece(ref, player, question, options, disaster.id).id if options else None
        ref.record(ev.Faced(disaster.id, player))
        harms.unleash(ref, disaster, player, None, target)
    ref.then(Stage("after befalling", Aim(disaster.id, player, depth=ref.depth)))


def linger(ref: Referee, stage: Stage) -> None:
    """One that does not fight is discarded, unless it stays on its pile or lasts."""
    disaster, player = ref.game.pieces[stage.aim.source], stage.aim.player
    card = ref.game.card(disaster)
    if disaster.zone != "board" or not card.is_disaster:
        return
    if disaster.turns and any(isinstance(effect, fx.Hold | fx.Away) for effect in card.effects):
        ref.record(ev.TurnsCounted(disaster.id, disaster.turns + 1))  # T3: the rest of this turn does not count.
    if card.fights or card.stays:
        if ref.game.stands_on(player, disaster):
            ref.enter("scramble", player)
    elif disaster.turns or card.effects:
        ref.record(ev.PutInPlay(disaster.id, player))
    else:
        ref.discard(disaster, "befell")
