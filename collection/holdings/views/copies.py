"""The list of holdings with its bulk actions, and one holding's page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from collection.members import member_of
from collection.pictures import PictureError, read_picture, to_jpeg
from collection.refusals import Refused

from .. import browsing, changes, scans, sorting_out
from ..bulk import STALE
from ..changes import ChangeRefused, Copies
from ..forms import BulkForm, CopiesForm, FilterForm, HoldingForm
from ..models import Holding
from .common import card_or_404, changing, do_in_bulk, done, next_url, own, page_of, scope_for, show, valid, with_cards

TILE_SIDE = 470


@require_safe
def copies(request: HttpRequest) -> HttpResponse:
    scope, filters, problem = scope_for(request), FilterForm(request.GET), ""
    try:
        found = browsing.find_holdings(scope, **valid(filters))
    except Refused as error:
        found, problem = Holding.objects.none().order_by("pk"), str(error)
    page, (copies, tally) = page_of(request, found), browsing.tally(found)
    context = {
        "scope": scope,
        "filters": filters,
        "problem": problem,
        "page": page,
        "rows": with_cards(request, page),
        "copies": copies,
        "tally": tally,
        "tags": browsing.tags_in_use(scope.owner),
        "bulk": BulkForm(scope.owner, auto_id="bulk_%s"),
    }
    return show(request, "copies", context)


@changing
def bulk(request: HttpRequest) -> HttpResponse:
    """Acts on the ticked holdings, or on all that the filters in the address match."""
    owner = member_of(request)
    said = valid(BulkForm(owner, request.POST))
    said["tags"] = [said["tags"]]
    if request.POST.get("everything"):
        scope, filters = scope_for(request), valid(FilterForm(request.GET))
        found = browsing.find_holdings(scope, **filters)
        tally = browsing.tally(found)[1]
        _refuse_if_stale(request, "tally", tally)
        said["place"] = said["place"] and said["place"].pk
        return do_in_bulk(request, scope, found, "act_on_all", filters=filters, tally=tally, **said)
    ids = [int(pk[:18]) for pk in request.POST.getlist("holding") if pk.isdecimal()]
    ticked = changes.whole(browsing.holdings_by_id(owner, ids))
    for held, quantity in ticked:
        _refuse_if_stale(request, f"quantity-{held.pk}", quantity)
    return done(request, sorting_out.act_on(owner, ticked, **said))


def _refuse_if_stale(request: HttpRequest, name: str, now: object) -> None:
    if request.POST.get(f"initial-{name}", str(now)) != str(now):
        raise ChangeRefused(STALE)


@require_http_methods(["GET", "HEAD", "POST"])
def new_holding(request: HttpRequest, card_id: str) -> HttpResponse:
    card = card_or_404(request, card_id)
    form = CopiesForm(member_of(request), request.POST or None, request.FILES or None)
    if form.is_valid():
        described, said = form.copies(Copies(card.id)), form.cleaned_data
        try:
            change = sorting_out.add_in_order(form.owner, described, said["quantity"], said["place"])
            return done(request, change, card.url)
        except ChangeRefused as refusal:
            form.add_error(None, str(refusal))
        finally:
            scans.discard_unused(form.owner, [described.front, described.back])
    return show(request, "holding", {"card": card, "form": form, "next": next_url(request, card.url)})


@require_http_methods(["GET", "HEAD", "POST"])
def holding(request: HttpRequest, pk: int) -> HttpResponse:
    """An edit gives copies a new address, so an old one, as after Back, leads on to where they are now."""
    named, back = _named(request, pk), next_url(request, reverse("holdings:copies"))
    if not (held := browsing.successor(named)):
        messages.warning(request, f"Those copies of {named.card.name} are no longer in your collection.")
        return redirect(back)
    if held != named and request.method != "POST":
        return redirect(reverse("holdings:holding", args=[held.pk], query=request.GET))
    form = HoldingForm(held.owner, request.POST or None, request.FILES or None, initial=HoldingForm.initial_for(held))
    if form.is_valid():
        only, described = form.cleaned_data["only"], form.copies(Copies.of(held))
        try:
            change = sorting_out.revise_in_order(held, described, only or form.cleaned_data["quantity"], only)
            return done(request, change, back)
        except ChangeRefused as refusal:
            form.add_error(None, str(refusal))
        finally:
            scans.discard_unused(held.owner, [described.front, described.back])
    context = {"card": card_or_404(request, held.card_id), "holding": held, "form": form, "next": back}
    return show(request, "holding", context)


def _named(request: HttpRequest, pk: int) -> Holding:
    return Holding.including_empty.get(owner=member_of(request), pk=pk)


@changing
def remove_holding(request: HttpRequest, pk: int) -> HttpResponse:
    if not (held := _named(request, pk)).quantity:
        raise ChangeRefused("Those copies have since been moved, changed or removed, so nothing was done.")
    _refuse_if_stale(request, "quantity", held.quantity)
    return done(request, changes.remove(held.owner, changes.whole([held])))


@require_safe
def scan(request: HttpRequest, pk: int, side: str) -> HttpResponseBase:
    return scan_response(own(request, Holding, pk), side, small="small" in request.GET)


def scan_response(held: Holding, side: str, *, small: bool = False) -> HttpResponseBase:
    if not (path := scans.file_of(held, side)):
        raise Http404("These copies have no such scan.")
    try:
        picture = to_jpeg(read_picture(path, longest=TILE_SIDE)) if small else path.read_bytes()
    except PictureError as error:
        raise Http404("This scan cannot be read.") from error
    # A holding's scans never change: new ones make a new holding.
    return HttpResponse(picture, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
