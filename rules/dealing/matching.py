"""Weighs hands by what wins games, and changes cards until they are alike in each respect."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.stats import Stat
from rules.dealing.bag import Bag
from rules.dealing.guarantees import score, strength
from rules.dealing.hands import gaps, ordinary

_STEPS_A_HAND = 40
_CLOSE_ENOUGH = 0.6
_RESCUES = (fx.Heal, fx.Shield, fx.Defeat, fx.Revive, fx.CheatDeath, fx.FirstStrike, fx.Control)


class Assets(NamedTuple):
    """What a card or a hand brings to a game."""

    attack: float = 0
    defense: float = 0
    toughest: float = 0  # One Character takes each blow, so the best Defense counts again.
    charm: float = 0
    pace: float = 0  # The slowest Character's Movement.
    skills: float = 0
    armour: float = 0  # Defense from gear.
    rescues: float = 0
    travel: float = 0


# About how many points of final score one more of each is worth.
WORTH = Assets(
    attack=0.2, defense=0.1, toughest=0.45, charm=0.05, pace=0.5, skills=0.05, armour=0.3, rescues=0.5, travel=0.8
)


def assets_of(card: Card) -> Assets:
    stats = card.forms[0] if card.is_character else None
    effects = [] if card.requires or card.energy else [each for each in card.all_effects() if _is_at_hand(each)]
    bonus = [each.add for each in effects if isinstance(each, fx.Change)]

    def best(stat: Stat) -> int:
        return min(max([0, *(each.get(stat, 0) for each in bonus)]), 5)

    return Assets(
        attack=((stats and stats.attack) or 0) + best("attack") / 2,
        defense=(stats and stats.defense) or 0,
        charm=(stats and stats.charm) or 0,
        pace=(stats and stats.movement) or 0,
        skills=len(card.skills),
        armour=best("defense"),
        rescues=any(isinstance(each, _RESCUES) for each in effects),
        travel=travels(card),
    )


def _is_at_hand(effect: fx.Effect) -> bool:
    return not (effect.against or effect.when or effect.ask or effect.form == 2)


def travels(card: Card) -> bool:
    """Whether it takes any party across holes (M5)."""
    if not card.fits_hand or card.requires or card.energy or card.turns or card.uses:
        return False
    gifts = (each for each in card.effects if isinstance(each, fx.Access) and not each.denied)
    return bool(card.realms) or any(not each.conditional and each.form != 2 for each in gifts)


class Scales:
    """Made once for any number of deals."""

    def __init__(self) -> None:
        self._known: dict[str, Assets] = {}

    def weigh(self, hand: Sequence[Card]) -> Assets:
        for card in hand:
            if card.id not in self._known:
                self._known[card.id] = assets_of(card)
        each = [self._known[card.id] for card in hand]
        total = Assets(*map(sum, zip(*each, strict=True)))
        return total._replace(
            toughest=max(one.defense for one in each),
            pace=min((one.pace for one in each if one.pace), default=0),
            travel=min(total.travel, 1),
        )

    def match(
        self,
        hands: list[list[Card]],
        bag: Bag,
        pinned: Container[str],
        may_change: Callable[[int], bool] = lambda _: True,
    ) -> None:
        """Changes cards for others of their type. No change may cost a guarantee on score or strength."""
        free = [
            (seat, place)
            for seat, hand in enumerate(hands)
            for place, card in enumerate(hand)
            if may_change(seat) and card.id not in pinned
        ]
        weights = [self.weigh(hand) for hand in hands]
        gap, faults = _gap(weights), _faults(hands)
        for _ in range(_STEPS_A_HAND * len(hands) if free else 0):
            if gap <= _CLOSE_ENOUGH:
                return
            seat, place = bag.rng.choice(free)
            hand, old, kept = hands[seat], hands[seat][place], weights[seat]
            new = bag.rng.choice(bag.stacks.types[old.type])
            if not (bag.has(new) and ordinary(new)):
                continue
            hand[place] = new
            weights[seat] = self.weigh(hand)
            closer = (tried := _gap(weights)) < gap and weights[seat].travel >= kept.travel
            if closer and (now := _faults(hands)) <= faults:
                bag.put_back(old)
                bag.take(new)
                gap, faults = tried, now
            else:
                hand[place], weights[seat] = old, kept


def _gap(weights: Sequence[Assets]) -> float:
    """Gives how far hands are apart in all, and half as much for each respect, since the worths are only estimates."""
    totals = [sum(map(float.__mul__, WORTH, map(float, each))) for each in weights]
    apart = sum(worth * (max(each) - min(each)) for worth, *each in zip(WORTH, *weights, strict=True))
    return max(totals) - min(totals) + apart / 2


def _faults(hands: Sequence[Sequence[Card]]) -> tuple[int, int]:
    return gaps([score(hand) for hand in hands], [sum(map(strength, hand)) for hand in hands])
