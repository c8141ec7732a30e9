"""A list's text, and the kinds of file that people send by mistake."""

import re

from collection.text_files import decode

from .outcomes import Unreadable

FOREIGN = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Excel (.xls) or Word file, or a workbook with a password",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}
SAVE_AS = "Save the list as CSV, XLSX or plain text."
# Colour codes from a terminal, byte-order marks from joined files, and the end mark of DOS.
NOISE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\x00\x1a]")


def text_of(data: bytes) -> str:
    """The text, with every line ending in a plain newline."""
    for start, kind in FOREIGN.items():
        if data.startswith(start):
            raise Unreadable(f"This file is {kind}, which cannot be imported. {SAVE_AS}")
    try:
        text = decode(data)
    except UnicodeError as error:
        raise Unreadable(f"This file is not text or a workbook, or is damaged or cut off. {SAVE_AS}") from error
    return NOISE.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
