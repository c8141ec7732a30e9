"""Refuses an oversized request in front of Django, which would first spool all of it to disk."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

from collection.disk import DISK_FULL, is_disk_full
from config.web.handler import Receive, Scope, Send


class _TooLarge(Exception):
    pass


class BodyCap:
    def __init__(self, application: Callable[[Scope, Receive, Send], Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        is_upload = headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
        most = settings.LARGEST_UPLOAD if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        received = 0

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise _TooLarge
            return message

        try:
            if int(headers.get(b"content-length", 0)) > most:
                raise _TooLarge
            await self.application(scope, counted, send)
        except _TooLarge:
            await _refuse(scope, send, 413, f"That is too large. This site takes up to {most // 2**20} MB at a time.")
        except OSError as error:
            if not is_disk_full(error):
                raise
            await _refuse(scope, send, 507, f"{DISK_FULL} Free some space and try again.")


async def _refuse(scope: Scope, send: Send, status: int, message: str) -> None:
    kind, body = b"text/plain; charset=utf-8", message
    if scope["path"].startswith("/api/"):
        kind, body = b"application/json", json.dumps({"detail": message})
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", kind)]})
    await send({"type": "http.response.body", "body": body.encode()})
