"""Missing, spare, wanted and offered cards."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from collection.members import member_of

from .. import completion, lists, sorting_out
from ..forms import KeepForm, WantForm
from .common import card_or_404, changing, done, is_htmx, next_url, page_of, scope_for, show, text_file, valid

TITLES = {"missing": "Missing", "spares": "Spares", "wants": "Want list", "trades": "Trade list"}


@require_safe
def card_list(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in TITLES:
        raise Http404
    scope = scope_for(request)
    lines = [line for line in lists.LISTS[kind](scope) if request.GET.get("set", "") in ("", line.card.set)]
    if "text" in request.GET:
        return text_file(lists.as_text(lines, scope.catalogue), kind)
    context = {
        "scope": scope,
        "kind": kind,
        "title": TITLES[kind],
        "page": page_of(request, lines),
        "copies": sum(line.quantity for line in lines),
        "sets": completion.by_set(scope),
        "keep": lists.keep_of(scope.owner),
        "wanted": {line.card.id for line in lists.wants(scope)},
    }
    return show(request, "card_list", context)


@changing
def want(request: HttpRequest) -> HttpResponse:
    """`quantity` is how many more copies are wanted than are owned now."""
    owner, card = member_of(request), card_or_404(request, request.POST.get("card", ""))
    more = valid(WantForm(request.POST))["quantity"]
    lists.want_more(owner, card.id, more)
    if is_htmx(request):
        return show(request, "_want", {"card": card, "wanted": more})
    return redirect(next_url(request, reverse("holdings:list", args=["wants"])))


@changing
def want_missing(request: HttpRequest) -> HttpResponse:
    added = lists.want_missing(scope_for(request), request.POST.get("set") or None)
    messages.success(request, f"New on your want list: {added:,}.")
    return redirect("holdings:list", "wants")


@changing
def clear_wants(request: HttpRequest) -> HttpResponse:
    removed = lists.clear_wants(scope_for(request), request.POST.get("set") or None)
    messages.success(request, f"Taken off your want list: {removed:,}.")
    return redirect("holdings:list", "wants")


@changing
def keep(request: HttpRequest) -> HttpResponse:
    lists.set_keep(member_of(request), valid(KeepForm(request.POST))["keep"])
    return redirect("holdings:list", "spares")


@changing
def offer_spares(request: HttpRequest) -> HttpResponse:
    return done(request, sorting_out.offer_spares(scope_for(request)))
