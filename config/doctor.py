"""The installation's checkup. Derived files are made again; any other fault gets advice."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, IntegrityError, connection
from django.template.defaultfilters import filesizeformat
from django.utils.timezone import localtime

from collection import locks
from collection.findings import Finding
from collection.jobs.attempts import recover_cut_off
from collection.jobs.models import Job
from config import tables
from config.backups import kept, leftovers
from config.backups.restoring import is_damaged
from config.logs import without_secrets
from config.upgrades import bring_up_to_date

logger = logging.getLogger(__name__)

LEAST_ROOM = 200 * 2**20
Check = Callable[[], Iterable[Finding]]


def examine() -> Iterator[Finding]:
    yield _disk()
    database = _database()
    yield database
    # The apps go first, so that a file which they rebuild is not reported as missing.
    checks: list[Check] = [*_checks_of_apps(), _files, _jobs, _backups] if database.state == "ok" else []
    for check in [*checks, _worker, _redis]:
        try:
            yield from check()
        except Exception as error:
            logger.exception("A check failed")
            yield Finding("Doctor", "problem", without_secrets(f"A check in {check.__module__} failed: {error}"))


def _checks_of_apps() -> list[Check]:
    modules = [f"{app}.checkup" for app in settings.PROJECT_APPS]
    return [import_module(name).check_up for name in modules if find_spec(name)]


def _disk() -> Finding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    text = f"{filesizeformat(free)} free in {settings.DATA_DIR}."
    return Finding("Disk", "ok", text) if free >= LEAST_ROOM else Finding("Disk", "problem", f"Only {text} Free some.")


def _database() -> Finding:
    try:
        if is_damaged():
            return Finding("Database", "problem", f"Its file is damaged. {_way_back()}")
        bring_up_to_date()
        connection.check_constraints()
        leftovers.clear_after_a_kill()
    except IntegrityError as error:
        return Finding("Database", "problem", f"{error} {_way_back()}")
    except CommandError as error:
        return Finding("Database", "problem", str(error))
    except DatabaseError as error:
        advice = "Check that it is running and that DATABASE_URL is right."
        if connection.vendor == "sqlite":
            advice = "Check that this user may write to the data folder."
        return Finding("Database", "problem", without_secrets(f"It cannot be used: {str(error).strip()}\n{advice}"))
    return Finding("Database", "ok", f"{connection.display_name} is sound and up to date.")


def _way_back() -> str:
    latest = kept.latest()
    when = f"The latest backup is from {localtime(latest.made):%Y-%m-%d %H:%M}. " if latest else ""
    return when + kept.how_to_restore(latest)


def _files() -> Iterator[Finding]:
    in_use, stored = tables.files_in_use(), tables.stored_files()
    broken = {name for name in in_use & stored if not _is_whole(Path(settings.MEDIA_ROOT, name))}
    for names, fault in [(in_use - stored, "missing"), (broken, "damaged")]:
        if names:
            listed = ", ".join(sorted(names)[:5]) + (" and more" if len(names) > 5 else "")
            advice = "Copy them from a backup downloaded from Settings, load the card list again, or upload them again."
            yield Finding("Files", "problem", f"{len(names):,} {fault} in media/: {listed}. {advice}")
    if in_use <= stored and not broken:
        yield Finding("Files", "ok", f"All {len(in_use):,} stored files are there and readable.")
    if unused := stored - in_use:
        size = filesizeformat(sum(Path(settings.MEDIA_ROOT, name).stat().st_size for name in unused))
        yield Finding("Files", "note", f"Nothing uses {len(unused):,} in media/ ({size}). They do no harm.")


def _is_whole(path: Path) -> bool:
    from PIL import Image

    if path.suffix != ".jpg":
        return path.stat().st_size > 0
    try:
        with Image.open(path) as picture:
            picture.draft("L", (1, 1))  # reads every byte, at an eighth of the size
            picture.load()
    except (OSError, Image.DecompressionBombError):
        return False
    return True


def _jobs() -> Iterator[Finding]:
    if cut_off := recover_cut_off():
        yield Finding("Jobs", "repaired", f"{cut_off} had been cut off, and will go on when a worker runs.")
    if failed := Job.objects.filter(state=Job.State.FAILED).count():
        yield Finding("Jobs", "note", f"{failed} failed. The Jobs page says why, and can try again.")


def _backups() -> Iterator[Finding]:
    if notice := kept.lost_data_notice():
        yield Finding("Backups", "note", notice)
    elif made := kept.back_up_daily():
        yield Finding("Backups", "ok", f"Made today's: {made}")
    elif latest := kept.latest():
        yield Finding("Backups", "ok", f"The latest is {latest.path}")
    elif kept.holds_data():
        yield Finding("Backups", "repaired", f"None held the present data. Made {kept.keep(kept.DAILY)}")
    else:
        yield Finding("Backups", "ok", "There is nothing to keep yet.")


def _worker() -> Iterator[Finding]:
    if locks.is_present("worker"):
        yield Finding("Worker", "ok", "Running.")
    elif locks.is_present("site"):
        advice = f"Run: {settings.COMMAND} worker"
        yield Finding("Worker", "problem", f"The site is running without one, so jobs wait. {advice}")
    else:
        yield Finding("Worker", "ok", f"Not running, and nor is the site. `{settings.COMMAND} serve` starts both.")


def _redis() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding("Redis", "ok", "Not in use.")
        return
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        advice = "Start it, or correct REDIS_URL. Jobs wait until then, and none is lost."
        yield Finding("Redis", "problem", without_secrets(f"It cannot be reached: {error} {advice}"))
    else:
        yield Finding("Redis", "ok", "It answers.")
