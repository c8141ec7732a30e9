"""Serves the apps' static files, compressed. `collectstatic` is run for the user, whenever a file has changed."""

import hashlib
import logging
import shutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from filelock import FileLock
from servestatic.base import ServeStaticBase
from servestatic.storage import CompressedStaticFilesStorage

from collection.locks import lock_file

logger = logging.getLogger(__name__)

# Libraries bring these, and no page loads them.
UNUSED = ["rest_framework", "redoc", "swagger-ui-standalone-preset.js", "*.map", ".*"]


def add_static_files(server: ServeStaticBase) -> None:
    folders = [folder for app in apps.get_app_configs() if (folder := Path(app.path, "static")).is_dir()]
    if not server.autorefresh:
        try:
            folders = [_collected()]
        except OSError as error:
            logger.warning("Static files are served uncompressed: %s", error)
    for folder in folders:
        server.add_files(folder, prefix=settings.STATIC_URL)


def _collected() -> Path:
    """A folder in the cache, named after the files' contents, so that every web process sends the same ETags."""
    found = {name: storage.path(name) for finder in finders.get_finders() for name, storage in finder.list(UNUSED)}
    fingerprint = hashlib.sha256()
    for name, path in sorted(found.items()):
        fingerprint.update(name.encode() + Path(path).read_bytes())
    cache = Path(settings.CACHE_DIR, "static")
    folder = cache / fingerprint.hexdigest()[:16]
    with FileLock(lock_file("static")):
        if not folder.is_dir():
            shutil.rmtree(cache, ignore_errors=True)
            command = collectstatic.Command()
            command.storage = CompressedStaticFilesStorage(location=cache / "draft")
            call_command(command, interactive=False, verbosity=0, ignore_patterns=UNUSED)
            (cache / "draft").rename(folder)
    return folder
