"""Shares cards out into hands of equal score and like strength."""

from collections.abc import Sequence

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.dealing.bag import Bag
from rules.dealing.deals import HAND
from rules.dealing.guarantees import balanced, score, strength

_STEPS_A_HAND = 80
_MOST_DEFENSE = 6  # With more, hardly any Disaster is a danger.
_WHIMS = (fx.Destroy, fx.Send, fx.Transform, fx.Trigger)


def ordinary(card: Card) -> bool:
    """Whether a card is easy to match in another hand: it scores as its type does, stays, obeys, and can be hurt."""
    if card.replaces or any(map(_defies_death, card.effects)) or _most_defense(card) > _MOST_DEFENSE:
        return False
    if card.is_character:
        printed = None not in (card.forms[0].attack, card.forms[0].defense)
        return card.points == 1 and printed and not card.turns and not any(map(_is_wayward, card.effects))
    spent = card.is_item and not all(play.keeps for play in card.plays)
    return card.points == card.is_item and not spent


def _most_defense(card: Card) -> int:
    suits = (each.set.get("defense", 0) for each in card.all_effects() if isinstance(each, fx.Change))
    return max([*suits, *(form.defense or 0 for form in card.forms)])


def _is_wayward(effect: fx.Lasting) -> bool:
    """Whether it has a Character do things unasked, such as wander off, shrink or eat the Items."""
    return isinstance(effect, fx.Trigger) and any(isinstance(each, _WHIMS) for each in effect.effects)


def _defies_death(effect: fx.Lasting) -> bool:
    """Whether it saves a Character every time. Nothing in another hand could make up for that."""
    saves = isinstance(effect, fx.CheatDeath) or (isinstance(effect, fx.Shield) and effect.whole)
    if isinstance(effect, fx.Replacement) and effect.of == "slain":
        saves = not (effect.once or effect.spends)
    return saves and not (effect.against or effect.only or effect.ask)


def gaps(scores: Sequence[int], strengths: Sequence[int]) -> tuple[int, int]:
    """How far hands are from one score, and from like strength. Each is 0 when its guarantee holds."""
    top, most = max(scores), max(strengths)
    return sum(top - each for each in scores), sum(max(4 * most - 5 * each, 0) for each in strengths)


def share_out(cards: Sequence[Card], players: int, bag: Bag, pinned: Sequence[Card]) -> list[list[Card]]:
    """Characters may be changed for others from the bag, but for the pinned ones."""
    characters = [card for card in cards if card.is_character]
    bag.rng.shuffle(characters)
    hands = [characters[seat::players] for seat in range(players)]
    if players > 1:
        _balance(hands, bag, {card.id for card in pinned})
    others = [card for card in cards if not card.is_character]
    for card in sorted(others, key=lambda card: (-card.points, card.type.family)):
        with_room = [hand for hand in hands if len(hand) < HAND]
        min(with_room, key=score if card.points else len).append(card)
    bag.rng.shuffle(hands)
    return hands


def _balance(parties: list[list[Card]], bag: Bag, pinned: set[str]) -> None:
    """Keeps changing a Character of the strongest or weakest party, and keeps each change that is no worse."""
    rng, spare = bag.rng, bag.stacks.groups["character"]
    totals = [sum(map(strength, party)) for party in parties]
    for _ in range(_STEPS_A_HAND * len(parties)):
        if balanced([min(totals) - 1, max(totals)]):  # A point to spare, where it can be had.
            return
        seat = totals.index(rng.choice((min, max))(totals))
        mine = rng.randrange(len(parties[seat]))
        old, tried = parties[seat][mine], list(totals)
        if old.id not in pinned and bag.has(new := rng.choice(spare)) and ordinary(new):
            tried[seat] += strength(new) - strength(old)
            if _spread(tried) <= _spread(totals):
                bag.put_back(old)
                parties[seat][mine], totals = bag.take(new), tried
        elif (other := rng.randrange(len(parties))) != seat:
            theirs = rng.randrange(len(parties[other]))
            new = parties[other][theirs]
            tried[seat] += strength(new) - strength(old)
            tried[other] -= strength(new) - strength(old)
            if _spread(tried) <= _spread(totals):
                parties[seat][mine], parties[other][theirs], totals = new, old, tried


def _spread(totals: list[int]) -> float:
    """The least when all are equal, whatever they are equal to."""
    return sum(total * total for total in totals) / (sum(totals) ** 2 or 1)
