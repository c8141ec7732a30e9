"""The settings that every member has: password, tokens and their own data."""

import tempfile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from collection.members import member_of
from config import __version__
from config.accounts import my_data, tokens
from config.accounts.forms import EraseForm, PasswordChangeForm


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {"reachable_url": settings.REACHABLE_URL, "data_folder": settings.DATA_DIR, "release": __version__}
    return render(request, "accounts/settings.html", context)


def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(member_of(request), request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return redirect("accounts:settings")


@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    key = tokens.issue(member, request.POST.get("name", ""))[1] if request.method == "POST" else None
    return render(request, "accounts/tokens.html", {"tokens": member.tokens.all(), "key": key})


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(member_of(request).tokens, pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("accounts:tokens")


def own_data(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = EraseForm(member, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/my_data.html", {"form": form})
    logout(request)
    if successor := my_data.erase(member):
        login(request, successor)
    messages.success(request, "Your data is deleted.")
    return redirect("home")


@require_safe
def export_own_data(request: HttpRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    my_data.export(member_of(request), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"animayhem-my-data-{timezone.localdate()}.zip")
