import io
import logging
import os
import signal
import sys
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from collection import locks
from collection.commands import SiteCommand
from collection.jobs.worker import lanes_by_process
from config import environment, logs
from config.accounts import invitations
from config.backups.kept import lost_data_notice
from config.launcher import address_book, certificate, network
from config.launcher.child import WorkerChild
from config.launcher.server import Server

logger = logging.getLogger(__name__)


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
            server, port, for_phones = Server(), listener.getsockname()[1], []
            if options["lan"] and not settings.PUBLIC_URL:
                for_phones = _show_to_phones(port)
                _add_https(server, port, running)
            server.load()
            address = self._greet(port, for_phones)
            if not options["no_browser"] and _has_desktop():
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            connection.close()
            server.run(sockets=[listener])
        self.note("Stopped.")

    def _greet(self, port: int, for_phones: list[str]) -> str:
        """Says where the site is, and returns the address to open."""
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        lines = [f"animayhem is at {address}/  (Ctrl-C stops it)", f"Its data is in {settings.DATA_DIR}"]
        address_book.note(settings.REACHABLE_URL or address)
        lines += for_phones
        if for_phones and settings.SECURE_URL:
            lines.append(f"For a live camera, it is also at {settings.SECURE_URL}/ (browsers warn of that once)")
        if notice := lost_data_notice():
            self.note(f"{notice}\n")
        link = (path := invitations.first_start_link()) and address + path
        if link and (notice := environment.data_left_behind(settings.DATA_DIR)):
            self.note(f"{notice}\n")
        if link:
            lines += ["", "Choose your name and password. This link works once:", link]
        urls = {"url": address, "lan_url": settings.REACHABLE_URL or None, "secure_url": settings.SECURE_URL or None}
        self.answer(urls | {"link": link}, "\n".join(lines))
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


def _add_https(server: Server, port: int, running: ExitStack) -> None:
    """Browsers give the live camera only to a secure page. All else works without, so a failure stops nothing."""
    host = urlsplit(settings.REACHABLE_URL).hostname or "127.0.0.1"
    try:
        tls = certificate.tls_context([host, *network.lan_addresses(), "127.0.0.1", "localhost"])
    except OSError as error:
        logger.warning("There is no HTTPS for the camera, since its certificate cannot be used: %s", error)
        return
    listener = running.enter_context(network.listen_beside("0.0.0.0", port))
    server.secure = listener, tls
    settings.SECURE_URL = f"https://{host}:{listener.getsockname()[1]}"


def _has_desktop() -> bool:
    # Without one, Python would start a text browser in the site's own terminal.
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))
