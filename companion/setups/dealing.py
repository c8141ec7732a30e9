"""Deals from a member's collection, and saves the result as a setup."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import msgspec
from django.utils.text import capfirst
from msgspec.structs import replace

from collection.shelf import Member
from companion.setups.choices import PLAYER_NAME_LENGTH, Choices, Method, SetupRefused
from companion.setups.models import Setup, Shape, dealt_as_json
from companion.setups.pool import pool_for
from companion.setups.saved import called, shape_called
from companion.setups.seats import check_method, wishes_for, with_parties
from companion.setups.trying import OnGame, search, trials_for
from rules.dealing.dealer import Dealer, reshuffled, usable
from rules.dealing.deals import Deal, Order, Pile, Stock, TooFewCards, check_enough
from rules.dealing.evening import evened, unevenness
from rules.dealing.guarantees import GaveWay
from rules.dealing.parties import Wish, check_characters
from rules.dealing.shapes import Board, lay_out, shape_named
from rules.dealing.swaps import Swap
from rules.players.rating import Rating, Trials


@dataclass(frozen=True)
class Dealt:
    deal: Deal
    gave_way: list[GaveWay]
    around_parties: bool
    evened_by: list[Swap]
    rating: Rating | None = None

    @property
    def uneven(self) -> list[str]:
        names = [f"Hand {seat}" for seat, _ in enumerate(self.deal.hands, 1)]
        return unevenness(self.deal.hands, names) if self.around_parties else []

    def as_json(self) -> dict[str, Any]:
        missed = [{"promise": each.promise, **msgspec.to_builtins(each)} for each in self.gave_way]
        swaps = [{"seat": swap.part, "card": swap.old.id, "stand_in": swap.new.id} for swap in self.evened_by]
        parties = {"uneven": self.uneven, "evened": swaps} if self.around_parties else {}
        rated = {"rating": msgspec.json.decode(msgspec.json.encode(self.rating))} if self.rating else {}
        return dealt_as_json(self.deal) | {"gave_way": missed} | parties | rated


def order_for(owner: Member, choices: Choices, old_board: Board = ()) -> Order:
    """`old_board` stands in for a saved shape that is gone."""
    if built_in := shape_named(choices.shape):
        return replace(choices, shape=built_in).order()
    if old_board and not called(Shape.objects.of(owner), choices.shape):
        return choices.order(old_board)
    shape = shape_called(owner, choices.shape)
    return replace(choices, shape=shape.name).order(shape.board)


def checked_pool(owner: Member, choices: Choices, order: Order) -> tuple[Stock, list[Wish]]:
    """The cards to deal from, and each seat's wish if any seat has one.

    Raises SetupRefused, saying how many of what are missing, when there are too few cards.
    """
    if choices.difficulty and choices.players > 1:
        raise SetupRefused("A difficulty is for solitaire. Several players can ask for the closest match.")
    if choices.closest_match and choices.players == 1:
        raise SetupRefused("The closest match is for several players. One player can choose a difficulty.")
    wishes, stock = wishes_for(owner, with_parties(owner, choices), usable(pool_for(owner, choices), order))
    try:
        check_enough(stock, order)
        check_characters(stock, wishes)
    except TooFewCards as fault:
        if choices.limits_the_pool:
            raise SetupRefused(f"{fault} Loosen the limits on which cards are used, or deal a smaller game.") from None
        raise SetupRefused(f"{fault} Add the cards you own to your collection, or deal a smaller game.") from None
    return stock, wishes


def deals(
    owner: Member,
    choices: Choices,
    seed: int | None,
    count: int,
    old_board: Board = (),
    *,
    rate: bool = False,
    on_game: OnGame = tuple,
) -> Iterator[Dealt]:
    """Stores nothing. The same seed, choices and cards give the same deals, whether or not they are rated."""
    order = order_for(owner, choices, old_board)
    stock, wishes = checked_pool(owner, choices, order)
    dealer_for = cache(lambda asked: Dealer(stock, asked, wishes))
    rng = Random(seed)

    def one(trials: Trials) -> Dealt:
        swaps: dict[int, list[Swap]] = {}  # By the identity of each candidate.

        def candidate(asked: Order) -> Deal:
            deal, made = dealer_for(asked).deal(rng), list[Swap]()
            if choices.even and wishes:
                deal, made = evened(deal, asked, wishes, stock)
            swaps[id(deal)] = made
            return deal

        rating: Rating | None
        if choices.searches:
            deal, rating = search(choices, order, candidate, trials)
        else:
            deal = candidate(order)
            rating = trials.rate(deal) if rate else None
        return Dealt(deal, dealer_for(order).gave_way(deal), bool(wishes), swaps[id(deal)], rating)

    def each() -> Iterator[Dealt]:
        with trials_for(order.target, seed, on_game) as trials:
            yield from (one(trials) for _ in range(count))

    return each()


def new_setup(
    owner: Member,
    choices: Choices,
    seed: int | None = None,
    name: str = "",
    players: Sequence[str] = (),
    old_board: Board = (),
    on_game: OnGame = tuple,
) -> Setup:
    """Does not save. A map-only setup needs no cards at all."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    order = order_for(owner, choices, old_board)
    choices = replace(with_parties(owner, choices), shape=order.shape, piles=order.piles)
    check_method(choices)
    setup = Setup(owner=owner, name=name, seed=seed, chosen=choices.written())
    setup.players = seat_names(players or usual_players(owner), choices.players)
    if choices.method == "map":
        board = order.board or lay_out(order.shape, order.piles, Random(seed))
        setup.hold(Deal(tuple(Pile(at, ()) for at in board), ()), [])
    else:
        [dealt] = deals(owner, choices, seed, 1, old_board, on_game=on_game)
        for swap in dealt.evened_by:
            setup.note_swap(swap, "evened")
        setup.hold(dealt.deal, dealt.gave_way)
        setup.keep_rating(dealt.rating)
    return setup


def make_setup(
    owner: Member,
    choices: Choices,
    seed: int | None = None,
    name: str = "",
    players: Sequence[str] = (),
    old_board: Board = (),
) -> Setup:
    setup = new_setup(owner, choices, seed, name, players, old_board)
    setup.save()
    return setup


def reshuffle(setup: Setup, method: Method | None = None) -> Setup:
    """A new setup with the same map, hands and board cards, in a new order."""
    chosen = setup.chosen | {"method": method or setup.choices.method}
    again = Setup(owner=setup.owner, name=setup.name, chosen=chosen, players=setup.players)
    again.not_found = setup.not_found
    again.hold(reshuffled(setup.deal, Random()) if setup.has_cards else setup.deal, setup.gave_way)
    again.rated = setup.rated  # A rating is of the cards, in any order.
    again.save()
    return again


def seat_names(names: Sequence[str], players: int) -> list[str]:
    """A name for each seat, no two alike: a blank becomes "Player 2", and a second Ann "Ann 2"."""
    seats: list[str] = []
    for seat, given in enumerate([*names, *[""] * players][:players], 1):
        name = stem = " ".join(given.split()) or f"Player {seat}"
        number = 1
        while name.casefold() in map(str.casefold, seats):
            number += 1
            name = f"{stem[: PLAYER_NAME_LENGTH - 2]} {number}"
        seats.append(name)
    return seats


def usual_players(owner: Member) -> list[str]:
    """Whoever played last time, or else the member."""
    last = Setup.objects.of(owner).values_list("players", flat=True).first()
    return last or [capfirst(owner.get_username())[:PLAYER_NAME_LENGTH]]
