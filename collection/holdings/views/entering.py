"""Adding and removing copies card by card: the stepper, a card's own panel, and rapid entry."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card
from collection.members import member_of

from .. import browsing, changes, counts, lists, sorting_out
from ..forms import RapidForm
from ..models import Change, Entry, Holding
from .common import card_or_404, changing, next_url, show, valid

RAPID = "rapid"
RUNNING_LIST = 20
ON_A_CARD_PAGE = 20


@changing
def step(request: HttpRequest, card_id: str) -> HttpResponse:
    owner, card = member_of(request), card_or_404(request, card_id)
    by = -1 if request.POST.get("by") == "-1" else 1
    if by > 0 or counts.copies_of(owner, card.id):
        changes.step(owner, Card.objects.get(pk=card.id), by)
    if not HtmxDetails(request):
        return redirect(next_url(request, card.url))
    return trigger_client_event(HttpResponse(str(counts.copies_of(owner, card.id))), "copies-changed")


@require_safe
def card_copies(request: HttpRequest, card_id: str) -> HttpResponse:
    """A fragment for the card's page; `?rows` is the part that follows the stepper."""
    owner, card = member_of(request), card_or_404(request, card_id)
    held = list(counts.in_storage_order(browsing.mine(Holding, owner).filter(card=card.id))[: ON_A_CARD_PAGE + 1])
    owned = counts.copies_of(owner, card.id)
    context = {
        "card": card,
        "owned": owned,
        "holdings": held[:ON_A_CARD_PAGE],
        "more": len(held) > ON_A_CARD_PAGE,
        "wanted": lists.wanted_of(owner, card.id),
    }
    return render(request, f"holdings/{'_card_rows' if 'rows' in request.GET else '_card_copies'}.html", context)


@require_safe
def rapid(request: HttpRequest) -> HttpResponse:
    form = RapidForm(member_of(request), initial={"place": request.GET.get("place")})
    return show(request, "rapid", {"form": form, "has_cards": bool(catalogue_for(form.owner)), **_running(request)})


@changing
def rapid_add(request: HttpRequest) -> HttpResponse:
    owner, card = member_of(request), card_or_404(request, request.POST.get("card", ""))
    said = valid(RapidForm(owner, request.POST))
    divider = said["divider"] if said["place"] and not said["place"].is_binder else ""
    copies = changes.Copies(card.id, said["condition"], divider=divider)
    sorting_out.add_in_order(owner, copies, said["quantity"] or 1, said["place"], RAPID)
    return render(request, "holdings/_running.html", _running(request))


@changing
def rapid_undo(request: HttpRequest) -> HttpResponse:
    """Undo the change named, or else the latest of rapid entry's that stands."""
    named = request.POST.get("change", "")
    standing = browsing.history(member_of(request)).filter(source=RAPID, state=Change.State.DONE)
    if not (change := (standing.filter(pk=int(named[:18])) if named.isdecimal() else standing).first()):
        raise changes.ChangeRefused("There is nothing to undo.")
    changes.undo(change)
    return render(request, "holdings/_running.html", _running(request))


def _running(request: HttpRequest) -> dict[str, object]:
    owner = member_of(request)
    recent = list(browsing.history(owner).filter(source=RAPID, state=Change.State.DONE)[:RUNNING_LIST])
    entries = list(Entry.objects.filter(change__in=recent).select_related("holding__place").order_by("-change_id"))
    cards = [entry.holding.card_id for entry in entries]
    owned = dict(counts.totals(owner).filter(card__in=cards).values_list("card", "quantity"))
    catalogue = catalogue_for(owner)
    return {"running": [(one, catalogue[card], owned.get(card, 0)) for one, card in zip(entries, cards, strict=True)]}
