"""A saved setup: its lists, and what can be done with it."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from collection.shelf import ChangedElsewhere, catalogue_for, edited, member_of
from companion.setups import dealing, mending, swapping, tasks
from companion.setups.choices import PLAYER_NAME_LENGTH, SetupRefused
from companion.setups.directions import directions
from companion.setups.forms import AmendForm, faults_of
from companion.setups.lists import by_stack, exact_piles, pull_list
from companion.setups.maps import map_of_setup
from companion.setups.models import Setup
from companion.setups.starting import was_pulled
from companion.setups.views.opening import shows_hands
from companion.setups.views.trying import rating_context
from rules.cards.card import Card
from rules.words import plural


def _context(request: HttpRequest, setup: Setup) -> dict[str, Any]:
    lines = pull_list(setup) if setup.names_cards else []
    choices, uneven = setup.choices, setup.uneven
    try:
        offer = swapping.evening_offer(setup)
    except SetupRefused:  # The binder that it was dealt from is gone, say. The list must still open.
        offer = []
    return {
        "setup": setup,
        "choices": choices,
        "methods": setup.methods,
        "map": map_of_setup(setup),
        "directions": directions(setup),
        "lines": lines,
        "stacks": by_stack(setup, lines),
        "one_pass": "one_pass" in request.GET,
        "pulled": sum(line.pulled for line in lines),
        # Uneven parties have a notice of their own.
        "gave_way": [each for each in setup.missed if not (uneven and each.guarantee in ("score", "strength"))],
        "uneven": uneven,
        "offer": [(setup.players[int(swap.part)], swap) for swap in offer],
        "offer_key": swapping.offer_key(offer),
        "was_pulled": was_pulled(setup),
        "kept": setup.kept,
        "name_length": PLAYER_NAME_LENGTH,
    }


def _refused(request: HttpRequest, pk: int, reason: object) -> HttpResponse:
    if HtmxDetails(request):
        return HttpResponse(str(reason), status=409, content_type="text/plain; charset=utf-8")
    messages.error(request, str(reason))
    return redirect("setups:setup", pk)


@require_safe
@shows_hands
def show(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    return render(request, "setups/setup.html", _context(request, setup) | rating_context(setup))


@require_POST
def amend(request: HttpRequest, pk: int) -> HttpResponse:
    form = AmendForm(request.POST)
    if not form.is_valid():
        return _refused(request, pk, faults_of(form))
    changes = form.changes
    try:
        with mending.changing(member_of(request), pk) as setup:
            if "name" in changes:
                changes["name"] = edited(request.POST, "name", setup.name).strip()
            if "seat" in request.GET:  # Only one name was typed, and the page's other ones may be out of date.
                typed = {
                    seat: name
                    for seat, name in enumerate(changes.get("players", ()))
                    if str(seat) == request.GET["seat"]
                }
                changes["players"] = [typed.get(seat, name) for seat, name in enumerate(setup.players)]
            mending.apply_changes(setup, **changes)
    except (SetupRefused, ChangedElsewhere) as refusal:
        return _refused(request, pk, refusal)
    return HttpResponse(status=204) if HtmxDetails(request) else redirect(setup)


@require_POST
def tick(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        mending.tick(member_of(request), pk, request.POST.get("line", ""), "pulled" in request.POST)
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    return HttpResponse(status=204)


@require_POST
@shows_hands
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    """“Can't find it”; with `card`, the host's own pick; with `undo`, takes that swap back."""
    owner, given = member_of(request), request.POST
    before = Setup.objects.one(owner, pk)
    try:
        if re.fullmatch("[0-9]{1,9}", given.get("undo", "")):
            setup, old, new = swapping.undo(owner, pk, int(given["undo"]))
        else:
            setup, old, new = swapping.swap_out(owner, pk, given.get("line", ""), given.get("card", ""))
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    return _swapped(request, before, setup, [(old, new)])


@require_POST
@shows_hands
def even(request: HttpRequest, pk: int) -> HttpResponse:
    before = Setup.objects.one(member_of(request), pk)
    try:
        setup, swaps = swapping.even(member_of(request), pk, request.POST.get("offer"))
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    return _swapped(request, before, setup, [(swap.old, swap.new) for swap in swaps])


def _swapped(request: HttpRequest, before: Setup, setup: Setup, swaps: list[tuple[Card, Card]]) -> HttpResponse:
    """The lists afresh, with a toast that says what to fetch, and any guarantee that was lost."""
    context = _context(request, setup)
    fresh = [line for line in context["lines"] if not line.pulled and any(line.card.id == new.id for _, new in swaps)]
    if len(swaps) == 1:
        where = next((f" ({line.whereabouts})" for line in fresh if line.whereabouts), "")
        news = f"Pull {swaps[0][1].name}{where} instead of {swaps[0][0].name}."
    else:
        news = f"Made {plural(len(swaps), 'swap')}, marked in the list." if swaps else "The parties are even."
    missed = {each.guarantee for each in before.gave_way}
    lost = [str(each) for each in setup.gave_way if each.guarantee not in missed]
    response = render(request, "setups/_lists.html", context | {"fresh": fresh})
    toast = {"text": " ".join([news, *lost]), "level": "warning" if lost else "success"}
    return trigger_client_event(trigger_client_event(response, "cardsSwapped"), "toast", toast)


@require_safe
@shows_hands
def piles(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    if setup.choices.method != "exact":
        return _refused(request, pk, "Choose Exact to see which card goes where.")
    catalogue = catalogue_for(setup.owner)
    shown = [(label, [(card, catalogue.get(card.id)) for card in cards]) for label, cards in exact_piles(setup)]
    return render(request, "setups/piles.html", _context(request, setup) | {"piles": shown})


@require_safe
@shows_hands
def put_back(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    lines = pull_list(setup) if was_pulled(setup) else []
    return render(request, "setups/put_back.html", {"setup": setup, "lines": lines})


def pdf_response(setup: Setup, paper: str) -> HttpResponse:
    from companion.setups.printing import as_pdf  # ReportLab is slow to import.

    headers = {"Content-Disposition": f'inline; filename="setup-{setup.pk}-{paper}.pdf"'}
    return HttpResponse(as_pdf(setup, paper), content_type="application/pdf", headers=headers)


@require_safe
@shows_hands
def pdf(request: HttpRequest, pk: int, paper: str) -> HttpResponse:
    return pdf_response(Setup.objects.one(member_of(request), pk), paper)


@require_POST
def deal_again(request: HttpRequest, pk: int) -> HttpResponse:
    """A new deal with the same choices and players, even if its shape or a party has been deleted since."""
    setup = Setup.objects.one(member_of(request), pk)
    try:
        return redirect(tasks.start_setup(setup.owner, setup.choices, players=setup.players, old_board=setup.board))
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)


@require_POST
def reshuffle(request: HttpRequest, pk: int) -> HttpResponse:
    again = dealing.reshuffle(Setup.objects.one(member_of(request), pk))
    messages.success(request, "Same cards, new order. Sort the hands out again, and the rest is the board.")
    return redirect(again)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    setup.delete()
    messages.success(request, f"Deleted “{setup}”.")
    return redirect("setups:deal")
