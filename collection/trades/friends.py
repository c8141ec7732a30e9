"""What a friend has and wants, from a list or from a share link of this site."""

import re
from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from collection.holdings import lists
from collection.holdings.models import MAX_COPIES, Share
from collection.holdings.scope import Scope, scope_of
from collection.imports import reports, wishes
from collection.imports.applying import matcher_for
from collection.imports.reading.files import read_list
from collection.imports.reading.outcomes import Reading, Unreadable
from collection.imports.reading.text import text_of

MAX_BYTES = 2 * 2**20
MAX_SUGGESTED = 30
LINK = re.compile(r"\s*(?:https?://\S*|\S*/shared/\S+)\s*")
TOKEN = re.compile(r"/shared/([\w-]{1,40})", re.ASCII)
OFFERING = re.compile(r"\W*(for trade|to trade|trades?|trade ?list|ft|spares?|doubles|dupes|duplicates)\W*", re.I)
Counts = dict[str, Annotated[int, Meta(ge=1, le=MAX_COPIES)]]


class Friend(Struct):
    """Each list is copies by card id."""

    name: str = ""
    has: Counts = {}
    spares: Counts = {}
    wants: Counts = {}
    has_no_more: bool = False
    """Whether `has` is their whole collection, so that they lack every other card."""
    token: str = ""
    """That of their share link."""
    unread: list[str] = []
    """A sentence for each row that was not understood."""
    notices: list[str] = []


def text_in(data: bytes) -> str:
    """Empty for a workbook or any other file that is no text, which `read_list` reads or refuses."""
    try:
        return text_of(data)
    except Unreadable:
        return ""


def read_friend(scope: Scope, data: bytes, holds: str = "") -> Friend:
    """`holds` says that a list is their "spares" or their "collection". Otherwise the list itself is judged."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A list to compare can be at most {MAX_BYTES // 2**20} MB.")
    if LINK.fullmatch(start := text_in(data)[:2000]):
        found = TOKEN.search(start)
        return _from_share(scope, share_of(scope, found[1] if found else ""))
    matcher = matcher_for(scope.owner)
    reading = read_list(data, matcher)
    if reading.question:
        raise Unreadable(f"{reading.question} To compare it, delete the column that you do not mean.")
    friend = _from_list(scope, reading, holds)
    doubts = (row for row in reading.outcomes if row.is_problem or (row.wish and not row.wish.card))
    friend.unread = [
        reports.in_words(row, reports.suggestions(row, matcher) if at < MAX_SUGGESTED else [])
        for at, row in enumerate(doubts)
    ]
    return friend


def share_of(scope: Scope, token: str) -> Share:
    """A link is only ever looked up in this site's database. Its address is never fetched."""
    share = Share.objects.select_related("owner").filter(token=token, owner__is_active=True).first()
    if not share:
        raise Unreadable(
            "That is not a share link of this site, or it was revoked. "
            "For a link to another site, open it, choose “As text” and paste that here."
        )
    if share.owner_id == scope.owner.pk:
        raise Unreadable("That is your own share link. Paste your friend's.")
    return share


def _from_share(scope: Scope, share: Share) -> Friend:
    """Only what the link shows to anybody."""
    theirs = scope_of(share.owner)
    friend = Friend(str(share.owner), token=share.token)
    if share.shows == Share.Shows.COLLECTION:
        friend.has, friend.has_no_more = _known(scope, theirs.owned), True
        friend.spares = _above_keep(scope, friend)
    else:
        friend.has = friend.spares = _known(scope, {card.id: count for card, count in lists.trades(theirs)})
        friend.wants = _known(scope, {card.id: count for card, count in lists.wants(theirs)})
    return friend


def _from_list(scope: Scope, reading: Reading, holds: str) -> Friend:
    rows = reading.outcomes
    friend = Friend(has=_known(scope, reports.copies_by_card(rows)), notices=list(reading.notices))
    friend.wants = _known(scope, wishes.wished(rows))
    marked: Counter[str] = Counter()
    for row in rows:
        marked[row.card or ""] += row.details.for_trade
    # A list of haves and wants is written for trading, so its haves are on offer.
    is_offer = any(row.wish or (not row.card and OFFERING.fullmatch(row.text)) for row in rows)
    is_checklist = any(column.field == "wanted" for column in reading.columns)
    if holds == "spares" or (not holds and is_offer and not is_checklist and not +marked):
        friend.spares = friend.has
        friend.notices.append("Their list was read as the cards that they can spare.")
    else:
        friend.has_no_more = True
        friend.spares = _known(scope, marked) or _above_keep(scope, friend)
    return friend


def _above_keep(scope: Scope, friend: Friend) -> dict[str, int]:
    keep = lists.keep_of(scope.owner)
    friend.notices.append(
        f"Their list was read as their whole collection, so their spares are the copies above {keep}."
    )
    return _known(scope, {card_id: count - keep for card_id, count in friend.has.items()})


def _known(scope: Scope, counts: dict[str, int]) -> dict[str, int]:
    return {card: min(count, MAX_COPIES) for card, count in counts.items() if count > 0 and card in scope.catalogue}
