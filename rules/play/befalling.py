"""A Disaster befalls its finder (V5)."""

from rules.play.outcomes import Aim, candidates, carry_out
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.state import events as ev
from rules.state.pieces import Piece


def choices(sheets: Sheets, disaster: Piece, player: str) -> list[Piece]:
    """The player's pieces that a Disaster lets them choose its victim from."""
    effects = [effect for play in sheets.game.card(disaster).befalls if not play.after for effect in play.effects]
    aimed = [each for each in effects if each.who == "target" and sheets.allows(each, player, disaster.id)]
    return list({p.id: p for effect in aimed for p in candidates(sheets, effect, player, own=True)}.values())


def befall(ref: Referee, disaster: Piece, player: str, victim: str | None) -> None:
    card, options = ref.game.card(disaster), choices(ref.sheets, disaster, player)
    target = next((piece for piece in options if piece.id == victim), options[0] if options else None)
    if target and len(options) > 1 and target.id != victim and not card.fights:
        ref.require(False, "V5", f"Choose whom or what {card.name} befalls.")
    ref.record(ev.Faced(disaster.id, player))
    unleash(ref, disaster, player, None, target)
    if card.fights or card.stays or ref.piece(disaster.id).gone:
        return
    if card.turns or card.effects:
        ref.record(ev.PutInPlay(disaster.id, player))
    else:
        ref.discard(disaster, "befell")


def unleash(ref: Referee, disaster: Piece, player: str, after: str | None, target: Piece | None = None) -> None:
    """What a Disaster does as it is turned up, after a blow that hurts `target`, or after its defeat."""
    for play in ref.game.card(disaster).befalls:
        if play.after == after:
            carry_out(ref, Aim(ref.piece(disaster.id), player, play, user=disaster, target=target))
