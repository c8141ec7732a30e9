"""Serves the apps' static files, compressed, with no `collectstatic` step."""

import gzip
import hashlib
import logging
import shutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from filelock import FileLock
from servestatic.base import ServeStaticBase

from collection.locks import lock_file

logger = logging.getLogger(__name__)

COMPRESSIBLE = {".css", ".js", ".mjs", ".svg", ".json", ".webmanifest"}


def add_static_files(server: ServeStaticBase) -> None:
    folders = [Path(app.path, "static") for app in apps.get_app_configs() if app.name in settings.PROJECT_APPS]
    folders = [folder for folder in folders if folder.is_dir()]
    if not server.autorefresh:
        try:
            folders = [_compressed_copy(folders)]
        except OSError as error:
            logger.warning("Static files are served uncompressed: %s", error)
    for folder in folders:
        server.add_files(folder, prefix=settings.STATIC_URL)


def _compressed_copy(folders: list[Path]) -> Path:
    """A copy in the cache with a .gz beside each text file, made again whenever a file has changed."""
    files = {path.relative_to(folder): path for folder in folders for path in folder.rglob("*") if path.is_file()}
    contents = {name: files[name].read_bytes() for name in sorted(files)}
    fingerprint = hashlib.sha256()
    for name, content in contents.items():
        fingerprint.update(bytes(name) + content)
    cache = Path(settings.CACHE_DIR, "static")
    copy = cache / fingerprint.hexdigest()[:16]
    with FileLock(lock_file("static")):
        if not copy.is_dir():
            shutil.rmtree(cache, ignore_errors=True)
            draft = cache / "draft"
            draft.mkdir(parents=True)
            for name, content in contents.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
                if name.suffix in COMPRESSIBLE:
                    (draft / f"{name}.gz").write_bytes(gzip.compress(content))
            draft.rename(copy)
    return copy
