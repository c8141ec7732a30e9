"""What the collection's pages have in common."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from collection.catalogue.editing import entry_of
from collection.catalogue.entries import Entry, catalogue_for
from collection.jobs import queue
from collection.members import member_of
from collection.refusals import Refused

from .. import browsing, bulk
from ..changes import BY_HAND, ChangeRefused
from ..models import Change, Holding
from ..scope import Scope, scope_of
from ..tasks import change_many

M = TypeVar("M", bound=Model)
P = ParamSpec("P")
PER_PAGE = 60


def scope_for(request: HttpRequest) -> Scope:
    """`?cards=demo` turns the pages to the demo cards, until `?cards=real`."""
    if "cards" in request.GET:
        request.session["demo_collection"] = request.GET["cards"] == "demo"
    if request.session.get("demo_collection") and (scope := scope_of(member_of(request), demo=True)).owned:
        return scope
    return scope_of(member_of(request))


def own(request: HttpRequest, model: type[M], pk: int) -> M:
    return get_object_or_404(browsing.mine(model, member_of(request)), pk=pk)


def card_or_404(request: HttpRequest, card_id: str) -> Entry:
    return entry_of(member_of(request), card_id)


def show(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """A page of the collection. It offers to undo the change that led here."""
    if made := request.session.pop("just_changed", None):
        context["just_changed"] = browsing.history(member_of(request)).filter(pk=made).first()
    return render(request, f"holdings/{template}.html", context, status=status)


def page_of(request: HttpRequest, things: Any, size: int = PER_PAGE) -> Page[Any]:
    return Paginator(things, size).get_page(request.GET.get("page"))


def with_cards(request: HttpRequest, holdings: Iterable[Holding]) -> list[tuple[Holding, Entry]]:
    catalogue = catalogue_for(member_of(request))
    return [(holding, catalogue[holding.card_id]) for holding in holdings if holding.card_id in catalogue]


def next_url(request: HttpRequest, otherwise: str = "") -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else otherwise or reverse("holdings:dashboard")


def done(request: HttpRequest, change: Change, otherwise: str = "") -> HttpResponse:
    """Go on after a change, and say what was done."""
    url = next_url(request, otherwise)
    if url.startswith(reverse("holdings:dashboard")):
        request.session["just_changed"] = change.pk
    else:
        messages.success(request, f"{'Undone: ' if change.state == Change.State.UNDONE else ''}{change.summary}.")
    return redirect(url)


def do_in_bulk(
    request: HttpRequest, scope: Scope, touched: QuerySet[Holding], deed: str, otherwise: str = "", **details: Any
) -> HttpResponse:
    """Do one of `bulk.DEEDS` now, or as a job if it touches many holdings."""
    if not bulk.is_large(touched):
        return done(request, bulk.DEEDS[deed](scope, BY_HAND, **details), otherwise)
    arguments = {"deed": deed, "demo": scope.demo, "details": details}
    onward = reverse("holdings:history")
    return redirect(
        queue.start(change_many, scope.owner, title="Changing many copies", arguments=arguments, next_url=onward)
    )


def valid(form: Form) -> dict[str, Any]:
    """The values of a form that has no page of its own to show errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise ChangeRefused(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def changing(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """A POST that may be refused. The reason is shown on the page that it came from."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refused as refusal:
            if HtmxDetails(request):
                return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")
            messages.error(request, str(refusal))
            return redirect(next_url(request))

    return require_POST(guarded)


def text_file(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.txt"'}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)
