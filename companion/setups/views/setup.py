"""A saved setup: its lists, and what can be done with it."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from collection.shelf import catalogue_for, member_of
from companion.setups import dealing, mending
from companion.setups.choices import METHODS, PLAYER_NAME_LENGTH, SetupRefused
from companion.setups.directions import directions
from companion.setups.forms import AmendForm, faults_of
from companion.setups.lists import by_stack, exact_piles, pull_list
from companion.setups.maps import map_of
from companion.setups.models import Setup


def _context(request: HttpRequest, setup: Setup) -> dict[str, Any]:
    lines = pull_list(setup) if setup.names_cards else []
    choices = setup.choices
    return {
        "setup": setup,
        "choices": choices,
        "methods": METHODS,
        "map": map_of(setup.board, choices.pile_size, setup.known_places),
        "directions": directions(setup),
        "lines": lines,
        "stacks": by_stack(setup, lines),
        "one_pass": "one_pass" in request.GET,
        "pulled": sum(line.pulled for line in lines),
        "gave_way": setup.missed,
        "kept": setup.kept,
        "name_length": PLAYER_NAME_LENGTH,
    }


def _refused(request: HttpRequest, pk: int, reason: object) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(str(reason), status=409, content_type="text/plain; charset=utf-8")
    messages.error(request, str(reason))
    return redirect("setups:setup", pk)


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "setups/setup.html", _context(request, Setup.objects.one(member_of(request), pk)))


@require_POST
def amend(request: HttpRequest, pk: int) -> HttpResponse:
    form = AmendForm(request.POST)
    if not form.is_valid():
        return _refused(request, pk, faults_of(form))
    try:
        setup = mending.amend(member_of(request), pk, **form.changes)
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(setup)


@require_POST
def tick(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        mending.tick(member_of(request), pk, request.POST.get("line", ""), "pulled" in request.POST)
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    return HttpResponse(status=204)


@require_POST
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        before = {each.guarantee for each in Setup.objects.one(member_of(request), pk).gave_way}
        setup, missing, stand_in = mending.swap_out(member_of(request), pk, request.POST.get("line", ""))
    except SetupRefused as refusal:
        return _refused(request, pk, refusal)
    context = _context(request, setup)
    fresh = [line for line in context["lines"] if line.card.id == stand_in.id and not line.pulled]
    where = next((f" ({line.whereabouts})" for line in fresh if line.whereabouts), "")
    lost = [str(each) for each in setup.gave_way if each.guarantee not in before]
    text = " ".join([f"Pull {stand_in.name}{where} instead of {missing.name}.", *lost])
    toast = json.dumps({"toast": {"text": text, "level": "warning" if lost else "success"}})
    response = render(request, "setups/_lists.html", context | {"fresh": fresh})
    response["HX-Trigger"] = toast
    return response


@require_safe
def piles(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    if setup.choices.method != "exact":
        return _refused(request, pk, "Choose Exact to see which card goes where.")
    catalogue = catalogue_for(setup.owner)
    shown = [(label, [(card, catalogue.get(card.id)) for card in cards]) for label, cards in exact_piles(setup)]
    return render(request, "setups/piles.html", _context(request, setup) | {"piles": shown})


@require_safe
def put_back(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    lines = pull_list(setup) if setup.names_cards else []
    return render(request, "setups/put_back.html", {"setup": setup, "lines": lines})


def pdf_response(setup: Setup, paper: str) -> HttpResponse:
    from companion.setups.printing import as_pdf  # ReportLab is slow to import.

    headers = {"Content-Disposition": f'inline; filename="setup-{setup.pk}-{paper}.pdf"'}
    return HttpResponse(as_pdf(setup, paper), content_type="application/pdf", headers=headers)


@require_safe
def pdf(request: HttpRequest, pk: int, paper: str) -> HttpResponse:
    return pdf_response(Setup.objects.one(member_of(request), pk), paper)


@require_POST
def deal_again(request: HttpRequest, pk: int) -> HttpResponse:
    setup = Setup.objects.one(member_of(request), pk)
    try:
        return redirect(dealing.make_setup(setup.owner, setup.choices, players=setup.players))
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
