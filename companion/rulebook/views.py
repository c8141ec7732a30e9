"""The reference needs no sign-in, since guests at a table read it too."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.rulebook.book import Rule, book


def rule_called(rule_id: str) -> Rule:
    if rule := book().rules.get(rule_id.upper()):
        return rule
    raise Http404("No rule has that id.")


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "rulebook/reference.html", {"book": book()})


@login_not_required
@require_safe
def fragment(request: HttpRequest, rule_id: str | None = None) -> HttpResponse:
    """The whole reference or one rule, for a sheet on another page."""
    if rule_id is None:
        return render(request, "rulebook/_book.html", {"book": book()})
    return render(request, "rulebook/_rule.html", {"rule": rule_called(rule_id), "page": reverse("rulebook:reference")})
