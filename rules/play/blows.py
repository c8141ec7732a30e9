"""The sums of one exchange, totalled at once (X1, X3, X5, X8)."""

from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from rules.cards import effects as fx
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.play.sums import count_attacks
from rules.state.pieces import Piece

_ID = attrgetter("id")
Hit = tuple[Sheet | None, int]  # Who deals it, and how much.


class Exchange(NamedTuple):
    player: str
    target: Piece
    victim: Piece | None
    attackers: list[Piece]
    charmers: list[Piece]
    protectors: list[Piece]

    @property
    def side(self) -> list[Piece]:
        """Everybody who takes part for the player, once each."""
        pieces = (*self.attackers, *self.charmers, *self.protectors, self.victim)
        return list({piece.id: piece for piece in pieces if piece}.values())

    @property
    def cast(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """The ids of those who attack, who charm and who protect."""
        return tuple(map(_ID, self.attackers)), tuple(map(_ID, self.charmers)), tuple(map(_ID, self.protectors))


class Result(NamedTuple):
    attack: int
    damage: int
    charm: int
    felled: bool
    charmed: bool
    blows: list[tuple[Piece, int]]
    reflected: list[tuple[Piece, int]]


class Shielded(NamedTuple):
    damage: int
    reflected: list[tuple[Piece, int]]


def strikes(threat: Sheet) -> bool:
    """Whether a target deals a blow. Another player's Character strikes back in an exchange of its own (X6)."""
    piece = threat.piece
    beaten = threat.down and threat.card.is_location
    return piece.zone == "board" and bool(threat.stat("attack")) and not (piece.charmed_by or beaten)


def possible_victims(sheets: Sheets, threat: Piece, player: str) -> list[Sheet]:
    """Lists who may take the blow: not those sitting out while others stand, and first those whom it goes for."""
    party = [sheets[p.id] for p in sheets.characters if (p.charmed_by or p.owner) == player and p.id not in sheets.away]
    party, enemy = [sheet for sheet in party if not sheet.piece.bonked] or party, sheets[threat.id]
    if sheets.has(fx.Overlooked):
        party = [sheet for sheet in party if all(e.by_rivals for e, _ in sheet.under(fx.Overlooked, enemy))] or party
    for effect, _ in enemy.under(fx.Strikes):
        party = [sheet for sheet in party if sheet.matches(effect.prefers)] or party
    return party


def weigh(sheets: Sheets, exchange: Exchange) -> Result:
    target = sheets[exchange.target.id]
    attackers = [sheets[piece.id] for piece in exchange.attackers]
    attack = sum([sheet.stats.get("attack", 0) for sheet in attackers])
    charm = sum([sheets[piece.id].stats.get("charm", 0) for piece in exchange.charmers])
    damage, reflected = after_shields(target, [hit for sheet in attackers for hit in _hits(sheet)])
    left = target.defense_left
    charmed = bool(exchange.charmers) and left is not None and charm >= left
    is_disaster = target.card.is_disaster
    first = left is not None and damage >= left and any(sheet.under(fx.FirstStrike, target) for sheet in attackers)
    spared = first or not strikes(target) or (charmed and is_disaster and sheets.game.options.charm_stops_blow)
    blows = []
    protection = sum(sheets[piece].stat("defense") or 0 for piece in exchange.protectors)
    for victim in () if spared else _struck(sheets, exchange):
        if not target.stopped("attack", victim):
            blow, back = after_shields(victim, _hits(target))
            protected = exchange.victim is not None and victim.piece.id == exchange.victim.id
            blows.append((victim.piece, max(blow - protection * protected, 0)))
            damage += sum(amount for _, amount in back)
    felled = left is not None and damage >= left
    return Result(attack, damage, charm, felled, charmed and not (felled and is_disaster), blows, reflected)


def _struck(sheets: Sheets, exchange: Exchange) -> list[Sheet]:
    """Any further victims are those who have the most Defense left."""
    threat, party = sheets[exchange.target], sheets.party(exchange.player)
    if threat.strikes_everyone:
        return party
    if exchange.victim is None:
        return []
    count = max((effect.victims for effect, _ in threat.under(fx.Strikes)), default=1)
    others = [sheet for sheet in party if sheet.piece.id != exchange.victim.id] if count > 1 else []
    others.sort(key=lambda sheet: (-(sheet.defense_left or 0), sheet.card.id, sheet.piece.id))
    return [sheets[exchange.victim], *others[: count - 1]]


def _hits(striker: Sheet) -> list[Hit]:
    count = count_attacks(striker.influences) if fx.Attacks in striker.kinds else 1
    each, odd = divmod(striker.stat("attack") or 0, count)
    return [(striker, each + odd), *[(striker, each)] * (count - 1)]


def after_shields(struck: Sheet, hits: Sequence[Hit], *, blow: bool = True) -> Shielded:
    """Takes off what shields stop: whole attacks first, then what is soaked, then any multiplier."""
    if fx.Shield not in struck.kinds:
        return Shielded(sum(amount for _, amount in hits), [])
    blocked: dict[int, int] = {}
    soaked: dict[int, int] = {}
    factors: dict[int, Fraction] = {}
    total, reflected = 0, []
    for striker, amount in sorted(hits, key=lambda hit: -hit[1]):
        shields = [(shield, id(by)) for shield, by in struck.under(fx.Shield, striker)]
        stopping = (
            (shield, key)
            for shield, key in sorted(shields, key=lambda each: not each[0].whole)
            if shield.whole or (blow and blocked.get(key, 0) < (shield.blocks or 0))
        )
        if stop := next(stopping, None):
            blocked[stop[1]] = blocked.get(stop[1], 0) + 1
            reflected += [(striker.piece, amount)] if striker and stop[0].reflects and blow else []
            continue
        for shield, key in shields:
            taken = min(amount, (shield.soaks or 0) - (0 if shield.each else soaked.get(key, 0)))
            soaked[key], amount = soaked.get(key, 0) + taken, amount - taken
            reflected += [(striker.piece, taken)] if striker and taken and shield.reflects and blow else []
            if shield.times is not None:
                factors[key] = fx.fraction(shield.times)
        total += amount
    exact = Fraction(total)
    for factor in factors.values():
        exact *= factor
    return Shielded(int(exact), reflected)
