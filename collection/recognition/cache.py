"""The index on disk: one file, replaced whole, with a checksum on every array."""

from dataclasses import fields
from pathlib import Path

import numpy as np

from collection.recognition.index import Index

# Raise this when the features or the arrays change, so that older files are rebuilt.
FORMAT = 1


def load_index(file: Path) -> Index | None:
    """The saved index, or None if it is missing, damaged or of another format."""
    try:
        with file.open("rb") as stream, np.load(stream) as arrays:
            if arrays["format"] != FORMAT:
                return None
            return Index(*(arrays[field.name] for field in fields(Index)))
    except MemoryError:
        raise
    except Exception:  # Damage shows as almost any error, according to the byte that it hit.
        return None


def save_index(index: Index, file: Path) -> None:
    """Write the index. The caller sees to it that there is one writer at a time."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial")
    try:
        with partial.open("wb") as stream:
            np.savez(stream, format=FORMAT, **vars(index))
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
