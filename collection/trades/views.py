"""Comparing with a friend, the pages of a trade, and the page for the card shop."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from collection.holdings import lists
from collection.holdings.scope import Scope
from collection.holdings.views.common import page_of, scope_for
from collection.imports.uploads import sent_list
from collection.members import member_of
from collection.refusals import Invalid, Refused

from . import shop, trading, wording
from .friends import Friend, read_friend
from .proposing import my_spares, propose
from .sides import Side, balance_of, lines_of, side_of, trades_of

SHOWN_OF_A_SIDE = 60
WAYS = ("give", "get")


@contextmanager
def _refusal_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
def compare(request: HttpRequest) -> HttpResponse:
    scope = scope_for(request)
    context: dict[str, Any] = {"scope": scope}
    if request.method == "POST":
        try:
            _, data = sent_list(request.FILES.get("file"), request.POST.get("text", ""))
            if offer := wording.offer_in(scope, data):
                return redirect(trading.take_up(scope.owner, offer).get_absolute_url())
            context |= _compared(scope, read_friend(scope, data, request.POST.get("holds", "")))
        except Refused as refusal:
            context["problem"] = str(refusal)
    return render(request, "trades/compare.html", context)


def _compared(scope: Scope, friend: Friend) -> dict[str, Any]:
    comparison, proposal = lists.compare(scope, friend.has), propose(scope, friend)
    wanted = {card.id: f"You want {count:,}" for card, count in lists.wants(scope)}
    spare = {card: f"{count:,} to spare" for card, count in my_spares(scope).items()}
    give, get = (lines_of(counts, scope.catalogue) for counts in (proposal.give, proposal.get))
    sides = [_column("They have, you lack", comparison.only_theirs, wanted, scope)]
    if friend.wants:
        owned = {card: scope.owned[card] for card in friend.wants if card in scope.owned}
        sides.append(_column("They want, you have", lines_of(owned, scope.catalogue), spare, scope))
    if friend.has_no_more or not friend.wants:
        sides.append(_column("You have, they lack", comparison.only_yours, spare, scope))
    return {
        "friend": friend,
        "theirs": msgspec.json.encode(msgspec.structs.replace(friend, unread=[], notices=[])).decode(),
        "sides": sides,
        "in_common": comparison.in_common,
        "proposed": {"give": give, "get": get, "balance": balance_of(give, get), "is_even": True},
    }


def _column(title: str, lines: list[lists.Line], marks: dict[str, str], scope: Scope) -> dict[str, Any]:
    """The likeliest trades come first."""
    lines = sorted(lines, key=lambda line: line.card.id not in marks)
    shown = [(card, count, marks.get(card.id)) for card, count in lines[:SHOWN_OF_A_SIDE]]
    return {"title": title, "count": len(lines), "lines": shown, "text": lists.as_text(lines, scope.catalogue)}


@require_safe
def trade_list(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    page = page_of(request, trades_of(member), 30)
    return render(request, "trades/list.html", {"page": page, "sides": [Side(one, member) for one in page]})


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """From a comparison, whose page carries what the friend has and wants, or else with no cards."""
    scope = scope_for(request)
    with _refusal_shown(request):
        try:
            friend = msgspec.json.decode(request.POST.get("theirs", '{"has_no_more": true}'), type=Friend)
        except msgspec.MsgspecError as error:
            raise Invalid("That comparison cannot be read. Compare the lists again.") from error
        return redirect(trading.start(scope, friend).get_absolute_url())
    return redirect("trades:compare")


@require_safe
def trade(request: HttpRequest, pk: int) -> HttpResponse:
    side, scope = side_of(member_of(request), pk), scope_for(request)
    context: dict[str, Any] = {"side": side, "text": wording.text_of(side)}
    if not side.is_settled:
        context["ways"] = [_choices(side, way, scope) for way in WAYS]
    return render(request, "trades/trade.html", context)


def _choices(side: Side, way: str, scope: Scope) -> dict[str, Any]:
    """Every card of one side, then the likeliest others."""
    counts, offered = side.counts(way), side.on_offer(way)
    spares, wants = my_spares(scope), {card.id: count for card, count in lists.wants(scope)}

    def note(card_id: str) -> str:
        owned = scope.owned.get(card_id, 0)
        if way == "give":
            return f"You own {owned:,}; {spares.get(card_id) or 'none'} to spare"
        mine = f"You want {wants[card_id]:,}" if card_id in wants else f"You own {owned:,}" if owned else "New to you"
        return f"{mine}; they can spare {offered[card_id]:,}" if offered.get(card_id) else mine

    cards = [card for card, _ in lines_of(offered | counts, side.catalogue)]
    cards.sort(key=lambda card: (card.id not in counts, way == "get" and card.id not in wants))
    rows = [(card, counts.get(card.id, 0), note(card.id)) for card in cards[: len(counts) + SHOWN_OF_A_SIDE]]
    return {"way": way, "rows": rows}


@require_POST
def step(request: HttpRequest, pk: int) -> HttpResponse:
    side, said = side_of(member_of(request), pk), request.POST
    way, card_id, by = said.get("way", ""), said.get("card", ""), -1 if said.get("by") == "-1" else 1
    if way not in WAYS:
        return HttpResponseBadRequest("Say whether the card is to give or to get.")
    if not HtmxDetails(request):
        with _refusal_shown(request):
            if not card_id:
                raise Invalid("Pick a card from the list that appears as you type.")
            trading.step(side, way, card_id, by)
        return redirect(f"{side.get_absolute_url()}#{way}")
    try:
        now = trading.step(side, way, card_id, by)
    except Refused as refusal:
        return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")
    if said.get("terms") != side.terms:  # Somebody changed another row, so this page's counts are old.
        return HttpResponseClientRefresh()
    context = {"side": now, "text": wording.text_of(now), "count": now.counts(way).get(card_id, 0)}
    return render(request, "trades/_stepped.html", context)


@require_POST
def show_to_friend(request: HttpRequest, pk: int) -> HttpResponse:
    side = side_of(member_of(request), pk)
    with _refusal_shown(request):
        trading.show_to_friend(side)
    return redirect(side.get_absolute_url())


@require_POST
def record(request: HttpRequest, pk: int) -> HttpResponse:
    side = side_of(member_of(request), pk)
    with _refusal_shown(request):
        trading.record(side, request.POST.get("partner", ""), request.POST.get("terms", ""))
    return redirect(side.get_absolute_url())


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    with _refusal_shown(request):
        trading.discard(side_of(member_of(request), pk))
    return redirect("trades:list")


@require_safe
def shop_start(request: HttpRequest) -> HttpResponse:
    return render(request, "trades/shop.html", {"scope": scope_for(request)})


@require_safe
def shop_page(request: HttpRequest) -> HttpResponse:
    return shop.page(scope_for(request), download="open" not in request.GET)
