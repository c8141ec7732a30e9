"""Logging, correcting and deleting the result of a game that was played without the app."""

from contextlib import nullcontext

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from collection.shelf import member_of
from companion.history import figures
from companion.history.forms import ResultForm
from companion.history.logging_by_hand import ResultRefused, keep
from companion.history.models import Result
from companion.history.rematch import rematch_of_logged
from companion.history.summing_up import catch_up


def logged(request: HttpRequest, result_id: int) -> Result:
    return get_object_or_404(Result.objects.of(member_of(request)), pk=result_id, game=None)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, result_id: int | None = None) -> HttpResponse:
    owner = member_of(request)
    sent = request.POST if request.method == "POST" else None
    with transaction.atomic() if sent is not None else nullcontext():
        if sent is not None and result_id:
            list(Result.objects.select_for_update().filter(pk=result_id, owner=owner))
        result = Result(owner=owner) if result_id is None else logged(request, result_id)
        form = ResultForm(sent, ResultForm.showing(result) if result.pk else {})
        if form.is_valid():
            try:
                keep(result, form.told())
            except ResultRefused as refused:
                form.add_error(refused.field if refused.field in form.fields else None, str(refused))
            else:
                messages.success(request, "The result is saved.")
                return redirect(reverse("history:list", query={"demo": 1} if result.demo else None))
    catch_up(owner)
    context = {"form": form, "result": result, "known": figures.players(owner, demo=result.demo).values()}
    return render(request, "history/logged.html", context, status=422 if form.errors else 200)


@require_POST
def play_again(request: HttpRequest, result_id: int) -> HttpResponse:
    return redirect(rematch_of_logged(member_of(request), logged(request, result_id)))


@require_POST
def delete(request: HttpRequest, result_id: int) -> HttpResponse:
    result = logged(request, result_id)
    messages.success(request, f"Deleted “{result}”.")
    result.delete()
    return redirect("history:list")
