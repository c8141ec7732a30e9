"""Getting in: with a password, or with a link that works once."""

import logging
import re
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
from collection.throttle.limits import address_of
from config.accounts import invitations
from config.accounts.forms import NameAndPasswordForm, SignInForm
from config.backups.kept import lost_data_notice

logger = logging.getLogger(__name__)


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # Whatever was typed is repeated, if it could be a name, so the page does not tell who is a member.
        typed = self.request.POST.get("username", "").strip()
        name = typed if re.fullmatch(r"\w[\w.@+-]{0,149}", typed) else "YOUR-NAME"
        return super().get_context_data(first_start=not first_owner().has_usable_password(), name=name, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        logger.info("%s signed in from %s", form.get_user(), address_of(self.request))
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        # Not the name: people type their password there by mistake.
        logger.info("A sign-in from %s was refused", address_of(self.request))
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
        is_owner = member and member.is_superuser
        context = {"form": form, "is_reset": is_reset, "is_owner": is_owner, "lost": is_owner and lost_data_notice()}
        return render(request, "accounts/invitation.html", context)
    with transaction.atomic():
        if not invitations.use_up(invitation):
            return render(request, "accounts/invitation_over.html", status=404)
        member = form.save()
    login(request, member)
    return redirect("home")
