"""The lists that get a deal onto the table, and back into its boxes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from collection import shelf
from companion.setups.choices import SetupRefused
from companion.setups.models import MadeSwap, Setup
from rules.cards.card import Card, Family
from rules.dealing.guarantees import score, strength
from rules.dealing.swaps import BOARD, DRAW_PILE, KNOWN, Part, cards_in
from rules.state.board import labels

KINDS: dict[Family, tuple[str, str]] = {
    "character": ("Character", "Characters"),
    "item": ("Item", "Items"),
    "power": ("Power card", "Power cards"),
    "combat": ("Combat card", "Combat cards"),
    "disaster": ("Disaster", "Disasters"),
    "location": ("Location", "Locations"),
}
NO_PLACE = "Not in a binder or box"
GONE = "No longer in your collection"


@dataclass(frozen=True)
class Stack:
    """Cards that go to one spot on the table: the board, a hand, the known places or the draw pile."""

    part: Part
    title: str
    cards: list[Card]
    party: str = ""  # The name of the party or theme that a hand was dealt around.

    @property
    def seat(self) -> int | None:
        return self.part + 1 if isinstance(self.part, int) else None

    @property
    def score(self) -> int:
        return score(self.cards)

    @property
    def strength(self) -> int:
        return sum(map(strength, self.cards))

    @property
    def recipe(self) -> list[tuple[Family, int, str]]:
        """How many of each kind, with the kind's name for that many."""
        counts = Counter(card.type.family for card in self.cards)
        return [(kind, counts[kind], words[counts[kind] > 1]) for kind, words in KINDS.items() if counts[kind]]


@dataclass(frozen=True)
class Line:
    """One copy to fetch."""

    key: str
    stack: Stack
    card: Card
    place: str
    spot: str  # Within its place.
    pile: str  # Where a known place lies.
    thumbnail: str
    pulled: bool
    swap: int | None  # The number of the swap that brought it in.
    in_place_of: str

    @property
    def whereabouts(self) -> str:
        return ", ".join(filter(None, (self.place, self.spot)))


def stacks_of(setup: Setup) -> list[Stack]:
    if not setup.has_cards:
        return []
    hands = [(seat, f"{name}’s hand") for seat, name in enumerate(setup.players)]
    parts: list[tuple[Part, str]] = [(BOARD, "The board"), *hands, (KNOWN, "Known places"), (DRAW_PILE, "Draw pile")]
    parties: dict[Part, str] = {part: seat.title for part, seat in enumerate(setup.choices.seats)}
    stacks = (Stack(part, title, cards_in(setup.deal, part), parties.get(part, "")) for part, title in parts)
    return [stack for stack in stacks if stack.cards]


def line_key(part: Part, card: str, copy: int) -> str:
    return f"{part}.{copy}.{card}"


def copies_of(setup: Setup) -> Iterator[tuple[str, Stack, Card]]:
    """Each dealt copy with its line's key, which does not tell where in a pile it lies."""
    for stack in stacks_of(setup):
        seen: Counter[str] = Counter()
        for card in stack.cards:
            seen[card.id] += 1
            yield line_key(stack.part, card.id, seen[card.id]), stack, card


def line_called(setup: Setup, key: str) -> tuple[Stack, Card]:
    for each, stack, card in copies_of(setup):
        if each == key:
            return stack, card
    raise SetupRefused("That card is not on this list any more. Reload to see the list as it is now.")


def _stand_ins(setup: Setup) -> dict[str, MadeSwap]:
    """The swap behind each line that one brought in. A card's last copies are the ones that came last."""
    left = Counter((stack.part, card.id) for _, stack, card in copies_of(setup))
    lines = {}
    for swap in reversed(setup.standing_swaps):
        if copy := left[swap.part, swap.new]:
            lines[line_key(swap.part, swap.new, copy)] = swap
            left[swap.part, swap.new] -= 1
    return lines


def pull_list(setup: Setup) -> list[Line]:
    """Every copy, in the order in which the cards are stored today."""
    catalogue = shelf.catalogue_for(setup.owner)
    holdings = shelf.where_kept(setup.owner, setup.cards)
    chosen = set(shelf.where_kept(setup.owner, setup.cards, setup.choices.places) if setup.choices.places else ())
    by_card: dict[str, list[int]] = defaultdict(list)
    for rank in sorted(range(len(holdings)), key=lambda rank: holdings[rank] not in chosen):
        by_card[holdings[rank].card].append(rank)
    left = [kept.quantity for kept in holdings]
    somewhere = any(kept.place for kept in holdings)
    names = labels([*setup.board, *setup.known_places])
    piles = iter(names[place] for place in setup.known_places)
    stand_ins = _stand_ins(setup)
    ranked: list[tuple[int, Line]] = []
    for key, stack, card in copies_of(setup):
        rank = next((rank for rank in by_card[card.id] if left[rank]), len(holdings))
        place, spot = GONE, ""
        if rank < len(holdings):
            left[rank] -= 1
            place, spot = holdings[rank].place or (NO_PLACE if somewhere else ""), _spot(holdings[rank])
        thumbnail = catalogue[card.id].thumbnail_url if card.id in catalogue else ""
        pile = next(piles) if stack.part == KNOWN else ""
        swap = stand_ins.get(key)
        number, old = (swap.number, setup.definitions[swap.old].name) if swap else (None, "")
        ranked.append((rank, Line(key, stack, card, place, spot, pile, thumbnail, key in setup.pulled, number, old)))
    return [line for _, line in sorted(ranked, key=lambda each: (each[0], each[1].card.name, each[1].key))]


def _spot(kept: shelf.Kept) -> str:
    parts = (kept.page and f"page {kept.page}", kept.pocket and f"pocket {kept.pocket}")
    return ", ".join(part for part in (*parts, kept.divider and f"under {kept.divider}") if part)


def by_stack(setup: Setup, lines: list[Line]) -> list[tuple[Stack, list[Line]]]:
    return [(stack, [line for line in lines if line.stack.part == stack.part]) for stack in stacks_of(setup)]


def exact_piles(setup: Setup) -> list[tuple[str, tuple[Card, ...]]]:
    """Each pile's label and cards, top card first. This is the spoiler."""
    names = labels([*setup.board, *setup.known_places])
    return [(names[pile.at], pile.cards) for pile in setup.deal.piles]
