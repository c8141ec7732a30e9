"""Properties: no bytes break a reader, and whatever is exported comes back."""

import io
import zipfile
from contextlib import suppress
from decimal import Decimal

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from collection.holdings import changes, places
from collection.holdings.copies import MAX_PRICE, ChangeRefused, Copies
from collection.holdings.models import Condition
from collection.holdings.scope import scope_of
from collection.imports.applying import ImportRefused, Options, apply, new_import
from collection.imports.exporting import FORMATS
from collection.imports.reading.outcomes import Unreadable
from tests.support.lists import workbook


def examples(number):
    return settings(max_examples=number, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


WORDS = [
    *("Name", "Qty", "Count", "Foil Qty", "Set", "Price", "Place", "Pocket", "Notes", "Condition", "#", "id", "sep="),
    *("Taro", "Paper Plum", "2 Paper Plums", "Drone", "Type 1", "card033", "Total", "NM", "x", "(rare)", "1e999"),
    *("0", "2", "1,5", "²", "٣", "9" * 5000, "<deck>", "</deck>", "<card>", "</card>", '{"card":', "&#0;", "\\ud800"),
    *'\n\n\n\r,,,;;\t|"" []{}:-\0',
]
SOUP = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40).map("".join)
GRID = st.lists(st.lists(st.sampled_from(WORDS), max_size=5), max_size=6)
TABLES = st.builds(lambda rows, mark: "\n".join(map(mark.join, rows)), GRID, st.sampled_from(",;\t"))
ENCODED = st.builds(str.encode, SOUP | TABLES, st.sampled_from(["utf-8", "utf-16", "cp1252"]), st.just("replace"))
BOOK = workbook(Cards=[["Name", "Qty"], ["Paper Plum", 2], ["Taro", "=1+1"]])


@examples(400)
@given(data=st.binary(max_size=200) | ENCODED)
def test_any_bytes_are_read_or_refused_and_what_is_read_can_be_stored(read, owner, data):
    with suppress(Unreadable, ImportRefused), transaction.atomic():
        reading = read(data)
        assert all(row.card or row.message for row in reading.outcomes)
        if any(row.card for row in reading.outcomes):
            apply(new_import(owner, "", data), reading, Options(again=True, skip_unmatched=True))


@examples(50)
@given(part=st.sampled_from(zipfile.ZipFile(io.BytesIO(BOOK)).namelist()), at=st.integers(0, 900), junk=st.binary())
def test_a_workbook_damaged_anywhere_is_read_or_refused(read, part, at, junk):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as whole, zipfile.ZipFile(damaged := io.BytesIO(), "w") as archive:
        for name in whole.namelist():
            xml = whole.read(name)
            archive.writestr(name, xml[:at] + junk + xml[at + len(junk) :] if name == part else xml)
    for data in (damaged.getvalue(), BOOK[: at * 5] + junk + BOOK[at * 5 + len(junk) :]):
        with suppress(Unreadable):
            assert read(data).outcomes


TRICKY = [
    *("=1+1", "'=1", "+1", "-", "@A1", '="x"', "#N/A", "007", "1e5", "TRUE", "Total", "Name", "Taro", "# x", "sep=;"),
    *(
        'a"b',
        "a,b;c",
        "a\tb",
        "a\nTaro,2",
        "\ufeff",
        "_x000D_",
        "_x005F_",
        "x005F_",
        "&amp;",
        "Ã©",
        "\x85",
        "\u2028",
        " ",
    ),
]
TEXT = st.lists(st.sampled_from(TRICKY) | st.text(max_size=6), max_size=3).map("".join)
COPIES = st.builds(
    Copies,
    card_id=st.sampled_from(["card032", "card033", "card041", "plums", "pochi", "mika", "jab"]),
    condition=st.sampled_from(["", *Condition.values]),
    place_id=st.none() | st.integers(0, 1),
    page=st.none() | st.integers(1, 9999),
    pocket=st.none() | st.integers(1, 9),
    divider=TEXT,
    notes=TEXT,
    tags=TEXT,
    price=st.none() | st.decimals(0, MAX_PRICE, places=2),
    for_trade=st.booleans(),
    front=st.just(""),
    back=st.just(""),
)


@examples(25)
@given(held=st.lists(st.tuples(COPIES, st.integers(1, 99_999)), min_size=1, max_size=8), names=st.tuples(TEXT, TEXT))
@example(
    held=[(Copies("plum", divider=text, notes=f"{text}x{text}", tags=text, price=Decimal(1000)), 1) for text in TRICKY],
    names=("=A1", "Total"),
)
def test_csv_xlsx_and_json_import_again_to_the_same_collection(read, owner, other, described, held, names):
    with transaction.atomic():
        kept = {}
        for index, (name, kind) in enumerate(zip(names, ("binder", "box"), strict=True)):
            with suppress(ChangeRefused):
                kept[index] = places.make_place(owner, name, kind).pk
        changes.add(owner, [(copies._replace(place_id=kept.get(copies.place_id)), count) for copies, count in held])
        for kind in ("csv", "xlsx", "json"):
            data = FORMATS[kind].write(scope_of(owner))
            change = apply(new_import(other, kind, data), read(data), Options())
            assert described(other) == described(owner), kind
            changes.undo(change)
        transaction.set_rollback(True)
