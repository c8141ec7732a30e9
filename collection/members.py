"""The member that a request or a command acts for. The model itself belongs to `config`."""

from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

if TYPE_CHECKING:
    from django.contrib.auth.models import _User as Member
else:
    from django.contrib.auth.base_user import AbstractBaseUser as Member

__all__ = ["Member", "first_owner", "member_of"]


def member_of(request: HttpRequest) -> Member:
    """The signed-in member who sent a page or API request."""
    if not request.user.is_authenticated:
        raise PermissionDenied
    return request.user


def first_owner() -> Member:
    """The site's owner. They exist from the first command on, and choose a name and password later."""
    members = get_user_model().objects
    if owner := members.filter(is_superuser=True).order_by("pk").first():
        return owner
    return members.get_or_create(username="owner", defaults={"is_superuser": True, "password": make_password(None)})[0]
