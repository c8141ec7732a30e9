"""Django's ASGI handler, arranged so that a tap costs one trip to a thread that already has a connection.

The stock handler starts a thread and opens the database for each request, and crosses between the event loop
and that thread twice for each middleware. `make bench ARGS=handler` compares the two. It would also read a download
that is made as it is sent, such as a backup, into memory whole.
"""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from os import SEEK_END
from types import FrameType
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 12


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._respond_on_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
        self._closing = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        else:
            await super().__call__(scope, receive, send)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self._respond_on_thread(scope, body)
            if isinstance(response, StreamingHttpResponse):
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    def _respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        if not any(name == b"content-length" for name, _ in scope["headers"]):
            # Django and DRF take a chunked body, which states no length, to be empty.
            scope = scope | {"headers": [*scope["headers"], (b"content-length", b"%d" % body.seek(0, SEEK_END))]}
            body.seek(0)
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = refusal if request is None else self.get_response(request)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response  # type: ignore[no-any-return]

    async def _stream(self, response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
        """Sends until the content ends or the client leaves. A live stream also ends when the site stops."""
        ends = [asyncio.ensure_future(receive())]
        if response.is_async:
            ends.append(asyncio.ensure_future(self._closing.wait()))  # type: ignore[arg-type]
        else:
            if isinstance(response, FileResponse):
                response.block_size = self.chunk_size * 4
            # Left as it is, Django would read all of it into memory first.
            response.streaming_content = _piece_by_piece(response.streaming_content)  # type: ignore[arg-type]
        sending = asyncio.ensure_future(self.send_response(response, send))
        try:
            await asyncio.wait([sending, *ends], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
            else:
                sending.cancel()
                await asyncio.wait([sending])
                await send({"type": "http.response.body"})
        finally:
            for task in (sending, *ends):
                task.cancel()
            await sync_to_async(_close)(response)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        # uvicorn waits for open streams before it announces its shutdown, so listen for the signal itself.
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(ValueError):  # raised off the main thread
                self._close_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_on(self, number: signal.Signals) -> None:
        loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

        def close(received: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._closing.set)
            if callable(servers_own):
                servers_own(received, frame)

        signal.signal(number, close)


async def _piece_by_piece(content: Iterable[bytes]) -> AsyncIterator[bytes]:
    pieces = iter(content)
    read = sync_to_async(lambda: next(pieces, None))
    while (piece := await read()) is not None:
        yield piece


def _close(response: HttpResponseBase) -> None:
    response.close()
    connections.close_all()
