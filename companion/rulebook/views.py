"""The reference needs no sign-in, since guests at a table read it too."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.rulebook.book import MAX_QUERY, book


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:MAX_QUERY]
    return render(request, "rulebook/reference.html", {"book": book().matching(query), "query": query})


@login_not_required
@require_safe
def fragment(request: HttpRequest) -> HttpResponse:
    """The reference without the site around it, for a sheet on another page."""
    return render(request, "rulebook/_book.html", {"book": book()})
