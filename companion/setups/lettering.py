"""The PDF's fonts, and members' words as markup that prints in whatever script they were typed."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from io import BytesIO
from itertools import groupby
from xml.sax.saxutils import escape

import pymupdf_fonts
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont

# FiraGO has Latin, Greek, Cyrillic, Georgian, Hebrew, Arabic, Devanagari and Thai, and is embedded.
REGULAR, BOLD, ITALIC = "FiraGO", "FiraGO-Bold", "FiraGO-Italic"
_FILES = {REGULAR: "figo", BOLD: "figbo", ITALIC: "figit"}
# Japanese, Chinese and Korean come from fonts that PDF readers supply. Each has what its encoding has.
_READERS_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "cp949"}
_RIGHT_TO_LEFT = re.compile(r" ?([\u0590-\u06ff]+(?: [\u0590-\u06ff]+)*) ?")
_JOINED = re.compile(r"[\u0590-\u0e7f]")  # Hebrew to Thai, where a letter's form or place depends on its neighbours.


@cache
def register_fonts() -> frozenset[int]:
    """Returns the code points that the embedded fonts have."""
    read: Callable[[str], bytes] = pymupdf_fonts.myfont
    fonts = [TTFont(name, BytesIO(read(file))) for name, file in _FILES.items()]
    for font in (*fonts, *map(UnicodeCIDFont, _READERS_FONTS)):
        registerFont(font)
    registerFontFamily(REGULAR, REGULAR, BOLD, ITALIC, BOLD)
    return frozenset(fonts[0].face.charToGlyph)


def needs_shaping(text: str) -> bool:
    return bool(_JOINED.search(text))


def markup(words: object) -> str:
    """ReportLab reads paragraphs as XML, so members' text is escaped. What no font has, such as emoji, is left out."""
    text = unicodedata.normalize("NFC", " ".join(str(words).split()))
    # Shaping turns each word round, but lays the words out from the left, and would turn an adjoining 's as well.
    text = _RIGHT_TO_LEFT.sub(lambda run: f" {' '.join(reversed(run[1].split()))} ", text)
    embedded = register_fonts()
    runs = groupby(text, lambda letter: ord(letter) in embedded)
    return "".join(escape("".join(run)) if has else _in_readers_fonts("".join(run)) for has, run in runs)


def _in_readers_fonts(run: str) -> str:
    """One font for the whole of a name where one has it, since their styles differ."""
    for font, encoding in _READERS_FONTS.items():
        if run.encode(encoding, "ignore").decode(encoding) == run:
            return f'<font name="{font}">{run}</font>'
    return "".join(map(_in_readers_fonts, run)) if len(run) > 1 else ""
