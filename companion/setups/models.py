"""Saved setups, presets, shapes and parties. Each belongs to one member."""

from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeVar

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from collection.shelf import Member
from companion.setups.choices import DIFFICULTIES, METHODS, MODES, NAME_LENGTH, Choices, Method
from rules.cards.card import Card
from rules.cards.stats import Value
from rules.dealing.deals import Deal, Order, Pile
from rules.dealing.evening import unevenness
from rules.dealing.guarantees import PROMISES, GaveWay, Guarantee, promised
from rules.dealing.shapes import SHAPES, Board, playing_time
from rules.dealing.swaps import Part, Swap
from rules.players.rating import Rating
from rules.state.board import Place
from rules.words import plural

Row = TypeVar("Row", bound="Owned")
Reason = Literal["missing", "picked", "evened"]


class OwnedRows(models.Manager[Row]):
    def of(self, owner: Member) -> models.QuerySet[Row]:
        """The one ownership check."""
        return self.filter(owner=owner)

    def one(self, owner: Member, pk: int) -> Row:
        """Another member's row is as missing as one that never was."""
        return self.of(owner).get(pk=pk)


class Owned(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects: ClassVar[OwnedRows[Self]] = OwnedRows()

    class Meta:
        abstract = True


class Named(Owned):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_%(class)s_of_a_name")]

    def __str__(self) -> str:
        return self.name


class Preset(Named):
    chosen = models.JSONField()

    @property
    def choices(self) -> Choices:
        return Choices.read(self.chosen)


class Shape(Named):
    places = models.JSONField()

    @property
    def board(self) -> Board:
        return tuple((x, y) for x, y in self.places)


class Party(Named):
    cards = models.JSONField()  # An id for each copy. The dealer fills the hand's other places.

    class Meta(Named.Meta):
        verbose_name_plural = "parties"


class MadeSwap(Value, frozen=True):
    """A swap as a setup remembers it, so that it can be undone."""

    number: int
    part: Part
    place: int  # Among that part's cards.
    old: str
    new: str
    reason: Reason
    undone: bool = False  # It stays in the list, so that its number is never another swap's.


def dealt_as_json(deal: Deal) -> dict[str, Any]:
    """Cards by id, top card first: the shape that `animayhem deal` prints."""

    def piles(some: tuple[Pile, ...]) -> list[dict[str, Any]]:
        return [{"at": list(pile.at), "cards": [card.id for card in pile.cards]} for pile in some]

    return {
        "piles": piles(deal.piles),
        "hands": [[card.id for card in hand] for hand in deal.hands],
        "known_places": piles(deal.known),
        "draw_pile": [card.id for card in deal.draw_pile],
    }


class Setup(Owned):
    """Holds the deal itself and a copy of each card, so that nothing done to the collection can change it."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    format = models.PositiveSmallIntegerField(default=1)
    seed = models.BigIntegerField(null=True)  # None after a reshuffle.
    chosen = models.JSONField()
    players = models.JSONField()
    dealt = models.JSONField()
    cards = models.JSONField(default=dict)
    shortfalls = models.JSONField(default=list)
    pulled = models.JSONField(default=list)  # The keys of the ticked lines.
    not_found = models.JSONField(default=list)  # The ids of cards that were swapped out, never to be swapped in.
    swaps = models.JSONField(default=list)
    rated = models.JSONField(null=True, blank=True)  # The rating of the cards that it holds now.
    day = models.DateField(null=True, blank=True)  # Set on that day's deal, whose target is its par.

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "day"], name="one_setup_of_a_day")]

    def __str__(self) -> str:
        parties = [seat.name for seat in self.choices.seats]
        if not self.name and len(parties) == 2 and all(parties):
            return Truncator(" against ".join(parties)).chars(NAME_LENGTH)
        return self.name or f"{SHAPES.get(self.choices.shape, self.choices.shape)} for {len(self.players)}"

    def get_absolute_url(self) -> str:
        return reverse("setups:setup", args=[self.pk])

    @property
    def choices(self) -> Choices:
        return Choices.read(self.chosen)

    @property
    def summary(self) -> str:
        choices = self.choices
        how = MODES[choices.mode] if self.names_cards else METHODS[choices.method]
        if self.day:
            how = f"Par {choices.target}"
        elif choices.searches:
            how = DIFFICULTIES[choices.difficulty] if choices.difficulty else "Closest match"
        return f"{how} · {plural(choices.players, 'player')} · {choices.piles} piles of {choices.pile_size}"

    @property
    def board(self) -> Board:
        """The places of the face-down piles."""
        return tuple((pile["at"][0], pile["at"][1]) for pile in self.dealt["piles"])

    @property
    def known_places(self) -> list[Place]:
        return [(pile["at"][0], pile["at"][1]) for pile in self.dealt["known_places"]]

    @property
    def has_cards(self) -> bool:
        """False for a setup that was made as a map only."""
        return bool(self.dealt["hands"])

    @property
    def names_cards(self) -> bool:
        """Whether the cards on the table are the very ones that were dealt here."""
        return self.choices.names_cards

    @property
    def methods(self) -> dict[Method, str]:
        """The ways in which it can get onto the table."""
        if self.choices.has_parties or self.choices.searches or self.day:
            return {method: title for method, title in METHODS.items() if method in ("pull", "exact")}
        return METHODS if self.has_cards else {"map": METHODS["map"]}

    @property
    def order(self) -> Order:
        return self.choices.order(self.board)

    @property
    def rating(self) -> Rating | None:
        """Cards that are drawn blind are not the ones that were rated."""
        return msgspec.convert(self.rated, Rating) if self.rated and self.names_cards else None

    def keep_rating(self, rating: Rating | None) -> None:
        self.rated = msgspec.json.decode(msgspec.json.encode(rating))

    @property
    def minutes(self) -> tuple[int, int]:
        return self.rating.minutes if self.rating else playing_time(len(self.board), self.choices.pile_size)

    @property
    def gave_way(self) -> list[GaveWay]:
        return msgspec.convert(self.shortfalls, list[GaveWay])

    @property
    def promises(self) -> list[Guarantee]:
        """What is promised of the cards that reach the table. Drawn blind, that is only what rests on counts."""
        if self.choices.mode != "fair" or self.choices.method == "map":
            return []
        return [each for each in promised(self.order) if self.names_cards or each not in ("strength", "sealed")]

    @property
    def missed(self) -> list[GaveWay]:
        return [each for each in self.gave_way if each.guarantee in self.promises]

    @property
    def kept(self) -> list[str]:
        missed = {each.guarantee for each in self.missed}
        return [PROMISES[each] for each in self.promises if each not in missed]

    @property
    def uneven(self) -> list[str]:
        """By how much chosen parties differ, if that is more than a fair deal allows."""
        return unevenness(self.deal.hands, self.players) if self.choices.has_parties else []

    @property
    def standing_swaps(self) -> list[MadeSwap]:
        return [swap for swap in msgspec.convert(self.swaps, list[MadeSwap]) if not swap.undone]

    def note_swap(self, swap: Swap, reason: Reason, place: int = 0) -> None:
        """Call `hold` afterwards, with the deal that it led to."""
        made = MadeSwap(len(self.swaps) + 1, swap.part, place, swap.old.id, swap.new.id, reason)
        self.swaps.append(msgspec.to_builtins(made))
        self.definitions |= {card.id: card for card in (swap.old, swap.new)}

    def forget_swap(self, number: int) -> None:
        self.swaps[number - 1]["undone"] = True

    @cached_property
    def definitions(self) -> dict[str, Card]:
        """Every card that is dealt, or that undoing a swap would bring back."""
        return msgspec.convert(self.cards, dict[str, Card])

    @cached_property
    def deal(self) -> Deal:
        cards = self.definitions

        def named(ids: list[str]) -> tuple[Card, ...]:
            return tuple(cards[card] for card in ids)

        def piles(key: str) -> tuple[Pile, ...]:
            return tuple(Pile((pile["at"][0], pile["at"][1]), named(pile["cards"])) for pile in self.dealt[key])

        hands = tuple(map(named, self.dealt["hands"]))
        return Deal(piles("piles"), hands, piles("known_places"), named(self.dealt["draw_pile"]))

    def hold(self, deal: Deal, gave_way: list[GaveWay]) -> None:
        """Takes a deal as its own, and drops the rating of the one before. Does not save."""
        self.deal, self.rated = deal, None
        self.dealt = dealt_as_json(deal)
        swapped = {card: self.definitions[card] for swap in self.standing_swaps for card in (swap.old, swap.new)}
        self.definitions = swapped | {card.id: card for card in deal.cards()}
        self.cards = msgspec.to_builtins(self.definitions)
        self.shortfalls = msgspec.to_builtins(gave_way)
