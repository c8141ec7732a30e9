"""The Deal page: choices, presets and saved setups."""

from collections.abc import Iterable
from random import Random
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.shelf import Member, catalogue_for, member_of, owned_counts, scopes
from companion.setups.choices import HARSHNESS, METHODS, Choices, SetupRefused
from companion.setups.dealing import checked_pool, make_setup, order_for
from companion.setups.forms import DealForm, faults_of
from companion.setups.maps import Map, map_of
from companion.setups.models import Preset, Setup, Shape
from companion.setups.saved import save_preset
from rules.dealing.deals import HAND
from rules.dealing.shapes import PILE_SIZES, RANDOM_SHAPES, SHAPES, Board, lay_out
from rules.state.game import MOST_PLAYERS

RECENT, PAGE = 3, 24
_SAMPLE_SEED = 5  # Random shapes are shown by one that looks like its name.


@require_http_methods(["GET", "HEAD", "POST"])
def deal(request: HttpRequest) -> HttpResponse:
    owner = member_of(request)
    if request.method != "POST":
        return _page(request, DealForm(initial=_starting_choices(request, owner)))
    form = DealForm(request.POST)
    if not form.is_valid():
        return _page(request, form, faults_of(form))
    try:
        if "save_preset" not in request.POST:
            return redirect(make_setup(owner, form.choices, form.cleaned_data["seed"]))
        if not form.cleaned_data["preset_name"]:
            raise SetupRefused("Give the preset a name, under More choices.")
        preset = save_preset(owner, form.cleaned_data["preset_name"], form.choices)
    except SetupRefused as refusal:
        return _page(request, form, str(refusal))
    messages.success(request, f"Saved the preset “{preset}”.")
    return redirect(f"{reverse('setups:deal')}?preset={preset.pk}")


def _starting_choices(request: HttpRequest, owner: Member) -> dict[str, Any]:
    """A preset, an earlier setup or the defaults, and perhaps a shape that was just drawn."""

    def number(name: str) -> int:
        try:
            return int(request.GET[name])
        except ValueError:
            raise Http404 from None

    values = Choices(players=2).written()
    if "preset" in request.GET:
        preset = Preset.objects.one(owner, number("preset"))
        values = preset.choices.written() | {"preset_name": preset.name}
    elif "like" in request.GET:
        values = Setup.objects.one(owner, number("like")).choices.written()
    if "shape" in request.GET:
        values["shape"] = Shape.objects.one(owner, number("shape")).name
    return values


def _page(request: HttpRequest, form: DealForm, refusal: str = "") -> HttpResponse:
    owner, choices = member_of(request), form.choices
    catalogue = catalogue_for(owner)
    basic = Choices(players=choices.players, piles=choices.piles, shape=choices.shape, method=choices.method)
    context = {
        "form": form,
        "choices": choices,
        "refusal": refusal,
        "owns_cards": bool(owned_counts(owner)),
        "more_chosen": choices != basic or bool(form.errors) or "save_preset" in request.POST,
        "seats": range(1, MOST_PLAYERS + 1),
        "pile_sizes": PILE_SIZES,
        "methods": METHODS,
        "harshness": HARSHNESS,
        "shapes": [(name, title, map_of(_sample(name)), None) for name, title in SHAPES.items()]
        + [(shape.name, shape.name, map_of(shape.board), shape) for shape in Shape.objects.of(owner)],
        "limits": _limits(owner, choices),
        "banned": [(card, catalogue[card].name if card in catalogue else card) for card in choices.banned],
        "presets": Preset.objects.of(owner),
        "recent": _with_maps(Setup.objects.of(owner).defer("cards")[:RECENT]),
        **_outlook(owner, choices),
    }
    return render(request, "setups/deal.html", context)


def _limits(owner: Member, choices: Choices) -> list[tuple[str, str, dict[Any, str], tuple[Any, ...]]]:
    """What was chosen stays on show even if it is gone from the collection, so that it can be unticked."""
    owned = scopes(owner)
    gone = {place: "A deleted place" for place in choices.places if place not in owned.places}
    return [
        ("sets", "Sets", {name: name for name in (*owned.sets, *choices.sets)}, choices.sets),
        ("series", "Series", {name: name for name in (*owned.series, *choices.series)}, choices.series),
        ("places", "Binders and boxes", owned.places | gone, choices.places),
    ]


def _sample(shape: str) -> Board:
    return lay_out(shape, {"line": 4, "cross": 9, "islands": 13, "grid": 12}.get(shape, 10), Random(_SAMPLE_SEED))


def _outlook(owner: Member, choices: Choices) -> dict[str, Any]:
    """The map that these choices give, and whether there are cards enough."""
    outlook: dict[str, Any] = {}
    try:
        order = order_for(owner, choices)
        outlook["map"] = map_of(order.board or lay_out(order.shape, order.piles, Random(_SAMPLE_SEED)), order.pile_size)
        outlook["random_shape"] = order.shape in RANDOM_SHAPES
        outlook["needed"] = order.board_cards + HAND * order.players
        if choices.method != "map":
            outlook["available"] = sum(copies for _, copies in checked_pool(owner, choices, order))
    except SetupRefused as refusal:
        outlook["problem"] = str(refusal)
    return outlook


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    form = DealForm(request.POST)
    context = _outlook(member_of(request), form.choices) if form.is_valid() else {"problem": faults_of(form)}
    return render(request, "setups/_outlook.html", context)


def _with_maps(setups: Iterable[Setup]) -> list[tuple[Setup, Map]]:
    return [(setup, map_of(setup.board, known=setup.known_places)) for setup in setups]


@require_safe
def saved_setups(request: HttpRequest) -> HttpResponse:
    page = Paginator(Setup.objects.of(member_of(request)).defer("cards"), PAGE).get_page(request.GET.get("page"))
    return render(request, "setups/saved.html", {"page": page, "setups": _with_maps(page)})


@require_POST
def delete_preset(request: HttpRequest, pk: int) -> HttpResponse:
    preset = Preset.objects.one(member_of(request), pk)
    preset.delete()
    messages.success(request, f"Deleted the preset “{preset}”.")
    return redirect("setups:deal")
