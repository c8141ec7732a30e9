"""Fills hands around chosen cards and themes, as evenly as the free places allow."""

from collections.abc import Sequence

from rules.cards.card import Card, CardType
from rules.dealing.bag import Bag, Group, Stacks, group_of
from rules.dealing.deals import HAND, Order
from rules.dealing.guarantees import fewest_items, score, strength
from rules.dealing.hands import gaps, ordinary
from rules.dealing.parties import Wish, has_character

HAND_GROUPS: tuple[Group, ...] = ("character", "item", "gear")
_STEPS_A_HAND = 60


class Filler:
    """Made once for any number of deals. The stacks must hold the chosen cards, and enough others for U2 and U3."""

    def __init__(self, stacks: Stacks, order: Order, wishes: Sequence[Wish]) -> None:
        self.order, self.wishes = order, wishes
        self._themes = [
            {group: [card for card in stacks.groups[group] if card.id in wish.theme] for group in HAND_GROUPS}
            for wish in wishes
        ]

    def fill(self, bag: Bag) -> list[list[Card]]:
        """Each hand starts with its chosen cards. All of them are taken from the bag."""
        hands = [[bag.take(card) for card in wish.cards] for wish in self.wishes]
        seats = sorted(bag.rng.sample(range(len(hands)), len(hands)), key=lambda seat: not self.wishes[seat].theme)
        for seat in seats:
            if not has_character(hands[seat]):
                hands[seat].append(self._draw(bag, seat, "character"))
        needs = self._needs(hands, bag)
        # A card at a time, round the table, so that seats with one theme share it.
        for _ in range(HAND):
            for seat in seats:
                if needs[seat]:
                    group = next(group for group in (needs[seat].pop(0), *reversed(HAND_GROUPS)) if bag.sizes[group])
                    hands[seat].append(self._draw(bag, seat, group, hands[seat]))
        self._improve(hands, bag)
        return hands

    def _needs(self, hands: list[list[Card]], bag: Bag) -> list[list[Group]]:
        """The groups that would bring each hand to one score, with as many Characters as any hand has, if it can."""
        characters = [sum(card.is_character for card in hand) for hand in hands]
        company = max(bag.rng.choice((2, 3)), *characters)
        least = max(score(hand) + max(2 - has, 0) for hand, has in zip(hands, characters, strict=True))
        most = min(score(hand) + HAND - len(hand) for hand in hands)
        points = max(least, min(most, company + bag.rng.randrange(2)))
        needs: list[list[Group]] = []
        for hand, has in zip(hands, characters, strict=True):
            short = max(points - score(hand), 0)
            recruits = min(company - has, short)
            counts: dict[Group, int] = {"character": recruits, "item": short - recruits, "gear": HAND}
            needs.append([group for group, count in counts.items() for _ in range(count)][: HAND - len(hand)])
        return needs

    def _draw(self, bag: Bag, seat: int, group: Group, hand: Sequence[Card] = ()) -> Card:
        """From the seat's theme while that lasts. The first gear is a Combat card, to have something to play."""
        wants_combat = group == "gear" and not any(card.type is CardType.COMBAT for card in hand)

        def liked(card: Card) -> bool:
            return card.type is CardType.COMBAT if wants_combat else ordinary(card)

        if themed := [card for card in self._themes[seat][group] if bag.has(card)]:
            return bag.take(bag.rng.choice([card for card in themed if liked(card)] or themed))
        return bag.draw(group, lambda card: liked(card) and not any(card.id in wish.theme for wish in self.wishes))

    def _improve(self, hands: list[list[Card]], bag: Bag) -> None:
        """Keeps changing a card that nobody chose, and keeps each change that is for the better."""
        free = [(seat, place) for seat, wish in enumerate(self.wishes) for place in range(len(wish.cards), HAND)]
        sums = [self._sums(seat, hand) for seat, hand in enumerate(hands)]
        faults = self._faults(sums, bag)
        for _ in range(_STEPS_A_HAND * len(hands) if free else 0):
            if not any(faults):
                return
            seat, place = bag.rng.choice(free)
            hand, kept = hands[seat], sums[seat]
            bag.put_back(old := hand[place])
            group = bag.rng.choice((group_of(old), bag.rng.choice(HAND_GROUPS)))
            others = hand[:place] + hand[place + 1 :]
            hand[place] = self._draw(bag, seat, group if bag.sizes[group] else group_of(old), others)
            sums[seat] = self._sums(seat, hand)
            if has_character(hand) and (tried := self._faults(sums, bag)) < faults:
                faults = tried
            else:
                bag.put_back(hand[place])
                hand[place], sums[seat] = bag.take(old), kept

    def _sums(self, seat: int, hand: list[Card]) -> tuple[int, ...]:
        """Characters short of two, Characters from outside the theme, score, strength, and other outsiders."""
        theme = self.wishes[seat].theme
        outsiders = [card for card in hand if card.id not in theme] if theme else []
        strangers = sum(card.is_character for card in outsiders)
        short = max(2 - sum(card.is_character for card in hand), 0)
        in_cast = strangers if self._themes[seat]["character"] else 0
        return short, in_cast, score(hand), sum(map(strength, hand)), len(outsiders) - strangers

    def _faults(self, sums: list[tuple[int, ...]], bag: Bag) -> tuple[int, ...]:
        """What is wrong with the hands, the gravest first."""
        short, strangers, scores, strengths, outsiders = zip(*sums, strict=True)
        in_score, in_strength = gaps(scores, strengths)
        items_for_board = max(fewest_items(self.order) - bag.sizes["item"], 0)
        return sum(short), sum(strangers), in_score, items_for_board, in_strength, sum(outsiders)
