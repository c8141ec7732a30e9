"""A change made here goes straight to this process's streams. One watcher looks out for changes made elsewhere."""

import logging
import threading
import time
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connection

from companion.games import positions
from companion.games.live import streams
from companion.games.models import Game

if TYPE_CHECKING:
    from companion.games.live.relay import Relay

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
# Even with Redis up, a process that was killed just after a commit announces nothing.
POLL_SECONDS_WITH_REDIS = 1.5

_watcher = threading.Lock()


def spread(position: positions.Position) -> None:
    streams.deliver(position.game.pk, position)
    _announce(position.game.pk)


def spread_end(game_id: int) -> None:
    positions.forget(game_id)
    streams.deliver(game_id, None)
    _announce(game_id)


def start_watching() -> None:
    if _watcher.acquire(blocking=False):
        threading.Thread(target=_watch, name="game-watcher", daemon=True).start()


def _announce(game_id: int) -> None:
    if relay := _relay():
        relay.announce(game_id)


@cache
def _relay() -> "Relay | None":
    if not settings.REDIS_URL:
        return None
    from companion.games.live.relay import Relay

    return Relay(settings.REDIS_URL)


def _watch() -> None:
    relay, failing = _relay(), False
    while streams.somebody_listens.wait():
        try:
            if not (relay and relay.wait(POLL_SECONDS_WITH_REDIS)):
                time.sleep(POLL_SECONDS)
            _catch_up()
            failing = False
        except Exception:
            if not failing:
                logger.exception("Live games cannot be followed. Trying on.")
            failing = True
            connection.close()
            time.sleep(POLL_SECONDS)


def _catch_up() -> None:
    """One query for all the games being followed."""
    stored = dict(Game.objects.filter(pk__in=list(followed := streams.stamps_sent())).values_list("pk", "stamp"))
    for game_id, sent in followed.items():
        if sent != {stored.get(game_id)}:
            try:
                streams.deliver(game_id, positions.position_of(game_id))
            except Game.DoesNotExist:
                streams.deliver(game_id, None)
