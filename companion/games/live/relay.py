"""Tells other web processes, through Redis, that a game has changed. Only its id is sent: the database is the truth."""

import logging
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import redis

logger = logging.getLogger(__name__)

CHANNEL = "animayhem:games"
RETRY_SECONDS = 2


class Relay:
    def __init__(self, url: str) -> None:
        self._client = redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)
        self._sender = ThreadPoolExecutor(1, thread_name_prefix="relay")
        self._subscription: redis.client.PubSub | None = None
        self._name = secrets.token_hex(8).encode()
        self._resting_until = 0.0
        self._complained = False

    def announce(self, game_id: int) -> None:
        """Returns at once, so that no tap waits for Redis."""
        self._sender.submit(self._publish, game_id)

    def wait(self, seconds: float) -> bool:
        """Waits until another process announces a change, or for this long. False at once while Redis is away."""
        if time.monotonic() < self._resting_until:
            return False
        try:
            self._listen(time.monotonic() + seconds)
        except redis.RedisError as error:
            self._rest(error)
            if self._subscription:
                with suppress(redis.RedisError):
                    self._subscription.close()
            self._subscription = None
            return False
        self._complained = False
        return True

    def _listen(self, until: float) -> None:
        if self._subscription is None:
            self._subscription = self._client.pubsub(ignore_subscribe_messages=True)
            self._subscription.subscribe(CHANNEL)
            return
        heard = False
        while (left := until - time.monotonic()) > 0:
            message = self._subscription.get_message(timeout=0 if heard else left)
            if heard and not message:
                return
            heard = heard or bool(message and not message["data"].startswith(self._name))

    def _publish(self, game_id: int) -> None:
        if time.monotonic() >= self._resting_until:
            try:
                self._client.publish(CHANNEL, b"%b %d" % (self._name, game_id))
            except redis.RedisError as error:
                self._rest(error)

    def _rest(self, error: redis.RedisError) -> None:
        self._resting_until = time.monotonic() + RETRY_SECONDS
        if not self._complained:
            self._complained = True
            logger.warning("Redis is not answering (%s). Live games poll the database until it does.", error)
