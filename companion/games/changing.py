"""Changing what lies around a game's log: its seats, code, title and notices."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from companion.games import positions
from companion.games.live.spreading import spread
from companion.games.models import Game, new_stamp


@contextmanager
def changing(game_id: int) -> Iterator[None]:
    """Makes one change at a time, which every screen then sees."""
    with transaction.atomic():
        lock(game_id)
        yield
    spread(positions.load(game_id))


def lock(game_id: int) -> None:
    """Holds the game's row until the transaction ends. Raises DoesNotExist."""
    if not Game.objects.filter(pk=game_id).update(version=F("version") + 1, stamp=new_stamp()):
        raise Game.DoesNotExist
