"""Making share links, and what each lets its holder see."""

from ipaddress import ip_address
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.http import HttpRequest

from collection.members import Member

from .copies import ChangeRefused
from .models import Holding, Share, Want

MAX_SHARES = 50


def share(owner: Member, shows: str) -> Share:
    if shows not in Share.Shows.values:
        raise ChangeRefused("Choose what the link shows.")
    if Share.objects.filter(owner=owner).count() >= MAX_SHARES:
        raise ChangeRefused(f"You have {MAX_SHARES} links already. Revoke one first.")
    return Share.objects.create(owner=owner, shows=shows)


def share_named(token: str) -> Share:
    return Share.objects.select_related("owner").get(token=token, owner__is_active=True)


def address_of(share: Share, request: HttpRequest) -> str:
    """The link as a friend's device can reach it."""
    return urljoin(settings.REACHABLE_URL or request.build_absolute_uri("/"), share.get_absolute_url())


def is_only_here(request: HttpRequest) -> bool:
    """Whether the links name this computer in a way that means itself on any other."""
    host = urlsplit(settings.REACHABLE_URL or request.build_absolute_uri("/")).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def shows_card(share: Share, card_id: str) -> bool:
    held = Holding.objects.filter(owner_id=share.owner_id, card=card_id)
    if share.shows == Share.Shows.COLLECTION:
        return held.exists()
    return held.filter(for_trade=True).exists() or Want.objects.filter(owner_id=share.owner_id, card=card_id).exists()
