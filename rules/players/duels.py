"""Fights between parties (X6): striking back, and looking ahead to see whether an attack would pay."""

from collections.abc import Iterator

from rules.play import roles
from rules.play.hands import gifts
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players.foresight import foresee
from rules.players.policy import Advice
from rules.players.way_out.exchanges import Outlook, outlooks
from rules.players.worth import worth

_LONGEST_DUEL = 14
_A_LIFE, _THE_LAST_LIFE = 0.5, 10


def retort(sheets: Sheets, seat: str) -> Advice | None:
    """Strikes down the attacker who has most to lose, or else charms one, or else does what damage it can."""
    best = max(_blows(sheets, seat), key=lambda each: _value_as_retort(sheets, *each), default=None)
    if best is None:
        return None
    target, look = best
    deed = "hurts" if look.short or target.down else "brings down"
    deed = deed if look.exchange.attackers else "may charm" if look.short else "charms"
    return Advice(look.command, f"Striking back costs nothing, and it {deed} {target.name}.")


def raid(sheets: Sheets, seat: str) -> tuple[float, Advice] | None:
    """Plays out two plans against the parties on this pile. Gives what the better one gains, and its first step."""
    now, best = _prospects(sheets, seat), None
    for charming in (True, False):
        if found := _play_out(sheets, seat, charming=charming):
            value, advice = found
            best = (value - now, advice) if best is None or value - now > best[0] else best
    return best


def loot(sheets: Sheets, seat: str) -> Advice | None:
    game = sheets.game
    for gift in gifts(sheets, seat) if any(piece.charmed_by == seat for piece in sheets.characters) else ():
        if gift.player == seat:
            return Advice(gift, f"A charmed Character has to hand over {game.name(game.pieces[gift.piece])}.")
    return None


def _play_out(sheets: Sheets, seat: str, *, charming: bool) -> tuple[float, Advice] | None:
    """The party may stop after any exchange, so a plan is worth its best stopping point."""
    first, values = None, []
    for _ in range(_LONGEST_DUEL):
        advice = loot(sheets, seat) or _assault(sheets, seat, charming=charming)
        if not advice or not (after := foresee(sheets, advice.action, seat)) or after.game.pending:
            break
        sheets, first = after.sheets, first or advice
        for rival in sheets.game.this_turn.attacked:
            if (answer := retort(sheets, rival)) and (after := foresee(sheets, answer.action, rival)):
                sheets = after.sheets
        values.append(_prospects(sheets, seat))
    return (max(values), first) if first else None


def _prospects(sheets: Sheets, seat: str) -> float:
    """A rival may hold cards, so a lead that costs lives is less sure. To die to the last is never the plan."""
    falling = sum(piece.owner == seat for piece in doomed(sheets))
    return worth(sheets, seat) - _A_LIFE * falling - _THE_LAST_LIFE * (falling >= len(sheets.game.party(seat)))


def _assault(sheets: Sheets, seat: str, *, charming: bool) -> Advice | None:
    """Whoever is charmed cannot strike back, and fights for the charmer, so one plan charms all before it attacks."""
    blows = list(_blows(sheets, seat))
    charms = [
        (t, look) for t, look in blows if look.exchange.charmers and not look.short and t.piece.charmed_by != seat
    ]
    if charming and charms:
        target, look = max(charms, key=lambda each: (each[0].stat("attack") or 0) + (each[0].stat("charm") or 0) / 2)
        return Advice(look.command, f"Once charmed, {target.name} hands over any gear, and cannot strike back.")
    attacks = [(t, look) for t, look in blows if look.exchange.attackers and look.short < (t.defense_left or 0)]
    if not attacks:
        return None
    target, look = min(attacks, key=lambda each: (each[1].short, -_at_stake(sheets, each[0])))
    return Advice(look.command, f"Losing {target.name} would cost {target.piece.owner} more than the fight costs you.")


def _blows(sheets: Sheets, seat: str) -> Iterator[tuple[Sheet, Outlook]]:
    for piece in roles.targets(sheets, seat):
        if piece.zone == "party":
            yield from ((sheets[piece.id], look) for look in outlooks(sheets, piece.id, seat))


def _value_as_retort(sheets: Sheets, target: Sheet, look: Outlook) -> float:
    if look.exchange.charmers:
        return -1 if look.short or target.piece.charmed_by else 1 + (target.stat("attack") or 0) / 100
    return 0 if target.down else 1 / (1 + look.short) if look.short else _at_stake(sheets, target)


def _at_stake(sheets: Sheets, character: Sheet) -> float:
    return 1 + sum(each.card.points + 0.1 for each in sheets.with_gear(character))


def is_under_way(sheets: Sheets, seat: str) -> bool:
    game = sheets.game
    return any(p.exchanges for p in sheets.characters if p.owner and p.owner != seat and game.together(seat, p.owner))


def has_company(sheets: Sheets, seat: str) -> bool:
    game = sheets.game
    return any(name != seat and game.together(seat, name) and not game.is_out(name) for name in game.players)
