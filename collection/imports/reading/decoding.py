"""From bytes to text, whichever program saved them."""

import codecs
import re

from .outcomes import Unreadable

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp932", "euc_jp", "gb18030", "big5", "cp949"]
# Colour codes from a terminal, byte-order marks from joined files, and the end mark of DOS.
NOISE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\x00\x1a]")
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    """The text, with every line ending in a plain newline."""
    for start, kind in FOREIGN.items():
        if data.startswith(start):
            raise Unreadable(f"This file is {kind}, which cannot be imported. {SAVE_AS}")
    text = _text(data)
    sample = text[:4096].rstrip("\x00")
    if len(CONTROL.findall(sample)) > max(3, len(sample) // 16):
        raise Unreadable(f"This file is not text or a workbook. {SAVE_AS}")
    return NOISE.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes) -> str:
    if wide := next((name for mark, name in MARKS if data.startswith(mark)), None) or _unmarked_utf16(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError as error:
            raise Unreadable(f"This {wide.upper()} file is damaged or cut off at byte {error.start:,}.") from error
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    data = data.removeprefix(codecs.BOM_UTF8)
    if encoding := _other_script(data):
        return data.decode(encoding, "replace")
    # Line by line, since a file edited on two systems can be UTF-8 in part.
    western = "mac_roman" if _from_a_mac(data) else "cp1252"
    return "".join(_line(line, western) for line in data.splitlines(keepends=True))


def _line(line: bytes, fallback: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(fallback, "replace")


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    half = min(len(data), 2000) / 4
    if odd > half > even:
        return "utf-16-le"
    return "utf-16-be" if even > half > odd else None


def _other_script(data: bytes) -> str | None:
    """Detectors misjudge mostly-ASCII files, so one is asked only about whole words of non-ASCII bytes."""
    lines = [line for line in data[:500_000].splitlines() if not line.isascii() and "\ufffd" in _line(line, "ascii")]
    if not any(re.search(rb"[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\xfc]){3}", line) for line in lines):
        return None
    from charset_normalizer import from_bytes

    words = re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", b"\n".join(lines[:500]))
    best = from_bytes(b" ".join(words), cp_isolation=OTHER_SCRIPTS).best()
    return best.encoding if best else None


def _from_a_mac(data: bytes) -> bool:
    """In Windows' encoding, a Mac's curly quotes and accents would be capitals inside words."""
    mac = re.findall(rb"[a-z][\xd3\xd5\xca\x8e\x8a\x9f]|\xd2[A-Z][\xd3a-z]|(?:^|[\r\n])\xa5 ", data[:500_000])
    windows = re.findall(rb"[A-Za-z][\x92\x94\xe0-\xfc]", data[:500_000])
    return len(mac) > len(windows)
