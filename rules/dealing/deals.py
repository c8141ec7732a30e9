"""What is asked of a deal, what comes of it, and the stock it is dealt from."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from rules.cards.card import Card
from rules.cards.stats import Value
from rules.dealing.shapes import Board
from rules.state.board import Place
from rules.words import listed, plural

HAND = 7
MAX_KNOWN_PLACES = 8

Mode = Literal["fair", "fistful"]
Harshness = Literal["gentle", "normal", "harsh"]
Stock = list[tuple[Card, int]]  # Each card once, with its number of copies.


class Order(Value, frozen=True):
    """What to deal."""

    mode: Mode = "fair"
    players: int = 1
    piles: int = 10
    pile_size: int = 3
    shape: str = "grid"
    board: Board = ()  # A shape of the player's own, in place of `shape`. It must have `piles` places.
    disasters: Harshness = "normal"
    target: int = 10  # For solitaire (E3).
    draw_pile: bool = False
    known_places: bool = False
    spare_points: int | None = None  # For a harder solitaire: the deal holds only this much beyond the target.

    @property
    def board_cards(self) -> int:
        return self.piles * self.pile_size

    @property
    def known_place_cards(self) -> int:
        """How many a fair deal lays face up: about as many as turn up in Jennifer's deal."""
        return min(self.players + 1, MAX_KNOWN_PLACES) if self.known_places else 0

    @property
    def draw_pile_cards(self) -> int:
        """How many are set aside, if that many are left."""
        return 5 * (self.players + 1) if self.draw_pile else 0


class Pile(Struct, frozen=True):
    at: Place
    cards: tuple[Card, ...]  # Top card first.


class Deal(Struct, frozen=True):
    piles: tuple[Pile, ...]
    hands: tuple[tuple[Card, ...], ...]
    known: tuple[Pile, ...] = ()  # One face-up Location each (U5).
    draw_pile: tuple[Card, ...] = ()

    @property
    def board(self) -> list[Card]:
        """The face-down cards."""
        return [card for pile in self.piles for card in pile.cards]

    def cards(self) -> Iterator[Card]:
        for cards in (*(pile.cards for pile in (*self.piles, *self.known)), *self.hands, self.draw_pile):
            yield from cards


class TooFewCards(ValueError):
    """The message says how many of what are missing."""


def stock_of(cards: Iterable[tuple[Card, int]]) -> Stock:
    """In order of id, so that a seed gives the same deal however the collection was entered."""
    return sorted(((card, copies) for card, copies in cards if copies > 0), key=lambda entry: entry[0].id)


def check_enough(stock: Stock, order: Order) -> None:
    """Raises TooFewCards unless U1 to U3 can be met."""
    have = sum(copies for _, copies in stock)
    need = order.board_cards + HAND * order.players
    characters = max(0, order.players - sum(copies for card, copies in stock if card.is_character))
    for_hands = max(0, HAND * order.players - sum(copies for card, copies in stock if card.fits_hand) - characters)
    others = max(0, need - have - characters - for_hands)
    missing = [
        f"{plural(count, noun)}{detail}"
        for count, noun, detail in (
            (characters, "more Character", ""),
            (for_hands, "more card", " for the hands (any but Disasters and Locations)"),
            (others, "more card", " of any type"),
        )
        if count
    ]
    if missing:
        total = f", {characters + for_hands + others} in all" if len(missing) > 1 else ""
        raise TooFewCards(
            f"Too few cards: you need {listed(missing)}{total}. {order.piles} piles of {order.pile_size} and "
            f"{plural(order.players, 'hand')} of {HAND} take {need} cards, and there are {have} to deal from."
        )


def into_piles(cards: list[Card], board: Board) -> tuple[Pile, ...]:
    size = len(cards) // len(board)
    return tuple(Pile(at, tuple(cards[n * size : (n + 1) * size])) for n, at in enumerate(board))


def as_hand(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Characters first, as they lie in front of the player."""
    return tuple(sorted(cards, key=lambda card: (not card.is_character, not card.is_item)))
