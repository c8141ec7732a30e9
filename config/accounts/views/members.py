"""The owner's page of members and invitations."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from config.accounts import invitations, my_data
from config.accounts.access import invited_members, require_owner
from config.accounts.models import Member


@never_cache
def member_list(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    path = invitations.invite(request.POST.get("note", "").strip())[1] if request.method == "POST" else None
    return _page(request, path)


@never_cache
@require_POST
def reset_password(request: HttpRequest, member_id: int) -> HttpResponse:
    require_owner(request)
    member = get_object_or_404(invited_members(), pk=member_id)
    return _page(request, invitations.invite(member=member)[1], member)


@require_POST
def remove_member(request: HttpRequest, member_id: int) -> HttpResponse:
    require_owner(request)
    member = get_object_or_404(invited_members(), pk=member_id)
    my_data.erase(member)
    messages.success(request, f"{member} and all their data are deleted.")
    return redirect("accounts:members")


@require_POST
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    require_owner(request)
    get_object_or_404(invitations.for_newcomers(), pk=invitation_id).delete()
    messages.success(request, "That invitation no longer works.")
    return redirect("accounts:members")


def _page(request: HttpRequest, new_link: str | None, link_for: Member | None = None) -> HttpResponse:
    context = {
        "members": invited_members(),
        "invitations": invitations.for_newcomers(),
        "link": new_link and invitations.address(new_link, request),
        "link_for": link_for,
        "is_reachable": bool(settings.REACHABLE_URL),
    }
    return render(request, "accounts/members.html", context)
