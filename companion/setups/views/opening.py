"""The step before a setup whose hands a game is hiding (U7)."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from collection.shelf import member_of
from companion.setups import secrecy
from companion.setups.models import Setup


def shows_hands(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Asks first, if a game is hiding them. Nothing may be cached, or Back from the table would show them."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **more: Any) -> HttpResponse:
        setup = Setup.objects.one(member_of(request), pk)
        if not (games := secrecy.games_untold(setup)):
            return view(request, pk, **more)
        if HtmxDetails(request):
            return HttpResponseClientRefresh()
        if request.method == "POST":
            return redirect(setup)
        return render(request, "setups/hidden.html", {"setup": setup, "games": games})

    return guarded


@require_POST
def open_anyway(request: HttpRequest, pk: int) -> HttpResponse:
    setup, wanted = Setup.objects.one(member_of(request), pk), request.POST.get("next", "")
    secrecy.record_opening(setup)
    own = wanted.startswith(setup.get_absolute_url()) and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if own else setup)
