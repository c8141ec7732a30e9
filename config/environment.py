"""What the environment says about this installation: its data folder, secret key and database."""

import os
import re
import secrets
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured

SOURCE = Path(__file__).resolve().parent.parent
DATABASE_FILE = "animayhem.sqlite3"


def data_folder() -> Path:
    """Where everything is stored. It is made if it is missing."""
    if named := os.environ.get("ANIMAYHEM_DATA"):
        folder = Path(named).expanduser().resolve()
    elif (SOURCE / "manage.py").exists() and (SOURCE / "pyproject.toml").exists():
        folder = SOURCE
    else:
        from platformdirs import user_data_path

        folder = user_data_path("animayhem", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "media").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder: {error.strerror}. Name another in ANIMAYHEM_DATA."
        ) from error
    return folder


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
                # FULL: what the screen showed as saved also survives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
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
    local = os.environ.get("TZ") or Path("/etc/localtime").resolve().as_posix().partition("zoneinfo/")[2]
    return local if _is_zone(local) else "UTC"


def _is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True


def release() -> str:
    from importlib import metadata

    try:
        return metadata.version("animayhem")
    except metadata.PackageNotFoundError:
        return "(not installed)"
