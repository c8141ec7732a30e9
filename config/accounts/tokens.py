"""API tokens: `Authorization: Token ...`."""

import hashlib
import secrets

from django.utils import timezone
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from config.accounts.models import Member, Token


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def issue(owner: Member, name: str) -> tuple[Token, str]:
    """Makes a token, and returns it with its key, which cannot be found out again."""
    key = secrets.token_hex(20)
    return Token.objects.create(owner=owner, name=name[:80].strip() or "Unnamed", digest=digest(key)), key


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Member, Token]:
        try:
            token = Token.objects.select_related("owner").get(digest=digest(key), owner__is_active=True)
        except Token.DoesNotExist:
            raise AuthenticationFailed("This token is unknown, or it has been revoked.") from None
        today = timezone.localdate()
        if token.last_used != today:
            Token.objects.filter(pk=token.pk).update(last_used=today)
        return token.owner, token
