"""Lists as people keep them: with wants, several cards to a line, card numbers, empty boxes and merged cells."""

import io
import zipfile
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from collection.imports.reading.outcomes import Unreadable
from collection.imports.wishes import wished
from tests.support.lists import counts, workbook

HEADINGS = ["WANT", "Wants:", "Wish list", "## My wishlist", "# wanted", "**Looking for**", "[W]", "-- Need --"]
HEADINGS += ["Cards I still need (3)", "Ben's wants:", "Missing from Set Two", "// Want list", "Don't have"]
HAVES_AND_WANTS = [
    *(f"Paper Plum x2\n{heading}\nCharacters:\n3 Teahouse" for heading in HEADINGS),
    "WANT\nTeahouse x3\n\nFor trade:\n2 Paper Plum",
    "Have: Paper Plum x2\nWant: Teahouse x2, Teahouse",
    "[H] 2 Paper Plum [W] 3 Teahouse",
    "My haves and wants\n2 Paper Plum\n3 Teahouse # want",
    "Name,Have,Want\nPaper Plum,2,\nTeahouse,0,3",
    "Name,Qty,Qty wanted\nPaper Plum,2,0\nTeahouse,,3",
    "Name,Qty\nPaper Plum,2\nWish list,\nTeahouse,3",
    "Wish list,\nName,Qty\nTeahouse,3\nOwned,\nName,Qty\nPaper Plum,2",
    "Name,Qty,Status\nPaper Plum,2,Have\nTeahouse,3,Want",
    "Card,Qty\nPaper Plum,2\n\nWanted,Qty\nTeahouse,3",
    "Wants\n3 Teahouse\nWant to trade:\n2 Paper Plum",
    "Have,Want\nPaper Plum x2,Teahouse\n,2 Teahouse",
    "Qty,Have,Qty,Want\n2,Paper Plum,3,Teahouse",
    "HAVE,,,WANT,\nName,Qty,,Name,Qty\nPaper Plum,2,,Teahouse,3",
    "Binder Name,Binder Type,Name,Quantity\nWanted,binder,Paper Plum,2\nSoon,list,Teahouse,3",
    "Folder Name,Quantity,Card Name\nRed,2,Paper Plum\nWishlist,3,Teahouse",
    '{"have": {"plum": 2}, "wishList": [{"name": "Teahouse", "count": 3}]}',
    workbook(Cards=[["Name", "Qty"], ["Paper Plum", 2]], Wants=[["Name", "Qty"], ["Teahouse", 3]]),
]


def test_wanted_cards_are_never_owned(read):
    for data in HAVES_AND_WANTS:
        reading = read(data)
        assert (counts(reading), wished(reading.outcomes)) == ({"plum": 2}, {"teahouse": 3}), data
    for data in ("Name,Want\nTeahouse,3", "Wanted,Qty\nTeahouse,3", workbook(Wishlist=[["3 Teahouse"]])):
        assert (counts(read(data)), wished(read(data).outcomes)) == ({}, {"teahouse": 3}), data


def test_a_remark_that_speaks_of_wanting_is_no_heading(read):
    assert counts(read("# I want to sort these\nTeahouse\n# missing corners\nPaper Plum")) == {"teahouse": 1, "plum": 1}


def test_sold_cards_and_misspelt_wants_hold_up_nothing(read):
    reading = read("Teahouse\nSold:\nPaper Plum\nWant:\nFoam Malet")
    assert (counts(reading), wished(reading.outcomes)) == ({"teahouse": 1}, {})
    assert "No card is called “Foam Malet”" in reading.outcomes[-1].message


def test_a_want_column_names_what_it_cannot_read(read):
    misspelt, uncounted = read("Name,Want\nFoam Malet,1\nPaper Plum,lots").outcomes
    assert "No card is called" in misspelt.message and "“lots” is not a whole number" in uncounted.message


def test_every_card_of_a_line_is_read(read):
    for text in (
        "Paper Plum x3, Drone, Type 1 x2, Teahouse",
        "3 Paper Plum; 2 Drone, Type 1; Teahouse (Set 0, NM)",
        "Paper Plum x2, Teahouse,\nPaper Plum, Drone, Type 1 and Drone, Type 1",
    ):
        assert counts(read(text)) == {"plum": 3, "card041": 2, "teahouse": 1}, text
    assert counts(read(", ".join(["Teahouse", "Paper Plum"] * 500))) == {"teahouse": 500, "plum": 500}
    assert [row.status for row in read("Paper Plum x3, Teahuose x2").outcomes] == ["matched", "unmatched"]
    assert counts(read("card040,Turbo 3000,2")) == {"card040": 2}


