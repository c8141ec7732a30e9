"""Turns what each seat takes, a party, some cards, a theme or a random hand, into what the dealer needs."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from collection.shelf import Member
from companion.setups.choices import Choices, Seat, SetupRefused
from companion.setups.models import Party, Setup
from companion.setups.parties import check_owned, party_cards
from companion.setups.pool import matching
from rules.dealing.deals import Stock, stock_of
from rules.dealing.parties import Wish
from rules.words import plural


def with_parties(owner: Member, choices: Choices) -> Choices:
    """Copies in each saved party as it is today. One that was deleted keeps the copy that it has, if any."""
    if any(seat.chooses for seat in choices.seats[choices.players :]):
        raise SetupRefused(f"More parties are chosen than the {plural(choices.players, 'seat')}. Add players.")
    if not choices.has_parties:
        return replace(choices, seats=())
    parties = {party.pk: party for party in Party.objects.of(owner)}
    seats = []
    for seat in (*choices.seats, *[Seat()] * choices.players)[: choices.players]:
        if party := parties.get(seat.party or 0):
            seat = Seat(party.pk, party.name, tuple(party.cards))
        elif seat.party and not seat.cards:
            raise SetupRefused("One of the chosen parties has been deleted. Choose again for that seat.")
        seats.append(seat)
    return replace(choices, seats=tuple(seats))


def check_method(choices: Choices) -> None:
    if choices.has_parties and not choices.names_cards:
        raise SetupRefused("Chosen parties cannot be drawn blind. Choose Pull and shuffle, or Exact.")
    if choices.searches and not choices.names_cards:
        raise SetupRefused("A deal that is found by rating cannot be drawn blind. Choose Pull and shuffle, or Exact.")


def wishes_for(owner: Member, choices: Choices, pool: Stock) -> tuple[list[Wish], Stock]:
    """Each seat's wish, and the pool with the chosen cards in it: its limits bind only what the dealer picks.

    `choices` has been through `with_parties`. Raises SetupRefused for a wish that the collection cannot meet.
    """
    wishes = [_wish(owner, seat, pool) for seat in choices.seats]
    chosen = [card for wish in wishes for card in wish.cards]
    if banned := [card for card in chosen if card.id in choices.banned]:
        raise SetupRefused(f"{banned[0].name} is both banned and in a party. Lift the ban, or choose another card.")
    check_owned(owner, chosen)
    cards = {card.id: card for card in (*chosen, *(card for card, _ in pool))}
    copies = Counter({card.id: count for card, count in pool}) | Counter(card.id for card in chosen)
    return wishes, stock_of((cards[card], count) for card, count in copies.items())


def _wish(owner: Member, seat: Seat, pool: Stock) -> Wish:
    if not seat.theme:
        try:
            return Wish(party_cards(owner, seat.cards))
        except SetupRefused as refusal:
            if seat.name:
                raise SetupRefused(f"The party “{seat.name}” cannot be dealt. {refusal}") from None
            raise
    found = matching(owner, seat.theme)
    if theme := frozenset(card.id for card, _ in pool if card.fits_hand and card.id in found):
        return Wish(theme=theme)
    raise SetupRefused(f"No card that could be dealt to a hand fits the theme “{seat.theme}”. Choose another.")


def wishes_in(setup: Setup) -> Sequence[Wish]:
    """What each seat of a saved setup asked for, as far as it is still in the hand."""
    return [
        Wish(
            tuple(card for card in hand if card.id in seat.cards),
            frozenset(matching(setup.owner, seat.theme) if seat.theme else ()),
        )
        for seat, hand in zip(setup.choices.seats, setup.deal.hands, strict=False)
    ]
