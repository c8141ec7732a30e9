"""Where the site was last served, so that a command in another terminal prints links that work."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings


def note(address: str) -> None:
    with suppress(OSError):  # A full disk must not keep the site from starting.
        _file().parent.mkdir(mode=0o700, exist_ok=True)
        _file().write_text(address, "utf-8")


def last_address() -> str:
    with suppress(FileNotFoundError):
        if address := _file().read_text("utf-8"):
            return address
    return "http://127.0.0.1:8000"


def _file() -> Path:
    return Path(settings.CACHE_DIR, "address")
