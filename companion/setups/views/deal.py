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
from msgspec.structs import replace

from collection.shelf import Member, catalogue_for, member_of, owned_counts, scopes
from companion.setups.choices import DIFFICULTIES, HARSHNESS, METHODS, Choices, SetupRefused
from companion.setups.dealing import checked_pool, deals, order_for, seat_names, usual_players
from companion.setups.forms import DealPageForm, faults_of, seat_value
from companion.setups.maps import Map, map_of
from companion.setups.models import Party, Preset, Setup, Shape
from companion.setups.saved import called, save_preset
from companion.setups.seats import check_method
from companion.setups.tasks import start_setup
from companion.setups.views.returning import USUAL_PLAYERS
from rules.dealing.deals import HAND
from rules.dealing.evening import unevenness
from rules.dealing.shapes import PILE_SIZES, RANDOM_SHAPES, SHAPES, Board, lay_out, shape_named
from rules.state.game import MAX_PLAYERS
from rules.words import listed

RECENT, PAGE = 3, 24
_SAMPLE_SEED = 5  # Random shapes are shown by one that looks like its name.


@require_http_methods(["GET", "HEAD", "POST"])
def deal(request: HttpRequest) -> HttpResponse:
    owner = member_of(request)
    if request.method != "POST":
        return _page(request, _starting_form(request, owner))
    form = DealPageForm(request.POST)
    if not form.is_valid():
        return _page(request, form, faults_of(form))
    try:
        if "save_preset" not in request.POST:
            return redirect(start_setup(owner, form.choices, form.cleaned_data["seed"]))
        if not form.cleaned_data["preset_name"]:
            raise SetupRefused("Give the preset a name, under More choices.")
        preset = save_preset(owner, form.cleaned_data["preset_name"], form.choices)
    except SetupRefused as refusal:
        return _page(request, form, str(refusal))
    messages.success(request, f"Saved the preset “{preset}”.")
    return redirect(f"{reverse('setups:deal')}?preset={preset.pk}")


def _starting_form(request: HttpRequest, owner: Member) -> DealPageForm:
    """The choices in the address, where the page keeps them; or else a preset, an earlier setup or the defaults."""

    def number(name: str) -> int:
        try:
            return int(request.GET[name])
        except ValueError:
            raise Http404 from None

    if "players" in request.GET:
        return DealPageForm(request.GET)
    if "preset" in request.GET:
        preset = Preset.objects.one(owner, number("preset"))
        return DealPageForm.showing(preset.choices, preset_name=preset.name)
    if "like" not in request.GET:
        return DealPageForm.showing(Choices(players=USUAL_PLAYERS))
    choices = Setup.objects.one(owner, number("like")).choices
    parties = set(Party.objects.of(owner).values_list("pk", flat=True))
    seats = tuple(seat if seat.party in parties else replace(seat, party=None) for seat in choices.seats)
    return DealPageForm.showing(replace(choices, seats=seats))


def _page(request: HttpRequest, form: DealPageForm, refusal: str = "") -> HttpResponse:
    owner = member_of(request)
    outlook, choices, catalogue = _outlook(owner, form), form.choices, catalogue_for(owner)
    basics = ("players", "piles", "shape", "method", "seats", "even", "difficulty", "closest_match")
    basic = Choices(**{name: getattr(choices, name) for name in basics})
    own_shapes = Shape.objects.of(owner)
    shape = shape_named(choices.shape) or str(called(own_shapes, choices.shape) or "")
    context = {
        "form": form,
        "choices": choices,
        "refusal": refusal,
        "owns_cards": bool(owned_counts(owner)),
        "more_chosen": choices != basic or bool(form.errors) or "save_preset" in request.POST,
        "seats": _seats(owner, form),
        "pile_sizes": PILE_SIZES,
        "methods": METHODS,
        "harshness": HARSHNESS,
        "difficulties": DIFFICULTIES,
        "shape": shape,
        "shapes": [(name, title, map_of(_sample(name)), None) for name, title in SHAPES.items()]
        + [(shape.name, shape.name, map_of(shape.board), shape) for shape in own_shapes],
        "limits": _limits(owner, choices),
        "banned": [(card, catalogue[card].name if card in catalogue else card) for card in choices.banned],
        "presets": Preset.objects.of(owner),
        "has_parties": Party.objects.of(owner).exists(),
        "recent": _with_maps(Setup.objects.of(owner).defer("cards")[:RECENT]),
        **outlook,
    }
    return render(request, "setups/deal.html", context)


def _seats(owner: Member, form: DealPageForm) -> list[dict[str, Any]]:
    """Each seat's menu. What was chosen stays in it even if it is gone, so that it never turns into a random hand."""
    catalogue, chosen = catalogue_for(owner), form.choices.seats
    parties = {f"party:{party.pk}": party.name for party in Party.objects.of(owner)}
    series = {f"series:{name}": name for name in scopes(owner).series}
    seats = []
    for number in range(MAX_PLAYERS):
        value, theme = form[f"seat{number}"].value() or "", form[f"theme{number}"].value() or ""
        other = {}
        if number < len(chosen) and (seat := chosen[number]).chooses:
            is_series = seat.theme in series.values()
            value, theme = (f"series:{seat.theme}", "") if is_series else (seat_value(seat), seat.theme)
            if seat.party and value not in parties:
                other = {value: "A deleted party"}
            elif seat.cards and not seat.party:
                other = {value: listed(catalogue[card].name if card in catalogue else card for card in seat.cards)}
        groups = {"Your parties": parties | other, "A series": series}
        seats.append({"number": number, "value": value, "theme": theme, "groups": groups})
    return seats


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


def _outlook(owner: Member, form: DealPageForm) -> dict[str, Any]:
    """The map that these choices give, whether there are cards enough, and whether chosen parties are even."""
    if not form.is_valid():
        return {"problem": faults_of(form)}
    choices = form.choices
    outlook: dict[str, Any] = {}
    try:
        order = order_for(owner, choices)
        outlook["map"] = map_of(order.board or lay_out(order.shape, order.piles, Random(_SAMPLE_SEED)), order.pile_size)
        outlook["random_shape"] = order.shape in RANDOM_SHAPES
        outlook["needed"] = order.board_cards + HAND * order.players
        outlook["around_parties"] = choices.has_parties
        check_method(choices)
        if choices.method != "map":
            stock, wishes = checked_pool(owner, choices, order)
            outlook["available"] = sum(copies for _, copies in stock)
            whole = all(len(wish.cards) == HAND for wish in wishes)
            # A fistful's free places are left to luck, so one trial says nothing of them.
            if wishes[1:] and (whole or choices.mode == "fair"):
                trial = next(deals(owner, replace(choices, closest_match=False), _SAMPLE_SEED, 1))
                outlook["uneven"] = unevenness(trial.deal.hands, seat_names(usual_players(owner), choices.players))
                outlook |= {"whole": whole, "evening": choices.even, "swaps": len(trial.evened_by)}
    except SetupRefused as refusal:
        outlook["problem"] = str(refusal)
    return outlook


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "setups/_outlook.html", _outlook(member_of(request), DealPageForm(request.POST)))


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
