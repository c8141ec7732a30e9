import gc
import io
import os
import signal
import sys
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver

from collection import locks
from collection.commands import SiteCommand
from collection.jobs.worker import lanes_by_process
from config import logs
from config.accounts import invitations
from config.launcher import network
from config.launcher.child import WorkerChild


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


class Command(SiteCommand):
    help = "Runs the site and its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, metavar="N", help="8000 unless given")
        parser.add_argument("--lan", action="store_true", help="let phones on the home network reach the site")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `animayhem worker`")

    def handle(self, *args: Any, **options: Any) -> None:
        # uvicorn raises the signal again once it has shut down. Either one then unwinds this block.
        with suppress(ValueError):  # raised on `runserver`'s thread
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as running:
            # On PostgreSQL, several copies share the work.
            if connection.vendor == "sqlite" and not running.enter_context(locks.hold("site")):
                raise CommandError(
                    f"animayhem is already running on the data in {settings.DATA_DIR}. Use that copy, or stop it first."
                )
            running.enter_context(locks.present_as("site"))
            host = "0.0.0.0" if options["lan"] else "127.0.0.1"
            listener = running.enter_context(network.listen(host, options["port"]))
            logs.keep_log("site")
            if not options["no_worker"]:
                for lanes in lanes_by_process():
                    running.enter_context(WorkerChild(lanes))
            server = _server()
            address = self._greet(listener.getsockname()[1], lan=options["lan"])
            if not options["no_browser"] and _has_desktop():
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            connection.close()
            server.run(sockets=[listener])
        self.note("Stopped.")

    def _greet(self, port: int, *, lan: bool) -> str:
        """Says where the site is, and returns the address to open."""
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        lines = [f"animayhem is at {address}/  (Ctrl-C stops it)", f"Its data is in {settings.DATA_DIR}"]
        if lan and not settings.PUBLIC_URL:
            lines += _show_to_phones(port)
        link = (path := invitations.first_start_link()) and address + path
        if link:
            lines += ["", "Choose your name and password. This link works once:", link]
        self.answer({"url": address, "lan_url": settings.REACHABLE_URL or None, "link": link}, "\n".join(lines))
        self.stdout.flush()
        return link or address


def _show_to_phones(port: int) -> list[str]:
    """Settles the site's address on the home network, and returns the lines that tell of it."""
    named = [settings.REACHABLE_URL] if settings.REACHABLE_URL else []
    urls = named or [f"http://{address}:{port}" for address in network.lan_addresses()]
    if not urls:
        return ["", "No home network was found. Connect to one, or give the address in ANIMAYHEM_LAN_URL."]
    settings.REACHABLE_URL = urls[0]
    lines = ["", f"On the home network: {urls[0]}/"]
    if urls[1:]:
        lines.append(f"If phones cannot reach that, set ANIMAYHEM_LAN_URL to one of: {' '.join(urls[1:])}")
    blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make(f"{urls[0]}/", micro=False).terminal(code := io.StringIO(), compact=blocks, border=2)
    return [*lines, *code.getvalue().splitlines()]


def _server() -> uvicorn.Server:
    config = uvicorn.Config(
        "config.asgi:application",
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
    config.load()
    # Importing every view now spares the first visitor the wait.
    get_resolver().url_patterns  # noqa: B018
    # What is loaded by now stays for good. Walking it in each full collection would hold up every table.
    gc.freeze()
    return uvicorn.Server(config)


def _has_desktop() -> bool:
    # Without one, Python would start a text browser in the site's own terminal.
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))
