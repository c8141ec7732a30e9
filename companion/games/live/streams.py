"""The open streams of this process. Each event is the whole view, so a missed one never has to be made up."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import AsyncIterator

from companion.games import positions
from companion.games.models import Game
from companion.games.positions import Position
from companion.games.showing import Show, view_of
from companion.games.viewers import Caller, viewer_of

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
# A stream is checked when it opens, so this is how long one can outlive a revoked token.
LONGEST_SECONDS = 3600
MAX_WAITING_BYTES = 256 * 1024  # A reader that falls further behind skips the oldest events, but never the latest.
MAX_AT_A_TABLE = 64  # Streams. The oldest, most likely a sleeping phone's, gives way to a new one.
_BEAT = b": beat\n\n"

_open: dict[int, list["Stream"]] = {}
_lock = threading.Lock()  # The event loop takes it too, so nothing is drawn while it is held.
somebody_listens = threading.Event()


class Stream:
    def __init__(self, game_id: int, caller: Caller, show: Show) -> None:
        self.game_id, self.caller, self.show = game_id, caller, show
        self.version, self.stamp = -1, 0
        self._waiting: deque[bytes] = deque()
        self._ended = False
        self._woken = asyncio.Event()

    async def events(self, first: Position) -> AsyncIterator[bytes]:
        self.loop = asyncio.get_running_loop()
        until = time.monotonic() + LONGEST_SECONDS
        try:
            await asyncio.to_thread(self.queue, first)
            self._open()
            if latest := positions.kept(self.game_id):
                await asyncio.to_thread(self.queue, latest)
            self._beat()
            retry = b"retry: 1000\n"
            while time.monotonic() < until:
                self._woken.clear()
                while event := self._next():
                    yield retry + event
                    retry = b""
                if self._ended and not self._waiting:
                    return
                await self._woken.wait()
        finally:
            self._close()

    def queue(self, position: Position | None) -> None:
        """Draws the screen, so it is not for the event loop. None, or a game that the caller has left, ends it."""
        if self._ended or (position and position.version <= self.version):
            return
        try:
            viewer = position and viewer_of(position, self.caller)
        except Game.DoesNotExist:
            viewer = None
        if not (position and viewer):
            self._ended = True
            return
        event = b"id: %d\ndata: %b\n\n" % (position.tip.revision, view_of(position, viewer, self.show))
        with _lock:
            if position.version > self.version:
                self.version, self.stamp = position.version, position.stamp
                while self._waiting and sum(map(len, self._waiting), len(event)) > MAX_WAITING_BYTES:
                    self._waiting.popleft()
                self._waiting.append(event)

    def wake(self) -> None:
        self._woken.set()

    def _next(self) -> bytes | None:
        with _lock:
            return self._waiting.popleft() if self._waiting else None

    def _beat(self) -> None:
        with _lock:
            if not self._waiting:
                self._waiting.append(_BEAT)
        self.wake()
        self._next_beat = self.loop.call_later(HEARTBEAT_SECONDS, self._beat)

    def _open(self) -> None:
        with _lock:
            at_table = _open.setdefault(self.game_id, [])
            at_table.append(self)
            if len(at_table) > MAX_AT_A_TABLE:
                oldest = at_table.pop(0)
                oldest._ended = True
                oldest.wake()
            somebody_listens.set()

    def _close(self) -> None:
        with _lock:
            if self in (at_table := _open.get(self.game_id, [])):
                at_table.remove(self)
            if not at_table:
                _open.pop(self.game_id, None)
            if not _open:
                somebody_listens.clear()
        if hasattr(self, "_next_beat"):
            self._next_beat.cancel()


def deliver(game_id: int, position: Position | None) -> None:
    """From any thread but the event loop's. None says that the game is gone."""
    with _lock:
        streams = list(_open.get(game_id, ()))
    for stream in streams:
        try:
            stream.queue(position)
        except Exception:
            # The tap is saved, and its sender and the other screens must still hear so.
            logger.exception("A screen of game %d could not be drawn.", game_id)
            stream.queue(None)
    if streams:
        streams[0].loop.call_soon_threadsafe(_wake, streams)


def stamps_sent() -> dict[int, set[int]]:
    """For each game with an open stream, what its streams were last given."""
    with _lock:
        return {game_id: {stream.stamp for stream in streams} for game_id, streams in _open.items()}


def _wake(streams: list[Stream]) -> None:
    for stream in streams:
        stream.wake()
