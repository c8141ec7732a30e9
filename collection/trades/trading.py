"""Starting, adjusting and recording a trade. Each member records their own side, and only their own cards move."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card
from collection.holdings import changes, ledger, lists
from collection.holdings.copies import ChangeRefused, Copies, one_line
from collection.holdings.counts import copies_of, totals
from collection.holdings.models import MAX_COPIES, MAX_NAME, Change, Want
from collection.holdings.scope import Scope, scope_of
from collection.members import Member
from collection.refusals import Invalid

from .friends import Friend, share_of
from .models import Trade
from .proposing import propose
from .sides import Side, side_of
from .wording import Offer

MAX_DRAFTS = 100
SOURCE = "trade"
Cards = Mapping[str, int]


def start(scope: Scope, friend: Friend) -> Side:
    """A draft that holds the proposed trade."""
    member = share_of(scope, friend.token).owner if friend.token else None
    trade = Trade(owner=scope.owner, partner=_name(friend.name), friend=member, **propose(scope, friend)._asdict())
    return _keep_draft(trade)


def take_up(member: Member, offer: Offer) -> Side:
    """A draft of a trade that a friend sent as text."""
    _check_cards(member, offer.give, offer.get)
    cards = {"give": offer.give, "get": offer.get, "could_give": offer.give, "could_get": offer.get}
    return _keep_draft(Trade(owner=member, partner=_name(offer.partner), **cards))


def _keep_draft(trade: Trade) -> Side:
    if Trade.objects.filter(owner=trade.owner, change=None).count() >= MAX_DRAFTS:
        raise ChangeRefused(f"You have {MAX_DRAFTS} trades that are not recorded. Discard one first.")
    trade.save()
    return Side(trade, trade.owner)


@contextmanager
def _latest(side: Side) -> Iterator[Side]:
    """The trade as it is now, which the other member cannot change meanwhile."""
    with transaction.atomic():
        Trade.objects.select_for_update().get(pk=side.trade.pk)
        yield side_of(side.member, side.trade.pk)


def step(side: Side, way: str, card_id: str, by: int) -> Side:
    """So many more or fewer of a card on the "give" or the "get" side, from however many there are now."""
    with _latest(side) as now:
        return adjust(now, {way: {card_id: max(now.counts(way).get(card_id, 0) + by, 0)}})


def adjust(side: Side, ways: Mapping[str, Cards]) -> Side:
    """Set the counts of these cards, by "give" and "get". A count of 0 takes a card out, and the others stay."""
    _check_cards(side.member, *ways.values())
    with _latest(side) as now:
        if now.is_settled:
            raise ChangeRefused("This trade has been recorded, so its cards can no longer be changed.")
        for way, cards in ways.items():
            before = now.counts(way)
            for card_id, count in cards.items():
                if count > before.get(card_id, 0):
                    _check_more(now, way, card_id, count)
            setattr(now.trade, now.field(way), {card: count for card, count in {**before, **cards}.items() if count})
            # A card that was put in by hand keeps its row when it is taken out again.
            setattr(now.trade, f"could_{now.field(way)}", dict.fromkeys(cards, 0) | now.on_offer(way))
        now.trade.save(update_fields=["give", "get", "could_give", "could_get"])
        return now


def _check_more(side: Side, way: str, card_id: str, count: int) -> None:
    card = side.catalogue[card_id]
    if side.trade.friend_id and card.source == Card.Source.CUSTOM:
        raise ChangeRefused(f"{card.name} is home-made, so {side.partner} has no such card.")
    if way == "give" and count > (owned := copies_of(side.member, card_id)):
        raise _too_few(card.name, owned)


def show_to_friend(side: Side) -> None:
    if not (side.is_owner and side.trade.friend_id):
        raise ChangeRefused("Only a trade that you started from a member's share link can be shown to them.")
    Trade.objects.filter(pk=side.trade.pk).update(is_shown=True)


def discard(side: Side) -> None:
    """The owner throws a draft away. The friend only takes it off their own list."""
    with _latest(side) as now:
        if now.change:
            raise ChangeRefused("This trade has been recorded. Undo it instead.")
        if now.is_owner:
            now.trade.delete()
        else:
            Trade.objects.filter(pk=now.trade.pk).update(is_shown=False)


def record(side: Side, partner: str = "", terms: str | None = None) -> Side:
    """Move this member's cards. With `terms`, only if the trade is still as they saw it."""
    with _latest(side) as now:
        if now.change:
            return now
        if terms not in (None, now.terms):
            raise ChangeRefused("This trade was changed after you last saw it. Look it over, then record it.")
        give, get = now.counts("give"), now.counts("get")
        if now.is_owner:
            now.trade.partner = _name(partner) or now.partner
            now.trade.change = _exchange(now.member, now.partner, give, get)
            now.trade.save(update_fields=["partner", "change"])
        else:
            Trade.objects.filter(pk=record_new(now.member, now.partner, give, get).trade.pk).update(answers=now.trade)
        return side_of(now.member, now.trade.pk)


def record_new(member: Member, partner: str, give: Cards, get: Cards) -> Side:
    with transaction.atomic():
        change = _exchange(member, _name(partner), give, get)
        return Side(
            Trade.objects.create(owner=member, partner=_name(partner), give=give, get=get, change=change), member
        )


def _exchange(member: Member, partner: str, give: Cards, get: Cards) -> Change:
    if not partner:
        raise Invalid("Say who the trade is with.")
    if not (give or get):
        raise Invalid("This trade has no cards.")
    _check_cards(member, give, get)
    with ledger.locked(member.pk):
        owned = dict(totals(member).values_list("card", "quantity"))
        for card_id, count in give.items():
            if count > owned.get(card_id, 0):
                raise _too_few(catalogue_for(member)[card_id].name, owned.get(card_id, 0))
        leaving = [some for demo in (False, True) for some in lists.spare_copies(scope_of(member, demo), give)]
        summary = f"Traded with {partner}: gave {sum(give.values()):,}, got {sum(get.values()):,}"
        arriving = [(Copies(card_id), count) for card_id, count in get.items()]
        change = changes.add(member, arriving, instead_of=leaving, summary=summary, source=SOURCE)
        # Cards that arrive meet their wants. A want that was met long ago must not come back as a spare leaves.
        wants = Want.objects.filter(owner=member, card__in=list(give)).values_list("card", "quantity")
        lists.set_wants(member, {card_id: 0 for card_id, in_all in wants if in_all <= owned[card_id]})
    return change


def _check_cards(member: Member, *sides: Cards) -> None:
    catalogue = catalogue_for(member)
    for card_id, count in (item for cards in sides for item in cards.items()):
        if card_id not in catalogue:
            raise Invalid(f"There is no card “{one_line(card_id)[:80]}”.")
        if count > MAX_COPIES:
            raise Invalid(f"A trade can hold at most {MAX_COPIES:,} copies of a card.")


def _too_few(name: str, owned: int) -> ChangeRefused:
    return ChangeRefused(f"You own only {owned:,} of {name}." if owned else f"You own no copy of {name}.")


def _name(typed: str) -> str:
    return one_line(typed)[:MAX_NAME]
