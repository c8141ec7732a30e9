"""What reading a list gives, and its limits."""

from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from collection.refusals import Invalid

MAX_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 300 * 2**20
MAX_ROWS = 250_000
MAX_COLUMNS = 200
MAX_LINE = 300


class Unreadable(Invalid):
    """The file as a whole cannot be read. The message says why, and what to do."""


def too_many_rows() -> Unreadable:
    return Unreadable(f"This file has more than {MAX_ROWS:,} rows. Split it, and import the parts one by one.")


class Status(StrEnum):
    MATCHED = "matched"
    SKIPPED = "skipped"
    AMBIGUOUS = "ambiguous"
    UNMATCHED = "unmatched"
    INVALID = "invalid"


class Details(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a row says about its copies, apart from which card and how many."""

    condition: str = ""
    place: str = ""
    place_kind: str = ""
    pockets: int | None = None
    page: int | None = None
    pocket: int | None = None
    divider: str = ""
    notes: str = ""
    tags: str = ""
    price: Decimal | None = None
    for_trade: int = 0


class Wish(Struct, frozen=True, gc=False):
    """Copies that a row asks for. `card` is empty if the row names none clearly."""

    card: str
    quantity: int
    under: str
    """The heading or column that says so."""


class Outcome(Struct, gc=False, omit_defaults=True):
    """One row's fate. On a matched row, `message` is a warning; `name` is what was taken for the card's name."""

    row: int
    text: str
    status: Status
    message: str = ""
    card: str | None = None
    quantity: int = 0
    name: str = ""
    candidates: tuple[str, ...] = ()
    details: Details = Details()
    sheet: str = ""
    wish: Wish | None = None
    counted: "Outcome | None" = None
    """Where only the quantity is wrong: the row as it reads once it is given one."""
    homemade: str = ""
    """The description, from an export, of a home-made card that the catalogue lacks."""

    @property
    def is_problem(self) -> bool:
        return self.status not in (Status.MATCHED, Status.SKIPPED)

    @property
    def where(self) -> str:
        return f"{self.sheet}, row {self.row}" if self.sheet else f"Row {self.row}"


class Column(Struct):
    """A column of the file, and the field that it was read as; "" if it was left out."""

    label: str
    field: str
    examples: list[str]


class Reading(Struct):
    outcomes: list[Outcome] = []
    columns: list[Column] = []
    notices: list[str] = []
    question: str = ""
    """Set when the columns leave a doubt that the user must settle before anything is imported."""


def shown(text: str, longest: int = 160) -> str:
    """Part of a file, made safe and short enough for a message."""
    plain = " ".join(text[: longest * 2].split())
    if not plain.isprintable():
        plain = "".join(letter for letter in plain if letter.isprintable())
    return plain if len(plain) <= longest else plain[: longest - 1] + "…"
