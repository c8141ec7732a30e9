"""Changes to a saved setup: ticks, swaps, names and the way it gets onto the table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from django.db import transaction
from django.shortcuts import get_object_or_404

from collection.shelf import Member
from companion.setups.choices import Method, SetupRefused
from companion.setups.dealing import seat_names
from companion.setups.lists import Stack, copies_of, line_key
from companion.setups.models import Setup
from companion.setups.pool import pool_for
from rules.cards.card import Card
from rules.dealing.dealer import gave_way, usable
from rules.dealing.swaps import NoLikeCard, swap


@contextmanager
def _changing(owner: Member, pk: int) -> Iterator[Setup]:
    """Locked, since friends may tick one list from several phones."""
    with transaction.atomic():
        setup = get_object_or_404(Setup.objects.of(owner).select_for_update(), pk=pk)
        yield setup
        setup.save()


def _line(setup: Setup, key: str) -> tuple[Stack, Card]:
    for each, stack, card in copies_of(setup):
        if each == key:
            return stack, card
    raise SetupRefused("That card is not on this list any more. Reload to see the list as it is now.")


def tick(owner: Member, pk: int, key: str, pulled: bool) -> Setup:
    with _changing(owner, pk) as setup:
        _line(setup, key)
        setup.pulled = sorted({*setup.pulled, key} if pulled else set(setup.pulled) - {key})
    return setup


def swap_out(owner: Member, pk: int, key: str) -> tuple[Setup, Card, Card]:
    """“Can't find it”. Returns the setup, the missing card and the like card that took its place."""
    with _changing(owner, pk) as setup:
        stack, missing = _line(setup, key)
        pool = usable(pool_for(owner, setup.choices), setup.order)
        stock = [(card, copies) for card, copies in pool if card.id not in setup.not_found]
        try:
            deal, stand_in = swap(setup.deal, setup.order, stack.part, missing, stock, Random())
        except NoLikeCard as fault:
            raise SetupRefused(str(fault)) from None
        # The card's other copies are numbered afresh, and keep their ticks.
        keys = [line_key(stack.part, missing.id, n) for n in range(1, stack.cards.count(missing) + 1)]
        ticks = [each in setup.pulled for each in keys if each != key]
        kept = {each for each, ticked in zip(keys, ticks, strict=False) if ticked}
        setup.pulled = sorted(set(setup.pulled).difference(keys) | kept)
        setup.not_found = sorted({*setup.not_found, missing.id})
        setup.hold(deal, gave_way(deal, setup.order))
    return setup, missing, stand_in


def amend(
    owner: Member, pk: int, name: str | None = None, players: Sequence[str] | None = None, method: Method | None = None
) -> Setup:
    with _changing(owner, pk) as setup:
        if method not in (None, "map") and not setup.has_cards:
            raise SetupRefused("This setup is only a map. Deal a new one to get a list of cards.")
        if players is not None and len(players) > len(setup.players):
            raise SetupRefused(f"This setup has no seat for player {len(setup.players) + 1}. Deal a new one.")
        setup.name = setup.name if name is None else name
        setup.players = seat_names(setup.players if players is None else players, len(setup.players))
        setup.chosen["method"] = method or setup.choices.method
    return setup
