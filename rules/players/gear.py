"""Choosing who gets a card from stock. It is a guess from the card alone, since this is asked very often."""

from rules.cards import effects as fx
from rules.cards.card import ATTACHABLE, Card, CardType
from rules.play import commands as cmd
from rules.play.checks import allowed
from rules.play.dress_up import against_moving, against_wearing
from rules.play.playing import against_putting_in_play
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.players.policy import Advice

_BURDENS = (fx.Hold, fx.Away, fx.Cancel)


def equip(sheets: Sheets, seat: str) -> Advice | None:
    """A card whose time would run out is kept for a fight, and an Item that does nothing stays safe in stock."""
    game, party = sheets.game, sheets.party(seat)
    staying = [sheet for sheet in party if not sheet.piece.turns] or party  # Who leaves takes the gear along.
    for piece in sheets.live if party else ():
        if piece.owner != seat or piece.zone != "stock" or (card := game.card(piece)).turns:
            continue
        if card.type is CardType.GLOBAL_EFFECT:
            helps = sum(_gain(card, sheet, party) for sheet in party) > 0
            if card.effects and helps and allowed(against_putting_in_play(sheets, piece)):
                return Advice(cmd.PlayCard(piece=piece.id), f"{card.name} only helps once it is in play.")
        elif card.type in ATTACHABLE and (card.effects or (card.plays and not card.is_item)):
            if card.works_in_stock or not allowed(against_moving(sheets, piece)):
                continue
            gains = [(_gain(card, sheet, party), sheet.stat("defense") or 0, sheet) for sheet in staying]
            for gain, _, sheet in sorted(gains, key=lambda each: each[:2], reverse=True):
                if gain > 0 and allowed(against_wearing(sheets, piece, sheet)):
                    reason = "It does nothing in stock, and that is its best bearer."
                    return Advice(cmd.Attach(piece=piece.id, to=sheet.piece.id), reason)
    return None


def _gain(card: Card, bearer: Sheet, party: list[Sheet]) -> float:
    total = 0.1 * bool(card.plays)
    for effect in card.effects:
        own = effect.who in ("self", "party", "everyone") and not isinstance(effect, fx.Opens)
        if own and not bearer.matches(effect.only):
            continue
        if own and isinstance(effect, fx.Change):
            total += _gain_in_stats(effect, bearer, party) * (0.3 if effect.against else 1)
        elif not isinstance(effect, fx.Points):
            total += -0.4 if own and isinstance(effect, _BURDENS) else 0.5
    return total


def _gain_in_stats(change: fx.Change, bearer: Sheet, party: list[Sheet]) -> float:
    """Defense counts most on the sturdiest, who takes the blows, and Movement on the slowest, who sets the pace."""
    total = 0.0
    for stat in sorted(change.stats):
        now = bearer.stat(stat) or 0
        then = max(change.set.get(stat, now), change.at_least.get(stat, 0)) + change.add.get(stat, 0)
        then = int(then * change.times.get(stat, 1))
        others = [sheet.stat(stat) or 0 for sheet in party if sheet is not bearer]
        total += (0.05 if stat == "energy" else 0.2) * (then - now)
        if stat == "defense":
            total += max([then, *others]) - max([now, *others])
        elif stat == "movement":
            total += min([then, *others]) - min([now, *others]) - 10 * (then <= 0 < now)
    return total
