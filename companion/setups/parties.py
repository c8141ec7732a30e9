"""A member's saved parties, and what the builder shows of one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from collection import shelf
from collection.shelf import Entry, Member
from companion.setups.choices import SetupRefused
from companion.setups.models import Party
from companion.setups.pool import copies_owned, matching
from companion.setups.saved import called, store
from rules.cards.card import Card
from rules.dealing.deals import HAND, as_hand
from rules.dealing.guarantees import score, strength
from rules.dealing.parties import BadParty, Outline, check_party, outline
from rules.words import listed


@dataclass(frozen=True)
class Slot:
    """One copy in a party. `entry` is None for a card that has left the catalogue."""

    id: str
    entry: Entry | None
    owned: bool

    @property
    def name(self) -> str:
        return self.entry.name if self.entry else f"A deleted card ({self.id})"


@dataclass(frozen=True)
class Sheet:
    """A party against today's collection."""

    slots: list[Slot]
    outline: Outline
    locations: int  # How many different ones are owned.
    score: int
    strength: int

    @property
    def free(self) -> int:
        """Places that the dealer fills."""
        return max(HAND - len(self.slots), 0)

    @property
    def not_owned(self) -> list[Slot]:
        return [slot for slot in self.slots if not slot.owned]


def slots_of(owner: Member, ids: Sequence[str]) -> list[Slot]:
    catalogue, left = shelf.catalogue_for(owner), copies_owned(owner, ids)
    slots = []
    for card in ids:
        slots.append(Slot(card, catalogue.get(card), left[card] > 0))
        left[card] -= 1
    return slots


def sheet_of(owner: Member, ids: Sequence[str]) -> Sheet:
    slots = slots_of(owner, ids)
    cards = [slot.entry.definition for slot in slots if slot.entry]
    owned = shelf.definitions(owner, shelf.owned_counts(owner)).values()
    locations = sorted((card for card in owned if card.is_location), key=lambda card: card.name)
    return Sheet(slots, outline(cards, locations), len(locations), score(cards), sum(map(strength, cards)))


def recruits(owner: Member, search: str) -> list[tuple[Entry, int]]:
    """The owned cards that can start in a hand and match a series or search, with copies owned. Characters lead."""
    counts = matching(owner, search)
    entries = [entry for entry in shelf.catalogue_for(owner).values() if entry.id in counts]
    entries.sort(key=lambda entry: (not entry.definition.is_character, not entry.definition.is_item))
    return [(entry, counts[entry.id]) for entry in entries if entry.definition.fits_hand]


def party_cards(owner: Member, ids: Sequence[str]) -> tuple[Card, ...]:
    """Raises SetupRefused unless these are cards that can start in one hand."""
    known = shelf.definitions(owner, ids)
    if unknown := [card for card in ids if card not in known]:
        raise SetupRefused(f"No card has the id “{unknown[0]}”. It may have been deleted.")
    cards = [known[card] for card in ids]
    try:
        check_party(cards)
    except BadParty as fault:
        raise SetupRefused(str(fault)) from None
    return as_hand(cards)


def check_owned(owner: Member, cards: Sequence[Card], allowed: Iterable[str] = ()) -> None:
    """Raises SetupRefused, naming each card of which there are more than are owned, or than `allowed` has."""
    names, wanted = {card.id: card.name for card in cards}, Counter(card.id for card in cards)
    owned = copies_owned(owner, wanted)
    if short := wanted - (owned | Counter(allowed)):
        counts = (f"{names[card]} ({wanted[card]} chosen, {owned[card]} owned)" for card in short)
        raise SetupRefused(f"You own too few copies of {listed(counts)}. Choose other cards, or add your copies.")


def party_called(owner: Member, name: str) -> Party:
    parties = Party.objects.of(owner)
    if party := called(parties, name):
        return party
    yours = f"Yours are {listed(map(str, parties))}." if parties else "Build one on the Deal page first."
    raise SetupRefused(f"There is no party called “{name}”. {yours}")


def save_party(owner: Member, name: str, cards: Sequence[str], party: Party | None = None) -> Party:
    """Saves a new party, or changes `party`, which may keep cards that are not owned any more."""
    if called(Party.objects.of(owner), name) not in (None, party):
        raise SetupRefused(f"You already have a party called “{name}”. Choose another name.")
    if not cards:
        raise SetupRefused("A party needs at least one card. The dealer fills the rest.")
    members = party_cards(owner, cards)
    check_owned(owner, members, party.cards if party else ())
    party = party or Party(owner=owner)
    party.name, party.cards = name, [card.id for card in members]
    return store(party, Party.objects.of(owner), "parties")
