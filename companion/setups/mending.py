"""Changes to a saved setup: ticks, names and the way it gets onto the table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from collection.shelf import Member
from companion.setups.choices import Method, SetupRefused
from companion.setups.dealing import seat_names
from companion.setups.lists import line_called
from companion.setups.models import Setup
from companion.setups.seats import check_method


@contextmanager
def changing(owner: Member, pk: int) -> Iterator[Setup]:
    """Locked, since friends may tick one list from several phones."""
    with transaction.atomic():
        setup = Setup.objects.of(owner).select_for_update().get(pk=pk)
        yield setup
        setup.save()


def tick(owner: Member, pk: int, key: str, pulled: bool) -> Setup:
    with changing(owner, pk) as setup:
        line_called(setup, key)
        setup.pulled = sorted({*setup.pulled, key} if pulled else set(setup.pulled) - {key})
    return setup


def amend(owner: Member, pk: int, **changes: Any) -> Setup:
    with changing(owner, pk) as setup:
        apply_changes(setup, **changes)
    return setup


def apply_changes(
    setup: Setup, name: str | None = None, players: Sequence[str] | None = None, method: Method | None = None
) -> None:
    if method not in (None, "map") and not setup.has_cards:
        raise SetupRefused("This setup is only a map. Deal a new one to get a list of cards.")
    if setup.day and method and method not in setup.methods:
        raise SetupRefused("The par is for these very cards. Choose Pull and shuffle, or Exact.")
    if players is not None and len(players) > len(setup.players):
        raise SetupRefused(f"This setup has no seat for player {len(setup.players) + 1}. Deal a new one.")
    setup.name = setup.name if name is None else name
    setup.players = seat_names(setup.players if players is None else players, len(setup.players))
    setup.chosen["method"] = method or setup.choices.method
    check_method(setup.choices)
