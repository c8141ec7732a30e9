"""`Copies`: what a holding says about its cards, as a value that can be compared, checked and changed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, Self

from collection.refusals import Conflict

from .models import MAX_NAME, MAX_NOTES, MAX_PAGE, MAX_POCKETS, MAX_TAGS, Condition, Holding

MAX_PRICE = Decimal("9999999.99")
CENT = Decimal("0.01")
# What PostgreSQL, UTF-8 or a spreadsheet cannot hold.
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")
CONDITIONS = frozenset(["", *Condition.values])


class ChangeRefused(Conflict):
    """The change was not made. The message tells the user why."""


class Copies(NamedTuple):
    """Copies with equal descriptions share one holding. `front` and `back` are names from `scans.store_scan`."""

    card_id: str
    condition: str = ""
    place_id: int | None = None
    page: int | None = None
    pocket: int | None = None
    divider: str = ""
    notes: str = ""
    tags: str = ""
    price: Decimal | None = None
    for_trade: bool = False
    front: str = ""
    back: str = ""

    @classmethod
    def of(cls, holding: Holding) -> Self:
        plain = [getattr(holding, field) for field in cls._fields if field not in ("front", "back")]
        return cls._make([*plain, holding.front.name or "", holding.back.name or ""])

    def checked(self) -> Self:
        """The same description in its one stored spelling. Raises `ChangeRefused` if it cannot be stored."""
        if self.condition not in CONDITIONS:
            raise ChangeRefused(f"“{self.condition}” is not a condition.")
        for label, number, most in (("page", self.page, MAX_PAGE), ("pocket", self.pocket, MAX_POCKETS)):
            if number is not None and not 1 <= number <= most:
                raise ChangeRefused(f"A {label} is a number from 1 to {most:,}.")
        if self.price is not None and not (self.price.is_finite() and 0 <= self.price <= MAX_PRICE):
            raise ChangeRefused(f"A price is from 0 to {MAX_PRICE:,}.")
        divider, notes, tags = (
            _stored_divider(self.divider),
            tidy(self.notes, "A note", MAX_NOTES),
            _stored_tags(self.tags),
        )
        price = None if self.price is None else abs(self.price).quantize(CENT)
        card_id, condition, place_id, page, pocket, *_, for_trade, front, back = self
        stored = card_id, str(condition), place_id, page, pocket, divider, notes, tags, price, for_trade, front, back
        return type(self)(*stored)

    def unplaced(self) -> Self:
        return self._replace(place_id=None, page=None, pocket=None, divider="")

    def fingerprint(self, owner_id: int) -> str:
        return hashlib.blake2b(ascii((owner_id, *self)).encode(), digest_size=16).hexdigest()


# A change to many holdings meets the same few dividers and tags again and again.
@lru_cache(maxsize=256)
def _stored_divider(divider: str) -> str:
    return tidy(one_line(divider), "A divider", MAX_NAME)


@lru_cache(maxsize=256)
def _stored_tags(tags: str) -> str:
    return tidy(join_tags(tags.split(",")), "The list of tags", MAX_TAGS)


def one_line(text: str) -> str:
    return " ".join(UNSTORABLE.sub("", text).split())


def tidy(text: str, label: str, longest: int) -> str:
    """Text as it is stored: trimmed, with plain line ends and no control characters."""
    if not text:
        return ""
    text = unicodedata.normalize("NFC", UNSTORABLE.sub("", text)).replace("\r\n", "\n").replace("\r", "\n").strip()
    if len(text) > longest:
        raise ChangeRefused(f"{label} can be at most {longest:,} characters long.")
    return text


def join_tags(tags: Iterable[str]) -> str:
    return ", ".join(sorted({one_line(tag) for tag in tags} - {""}))
