"""Keeps a restore from reviving the tokens and links that were revoked after its backup was made.

Each revocation is noted beside the automatic backups, where it outlives the database. The note is a checksum, which
lets nobody in.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.utils import timezone

from companion.games.models import Game, Phone
from config import tables
from config.accounts.models import Invitation, Member

# The models whose rows let their holder in until they are deleted, each with the column of its secret.
KEYS = {"accounts.Token": "digest", "accounts.Invitation": "digest", "holdings.Share": "token"}


def watch() -> None:
    for label in KEYS:
        post_delete.connect(_note_deletion, sender=apps.get_model(label))


def _note_deletion(instance: models.Model, using: str, **signal: Any) -> None:
    mark = _mark(instance)
    transaction.on_commit(lambda: _note(mark), using=using, robust=True)


def _mark(key: models.Model) -> str:
    return hashlib.sha256(getattr(key, KEYS[key._meta.label]).encode()).hexdigest()


def _notes() -> Path:
    return Path(settings.BACKUP_DIR, "revoked.txt")


def _note(mark: str) -> None:
    _notes().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _notes().open("a") as file:
        # The line break comes first, so that a line which a full disk cut short spoils no other.
        file.write(f"\n{mark}")


def _keys() -> dict[str, Any]:
    rows = (row for label in KEYS for row in tables.all_rows(apps.get_model(label)))
    return {_mark(row): row for row in rows if not (isinstance(row, Invitation) and row.expires < timezone.now())}


def _describe(key: Any) -> str:
    if isinstance(key, Invitation):
        return f"a password link for {key.member}" if key.member else f"the invitation “{key}”"
    return f"{key.owner}’s {'API token' if key._meta.model_name == 'token' else 'share link'} “{key}”"


@dataclass
class Access:
    """What a restore did to the ways into the site, each in a few words."""

    still_revoked: list[str] = field(default_factory=list)
    working_again: list[str] = field(default_factory=list)


class Before:
    """Who has access before the rows are replaced. `settle` compares that with the restored rows."""

    def __init__(self) -> None:
        self.keys = set(_keys())
        self.passwords = {(member.pk, member.date_joined): member.password for member in Member.objects.all()}
        games = Game.objects.values_list("pk", "started_at", "code", "version")
        self.games = {(pk, started): (code, version) for pk, started, code, version in games}
        self.phones = set(Phone.objects.filter(removed=False).values_list("game", "digest"))

    def settle(self, *, absent_is_revoked: bool) -> Access:
        """Revokes again all that is known to have been revoked.

        Release 1 took no notes. `absent_is_revoked` says that the backup is from then, and that nothing has been
        restored since, so that a key of this installation can only have gone by being revoked.
        """
        access, members = Access(), list(Member.objects.all())
        is_same_site = any((member.pk, member.date_joined) in self.passwords for member in members)
        noted = set(_notes().read_text().split()) if _notes().exists() else set()
        for mark, key in _keys().items():
            if mark in self.keys:
                continue
            if mark in noted or (absent_is_revoked and is_same_site):
                access.still_revoked.append(_describe(key))
                key.delete()
            else:
                access.working_again.append(_describe(key))
        access.still_revoked += self._settle_games()
        for member in members if is_same_site else ():
            password = self.passwords.get((member.pk, member.date_joined))
            if password != member.password and member.has_usable_password():
                access.working_again.append(f"{member}’s {'earlier password' if password else 'account'}")
        return access

    def _settle_games(self) -> Iterator[str]:
        """A game that has gone on since the backup keeps its present code, and the phones sent away stay away."""
        for game in Game.objects.defer("opening", "deal"):
            code, version = self.games.get((game.pk, game.started_at), ("", -1))
            if version <= game.version:
                continue
            if code != game.code and not Game.objects.filter(code=code).exists():
                Game.objects.filter(pk=game.pk).update(code=code)
                yield f"the earlier code of the game “{game}”"
            for phone in Phone.objects.filter(game=game, removed=False):
                if (game.pk, phone.digest) not in self.phones:
                    Phone.objects.filter(pk=phone.pk).update(removed=True, seats=[], asks=[])
                    yield f"{phone} at the game “{game}”"
