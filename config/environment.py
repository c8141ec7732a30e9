"""What the environment says about this installation: its data folder, secret key and database."""

import filecmp
import hashlib
import os
import re
import secrets
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from tzlocal import get_localzone_name

SOURCE = Path(__file__).resolve().parent.parent
DATABASE_FILE = "animayhem.sqlite3"


def data_folder() -> Path:
    """Where everything is stored. It is made if it is missing."""
    if named := os.environ.get("ANIMAYHEM_DATA"):
        folder = Path(named).expanduser().resolve()
    elif _is_checkout():
        folder = SOURCE
    else:
        folder = user_data_path("animayhem", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _keep_private(folder)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder: {error.strerror}. Name another in ANIMAYHEM_DATA."
        ) from error
    return folder


def _is_checkout() -> bool:
    return (SOURCE / "manage.py").exists() and (SOURCE / "pyproject.toml").exists()


def data_left_behind(data: Path) -> str:
    """`make run` keeps its data in the checkout, so a copy that is installed from there seems to have lost it."""
    here = Path.cwd()
    other = here / DATABASE_FILE
    if os.environ.get("ANIMAYHEM_DATA") or data.samefile(here) or not (other.is_file() and other.stat().st_size):
        return ""
    return (
        f"This is a new site, but there is also animayhem data in {here}. "
        "To use that instead, stop the site, set ANIMAYHEM_DATA to that folder, and start it again."
    )


def _keep_private(folder: Path) -> None:
    """The folder may be a checkout, or hold other things, so it is what we keep in it that is closed to other users."""
    for name in ("media", "cache", "locks", "logs"):
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    if not os.environ.get("DATABASE_URL") and not (folder / DATABASE_FILE).exists():
        (folder / DATABASE_FILE).touch(mode=0o600)  # SQLite gives its other files the same mode.
    ours = [folder / name for name in ("media", "cache", "locks", "logs", "backups", "secret-key")]
    for path in [*ours, *folder.glob(f"{DATABASE_FILE}*")]:
        with suppress(OSError):  # It may be missing, or on a disk that has no modes.
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def backup_folder(data: Path) -> Path:
    """Where automatic backups go. That is never inside a checkout, where `git clean` would take them with the data."""
    if named := os.environ.get("ANIMAYHEM_BACKUPS"):
        return Path(named).expanduser().resolve()
    if _is_checkout() and data.is_relative_to(SOURCE):
        which = hashlib.sha256(bytes(data)).hexdigest()[:8]
        return user_data_path("animayhem-backups", appauthor=False) / f"{data.name}-{which}"
    return data / "backups"


def command() -> str:
    """What reaches this installation from another terminal. After `make run`, a bare `animayhem` does not."""
    if given := os.environ.get("ANIMAYHEM_COMMAND"):
        return given
    own, on_path = shutil.which("animayhem", path=sysconfig.get_path("scripts")), shutil.which("animayhem")
    # uv copies the program on Windows, where it cannot link to it.
    is_on_path = own and on_path and filecmp.cmp(own, on_path, shallow=False)
    program = "animayhem" if is_on_path else quoted(own) if own else f"{quoted(sys.executable)} -m config"
    folders = [(name, os.environ.get(name)) for name in ("ANIMAYHEM_DATA", "ANIMAYHEM_BACKUPS")]
    named = {name: quoted(Path(folder).expanduser().resolve()) for name, folder in folders if folder}
    if sys.platform == "win32":  # in PowerShell's words
        call = program if is_on_path else f"& {program}"
        return "".join(f"$env:{name}={folder}; " for name, folder in named.items()) + call
    return "".join(f"{name}={folder} " for name, folder in named.items()) + program


def quoted(word: str | Path) -> str:
    """One argument, as it is typed in this system's terminal."""
    return "'" + str(word).replace("'", "''") + "'" if sys.platform == "win32" else shlex.quote(str(word))


def secret_key(folder: Path) -> str:
    """The key that signs sessions, generated on the first start."""
    if given := os.environ.get("ANIMAYHEM_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        return _stored_key(path) or _new_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path}: {error.strerror}.") from error


def _stored_key(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def _new_key(path: Path) -> str:
    from filelock import FileLock

    # Processes that start together must end up with the same key.
    with FileLock(path.parent / "locks" / "secret-key"):
        if not _stored_key(path):
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(path)
        return _stored_key(path)


def database(folder: Path, url: str) -> dict[str, Any]:
    """Django's settings for PostgreSQL at `url`, or for SQLite in the data folder."""
    # Requests run on a fixed set of threads (see config.web.handler), so each can keep its connection.
    kept = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    if not url:
        return kept | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / DATABASE_FILE,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # FULL: what the screen showed as saved also survives a power cut. macOS needs fullfsync for that.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    import dj_database_url

    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://. Leave it unset to use SQLite.")
    try:
        parsed = dict(dj_database_url.parse(url))
    except ValueError as error:
        raise ImproperlyConfigured("DATABASE_URL should read postgresql://USER:PASSWORD@HOST:PORT/NAME.") from error
    return parsed | kept


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis://. Leave it unset to use the embedded worker.")
    return url


def address(variable: str) -> str:
    """The site's own address, with no slash at the end, or nothing."""
    url = os.environ.get(variable, "").rstrip("/")
    if url and not re.fullmatch(r"https?://[^/\s]+", url):
        raise ImproperlyConfigured(f"{variable} should read like https://cards.example.org, with no path.")
    return url


def log_level() -> str:
    level = os.environ.get("ANIMAYHEM_LOG_LEVEL", "").upper() or "WARNING"
    if level not in ("INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("ANIMAYHEM_LOG_LEVEL should be INFO, WARNING or ERROR.")
    return level


def time_zone() -> str:
    """The zone that pages show times in: the one named, or else this computer's."""
    if named := os.environ.get("ANIMAYHEM_TIME_ZONE"):
        if not _is_zone(named):
            raise ImproperlyConfigured(f"ANIMAYHEM_TIME_ZONE should be a name such as Europe/Paris, not {named}.")
        return named
    with suppress(LookupError, ValueError, OSError):  # The computer's own setting may name no zone.
        if _is_zone(local := get_localzone_name() or ""):
            return local
    return "UTC"


def _is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True
