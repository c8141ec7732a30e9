"""The few exchanges that are worth trying among the 3 or 4 to the power of n that are legal, and how each looks."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play import resolving, roles
from rules.play.blows import Exchange, possible_victims, strikes, weigh
from rules.play.checks import allowed
from rules.play.referee import Referee
from rules.play.scramble import pin_bonuses
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.state.pieces import Piece

SMALL_PARTY = 3  # In one of up to this size, every victim and every pair of protectors is weighed.


class Outlook(NamedTuple):
    """The sums of an exchange, before any card reacts to it. The lowest is the best."""

    danger: int  # The Defense that is missing for everybody to stay standing.
    short: int  # The damage or Charm that is missing for a win.
    fallen: int  # How many it would bring down who are standing now.
    exchange: Exchange

    @property
    def command(self) -> cmd.Scramble:
        target, victim, (attack, charm, protect) = self.exchange.target, self.exchange.victim, self.exchange.cast
        named = victim.id if victim else None
        return cmd.Scramble(against=target.id, victim=named, attack=attack, charm=charm, protect=protect)


def outlooks(sheets: Sheets, threat: str, player: str) -> list[Outlook]:
    """Lists legal exchanges against a threat, the most promising first. Defeating comes before charming."""
    target = sheets.game.pieces[threat]
    if target.zone not in ("board", "party") or not allowed(roles.against_target(sheets, target, player)):
        return []
    nobody = Exchange(player, target, None, [], [], [])
    if roles.waits_to_befall(sheets[threat]):
        return [Outlook(0, 1, 0, nobody)]
    able = roles.abilities(sheets, target, player)
    victims = [each.piece for each in possible_victims(sheets, target, player)] if strikes(sheets[threat]) else []
    facing = _facing(sheets, nobody)
    by_role = {role: [facing[name] for name, may in able.items() if role in may] for role in roles.ROLES}
    bare = [_outlook(facing, nobody._replace(victim=victim)) for victim in victims] or [_outlook(facing, nobody)]
    bare.sort(key=lambda each: (each.danger, *_dearness(facing, each)))
    if len(bare) > SMALL_PARTY:
        cheapest = min(bare[1:], key=lambda each: (each.fallen, _dearness(facing, each)[0]))
        bare = [bare[0], cheapest] if bare[0].danger else bare[:1]
    found = []
    for each in bare:
        victim = each.exchange.victim and facing[each.exchange.victim.id]
        guards = [
            sheet for sheet in by_role["protect"] if victim and sheet is not victim and sheet.will_protect(victim)
        ]
        for protectors in _protectors(guards if each.danger else []):
            for attackers, charmers in _casts(facing, target, by_role, protectors):
                exchange = Exchange(player, target, each.exchange.victim, attackers, charmers, protectors)
                found.append(_outlook(facing, exchange))
    return sorted(found, key=lambda each: each[:2])


def danger_now(sheets: Sheets, player: str) -> int:
    return sum(1 - (sheet.defense_left or 0) for sheet in sheets.party(player) if sheet.down)


def _facing(sheets: Sheets, exchange: Exchange) -> Sheets:
    """Counts the bonuses that depend on the opponent, as if the whole party took part."""
    party = sheets.party(exchange.player)
    if not any(each.effect.situational for sheet in (*party, sheets[exchange.target]) for each in sheet.influences):
        return sheets
    referee = Referee(sheets.game, {}, resolving.run, sheets)
    pin_bonuses(referee, exchange._replace(attackers=[sheet.piece for sheet in party]))
    return referee.sheets


def _outlook(sheets: Sheets, exchange: Exchange) -> Outlook:
    result = weigh(sheets, exchange)
    danger, fallen = danger_now(sheets, exchange.player), 0
    for piece, amount in (*result.blows, *result.reflected):
        if (left := sheets[piece.id].defense_left) is not None:
            danger += max(min(amount + 1 - left, amount), 0)
            fallen += 0 < left <= amount
    left = sheets[exchange.target.id].defense_left
    missing = 99 if left is None else max(left - max(result.damage, result.charm), 1)
    return Outlook(danger, 0 if result.felled or result.charmed else missing, fallen, exchange)


def _dearness(sheets: Sheets, outlook: Outlook) -> tuple[int, int]:
    """Of two victims who would both stand, the sturdier comes first; of two who would fall, the one who scores less."""
    victim = outlook.exchange.victim
    if victim is None:
        return 0, 0
    at_stake = sum(each.card.points for each in sheets.with_gear(sheets[victim.id])) if outlook.danger else 0
    return at_stake, -(sheets[victim.id].defense_left or 0)


def _protectors(guards: list[Sheet]) -> Iterator[list[Piece]]:
    """In a large party they are the sturdiest, or those whose Attack is least missed."""
    if len(guards) > SMALL_PARTY:
        sturdy = sorted(guards, key=lambda sheet: -(sheet.stat("defense") or 0))
        spare = max(sturdy[2:], key=lambda sheet: (sheet.stat("defense") or 0) - (sheet.stat("attack") or 0))
        guards = [sheet for sheet in guards if sheet in (*sturdy[:2], spare)]
    for count in range(roles.MAX_PROTECTORS + 1):
        yield from map(list, combinations([sheet.piece for sheet in guards], count))


def _on_speaking_terms(fighters: list[Sheet], role: fx.Activity) -> list[Sheet]:
    """Of two who cannot fight side by side, the weaker stands by."""
    team: list[Sheet] = []
    for sheet in sorted(fighters, key=lambda each: -(each.measure(role) or 0)):
        team += [] if any(map(sheet.shuns, team)) else [sheet]
    return [sheet for sheet in fighters if sheet in team]


def _casts(
    sheets: Sheets, target: Piece, by_role: dict[fx.Activity, list[Sheet]], protectors: list[Piece]
) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """Everybody attacks or everybody charms, since the two do not add up. Some may do better to stand by."""
    enemy, busy, anybody = sheets[target.id], {piece.id for piece in protectors}, False
    for role in roles.ROLES[:2]:
        free = [sheet for sheet in by_role[role] if sheet.piece.id not in busy]
        if sheets.has(fx.Hold):
            free = _on_speaking_terms(free, role)
        if len(free) > (most := roles.most_fighters(enemy)):
            best = sorted(free, key=lambda sheet: -(sheet.measure(role) or 0))[:most]
            free = [sheet for sheet in free if sheet in best]
        wary = [sheet for sheet in free if any(gear.uses for gear in sheets.gear(sheet.piece.id))]
        benches = [wary, *([sheet] for sheet in wary if len(wary) > 1), []] if wary else [[]]
        for bench in benches:
            if cast := [sheet.piece for sheet in free if sheet not in bench]:
                anybody = True
                yield (cast, []) if role == "attack" else ([], cast)
    if target.zone == "board" and (not anybody or enemy.kinds or any(piece.uses for piece in sheets.live)):
        yield [], []
