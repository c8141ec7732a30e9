"""The shape editor."""

from collections.abc import Collection
from random import Random
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from collection.shelf import member_of
from companion.setups.choices import SetupRefused
from companion.setups.forms import ShapeForm, edits_to
from companion.setups.maps import map_of
from companion.setups.models import Shape
from companion.setups.saved import presets_on, save_shape
from companion.setups.views.returning import choices_left, deal_address
from rules.dealing.shapes import SHAPES, BadShape, lay_out, own_shape
from rules.state.board import Place, key, labels
from rules.words import listed

COLUMNS, ROWS = 16, 12  # The least that the editor shows.


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    owner = member_of(request)
    shape = None if pk is None else Shape.objects.one(owner, pk)
    shown = (shape.name, _keys(shape.board)) if shape else ("", [])
    if request.method == "POST":
        form = ShapeForm(request.POST)
        try:
            if form.is_valid():
                name, places = form.cleaned_data["name"], form.cleaned_data["places"]
                if shape:
                    name, keys = edits_to(shape, request.POST, name, shown[1], _keys(places))
                    places = shape.board if keys == shown[1] else places
                shape = save_shape(owner, name, places, shape)
                messages.success(request, f"Saved the shape “{shape}”.")
                return redirect(deal_address(request, shape=shape.name))
        except SetupRefused as refusal:
            form.add_error(None, str(refusal))
        places = form.cleaned_data.get("places", [])
    else:
        form, start = ShapeForm(initial={"name": shape.name if shape else ""}), request.GET.get("start", "")
        board = lay_out(start, 12, Random()) if start in SHAPES else shape.board if shape else ()
        places = [(x + 1, y + 1) for x, y in board]  # With room to grow on every side.
    context = {"form": form, "shape": shape, "grid": _grid(places), "starts": SHAPES, **_verdict(places)}
    presets = listed(map(str, presets_on(shape))) if shape else ""
    context |= {"shown": shown, "back": deal_address(request), "presets": presets}
    return render(request, "setups/shape.html", context)


def _keys(places: Collection[Place]) -> list[str]:
    """The same for a shape wherever on the grid it is drawn."""
    left, top = (min((place[axis] for place in places), default=0) for axis in (0, 1))
    return [key((x - left, y - top)) for x, y in places]


def _grid(places: Collection[Place]) -> list[list[tuple[str, str, bool]]]:
    columns = range(max([COLUMNS, *(x + 2 for x, _ in places)]))
    rows = range(max([ROWS, *(y + 2 for _, y in places)]))
    names = labels([(x, y) for y in rows for x in columns])
    return [[(key((x, y)), names[x, y], (x, y) in places) for x in columns] for y in rows]


def _verdict(places: Collection[Place]) -> dict[str, Any]:
    try:
        return {"map": map_of(own_shape(places))}
    except BadShape as fault:
        return {"problem": str(fault) if places else ""}


@require_POST
def check(request: HttpRequest) -> HttpResponse:
    form = ShapeForm(request.POST)
    form.is_valid()  # The name may still be blank.
    return render(request, "setups/_shape_verdict.html", _verdict(form.cleaned_data.get("places", [])))


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    shape = Shape.objects.one(member_of(request), pk)
    shape.delete()
    messages.success(request, f"Deleted the shape “{shape}”. Setups that were dealt on it are unchanged.")
    was_chosen = choices_left(request).get("shape") == shape.name
    return redirect(deal_address(request, shape="") if was_chosen else deal_address(request))
