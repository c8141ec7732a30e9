"""Pages that edit what a card does, one effect at a time and with no syntax."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from collection.catalogue import editing, effects
from collection.catalogue.effect_forms import LimitsForm, PieceForm
from collection.catalogue.effect_words import KIND_WORDS
from collection.catalogue.effects import Piece, Spot
from collection.catalogue.entries import Entry
from collection.catalogue.errors import CatalogueError
from collection.members import member_of
from rules.cards.effects import Play
from rules.screen.plain_words import describe_effect, describe_play
from rules.words import listed


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest, card_id: str) -> HttpResponse:
    entry = editing.entry_of(member_of(request), card_id)
    card = entry.definition
    form = LimitsForm(card, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            effects.set_limits(member_of(request), card_id, form.values)
        except CatalogueError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Saved.")
            return redirect(entry.url)
    context = {
        "entry": entry,
        "form": form,
        "version": effects.version_of(card),
        "lasting": [(f"effects-{n}", describe_effect(effect)) for n, effect in enumerate(card.effects)],
        "plays": _plays("plays", card.plays),
        "befalls": _plays("befalls", card.befalls),
    }
    return render(request, "catalogue/effects.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def piece(request: HttpRequest, card_id: str, spot: str) -> HttpResponse:
    entry = editing.entry_of(member_of(request), card_id)
    place, current = _find(entry, spot)
    kind = type(current) if current else Play if place.holds_play else place.kinds.get(request.GET.get("kind", ""))
    if kind is None:
        kinds = [(name, *KIND_WORDS[name]) for name in place.kinds]
        return render(request, "catalogue/effect_kinds.html", {"entry": entry, "kinds": kinds})
    form = PieceForm(kind, current, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if form.unknown_terms:
            terms = listed(f"“{term}”" for term in form.unknown_terms)
            messages.warning(request, f"The app cannot work out {terms}, so it will ask the table.")
        if _put(request, entry, place, form.piece) and place.holds_play and current is None:
            return _first_effect_of_new_play(entry, place)
        return redirect("catalogue:effects", card_id)
    title = "A way to play it" if kind is Play else KIND_WORDS[str(kind.__struct_config__.tag)][0]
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


def _first_effect_of_new_play(entry: Entry, place: Spot) -> HttpResponse:
    if entry.definition.type.family == "combat":  # Its plays are sorted by half, so the new one may not be last.
        return redirect("catalogue:effects", entry.id)
    spot = f"{place.within}-{len(getattr(entry.definition, place.within))}-new"
    return redirect(reverse("catalogue:effect", args=[entry.id, spot]))


def _plays(within: str, plays: tuple[Play, ...]) -> list[dict[str, object]]:
    return [
        {
            "spot": f"{within}-{n}",
            "new": f"{within}-{n}-new",
            "title": (play.name or f"Way {n + 1}") + (f" ({play.half})" if play.half else ""),
            "words": describe_play(play),
            "effects": [(f"{within}-{n}-{m}", describe_effect(effect)) for m, effect in enumerate(play.effects)],
        }
        for n, play in enumerate(plays)
    ]
