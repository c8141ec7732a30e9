"""Opens a LackeyCCG plugin, as a folder, a zip or a bare list. An archive is read in place, never unpacked."""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from collection.catalogue.errors import CatalogueError
from collection.catalogue.lackey import MAX_LIST_BYTES, PICTURE_SUFFIX, Row, read_rows
from collection.pictures import MAX_BYTES

MAX_ARCHIVE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
MAX_FILES = 60_000
MAX_BACKS = 12

LIST_NAME = "carddata.txt"
_DAMAGED = "The zip is damaged or cut off. Download it again."
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, OverflowError)


class Plugin:
    """A card list with the scans that lie beside it."""

    def __init__(self, list_name: str, scans: Iterable[str], open_file: Callable[[str], IO[bytes]]) -> None:
        self._open_file = open_file
        self.rows = read_rows(self._read(list_name, MAX_LIST_BYTES))
        # Cells are only ever looked up here, never used as paths. Windows plugins are careless about case.
        self._scans: dict[str, dict[str, str]] = {}
        for name in sorted(filter(PICTURE_SUFFIX.search, scans)):
            path = PurePosixPath(name.lower())
            self._scans.setdefault(path.stem, {}).setdefault(path.parent.name.replace(" ", "_"), name)

    def scan_of(self, row: Row) -> bytes | None:
        by_set = self._scans.get(row.picture.lower(), {})
        name = by_set.get(row.get("set").lower().replace(" ", "_"))
        if name is None and len(by_set) == 1 and row.id == row.picture:
            [name] = by_set.values()
        return None if name is None else self._read(name, MAX_BYTES)

    def backs(self) -> dict[str, bytes]:
        found = [(stem, by_set["general"]) for stem, by_set in self._scans.items() if "general" in by_set]
        return {stem: self._read(name, MAX_BYTES) for stem, name in found[:MAX_BACKS]}

    def _read(self, name: str, limit: int) -> bytes:
        """At most one byte more than `limit`, which is enough for the reader to refuse it."""
        chunks, size = [], 0
        try:
            with self._open_file(name) as file:
                while size <= limit and (chunk := file.read(min(2**18, limit + 1 - size))):
                    chunks.append(chunk)
                    size += len(chunk)
        except OSError as error:
            raise CatalogueError(f"{name} cannot be read: {error.strerror}.") from error
        return b"".join(chunks)


@contextmanager
def open_plugin(path: Path) -> Iterator[Plugin]:
    try:
        list_path = _find_list(path) if path.is_dir() else path
        with list_path.open("rb") as file:
            is_archive = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    except OSError as error:
        raise CatalogueError(f"{path} cannot be read: {error.strerror}.") from error
    if is_archive:
        with _open_archive(path) as archive:
            yield _plugin_in(archive)
    else:
        scans = (scan.as_posix() for scan in list_path.parent.glob("[sS]et[iI]mages/**/*") if scan.is_file())
        yield Plugin(str(list_path), scans, lambda name: Path(name).open("rb"))  # noqa: SIM115


def _find_list(folder: Path) -> Path:
    for pattern in ("*", "*/*", "*/[sS]ets/*"):
        if found := sorted(path for path in folder.glob(pattern) if path.name.lower() == LIST_NAME):
            if len(found) > 1:
                raise CatalogueError(f"{folder} holds several card lists. Name one of them, such as {found[0]}.")
            return found[0]
    raise CatalogueError(f"There is no {LIST_NAME} in {folder} or its sets folder.")


def _open_archive(path: Path) -> zipfile.ZipFile:
    if path.stat().st_size > MAX_ARCHIVE_BYTES:
        raise CatalogueError(f"The zip is larger than {MAX_ARCHIVE_BYTES // 2**20} MB.")
    try:
        return zipfile.ZipFile(path)
    except _ZIP_FAULTS as error:
        raise CatalogueError(_DAMAGED) from error


def _plugin_in(archive: zipfile.ZipFile) -> Plugin:
    _check_contents(archive.infolist())
    try:
        damaged = archive.testzip()
    except _ZIP_FAULTS as error:
        raise CatalogueError(_DAMAGED) from error
    if damaged:
        raise CatalogueError(f"The zip is damaged at {damaged}. Download it again.")
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    names = [name for name in members if not name.startswith("__MACOSX/")]
    lists = [name for name in names if PurePosixPath(name).name.lower() == LIST_NAME]
    if not lists:
        raise CatalogueError(f"There is no {LIST_NAME} in this zip, so it is not a card list.")
    list_name = min(lists, key=lambda name: (name.count("/"), name))
    folder = list_name[: -len(LIST_NAME)]
    scans = (name for name in names if name.startswith(folder))
    return Plugin(list_name, scans, lambda name: archive.open(members[name]))


def _check_contents(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_FILES:
        raise CatalogueError(f"The zip holds more than {MAX_FILES:,} files.")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise CatalogueError(f"The zip would unpack to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
    for member in members:
        name = member.filename
        escapes = re.match(r"[/\\]|[A-Za-z]:", name) or ".." in re.split(r"[/\\]", name)
        if escapes or stat.S_ISLNK(member.external_attr >> 16):
            raise CatalogueError(f"The zip is unsafe: {name[:200]!r} points outside its folder.")
        if member.flag_bits & 1:
            raise CatalogueError("The zip is protected by a password. Make one without.")
        # Python cannot cap how much the other methods put out in one step.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CatalogueError("The zip uses an unusual compression method. Make it again as a plain zip.")
