"""The start page, the way to HTTPS, and the two addresses that machines ask for."""

import random
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from collection import shelf
from collection.jobs.models import Job, Lane
from collection.jobs.queue import jobs_of
from collection.members import member_of
from companion.games.models import Game

FANNED = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    catalogue = shelf.catalogue_for(member)
    if not catalogue:
        return redirect("catalogue:welcome")
    owned = shelf.owned_counts(member)
    context = {
        "copies": sum(owned.values()),
        "different": len(owned),
        "only_demo": all(catalogue[card].source == "demo" for card in owned),
        "fan": _todays_faces([catalogue[card] for card in owned or catalogue]),
        "game": Game.objects.of(member).filter(ended_at=None).defer("opening", "deal").first(),
        "jobs": jobs_of(member).filter(state=Job.State.RUNNING, lane=Lane.LONG)[:2],
    }
    return render(request, "site/home.html", context)


def _todays_faces(cards: list[shelf.Entry]) -> list[shelf.Entry]:
    """A few cards to show off, Characters first, the same all day."""
    pictured = [card for card in cards if card.thumbnail_path]
    random.Random(timezone.localdate().toordinal()).shuffle(pictured)
    return sorted(pictured, key=lambda card: card.type != "Character")[:FANNED]


@login_not_required
@require_safe
def secure(request: HttpRequest) -> HttpResponse:
    """Explains the browser's warning, then leads to the page in `?next=` over HTTPS."""
    path = request.GET.get("next", "")
    if not (path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)):
        path = "/"
    if request.is_secure():
        return redirect(path)
    # Cookies belong to a host name, whatever the port, so keeping the name keeps the seat and the sign-in.
    host, _ = split_domain_port(request.get_host())
    port = urlsplit(settings.SECURE_URL).port or 443
    onward = f"https://{host}:{port}{path}" if settings.SECURE_URL else ""
    return render(request, "site/secure.html", {"onward": onward, "back": path, "host": host})


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


@login_not_required
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this by themselves when they show a PDF or JSON."""
    return redirect(static("favicon.svg"))
