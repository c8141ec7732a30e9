"""Deals from a member's collection, and saves the result as a setup."""

import secrets
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from collection.shelf import Member
from companion.setups.choices import PLAYER_NAME_LENGTH, Choices, SetupRefused
from companion.setups.models import Setup, dealt_as_json
from companion.setups.pool import pool_for
from companion.setups.saved import shape_called
from rules.dealing.dealer import Dealer, reshuffled, usable
from rules.dealing.deals import Deal, Order, Pile, Stock, TooFewCards, check_enough
from rules.dealing.guarantees import GaveWay
from rules.dealing.shapes import lay_out, shape_named


def order_for(owner: Member, choices: Choices) -> Order:
    if built_in := shape_named(choices.shape):
        return replace(choices, shape=built_in).order()
    shape = shape_called(owner, choices.shape)
    return replace(choices, shape=shape.name).order(shape.board)


def checked_pool(owner: Member, choices: Choices, order: Order) -> Stock:
    """Raises SetupRefused, saying how many of what are missing, when there are too few cards."""
    stock = usable(pool_for(owner, choices), order)
    try:
        check_enough(stock, order)
    except TooFewCards as fault:
        if choices.limits_the_pool:
            raise SetupRefused(f"{fault} Loosen the limits on which cards are used, or deal a smaller game.") from None
        raise SetupRefused(f"{fault} Add the cards you own to your collection, or deal a smaller game.") from None
    return stock


def deals(owner: Member, choices: Choices, seed: int | None, count: int) -> Iterator[tuple[Deal, list[GaveWay]]]:
    """Stores nothing. The same seed, choices and cards give the same deals."""
    order = order_for(owner, choices)
    dealer, rng = Dealer(checked_pool(owner, choices, order), order), Random(seed)
    return ((deal := dealer.deal(rng), dealer.gave_way(deal)) for _ in range(count))


def as_json(deal: Deal, gave_way: list[GaveWay]) -> dict[str, Any]:
    missed = [{"promise": each.promise, **msgspec.to_builtins(each)} for each in gave_way]
    return dealt_as_json(deal) | {"gave_way": missed}


def make_setup(
    owner: Member, choices: Choices, seed: int | None = None, name: str = "", players: Sequence[str] = ()
) -> Setup:
    """A map-only setup needs no cards at all."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    order = order_for(owner, choices)
    choices = replace(choices, shape=order.shape, piles=order.piles)
    setup = Setup(owner=owner, name=name, seed=seed, chosen=choices.written())
    setup.players = seat_names(players or _usual_players(owner), choices.players)
    if choices.method == "map":
        board = order.board or lay_out(order.shape, order.piles, Random(seed))
        setup.hold(Deal(tuple(Pile(at, ()) for at in board), ()), [])
    else:
        setup.hold(*next(deals(owner, choices, seed, 1)))
    setup.save()
    return setup


def reshuffle(setup: Setup) -> Setup:
    """A new setup with the same map, hands and board cards, in a new order."""
    again = Setup(owner=setup.owner, name=setup.name, chosen=setup.chosen, players=setup.players)
    again.not_found = setup.not_found
    again.hold(reshuffled(setup.deal, Random()) if setup.has_cards else setup.deal, setup.gave_way)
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


def _usual_players(owner: Member) -> list[str]:
    """Whoever played last time, or else the member."""
    last = Setup.objects.of(owner).values_list("players", flat=True).first()
    return last or [owner.get_username()[:PLAYER_NAME_LENGTH]]
