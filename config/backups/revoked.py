"""Keeps a restore from reviving the tokens and links that were revoked after its backup was made.

Each revocation is noted beside the automatic backups, where it outlives the database. The note is a checksum, which
lets nobody in.
"""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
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
from config.backups import rows
from config.backups.upgrading import Lines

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


def _keys(rows_of: Callable[[tables.Table], Iterable[Any]]) -> dict[str, Any]:
    keys = (key for label in KEYS for key in rows_of(apps.get_model(label)))
    return {_mark(key): key for key in keys if not (isinstance(key, Invitation) and key.expires < timezone.now())}


def _describe(key: Any, members: dict[int, Member]) -> str:
    if isinstance(key, Invitation):
        return f"a password link for {members[key.member_id]}" if key.member_id else f"the invitation “{key}”"
    return f"{members[key.owner_id]}’s {'API token' if key._meta.model_name == 'token' else 'share link'} “{key}”"


@dataclass
class Access:
    """What a restore does to the ways into the site, each in a few words."""

    still_revoked: list[str] = field(default_factory=list)
    working_again: list[str] = field(default_factory=list)
    _revocations: list[Callable[[], object]] = field(default_factory=list)

    def keep_revoked(self, words: str, revoke: Callable[[], object]) -> None:
        self.still_revoked.append(words)
        self._revocations.append(revoke)

    def revoke_again(self) -> None:
        """To be called once the backup's rows are in place."""
        for revoke in self._revocations:
            revoke()


def foresee(lines: Lines, *, has_database: bool, absent_is_revoked: bool) -> Access:
    """Compares a backup's rows with the present ones, and changes nothing.

    Release 1 took no notes. `absent_is_revoked` says that the backup is from then, and that nothing has been
    restored since, so that a key of this installation can only have gone by being revoked.
    """

    def present(table: tables.Table) -> Iterable[Any]:
        return tables.all_rows(table).iterator() if has_database else ()

    def archived(table: tables.Table) -> Iterable[Any]:
        return rows.unsaved(table, lines(table))

    access, members = Access(), {member.pk: member for member in archived(Member)}
    passwords = {(member.pk, member.date_joined): member.password for member in present(Member)}
    is_same_site = any((member.pk, member.date_joined) in passwords for member in members.values())
    noted, working = set(_notes().read_text().split()) if _notes().exists() else set(), _keys(present)
    for mark, key in _keys(archived).items():
        if mark in working:
            continue
        if mark in noted or (absent_is_revoked and is_same_site):
            access.keep_revoked(_describe(key, members), key.delete)
        else:
            access.working_again.append(_describe(key, members))
    if has_database:
        _foresee_games(access, archived(Game), archived(Phone))
    for member in members.values() if is_same_site else ():
        password = passwords.get((member.pk, member.date_joined))
        if password != member.password and member.has_usable_password():
            access.working_again.append(f"{member}’s {'earlier password' if password else 'account'}")
    return access


def _foresee_games(access: Access, games: Iterable[Game], phones: Iterable[Phone]) -> None:
    """A game that has gone on since the backup keeps its present code, and the phones sent away stay away."""
    listed = Game.objects.values_list("pk", "started_at", "code", "version")
    present = {(pk, started): (code, version) for pk, started, code, version in listed}
    old_codes, gone_on = set(), {}
    for game in games:
        old_codes.add(game.code)
        code, version = present.get((game.pk, game.started_at), ("", -1))
        if version > game.version:
            gone_on[game.pk] = code, f"the game “{game}”"
    for pk, (code, name) in gone_on.items():
        if code not in old_codes:
            access.keep_revoked(f"the earlier code of {name}", partial(Game.objects.filter(pk=pk).update, code=code))
    seated = set(Phone.objects.filter(removed=False).values_list("game", "digest"))
    for phone in phones:
        if phone.game_id in gone_on and not phone.removed and (phone.game_id, phone.digest) not in seated:
            remove = partial(Phone.objects.filter(pk=phone.pk).update, removed=True, seats=[], asks=[])
            access.keep_revoked(f"{phone} at {gone_on[phone.game_id][1]}", remove)
