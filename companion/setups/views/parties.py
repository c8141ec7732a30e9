"""Saved parties, and the builder."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.shelf import member_of
from companion.setups import parties
from companion.setups.choices import TEXT_LENGTH, SetupRefused
from companion.setups.forms import PartyForm, edits_to
from companion.setups.models import Party
from companion.setups.views.returning import deal_address, with_party
from rules.dealing.deals import HAND

PAGE = 24


@require_safe
def saved(request: HttpRequest) -> HttpResponse:
    owner = member_of(request)
    rows = [(party, parties.slots_of(owner, party.cards)) for party in Party.objects.of(owner)]
    shown = [
        {
            "party": party,
            "slots": slots,
            "free": HAND - len(slots),
            "not_owned": sum(not slot.owned for slot in slots),
            "deal": with_party(request, party),
        }
        for party, slots in rows
    ]
    return render(request, "setups/parties.html", {"parties": shown, "back": deal_address(request)})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    owner = member_of(request)
    party = None if pk is None else Party.objects.one(owner, pk)
    shown = (party.name, party.cards) if party else ("", [])
    if request.method == "POST":
        form, cards = PartyForm(request.POST), request.POST.getlist("cards")
        try:
            if form.is_valid():
                edits = form.cleaned_data["name"], form.cleaned_data["cards"]
                if party:
                    edits = edits_to(party, request.POST, edits[0], party.cards, edits[1])
                party = parties.save_party(owner, *edits, party)
                messages.success(request, f"Saved the party “{party}”.")
                return redirect(with_party(request, party))
        except SetupRefused as refusal:
            form.add_error(None, str(refusal))
    elif "initial-name" in request.GET:  # The page keeps unsaved work in its address, for Back and for a reload.
        form, cards = PartyForm(initial={"name": request.GET.get("name", "")}), request.GET.getlist("cards")
        shown = request.GET["initial-name"], request.GET.getlist("initial-contents")
    else:
        form, cards = PartyForm(initial={"name": shown[0]}), shown[1]
    context = {"form": form, "party": party, "shown": shown, "sheet": parties.sheet_of(owner, cards[:HAND])}
    more = {"hand": HAND, "back": deal_address(request), **_recruits(request)}
    return render(request, "setups/party.html", context | more)


@require_safe
def sheet(request: HttpRequest) -> HttpResponse:
    shown = parties.sheet_of(member_of(request), request.GET.getlist("cards")[:HAND])
    return render(request, "setups/_party_sheet.html", {"sheet": shown})


def _recruits(request: HttpRequest) -> dict[str, Any]:
    search = request.GET.get("q", "")[:TEXT_LENGTH]
    try:
        found = parties.recruits(member_of(request), search)
    except SetupRefused as refusal:
        return {"search": search, "problem": str(refusal)}
    return {"search": search, "page": Paginator(found, PAGE).get_page(request.GET.get("page"))}


@require_safe
def recruits(request: HttpRequest) -> HttpResponse:
    return render(request, "setups/_recruits.html", _recruits(request))


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    party = Party.objects.one(member_of(request), pk)
    party.delete()
    messages.success(request, f"Deleted the party “{party}”. Setups that were dealt around it are unchanged.")
    return redirect(deal_address(request))
