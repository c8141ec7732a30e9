"""The list of goals, and one goal's cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from collection.catalogue.entries import catalogue_for
from collection.members import member_of
from collection.search.finding import QueryError

from .. import goals, lists
from ..changes import ChangeRefused
from ..forms import GoalForm
from ..models import Goal
from .common import changing, next_url, own, page_of, show, text_file


@require_http_methods(["GET", "HEAD", "POST"])
def goal_list(request: HttpRequest) -> HttpResponse:
    owner, form = member_of(request), GoalForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(goals.keep_goal(owner, **form.cleaned_data))
        except (QueryError, ChangeRefused) as refusal:
            form.add_error("query", str(refusal))
    return show(request, "goals", {"form": form, "goals": goals.goals_of(owner)})


@require_http_methods(["GET", "HEAD", "POST"])
def goal(request: HttpRequest, pk: int) -> HttpResponse:
    kept = own(request, Goal, pk)
    form = GoalForm(request.POST or None, initial={"name": kept.name, "query": kept.query})
    if form.is_valid():
        try:
            return redirect(goals.edit_goal(kept, **{name: form.cleaned_data[name] for name in form.changed_data}))
        except (QueryError, ChangeRefused) as refusal:
            form.add_error("query", str(refusal))
    progress = goals.progress_of(kept.owner, kept)
    missing = [lists.Line(card, 1) for card in progress.missing]
    if "text" in request.GET:
        return text_file(lists.as_text(missing, catalogue_for(kept.owner), "Missing"), "missing")
    cards = [*((card, 0) for card in progress.missing), *progress.have]
    page = page_of(request, [{"card": card, "quantity": owned, "is_owned": owned > 0} for card, owned in cards])
    return show(
        request, "goal", {"form": form, "part": progress, "page": page, "wanted_cards": lists.wanted_cards(kept.owner)}
    )


@changing
def want(request: HttpRequest, pk: int) -> HttpResponse:
    kept = own(request, Goal, pk)
    messages.success(request, f"New on your want list: {goals.want_goal(kept):,}.")
    return redirect(next_url(request, kept.get_absolute_url()))


@changing
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    own(request, Goal, pk).delete()
    messages.success(request, "The goal is removed. Your cards and your want list are as they were.")
    return redirect("holdings:goals")
