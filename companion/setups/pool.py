"""The owned cards that a deal may use."""

from collections import Counter
from collections.abc import Iterable

from collection import shelf
from collection.shelf import Member
from companion.setups.choices import Choices, SetupRefused
from rules.dealing.deals import Stock


def pool_for(owner: Member, choices: Choices) -> Stock:
    """Raises SetupRefused for a search that cannot be read, or a place that the member does not have."""
    if choices.places and not shelf.scopes(owner).places.keys() >= set(choices.places):
        raise SetupRefused("One of the chosen binders or boxes is not yours any more. Choose the places again.")
    try:
        counts = shelf.owned_counts(owner, choices.only, choices.sets, choices.series, choices.places)
    except shelf.QueryError as fault:
        raise SetupRefused(f"The search “{choices.only}” cannot be read. {fault}") from None
    return [
        (card, 1 if choices.no_duplicates else counts[card.id])
        for card in shelf.definitions(owner, counts.keys() - choices.banned).values()
        if not (choices.skip_draw_cards and card.needs_draw_pile)
    ]


def matching(owner: Member, theme: str) -> dict[str, int]:
    """Copies owned of the cards of a series, by its whole name, or else of those that match a search."""
    if theme.casefold() in map(str.casefold, shelf.scopes(owner).series):
        return shelf.owned_counts(owner, series=[theme])
    try:
        return shelf.owned_counts(owner, theme)
    except shelf.QueryError as fault:
        raise SetupRefused(f"The search “{theme}” cannot be read. {fault}") from None


def copies_owned(owner: Member, ids: Iterable[str]) -> Counter[str]:
    """Of just these cards, wherever they are kept, demo cards included."""
    owned: Counter[str] = Counter()
    for kept in shelf.where_kept(owner, ids):
        owned[kept.card] += kept.quantity
    return owned
