"""Getting in: with a password, or with a link that works once."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from collection.members import first_owner
from config.accounts import invitations
from config.accounts.forms import NameAndPasswordForm, SignInForm


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(first_start=not first_owner().has_usable_password(), **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


@login_not_required
@never_cache
def accept_invitation(request: HttpRequest, key: str) -> HttpResponse:
    invitation = invitations.find(key)
    if invitation is None:
        return render(request, "accounts/invitation_over.html", status=404)
    member = invitation.member
    is_reset = member is not None and member.has_usable_password()
    form = NameAndPasswordForm(
        request.POST if request.method == "POST" else None,
        instance=member,
        initial={} if is_reset else {"username": ""},
    )
    if not form.is_valid():
        context = {"form": form, "is_reset": is_reset, "is_owner": member and member.is_superuser}
        return render(request, "accounts/invitation.html", context)
    with transaction.atomic():
        if not invitations.use_up(invitation):
            return render(request, "accounts/invitation_over.html", status=404)
        member = form.save()
    login(request, member)
    return redirect("home")
