"""Pages that add a card, edit one, or give it another picture."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from collection.catalogue import editing, effects, restating
from collection.catalogue.entries import Entry
from collection.catalogue.errors import CatalogueError, EditError
from collection.catalogue.forms import CardForm, ScanForm
from collection.holdings import ledger
from collection.members import Member, member_of
from rules.cards.stats import STATS


@require_http_methods(["GET", "HEAD", "POST"])
def new_card(request: HttpRequest) -> HttpResponse:
    return _details(request, None)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, card_id: str) -> HttpResponse:
    return _details(request, editing.entry_of(member_of(request), card_id))


@require_http_methods(["GET", "HEAD", "POST"])
def restate(request: HttpRequest, card_id: str) -> HttpResponse:
    """Follows an edit of stat cells. The address holds what they were."""
    entry = editing.entry_of(member_of(request), card_id)
    were: dict[str, str] = {stat: cell for stat, cell in request.GET.dict().items() if stat in STATS}
    if request.method == "POST":
        chosen = request.POST.getlist("effect")
        try:
            restating.accept(member_of(request), card_id, were, chosen, request.POST.get("version", ""))
        except CatalogueError as error:
            messages.error(request, str(error))
            return redirect("catalogue:effects", card_id)
        messages.success(request, "Saved.")
    elif offers := restating.offers(entry, were):
        context = {"entry": entry, "offers": offers, "version": effects.version_of(entry.definition)}
        return render(request, "catalogue/restate.html", context)
    return redirect(entry.url)


@require_POST
def scan(request: HttpRequest, card_id: str) -> HttpResponse:
    entry = editing.entry_of(member_of(request), card_id)
    form = ScanForm(request.POST, request.FILES)
    if form.is_valid():
        editing.set_scan(member_of(request), card_id, form.cleaned_data["picture"])
        messages.success(request, f"{entry.name} now shows your scan.")
    else:
        messages.error(request, str(form.errors["picture"][0]))
    return redirect(entry.url)


@require_POST
def remove_scan(request: HttpRequest, card_id: str) -> HttpResponse:
    entry = editing.set_scan(member_of(request), card_id, None)
    messages.success(request, "Your scan is removed.")
    return redirect(entry.url)


@require_POST
def reset(request: HttpRequest, card_id: str) -> HttpResponse:
    try:
        editing.reset_card(member_of(request), card_id)
        messages.success(request, "Your edits are gone, and the card is as it came.")
    except CatalogueError as error:
        messages.error(request, str(error))
    return redirect("catalogue:card", card_id)


@require_POST
def delete(request: HttpRequest, card_id: str) -> HttpResponse:
    try:
        editing.delete_card(member_of(request), card_id)
    except CatalogueError as error:
        messages.error(request, str(error))
        return redirect("catalogue:card", card_id)
    messages.success(request, "The card is deleted.")
    return redirect("catalogue:cards")


def _details(request: HttpRequest, entry: Entry | None) -> HttpResponse:
    form = CardForm(entry, request.POST, request.FILES) if request.method == "POST" else CardForm(entry)
    if form.is_valid():
        try:
            card_id = _save(member_of(request), entry, form)
        except EditError as error:
            form.add_error(error.field if error.field in form.fields else None, str(error))
        except CatalogueError as error:
            form.add_error(None, str(error))
        else:
            were: dict[str, str] = (
                {column: entry.cells[column] for column in form.cells if column in STATS} if entry else {}
            )
            if were and restating.offers(editing.entry_of(member_of(request), card_id), were):
                return redirect(reverse("catalogue:restate", args=[card_id], query=were))
            messages.success(request, "Saved.")
            return redirect("catalogue:card", card_id)
    return render(request, "catalogue/edit.html", {"form": form, "entry": entry})


def _save(member: Member, entry: Entry | None, form: CardForm) -> str:
    with ledger.locked(member.pk):
        if entry is None:
            made = editing.add_card(member, form.cells, form.cleaned_data["picture"], form.facts)
            saved = editing.entry_of(member, made.pk)
        else:
            saved = editing.change_card(member, entry.id, form.cells, form.facts)
        editing.check_spelling(member, saved, entry)
    return saved.id
