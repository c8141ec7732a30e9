"""Binders, shown as pages, and boxes, shown by divider."""

from collections import defaultdict
from math import ceil, sqrt
from typing import Any

from django.db.models import Max, Min, Q, Sum
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from collection.members import member_of

from .. import browsing, places
from ..changes import ChangeRefused
from ..counts import in_storage_order
from ..forms import PlaceForm
from ..models import Holding, Place
from .common import PER_PAGE, changing, do_in_bulk, own, page_of, scope_for, show, with_cards

MAX_COLUMNS = 6


@require_http_methods(["GET", "HEAD", "POST"])
def place_list(request: HttpRequest) -> HttpResponse:
    owner, form = member_of(request), PlaceForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(places.make_place(owner, **form.cleaned_data))
        except ChangeRefused as refusal:
            form.add_error("name", str(refusal))
    copies = browsing.copies_by_place(owner)
    firsts = browsing.mine(Holding, owner).values("place").annotate(first=Min("pk")).values("first")
    covers = {held.place_id: card for held, card in with_cards(request, Holding.objects.filter(pk__in=firsts))}
    shelf = [(place, copies.get(place.pk, 0), covers.get(place.pk)) for place in browsing.places_of(owner)]
    return show(request, "places", {"form": form, "shelf": shelf, "loose": copies.get(None, 0)})


@require_http_methods(["GET", "HEAD", "POST"])
def place(request: HttpRequest, pk: int) -> HttpResponse:
    shown = own(request, Place, pk)
    form = PlaceForm(request.POST or None, initial=places.description_of(shown))
    if form.is_valid():
        try:
            return redirect(places.edit_place(shown, **{name: form.cleaned_data[name] for name in form.changed_data}))
        except ChangeRefused as refusal:
            form.add_error(None, str(refusal))
    held = Holding.objects.filter(place=shown)
    context = {"place": shown, "form": form, "copies": held.aggregate(sum=Sum("quantity", default=0))["sum"]}
    if shown.is_binder:
        return show(request, "binder", context | _spread(request, shown))
    context["tabs"] = held.values_list("divider").annotate(Sum("quantity")).order_by(Lower("divider"))[:PER_PAGE]
    if "divider" in request.GET:
        held = held.filter(divider=request.GET["divider"])
    page = page_of(request, in_storage_order(held))
    return show(request, "box", context | {"page": page, "rows": with_cards(request, page)})


def _spread(request: HttpRequest, binder: Place) -> dict[str, Any]:
    """Two facing pages, and the copies that are in the binder but in no pocket of it."""
    held = Holding.objects.filter(place=binder)
    last = held.aggregate(last=Max("page"))["last"] or 1
    asked = request.GET.get("page", "")
    wanted = min(max(int(asked[:6]), 1), last) if asked.isdecimal() else 1
    left = wanted if wanted % 2 else wanted - 1
    pockets = defaultdict(list)
    for holding, card in with_cards(request, held.filter(page__in=[left, left + 1]).order_by("pk")[:2000]):
        pockets[holding.page, holding.pocket].append((holding, card))
    loose = held.filter(Q(page=None) | Q(pocket=None) | Q(pocket__gt=binder.pockets))
    return {
        "pages": [(on, [(at, pockets[on, at]) for at in range(1, binder.pockets + 1)]) for on in (left, left + 1)],
        "columns": min(ceil(sqrt(binder.pockets)), MAX_COLUMNS),
        "left": left,
        "last": last,
        "before": max(left - 2, 0),
        "after": left + 2 if left + 2 <= last else 0,
        "loose": with_cards(request, in_storage_order(loose)[:PER_PAGE]),
        "loose_count": loose.count(),
    }


@changing
def remove_place(request: HttpRequest, pk: int) -> HttpResponse:
    held = Holding.objects.filter(place=own(request, Place, pk))
    return do_in_bulk(request, scope_for(request), held, "remove_place", reverse("holdings:places"), place=pk)
