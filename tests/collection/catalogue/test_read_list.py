import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.catalogue import lackey
from collection.catalogue.errors import CatalogueError
from collection.catalogue.lackey import read_rows
from tests.support.card_lists import ROWS, list_text, row

PLAIN = [*ROWS[1:], row("cafe", '"Café" Ticket', instructions='Say "ah", twice.')]
TEXT = list_text(PLAIN)


def cards(data):
    return {row.id: row.cells for row in read_rows(data)}


def spreadsheet(separator, quoting=csv.QUOTE_ALL):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, quoting=quoting)
    writer.writerows(line.split("\t") for line in TEXT.splitlines())
    return saved.getvalue().encode()


def test_cells_are_kept_as_printed_and_the_id_is_the_picture_stem():
    read = cards(TEXT.encode())
    assert (read["storm"]["attack"], read["storm"]["defense"], read["rin"]["attack"]) == ("6*", "5(+1*)", "1/5")
    assert read["cafe"]["name"] == '"Café" Ticket'
    assert "attack" not in read["plum"]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-8-sig"), id="Windows"),
        pytest.param(TEXT.replace("\n", "\r").encode(), id="old Mac"),
        pytest.param(TEXT.encode("utf-16"), id="UTF-16"),
        pytest.param(TEXT.encode("cp1252"), id="Windows-1252"),
        pytest.param(f"My cards\n\n{TEXT}\n\t\t\n".encode(), id="title and blank lines"),
        pytest.param("\n".join(line.rstrip() for line in TEXT.splitlines()).encode(), id="trimmed"),
        pytest.param((TEXT + TEXT).encode(), id="pasted twice"),
        pytest.param(TEXT.replace("ImageFile", "image file").encode(), id="another heading"),
        pytest.param(spreadsheet("\t", csv.QUOTE_MINIMAL), id="quoted only where needed"),
        *(pytest.param(spreadsheet(separator), id=f"spreadsheet {separator!r}") for separator in "\t,;"),
    ],
)
def test_a_list_saved_another_way_reads_the_same(data):
    assert cards(data) == cards(TEXT.encode())


def test_columns_of_another_game_are_kept():
    assert cards(b"Name\tSet\tImageFile\tMana\nElf\tA\telf.jpg\t3\n")["elf"]["Mana"] == "3"


def test_sets_may_number_their_pictures_alike():
    assert list(cards(list_text([row("1", "Ant", set="A"), row("1", "Bee", set="B")]).encode())) == ["1", "B-1"]


def test_a_picture_name_that_cannot_stand_in_an_address_gets_a_safe_id():
    [card_id] = cards(list_text([row("../up there", "Ant")]).encode())
    assert card_id.startswith("up-there-")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a card list"),
        ("<html>Sign in</html>", "not a card list"),
        (list_text([]), "no cards"),
        (list_text([ROWS[0], row("x", "")]), "Line 3 .* no Name"),
        (list_text([ROWS[0], "Half\tSet_Zero\tha"]), "Line 3 .* no Type"),
        (list_text([ROWS[0] + "\tstray"]), "Line 2 .* 16 cells"),
        (list_text([row("x", "Ant"), row("x", "Bee")]), "Lines 2 and 3"),
        (list_text([row("x", "A\0nt")]), "Line 2 .* control character"),
        (list_text([row("x", "n" * 201)]), "Line 2 .* more than 200 characters under name"),
        (list_text([row("x", "Ant", instructions="n" * 4001)]), "more than 4,000 characters"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_list_is_refused_with_its_line(text, message):
    with pytest.raises(CatalogueError, match=message):
        read_rows(text.encode())


@pytest.mark.slow
def test_a_list_just_past_a_limit_is_refused():
    with pytest.raises(CatalogueError, match="larger than 20 MB"):
        read_rows(b" " * (lackey.MAX_LIST_BYTES + 1))
    with pytest.raises(CatalogueError, match="more than 50,000 cards"):
        read_rows(b"Name\tImageFile\n" + b"".join(b"A\t%d\n" % number for number in range(lackey.MAX_CARDS + 1)))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.integers(0, len(TEXT)), st.binary(max_size=30) | st.text('\t\n\r",;\0a').map(str.encode))
def test_no_bytes_raise_an_unexpected_error(at, noise):
    try:
        rows = read_rows(TEXT.encode()[:at] + noise + TEXT.encode()[at + 3 :])
    except CatalogueError:
        return
    assert all(row.id and row.get("name") for row in rows)
