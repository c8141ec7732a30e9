"""What a hand brings to a game, read from its cards alone, so that thousands can be weighed for one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import Condition
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, unqualified
from rules.cards.stats import Stat

_RESCUES = (fx.Heal, fx.Shield, fx.Defeat, fx.Revive, fx.CheatDeath, fx.FirstStrike, fx.Control)
_USUAL_STAT = 3  # Of the Character who would wear a suit that has stats of its own.
_MOST_BONUS, _MOST_DEFENSE, _MOST_PACE = 5, 7, 3  # More than this makes little difference.


class Assets(NamedTuple):
    """What a card or a hand brings to a game."""

    attack: float = 0
    defense: float = 0
    toughest: float = 0  # One Character takes each blow, so the best Defense counts again.
    charm: float = 0
    pace: float = 0  # The slowest Character's Movement, or a vehicle's if everybody fits.
    skills: float = 0
    armour: float = 0  # Defense that is worn.
    parries: float = 0  # Defense that is played.
    rescues: float = 0
    travel: float = 0


def travels(card: Card) -> bool:
    """Whether it takes any party across holes (M5)."""
    if not card.fits_hand or card.requires or card.energy or card.turns or card.uses:
        return False
    gifts = (each for each in card.effects if isinstance(each, fx.Access) and not each.denied)
    return bool(card.realms) or any(not each.conditional and each.form != 2 for each in gifts)


class Scales:
    """Made once for any number of deals."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Assets] = {}

    def weigh(self, hand: Sequence[Card]) -> Assets:
        party = [card for card in hand if card.is_character]
        own = [self._with(card, card) for card in party]
        gear = [max(self._with(card, user) for user in party) for card in hand if party and not card.is_character]
        total = Assets(*map(sum, zip(Assets(), *own, *gear, strict=True)))
        rides = [e.movement for c in hand for e in c.effects if isinstance(e, fx.Vehicle) and e.seats >= len(party)]
        return total._replace(
            toughest=min(max((each.defense for each in own), default=0) + total.armour, _MOST_DEFENSE),
            pace=min(max([min((each.pace for each in own), default=0), *rides]), _MOST_PACE),
            travel=min(total.travel, 1),
        )

    def _with(self, card: Card, user: Card) -> Assets:
        if (key := (card.id, user.id)) not in self._known:
            self._known[key] = _assets_of(card, Profile(user))
        return self._known[key]


def _assets_of(card: Card, user: Profile) -> Assets:
    def can(requires: Condition, energy: int | None) -> bool:
        return not unqualified("", requires, energy, Party([user]), "")

    def at_hand(effects: Sequence[fx.Effect]) -> list[fx.Effect]:
        sure = (each for each in effects if not (each.situational or each.when or each.ask or each.form == 2))
        return [each for each in sure if user.matches(each.only)]

    if not can(card.requires, card.energy):
        return Assets()
    worn = at_hand(card.effects)
    free = (play for play in card.plays if not (play.when or play.itself or play.costs or play.target))
    played = [each for play in free if can(play.requires, play.energy) for each in at_hand(play.effects)]
    assets = Assets(
        attack=_bonus(worn, "attack") + _bonus(played, "attack") / 2,
        armour=_bonus(worn, "defense"),
        parries=_bonus(played, "defense"),
        rescues=any(isinstance(each, _RESCUES) for each in (*worn, *played)),
        travel=travels(card),
    )
    if not card.is_character:
        return assets
    fixed = any(effect.awaits == "instead transformed" for _, effect in card.reactions)
    best = max(card.forms[:1] if fixed else card.forms, key=lambda form: form.defense or 0)
    return assets._replace(
        attack=assets.attack + (best.attack or 0),
        defense=best.defense or 0,
        charm=best.charm or 0,
        pace=card.forms[0].movement or 0,
        skills=len(card.skills),
    )


def _bonus(effects: Sequence[fx.Effect], stat: Stat) -> int:
    changes = [each for each in effects if isinstance(each, fx.Change) and each.who not in ("rivals", "disasters")]
    gains = (each.add.get(stat, (each.at_least | each.set).get(stat, 0) - _USUAL_STAT) for each in changes)
    return min(max([0, *gains]), _MOST_BONUS)
