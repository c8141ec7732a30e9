"""Changes cards until hands are alike in what wins games."""

from collections.abc import Callable, Container, Sequence
from operator import mul

from rules.cards.card import Card
from rules.dealing.assets import Assets, Scales
from rules.dealing.bag import Bag
from rules.dealing.guarantees import score, strength
from rules.dealing.hands import gaps, ordinary

_STEPS_A_HAND = 100
_CLOSE_ENOUGH = 0.12
# About how many points of final score one more of each is worth. The `worths` benchmark fits them to simulated games.
WORTH = {
    "at_a_pinch": 0.1,
    "again": 0.1,
    "second": 0.07,
    "pace": 0.05,
    "rescues": 0.25,
    "answers": 0.11,
    "carried": -0.1,
    "travel": 0.1,
}
HEAD_START = 0.19  # What it is worth to move first rather than last.
_NO_ANSWER = 1  # A hand with nothing to play in a fight makes a dull game, however even.
_TRUST = 1.5  # The gap in all counts for more than the gaps in each respect, or nothing would make up for a head start.


def match(
    scales: Scales,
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
    weights = [scales.weigh(hand) for hand in hands]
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
        weights[seat] = scales.weigh(hand)
        closer = (tried := _gap(weights)) < gap and bool(weights[seat].travel) >= bool(kept.travel)
        if closer and (now := _faults(hands)) <= faults:
            bag.put_back(old)
            bag.take(new)
            gap, faults = tried, now
        else:
            hand[place], weights[seat] = old, kept


def _gap(weights: Sequence[Assets]) -> float:
    """Gives how far hands are apart in all, and again in each respect, since the worths are only estimates."""
    worths = [WORTH[name] for name in Assets._fields]
    totals = [sum(map(mul, worths, each)) - HEAD_START * seat / (len(weights) - 1) for seat, each in enumerate(weights)]
    apart = sum(abs(worth) * (max(each) - min(each)) for worth, *each in zip(worths, *weights, strict=True))
    idle = sum(not each.answers for each in weights)
    return float(max(totals) - min(totals) + apart / _TRUST + _NO_ANSWER * idle)


def _faults(hands: Sequence[Sequence[Card]]) -> tuple[int, int]:
    return gaps([score(hand) for hand in hands], [sum(map(strength, hand)) for hand in hands])
