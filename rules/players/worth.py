"""What a position is worth to a seat, in points: the score, and a guess at what its party has yet to win or lose."""

from math import exp

from rules.cards import effects as fx
from rules.cards.card import ATTACHABLE
from rules.play.ending import speed
from rules.play.gates import access
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players.way_out.lines import buried

CARD_IN_HAND = 0.2
FACE_DOWN_CARD = 0.35  # About two in five score a point, and a few cost one.
_USUAL_ATTACK, _USUAL_DEFENSE = 4.5, 5.0  # Of a Disaster that fights.
_KNACKS = {fx.Shield: 0.15, fx.CheatDeath: 0.6, fx.Opens: 0.15, fx.FirstStrike: 0.3, fx.Hold: -0.3, fx.Away: -0.3}


def worth(sheets: Sheets, seat: str) -> float:
    """Gives the seat's lead over its rivals, the best of whom counts most. Whoever is doomed counts as dead."""
    if falling := doomed(sheets):
        sheets = Sheets(buried(sheets.game, falling), sheets)
    game = sheets.game
    playing = [name for name in game.players if not game.is_out(name)]
    share = FACE_DOWN_CARD * sum(pile.face_down for pile in game.piles.values()) / max(len(playing), 1)
    totals = {name: score(game, name).total + 0.0 for name in game.players}
    for name in playing:
        totals[name] += share + fitness(sheets, name)
    own = totals.pop(seat)
    return own - (max(totals.values()) + sum(totals.values()) / len(totals)) / 2 if totals else own


def fitness(sheets: Sheets, player: str) -> float:
    """Guesses how well a party will get about, open Locations and stand up to Disasters."""
    game, party = sheets.game, sheets.party(player)
    if not party:
        return 0.0
    attack, charm = (sum(sheet.stat(stat) or 0 for sheet in party) for stat in ("attack", "charm"))
    defenses = [sheet.stat("defense") or 0 for sheet in party]
    total = 2 * _chance(max(defenses) - _USUAL_ATTACK) + _chance((max(attack, charm) - _USUAL_DEFENSE) / 2)
    total += 0.02 * (min(attack, 30) + min(charm, 20) + min(sum(defenses), 40))
    total += (0, 0.6, 0.9, 1.05, 1.1)[min(speed(sheets, player), 4)] + 0.3 * len(access(sheets, player))
    total += 0.03 * len({skill for sheet in party for skill, level in sheet.skills.items() if level > 0})
    for sheet in party:
        total += sum(gain for kind, gain in _KNACKS.items() if kind in sheet.kinds) - 0.3 * bool(sheet.piece.bonked)
        total += 0.005 * min(sheet.stat("energy") or 0, 6)
    for piece in sheets.live:
        card = game.card(piece)
        if piece.owner != player or piece.zone == "party":
            continue
        if not card.fits_hand:
            total -= CARD_IN_HAND
        elif card.is_item:
            total -= 0.03 * bool(piece.bearer)  # It would be lost with its bearer.
        elif piece.zone == "stock":
            total += CARD_IN_HAND * bool(card.plays or card.effects) / (2 if card.type in ATTACHABLE else 1)
        elif piece.id not in sheets.idle:
            total += CARD_IN_HAND * (1.1 if piece.zone == "in_play" else 0.55)
    return total


def _chance(margin: float) -> float:
    return 1 / (1 + exp(-max(margin, -20)))