def test_a_cards_number_is_not_its_quantity(read):
    for line in ("{:03} {}", "{} {}", "#{} {}", "{:03}. {}", "{:03} - {}", "[x] {:03} {}", "{1} {0:03}", "{:03}\t{}"):
        text = "\n".join(line.format(*card) for card in [(33, "Taro"), (40, "Turbo 3000"), (42, "Mika's Helmet")])
        assert counts(read(text)) == {"card033": 1, "card040": 1, "card042": 1}, text
    assert counts(read("040 Turbo 3000 x2\n042 Mika's Helmet")) == {"card040": 2, "card042": 1}
    assert counts(read("01 Teahouse\n02 Paper Plum")) == {"teahouse": 1, "plum": 1}


def test_a_number_that_could_be_either_is_asked_about(read):
    doubt, _ = read("42 Mika's Helmet\n3 Teahouse").outcomes
    assert doubt.status == "invalid" and "card's number" in doubt.message
    assert counts(read("42x Mika's Helmet\n30 Turbo 3000")) == {"card042": 42, "card040": 30}


def test_an_empty_box_is_no_copy(read):
    for line in ("_ {}", "___{}", "[_] {}", "( ) {}", "□ {}", "- [ ] {}", "{} ___", "{} [ ]", "~~{}~~", "12 _ {}"):
        assert counts(read(f"x Teahouse\n{line.format('Paper Plum')}\n_2_ Foam Mallet")) == {"teahouse": 1, "mallet": 2}
    assert counts(read("Name,Set\n_ Paper Plum,Set 0\nTeahouse,Set 0")) == {"teahouse": 1}


def test_what_deck_sites_add_to_a_line_is_passed_over(read):
    for line in ("2 Taro (33)", "2 Taro [S2:33] [foil]", "2x Taro (R) ■ ■", "2x Taro (s2) 33 [Heroes] ^Have,#37d67a^"):
        assert counts(read(f"Main\n{line}")) == {"card033": 2}, line


def test_deckboxs_cost_is_not_a_price(read):
    rows = read("Count,Tradelist Count,Name,My Price,Cost,Price\n1,0,Teahouse,$4.00,{R},$5\n1,0,Paper Plum,,2,$9")
    assert [(row.details.price, row.details.notes) for row in rows.outcomes] == [(Decimal(4), ""), (None, "")]
    assert read("Name,Cost\nTeahouse,1.50").outcomes[0].details.price == Decimal("1.50")


def merged(rows, *ranges):
    book = load_workbook(io.BytesIO(workbook(Cards=rows)))
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_merged_cell_belongs_to_each_of_its_rows(read):
    rows = [
        ["Name", "Qty", "Binder", "Page"],
        ["Teahouse", 2, "Blue", 4],
        ["Paper Plum", 3],
        [None, 1],
        ["Sky Moped", 1],
    ]
    reading = read(merged(rows, "C2:C4", "D2:D3", "A3:A4"))
    assert [(row.card, row.details.place, row.details.page) for row in reading.outcomes] == [
        *[("teahouse", "Blue", 4), ("plum", "Blue", 4), ("plum", "Blue", None), ("moped", "", None)]
    ]


def test_a_merged_quantity_is_not_counted_twice(read):
    rows = [["Name", "Qty", "Notes"], ["Teahouse", 2, "bent"], [None, None, "signed"]]
    assert counts(read(merged(rows, "A2:A3", "B2:B3"))) == {"teahouse": 2}
    shared = read(merged([["Name", "Qty"], ["Teahouse", 2], ["Paper Plum"]], "B2:B3")).outcomes[1]
    assert shared.status == "invalid" and "merged" in shared.message


def test_a_strict_workbook_is_refused_by_name(read):
    usual, strict = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    with zipfile.ZipFile(io.BytesIO(workbook(A=[["Teahouse"]]))) as book, zipfile.ZipFile(io.BytesIO(), "w") as saved:
        data = saved.fp
        for name in book.namelist():
            saved.writestr(name, book.read(name).replace(usual, strict))
    with pytest.raises(Unreadable, match="Strict Open XML"):
        read(data.getvalue())


def test_a_note_keeps_its_letters_in_a_legacy_encoding_or_at_the_end_of_a_long_file(read):
    for note, encoding, before in [("Świetny stan żółć", "cp1250", 0), ("朋友送的", "gb18030", 0), ("é", "utf-8", 900)]:
        text = "Name,Qty,Notes\n" + f"Teahouse,1,{'a' * 250}\n" * before + f"Paper Plum,2,{note}"
        assert read(text.encode(encoding)).outcomes[-1].details.notes == note
