"""Links that work once: the owner's first start, a new member's welcome and a password reset."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from collection.members import first_owner
from config.accounts.models import Invitation, Member
from config.accounts.tokens import digest
from config.launcher import address_book

LASTS = timedelta(days=7)


def invite(note: str = "", member: Member | None = None) -> tuple[Invitation, str]:
    """Makes an invitation, and returns it with its link's path. With `member`, it sets their password."""
    key = secrets.token_urlsafe(24)
    expires = timezone.now() + LASTS
    invitation = Invitation.objects.create(digest=digest(key), member=member, note=note[:80], expires=expires)
    return invitation, reverse("accounts:invitation", args=[key])


def address(path: str, request: HttpRequest | None = None) -> str:
    """A link that another device can follow, if the site can be reached from one."""
    if settings.REACHABLE_URL:
        return f"{settings.REACHABLE_URL}{path}"
    return request.build_absolute_uri(path) if request else f"{address_book.last_address()}{path}"


def for_newcomers() -> QuerySet[Invitation]:
    return standing().filter(member=None)


def standing() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now())


def find(key: str) -> Invitation | None:
    return standing().select_related("member").filter(digest=digest(key)).first()


def use_up(invitation: Invitation) -> bool:
    """False if somebody else used it first."""
    return bool(Invitation.objects.filter(pk=invitation.pk).delete()[0])


def first_start_link() -> str | None:
    """A link for the owner, until they have chosen a password."""
    owner = first_owner()
    return None if owner.has_usable_password() else invite(member=owner)[1]
