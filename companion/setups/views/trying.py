"""A setup's rating, and today's deal."""

from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from collection.shelf import member_of
from companion.setups import tasks
from companion.setups.choices import SetupRefused
from companion.setups.maps import map_of_setup
from companion.setups.models import Setup
from companion.setups.trying import missed_aim

MAX_CARDS_UNASKED = 60  # A larger board takes minutes to rate, and so waits for a tap.


def rating_context(setup: Setup) -> dict[str, Any]:
    rating = setup.rating
    return {
        "setup": setup,
        "map": map_of_setup(setup),
        "rating": rating,
        "chances": list(zip_longest(setup.players, rating.wins if rating else ())),
        "missed_aim": missed_aim(setup.choices, rating),
        "job": None if rating or not setup.names_cards else tasks.rating_job(setup),
        "rates_unasked": setup.order.board_cards <= MAX_CARDS_UNASKED,
    }


@require_http_methods(["GET", "HEAD", "POST"])
def rating(request: HttpRequest, pk: int) -> HttpResponse:
    """The part of a setup's page that holds its rating. Posting starts the job."""
    setup = Setup.objects.one(member_of(request), pk)
    if request.method == "POST":
        if setup.names_cards and not setup.rating:
            tasks.start_rating(setup, alone=True)
        if not HtmxDetails(request):
            return redirect(setup)
    return render(request, "setups/_rating.html", rating_context(setup) | {"afresh": "afresh" in request.GET})


@require_POST
def today(request: HttpRequest) -> HttpResponse:
    try:
        return redirect(tasks.start_today(member_of(request)))
    except SetupRefused as refusal:
        messages.error(request, str(refusal))
        return redirect("setups:deal")
