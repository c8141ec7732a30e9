"""Pages that edit what a card does, one effect at a time and with no syntax."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from collection.catalogue import editing, effects
from collection.catalogue.effect_forms import LimitsForm, PieceForm
from collection.catalogue.effect_words import KIND_WORDS
from collection.catalogue.effects import Piece, Spot
from collection.catalogue.entries import Entry, catalogue_for
from collection.catalogue.errors import CatalogueError
from collection.catalogue.joining import LISTS
from collection.catalogue.spelling import Speller
from collection.holdings import ledger
from collection.members import member_of
from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.screen.plain_words import describe_effect, describe_play

_TITLES: dict[type, str] = {Play: "A way to play it", fx.Option: "An option"}
_ADDS: dict[type, str] = {Play: "an effect", fx.Become: "an effect", fx.Either: "an option"}


@dataclass(frozen=True)
class Row:
    """A piece as the overview lists it. `inside` is None for a kind that holds no others."""

    spot: str
    title: str
    words: str
    inside: "list[Row] | None"
    adds: str


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest, card_id: str) -> HttpResponse:
    member = member_of(request)
    if request.method == "POST":
        with ledger.locked(member.pk):
            entry = editing.entry_of(member, card_id)
            form = LimitsForm(entry.definition, Speller(catalogue_for(member)), request.POST)
            if form.is_valid():
                try:
                    effects.set_limits(member, card_id, form.cleaned_data)
                except CatalogueError as error:
                    form.add_error(None, str(error))
                else:
                    messages.success(request, "Saved.")
                    return redirect(entry.url)
    else:
        entry = editing.entry_of(member, card_id)
        form = LimitsForm(entry.definition, Speller(catalogue_for(member)))
    context = {"entry": entry, "form": form, "version": effects.version_of(entry.definition)}
    rows = {name: _rows(name, getattr(entry.definition, name), entry) for name in LISTS}
    return render(request, "catalogue/effects.html", context | rows)


@require_http_methods(["GET", "HEAD", "POST"])
def piece(request: HttpRequest, card_id: str, spot: str) -> HttpResponse:
    member = member_of(request)
    entry = editing.entry_of(member, card_id)
    place, current = _find(entry, spot)
    kinds = place.kinds(entry.definition)
    kind = type(current) if current else kinds.get("") or kinds.get(request.GET.get("kind", ""))
    if kind is None:
        offered = [(name, *words) for name, words in KIND_WORDS.items() if name in kinds]
        return render(request, "catalogue/effect_kinds.html", {"entry": entry, "kinds": offered})
    sent = request.POST if request.method == "POST" else None
    form = PieceForm(kind, current, entry.definition, Speller(catalogue_for(member)), sent)
    if form.is_valid():
        is_new = _put(request, entry, place, form.piece) and current is None
        # A Combat card's plays are sorted by half, so a new one may not be last.
        if is_new and (kind in (fx.Trigger, fx.Each) or (kind is Play and entry.tone != "combat")):
            first_step = f"{spot.removesuffix('new')}{len(place.pieces(entry.definition))}-new"
            return redirect("catalogue:effect", card_id, first_step)
        return redirect("catalogue:effects", card_id)
    title = _TITLES.get(kind) or KIND_WORDS[str(kind.__struct_config__.tag)][0]
    version = request.POST.get("version", effects.version_of(entry.definition))
    return render(request, "catalogue/effect.html", {"entry": entry, "form": form, "title": title, "version": version})


@require_POST
def remove(request: HttpRequest, card_id: str, spot: str) -> HttpResponse:
    entry = editing.entry_of(member_of(request), card_id)
    _put(request, entry, _find(entry, spot)[0], None)
    return redirect("catalogue:effects", card_id)


def _find(entry: Entry, spot: str) -> tuple[Spot, Piece | None]:
    try:
        if place := Spot.read(spot):
            return place, place.piece_of(entry.definition)
    except IndexError:
        pass
    raise Http404("This card has no such effect.")


def _put(request: HttpRequest, entry: Entry, place: Spot, piece: Piece | None) -> bool:
    try:
        effects.put(member_of(request), entry.id, place, piece, request.POST.get("version", ""))
    except CatalogueError as error:
        messages.error(request, str(error))
        return False
    messages.success(request, "Saved." if piece else "Removed.")
    return True


def _rows(spot: str, pieces: tuple[Piece, ...], entry: Entry, holders: tuple[Piece, ...] = ()) -> list[Row]:
    rows = []
    for number, each in enumerate(pieces):
        here, inside = f"{spot}-{number}", effects.inside(each)
        if isinstance(each, Play):
            title = (each.name or f"Way {number + 1}") + (f" ({each.half})" if each.half else "")
            words = describe_play(each, entry.definition)
        elif isinstance(each, fx.Option):
            title, words = each.name, ""
        else:
            words = describe_effect(each, entry.definition, holders)  # type: ignore[arg-type]
            title = "" if inside is None else KIND_WORDS[each.kind][0]
        within = None if inside is None else _rows(here, inside, entry, (*holders, each))
        rows.append(Row(here, title, words, within, _ADDS.get(type(each), "a step")))
    return rows
