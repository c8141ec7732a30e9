"""What `animayhem doctor` checks of recognition."""

from collections.abc import Iterator

from collection.findings import Finding
from collection.photos import gallery, indexing
from collection.recognition.cache import load_index

SUBJECT = "Recognition index"


def check_up() -> Iterator[Finding]:
    file = gallery.index_file()
    if not file.exists():
        yield Finding(SUBJECT, "ok", "Not built yet. The first photo builds it.")
    elif load_index(file):
        yield Finding(SUBJECT, "ok", f"It holds {len(indexing.current_index().keys):,} pictures.")
    else:
        file.unlink()
        count = len(indexing.current_index().keys)
        yield Finding(SUBJECT, "repaired", f"It was damaged or outdated, and was rebuilt from {count:,} pictures.")
