"""Quantities, prices and conditions as people and other programs write them."""

import re
import unicodedata
from decimal import Decimal

from collection.holdings.copies import MAX_PRICE
from collection.holdings.models import MAX_COPIES

from .outcomes import shown
from .words import fold, vocabulary

NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
NONE = frozenset(["", "-", "--", "–", "—", "no", "n", "none", "nil", "false", "☐", "[ ]", "_", "__", "___"])
TICKS = frozenset(["x", "×", "y", "yes", "true", "✓", "✔", "✅", "☑", "☒", "√", "[x]", "have", "owned"])
UNIT = r"(?:x|×|pcs?|pieces?|cop(?:y|ies)|cards?|ea|each|stk|units?)\.?"
COUNTED = re.compile(rf"(?:[x×+*'] ?)?(.*?) ?(?:{UNIT})?")
CURRENCY = re.compile(
    r"^(?:[a-z]{0,2}\$|[€£¥]|usd|eur|gbp|cad|aud|jpy|chf|kr)|(?:[$€£¥円]|usd|euros?|eur|gbp|cad|aud|jpy|yen|chf|kr)$"
)
CONDITIONS = vocabulary(
    {
        "mint": "mint, m, mt, gem mint, new, sealed, pack fresh",
        "near_mint": "near mint, nm, nm-m, nm/mt, m/nm, near mint/mint, mint/near mint, nr mint, like new",
        "lightly_played": "lightly played, light played, light play, lp, slightly played, sp, excellent, ex, exc, "
        "good, gd, g, good (lightly played), very good, vg, fine",
        "moderately_played": "moderately played, moderate played, moderate play, medium played, mp, played, pl, used",
        "heavily_played": "heavily played, heavy played, heavy play, hp, fair, worn",
        "damaged": "damaged, dmg, dm, d, poor, po, pr",
        "": "unknown, ungraded, not graded, unspecified, none, n/a, -",
    }
)


class BadValue(ValueError):
    """A cell that cannot be read. The message quotes it."""


def _plain(cell: str) -> str:
    visible = (letter for letter in cell[:80] if unicodedata.category(letter) not in ("Cf", "Mn"))
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).lower().split()).replace("−", "-")


def read_quantity(cell: str, decimal_comma: bool = False) -> int:
    """A whole number of copies. A blank is none, and a tick is one."""
    if len(cell) < 6 and cell.isascii() and cell.isdigit():
        return int(cell)
    text = _plain(cell)
    if text in NONE or text in TICKS:
        return int(text in TICKS)
    counted = COUNTED.fullmatch(text)
    digits = counted[1] if counted else text
    if digits in NUMBER_WORDS:
        return NUMBER_WORDS.index(digits)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and (decimal_comma or "." in digits):
        raise BadValue(f"The quantity “{shown(cell)}” could be thousands or a fraction. Write it in plain digits.")
    number = _number(digits, decimal_comma)
    if number is None or number != number.to_integral_value():
        raise BadValue(f"The quantity “{shown(cell, 40)}” is not a whole number.")
    if not 0 <= number <= MAX_COPIES:
        raise BadValue(f"The quantity “{shown(cell, 40)}” is not from 0 to {MAX_COPIES:,}.")
    return int(number)


def read_price(cell: str, decimal_comma: bool = False) -> Decimal | None:
    text = CURRENCY.sub("", _plain(cell)).strip().removesuffix(",-")
    if text in NONE or text == "n/a":
        return None
    number = Decimal(0) if text == "free" else _number(text, decimal_comma)
    unclear = decimal_comma and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)
    if number is None or unclear or not 0 <= number <= MAX_PRICE:
        raise BadValue(f"“{shown(cell, 40)}” is not a clear price")
    return number


def _number(text: str, decimal_comma: bool) -> Decimal | None:
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([ '’.,])\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?", text):
        lone_mark = not grouped[2] and text.count(grouped[1]) == 1
        if not (lone_mark and grouped[1] == ("," if decimal_comma else ".")):
            text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return Decimal(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", text) else None


def read_condition(cell: str) -> str:
    word = re.sub("(foil|holofoil|1stedition|unlimited|condition)$", "", fold(cell))
    outside_brackets = fold(cell.partition("(")[0])
    for spelling in (word, outside_brackets):
        if spelling in CONDITIONS and (spelling or len(cell) < 10):
            return CONDITIONS[spelling]
    raise BadValue(f"“{shown(cell, 40)}” is not a known condition")


def is_yes(cell: str) -> bool:
    return _plain(cell) in TICKS


def is_no(cell: str) -> bool:
    return _plain(cell) in NONE
