"""Who may run the site: its owner alone."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from config.accounts.models import Member

OWNER_ONLY = "Only the site's owner may do this."


def require_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied(OWNER_ONLY)


class IsOwner(BasePermission):
    message = OWNER_ONLY

    def has_permission(self, request: Request, view: object) -> bool:
        return bool(request.user.is_superuser)


def invited_members() -> QuerySet[Member]:
    """Everybody but the owner."""
    return Member.objects.filter(is_superuser=False).order_by("username")
