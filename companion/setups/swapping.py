"""Swaps on a saved setup's pull list: for a lost card, for one that the host picks, or to even the parties."""

from collections import Counter
from random import Random

from collection import shelf
from collection.shelf import Member
from companion.setups.choices import SetupRefused
from companion.setups.lists import line_called, line_key
from companion.setups.mending import changing
from companion.setups.models import Reason, Setup
from companion.setups.pool import copies_owned, pool_for
from companion.setups.seats import wishes_in
from rules.cards.card import Card
from rules.dealing import swaps
from rules.dealing.dealer import gave_way, usable
from rules.dealing.deals import Stock
from rules.dealing.evening import evened
from rules.dealing.swaps import NoLikeCard, Swap, cards_in


def swap_out(owner: Member, pk: int, key: str, pick: str = "") -> tuple[Setup, Card, Card]:
    """Returns the setup, the card that left and the one that took its place: `pick`, or else the likest spare one."""
    with changing(owner, pk) as setup:
        stack, old = line_called(setup, key)
        new = _picked(setup, stack.part, old, pick) if pick else _likest(setup, stack.part, old)
        _make(setup, Swap(stack.part, old, new), "picked" if pick else "missing", key)
    return setup, old, new


def _stock(setup: Setup) -> Stock:
    """What the dealer may bring in: the cards that the deal was limited to, but for those that were not found."""
    pool = usable(pool_for(setup.owner, setup.choices), setup.order)
    return [(card, copies) for card, copies in pool if card.id not in setup.not_found]


def _likest(setup: Setup, part: swaps.Part, old: Card) -> Card:
    theme = wishes_in(setup)[part].theme if isinstance(part, int) and setup.choices.has_parties else ()
    try:
        return swaps.swap(setup.deal, setup.order, part, old, _stock(setup), Random(), theme)[1]
    except NoLikeCard as fault:
        raise SetupRefused(str(fault)) from None


def _picked(setup: Setup, part: swaps.Part, old: Card, pick: str) -> Card:
    if not (new := shelf.definitions(setup.owner, [pick]).get(pick)):
        raise SetupRefused(f"No card has the id “{pick}”.")
    if new.id == old.id:
        raise SetupRefused(f"That is {old.name} already. Pick another card.")
    if _copies_dealt(setup)[pick] >= copies_owned(setup.owner, [pick])[pick]:
        raise SetupRefused(f"You have no spare copy of {new.name}. Pick a card that you own and that is not dealt.")
    return new


def _copies_dealt(setup: Setup) -> Counter[str]:
    return Counter(card.id for card in setup.deal.cards())


def spares_for(setup: Setup, key: str) -> list[Card]:
    """Every owned card that the host may pick for a line, whatever the deal was limited to."""
    stack, old = line_called(setup, key)
    counts = shelf.owned_counts(setup.owner) | copies_owned(setup.owner, setup.cards)
    stock = [(card, counts[card.id]) for card in shelf.definitions(setup.owner, counts).values()]
    return swaps.stand_ins(setup.deal, stack.part, old, stock)


def _make(setup: Setup, swap: Swap, reason: Reason, key: str = "") -> None:
    setup.note_swap(swap, reason, [card.id for card in cards_in(setup.deal, swap.part)].index(swap.old.id))
    _exchange(setup, swap, key)
    lost = {swap.old.id} if reason == "missing" else set()
    setup.not_found = sorted({*setup.not_found, *lost} - {swap.new.id})


def _exchange(setup: Setup, swap: Swap, key: str = "", place: int | None = None) -> None:
    """`key` is the line that goes, or else the card's last. Its other copies are numbered afresh, with their ticks."""
    if fault := swaps.why_not(setup.deal, swap):
        raise SetupRefused(fault)
    copies = sum(card.id == swap.old.id for card in cards_in(setup.deal, swap.part))
    keys = [line_key(swap.part, swap.old.id, copy) for copy in range(1, copies + 1)]
    ticks = [each in setup.pulled for each in keys if each != (key or keys[-1])]
    kept = {each for each, ticked in zip(keys, ticks, strict=False) if ticked}
    setup.pulled = sorted(set(setup.pulled).difference(keys) | kept)
    deal = swaps.swapped(setup.deal, swap, place)
    setup.hold(deal, gave_way(deal, setup.order))


def undo(owner: Member, pk: int, number: int) -> tuple[Setup, Card, Card]:
    """Takes a swap back. Returns the setup, the stand-in that left and the card that came back."""
    with changing(owner, pk) as setup:
        made = next((each for each in setup.standing_swaps if each.number == number), None)
        if made is None:
            raise SetupRefused("That swap has been undone already. Reload to see the list as it is now.")
        stand_in, card = setup.definitions[made.new], setup.definitions[made.old]
        ids = [each.id for each in cards_in(setup.deal, made.part)]
        if stand_in.id not in ids:
            raise SetupRefused(f"{stand_in.name} has been swapped out since. Undo that swap first.")
        if _copies_dealt(setup)[card.id] >= max(copies_owned(owner, [card.id])[card.id], 1):
            raise SetupRefused(f"You have no spare copy of {card.name}. Swap it out where it is dealt now.")
        setup.forget_swap(number)
        _exchange(setup, Swap(made.part, stand_in, card), place=made.place if ids[made.place] == made.new else None)
        if not any(each.old == card.id and each.reason == "missing" for each in setup.standing_swaps):
            setup.not_found = [each for each in setup.not_found if each != card.id]
    return setup, stand_in, card


def evening_offer(setup: Setup) -> list[Swap]:
    """The swaps that would even the parties. None if they are even, or if no spare card helps."""
    return evened(setup.deal, setup.order, wishes_in(setup), _stock(setup))[1] if setup.uneven else []


def offer_key(offer: list[Swap]) -> str:
    return " ".join(f"{swap.part}:{swap.old.id}:{swap.new.id}" for swap in offer)


def even(owner: Member, pk: int, shown: str | None = None) -> tuple[Setup, list[Swap]]:
    """Makes the offered swaps. `shown` is the key of the offer that a page made, which must still be the offer."""
    with changing(owner, pk) as setup:
        offer = evening_offer(setup)
        if setup.uneven and not offer:
            raise SetupRefused("No spare card would make these parties more even. Add cards, or change a party.")
        if offer and shown not in (None, offer_key(offer)):
            raise SetupRefused("The hands have changed since that was offered. Reload to see them as they are now.")
        for swap in offer:
            _make(setup, swap, "evened")
    return setup, offer
