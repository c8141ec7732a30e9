"""An even trade: as many cards of each rarity on both sides, from spares alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from collection.catalogue.models import Card
from collection.holdings import lists
from collection.holdings.scope import Scope

from .friends import Friend


class Proposal(NamedTuple):
    give: dict[str, int]
    get: dict[str, int]
    could_give: dict[str, int]
    could_get: dict[str, int]


def my_spares(scope: Scope) -> dict[str, int]:
    """Copies above the number to keep, or else those offered for trade, whichever is more."""
    above, offered = (Counter({card.id: n for card, n in kind(scope)}) for kind in (lists.spares, lists.trades))
    return dict(above | offered)


def propose(scope: Scope, friend: Friend) -> Proposal:
    # A home-made card is in no friend's catalogue.
    cards = [card.id for card in scope.cards if card.source != Card.Source.CUSTOM]
    spares, wants = my_spares(scope), {card.id: count for card, count in lists.wants(scope)}
    may_lack = friend.has_no_more or not friend.wants
    their_needs = {card: 1 for card in cards if may_lack and card not in friend.has} | friend.wants
    my_needs = {card: 1 for card in cards if card not in scope.owned} | wants
    could_get = {card: friend.spares[card] for card in cards if card in friend.spares and card in my_needs}
    could_give = {
        card: spares[card] for card in cards if card in spares and card in their_needs and card not in could_get
    }
    giving = _best_first(scope, could_give, their_needs, friend.wants)
    getting = _best_first(scope, could_get, my_needs, wants)
    give, get = Counter[str](), Counter[str]()
    for rarity, copies in giving.items():
        for given, got in zip(copies, getting[rarity], strict=False):
            give[given] += 1
            get[got] += 1
    return Proposal(dict(give), dict(get), could_give, could_get)


def _best_first(
    scope: Scope, spares: Mapping[str, int], needs: Mapping[str, int], wants: Mapping[str, int]
) -> defaultdict[str, list[str]]:
    """By rarity, a card's id for each copy that is of use: wanted cards first, and first copies before second ones."""
    ranked = sorted(
        (card not in wants, copy, -spare, card)
        for card, spare in spares.items()
        for copy in range(min(spare, needs[card], lists.MAX_WANTED))
    )
    by_rarity = defaultdict(list)
    for *_, card in ranked:
        by_rarity[scope.catalogue[card].rarity].append(card)
    return by_rarity
