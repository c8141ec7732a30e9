"""The list of holdings with its bulk actions, and one holding's page."""

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from collection.members import member_of
from collection.search.finding import QueryError

from .. import browsing, changes, sorting_out
from ..changes import ChangeRefused, Copies
from ..forms import BulkForm, CopiesForm, FilterForm, HoldingForm
from ..models import Holding
from ..scans import scan_response
from ..scope import Scope
from .common import card_or_404, changing, done, next_url, own, page_of, scope_for, show, valid, with_cards


def _filtered(scope: Scope, form: FilterForm) -> QuerySet[Holding]:
    try:
        return browsing.find_holdings(scope, **valid(form))
    except QueryError as error:
        raise ChangeRefused(str(error)) from error


@require_safe
def copies(request: HttpRequest) -> HttpResponse:
    scope, filters, problem = scope_for(request), FilterForm(request.GET), ""
    try:
        found = _filtered(scope, filters)
    except ChangeRefused as error:
        found, problem = Holding.objects.none().order_by("pk"), str(error)
    page = page_of(request, found)
    context = {
        "scope": scope,
        "filters": filters,
        "problem": problem,
        "page": page,
        "rows": with_cards(request, page),
        "copies": found.aggregate(copies=Sum("quantity"))["copies"] or 0,
        "tags": browsing.tags_in_use(scope.owner),
        "bulk": BulkForm(scope.owner, auto_id="bulk_%s"),
    }
    return show(request, "copies", context)


@changing
def bulk(request: HttpRequest) -> HttpResponse:
    """Acts on the ticked holdings, or on all that the filters in the address match."""
    owner = member_of(request)
    said = valid(BulkForm(owner, request.POST))
    if request.POST.get("everything"):
        chosen = list(_filtered(scope_for(request), FilterForm(request.GET)))
    else:
        ids = [int(pk[:18]) for pk in request.POST.getlist("holding") if pk.isdecimal()]
        chosen = browsing.holdings_by_id(owner, ids)
    tags = [said.pop("tags")]
    return done(request, sorting_out.act_on(owner, changes.whole(chosen), tags=tags, **said))


@require_http_methods(["GET", "HEAD", "POST"])
def new_holding(request: HttpRequest, card_id: str) -> HttpResponse:
    card = card_or_404(request, card_id)
    form = CopiesForm(member_of(request), request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            described, said = form.copies(Copies(card.id)), form.cleaned_data
            change = sorting_out.add_in_order(form.owner, described, said["quantity"], said["place"])
            return done(request, change, card.url)
        except ChangeRefused as refusal:
            form.add_error(None, str(refusal))
    return show(request, "holding", {"card": card, "form": form, "next": next_url(request, card.url)})


@require_http_methods(["GET", "HEAD", "POST"])
def holding(request: HttpRequest, pk: int) -> HttpResponse:
    held = own(request, Holding, pk)
    back = next_url(request, reverse("holdings:copies"))
    form = HoldingForm(held.owner, request.POST or None, request.FILES or None, initial=HoldingForm.initial_for(held))
    if form.is_valid():
        only, described = form.cleaned_data["only"], form.copies(Copies.of(held))
        try:
            change = sorting_out.revise_in_order(held, described, only or form.cleaned_data["quantity"], only)
            return done(request, change, back)
        except ChangeRefused as refusal:
            form.add_error(None, str(refusal))
    context = {"card": card_or_404(request, held.card_id), "holding": held, "form": form, "next": back}
    return show(request, "holding", context)


@changing
def remove_holding(request: HttpRequest, pk: int) -> HttpResponse:
    held = own(request, Holding, pk)
    return done(request, changes.remove(held.owner, changes.whole([held])))


@require_safe
def scan(request: HttpRequest, pk: int, side: str) -> HttpResponseBase:
    return scan_response(own(request, Holding, pk), side)
