"""The choice that the Scramble screen starts on. It plays no cards: that is for "Find a way out"."""

from rules.cards.effects import Activity
from rules.cards.stats import Value
from rules.play.blows import Exchange, possible_victims, strikes, weigh
from rules.play.roles import ROLES, most_fighters
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.state.pieces import Piece


class Plan(Value, frozen=True):
    victims: list[str]  # Who may take the blow; nobody where there is none, or it falls on all.
    victim: str | None
    attack: list[str]
    charm: list[str]
    protect: list[str]
    wins: bool
    safe: bool
    may_protect: bool = False


def opening_plan(sheets: Sheets, target: Piece, player: str) -> Plan:
    """Keeps everybody standing if it can, then wins if it can, and would rather defeat than charm.

    Taking part turns a hidden Character face up, so each stays out unless the fight goes worse without it.
    """
    threat, helpers = sheets[target], sheets.helpers(player)
    aimed = strikes(threat) and not threat.strikes_everyone
    victims = possible_victims(sheets, target, player) if aimed else []
    names, best = [sheet.piece.id for sheet in victims], _best(sheets, target, player, helpers, victims)
    for spared in [sheet for sheet in helpers if sheet.piece.hidden]:
        fewer, targets = ([each for each in group if each is not spared] for group in (helpers, victims))
        plan = _best(sheets, target, player, fewer, targets or victims)
        if _rank(sheets, plan)[:2] <= _rank(sheets, best)[:2]:
            best, helpers, victims = plan, fewer, targets or victims
    fallen, loses, _ = _rank(sheets, best)
    attack, charm, protect = ([p.id for p in role] for role in (best.attackers, best.charmers, best.protectors))
    victim, may_protect = best.victim.id if best.victim else None, sheets.game.options.protect and len(names) > 1
    return Plan(names, victim, attack, charm, protect, not loses, not fallen, may_protect)


def _best(sheets: Sheets, target: Piece, player: str, helpers: list[Sheet], victims: list[Sheet]) -> Exchange:
    threat = sheets[target]
    nobody = Exchange(player, target, None, [], [], [])
    victim = min(victims, key=lambda sheet: _cost(sheets, nobody._replace(victim=sheet.piece), sheet), default=None)
    base = nobody._replace(victim=victim.piece if victim else None)
    others = sorted(
        (s for s in helpers if s is not victim and s.can("protect", threat)),
        key=lambda sheet: -(sheet.stat("defense") or 0),
    )
    plans = []
    for count in range(3 if victim and sheets.game.options.protect else 1):
        protectors = [sheet.piece for sheet in others[:count]]
        free = [sheet for sheet in helpers if sheet.piece not in protectors]
        attackers, charmers = (_best_at(role, free, threat) for role in ROLES[:2])
        plans.append(base._replace(attackers=attackers, protectors=protectors))
        plans.append(base._replace(charmers=charmers, protectors=protectors))
    (_, loses, _), best = min(((_rank(sheets, plan), plan) for plan in plans), key=lambda ranked: ranked[0])
    return best if loses else _sparing_gear(sheets, best)


def _best_at(role: Activity, fighters: list[Sheet], threat: Sheet) -> list[Piece]:
    able = [sheet for sheet in fighters if sheet.can(role, threat)]
    best = sorted(able, key=lambda sheet: -(sheet.measure(role) or 0))[: most_fighters(threat)]
    return [sheet.piece for sheet in able if sheet in best]


def _sparing_gear(sheets: Sheets, exchange: Exchange) -> Exchange:
    """Leaves out whoever would spend a use of a card, as long as the fight goes as well without them."""
    wanted = _rank(sheets, exchange)[:2]
    for gear in sheets.live:
        if not (gear.bearer and gear.uses):
            continue
        spent_by = sheets.game.card(gear).spent_by
        lighter = exchange._replace(
            attackers=[p for p in exchange.attackers if p.id != gear.bearer or spent_by not in ("attack", "exchange")],
            charmers=[p for p in exchange.charmers if p.id != gear.bearer or spent_by != "exchange"],
        )
        if (lighter.attackers or lighter.charmers) and _rank(sheets, lighter)[:2] == wanted:
            exchange = lighter
    return exchange


def _cost(sheets: Sheets, exchange: Exchange, victim: Sheet) -> tuple[int, int]:
    """Best is whoever has most left; then one who is down already; then whoever takes least to the grave."""
    left = (victim.defense_left or 0) - sum(amount for _, amount in weigh(sheets, exchange).blows)
    if left > 0:
        return 0, -left
    return (1, 0) if victim.down else (2 + sum(each.card.points for each in sheets.with_gear(victim)), -left)


def _rank(sheets: Sheets, exchange: Exchange) -> tuple[int, bool, int]:
    result = weigh(sheets, exchange)
    fallen = sum(0 < (sheets[piece].defense_left or 0) <= amount for piece, amount in result.blows)
    return fallen, not (result.felled or result.charmed), -result.damage
