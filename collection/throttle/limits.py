"""Limits on guessing, for passwords and join codes."""

import hashlib
import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from collection.throttle.models import Attempt


@dataclass(frozen=True)
class Limit:
    """At most `most` tries in any `minutes`, for each address or name."""

    name: str
    most: int
    minutes: int

    def allow(self, who: str) -> bool:
        """Counts a try and says whether it may go ahead. Counting first stops guesses that arrive together."""
        now = timezone.now()
        Attempt.objects.filter(expires__lte=now).delete()
        attempt = Attempt.objects.create(key=self._key(who), expires=now + timedelta(minutes=self.minutes))
        if Attempt.objects.filter(key=attempt.key).count() <= self.most:
            return True
        attempt.delete()
        return False

    def forgive(self, who: str) -> None:
        """Takes back the latest try, which turned out to be right."""
        if latest := Attempt.objects.filter(key=self._key(who)).last():
            latest.delete()

    def _key(self, who: str) -> str:
        return hashlib.sha256(f"{self.name}:{who}".encode(errors="replace")).hexdigest()


def address_of(request: HttpRequest) -> str:
    """Where a request came from. An IPv6 customer has a whole /64 to pick from, so that counts as one."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
