"""uvicorn, set up for this site."""

import asyncio
import gc
import socket
import ssl
import sys

import uvicorn
from django.conf import settings
from django.urls import get_resolver


class Server(uvicorn.Server):
    """It can also speak HTTPS on a second socket, with the same threads, live streams and shutdown."""

    def __init__(self) -> None:
        super().__init__(_config())
        self.secure: tuple[socket.socket, ssl.SSLContext] | None = None

    def load(self) -> None:
        self.config.load()
        # Importing every view now spares the first visitor the wait.
        get_resolver().url_patterns  # noqa: B018
        # What is loaded by now stays for good. Walking it in each full collection would hold up every table.
        gc.freeze()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.secure:
            listener, tls = self.secure
            self.servers.append(await asyncio.get_running_loop().create_server(self._protocol, sock=listener, ssl=tls))

    def _protocol(self) -> asyncio.Protocol:
        protocol = self.config.http_protocol_class
        return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)  # type: ignore[call-arg]


def _config() -> uvicorn.Config:
    return uvicorn.Config(
        ":".join(settings.ASGI_APPLICATION.rsplit(".", 1)),
        # Windows' usual loop closes the port when one connection is reset as it is accepted (python/cpython#93821).
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        # Only a proxy may say who the client is. At home, there is none.
        proxy_headers=bool(settings.PUBLIC_URL),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
