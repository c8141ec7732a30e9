import datetime
from decimal import Decimal

import pytest

from collection.imports.reading.outcomes import Unreadable
from tests.support.lists import counts, workbook

TWO_AND_ONE = {"plum": 2, "mallet": 1}
TABLES = {
    "the first importer's columns": "Name,Rarity,Quantity\nPaper Plum,Uncommon,2\nFoam Mallet,,1",
    "titles, blank rows and a total": "My cards;;\n;;\nQty;Card\n2;PAPER PLUM\n;\n1; foam mallet \n3;Total",
    "no header": "Paper Plum,2\nFoam Mallet,1",
    "unknown column names": "Thing,Stash\nPaper Plum,2\nFoam Mallet,1",
    "cards under another word": "Location,Qty\nPaper Plum,2\nTeahouse,\nFoam Mallet,1",
    "German": "Anzahl;Karte\n2,0;Paper Plum\n1;Foam Mallet",
    "ids alone": "id,qty\nplum,2\nMALLET,1",
    "a row for each copy": "Name,Set\nPaper Plum,Set 0\nFoam Mallet,Set 0\nPaper Plum,Set 0",
    "numbers that are no counts": "No.,Name,Worth\n112,Paper Plum,5\n57,Foam Mallet,3\n113,Paper Plum,5",
    "blanks, zeros and ticks": "#,Card,Have\n1,Paper Plum,2\n2,Teahouse,\n3,Sky Moped,0\n4,Foam Mallet,x",
    "wanted beside owned": "Card,Want,Have\nPaper Plum,4,2\nFoam Mallet,,1\nTeahouse,1,",
    "plain and foil": "Card,Regular Qty,Foil Qty\nPaper Plum,1,1\nFoam Mallet,,1",
    "a total beside its parts": "Total Qty,Reg Qty,Foil Qty,Card\n2,1,1,Paper Plum\n1,0,1,Foam Mallet",
    "section headings": "Name,Qty\nSet Zero,\nPaper Plum,2\nEQUIPMENT,\nFoam Mallet,1\nSubtotal,3",
    "two files joined": "Name,Qty\nPaper Plum,2\nQty,Name\n1,Foam Mallet",
    "two tables side by side": "Name,Qty,,Name,Qty\nPaper Plum,2,,Foam Mallet,1",
    "Markdown": "| Card | Qty |\n|---|--:|\n| Paper Plum | 2 |\n| Foam Mallet | 1 |",
    "padded by a spreadsheet that wanted commas": "Name;Qty,,\nPaper Plum;2,,\nFoam Mallet;1,,",
    "a line quoted whole": 'Qty,Name,Notes\n"2,Paper Plum,""old, bent"""\n1,Foam Mallet,',
    "tabs with stray quotes": 'Name\tQty\tNotes\nPaper Plum\t2\t"open\nFoam Mallet\t1\tshut"',
    "JSON objects": '{"cards": [{"name": "Paper Plum", "count": 2}, {"name": "Foam Mallet", "count": 1}]}',
    "JSON counts": '{"plum": 2, "Foam Mallet": 1}',
    "TCGplayer's stock sheet": "TCGplayer Id,Product Name,Title,Total Quantity,Add to Quantity\n"
    "7,Paper Plum,,1,1\n8,Foam Mallet,,,1",
}
OTHER_APPS = {
    "ManaBox": "Binder Name,Binder Type,Name,Set code,Set name,Collector number,Foil,Rarity,Quantity,ManaBox ID,"
    "Purchase price,Misprint,Condition,Language,Purchase price currency\n"
    "Red,binder,Taro,S2,Set Two,,normal,rare,2,1234,1.5,false,light_played,en,USD",
    "Deckbox": "Count,Tradelist Count,Name,Edition,Card Number,Condition,Language,Foil,Signed,My Price\n"
    "2,0,Taro,Set Two,33,Good (Lightly Played),English,,,$1.50",
    "Moxfield": '"Count","Tradelist Count","Name","Edition","Condition","Foil","Tags","Last Modified",'
    '"Collector Number","Purchase Price"\n"2","0","Taro","s2","Lightly Played","","","2023-01-01 10:00","033","1.50"',
    "Dragon Shield": '"sep=,"\r\nFolder Name,Quantity,Trade Quantity,Card Name,Set Code,Set Name,Card Number,'
    "Condition,Printing,Price Bought,Date Bought,LOW,MID,MARKET\r\n"
    "Red,2,0,Taro,S2,Set Two,33,LightPlayed,Normal,1.50,3/28/2021,1,2,3",
    "TCGplayer": "Quantity,Name,Simple Name,Set,Card Number,Printing,Condition,Rarity,Product ID,SKU,Price,Price Each\n"
    "2,Taro (Rare),Taro,Set Two,,Normal,Lightly Played,Rare,1,2,$3.00,$1.50",
}


def test_tables_of_every_shape_give_the_same_cards(read):
    for shape, text in TABLES.items():
        assert counts(read(text)) == TWO_AND_ONE, shape


def test_the_columns_and_condition_words_of_other_apps_are_known(read):
    for app, text in OTHER_APPS.items():
        [row] = read(text).outcomes
        said = (row.card, row.quantity, row.details.condition, row.details.price)
        assert said == ("card033", 2, "lightly_played", Decimal("1.50")), app


def test_a_name_with_a_comma_needs_no_quotes(read):
    assert counts(read("Name,Qty\nDrone, Type 1,2\nTurbo 3000,1")) == {"card041": 2, "card040": 1}


def test_rarity_number_or_id_tells_two_cards_of_one_name_apart(read):
    rows = read(
        "Name,Set,Rarity,Id\nTaro,,C,\nTaro,,Rare,\nTaro,,,card032\nTaro,Set 2,,\nTaro,,Promo,\nTeahouse,,,plum"
    )
    assert [row.card for row in rows.outcomes] == ["card032", "card033", "card032", None, None, None]
    assert rows.outcomes[3].candidates == ("card032", "card033")


def test_a_collectors_own_numbering_does_not_choose_between_namesakes(read):
    assert read("ID,Name,Qty\n32,Taro,1\n33,Turbo 3000,1").outcomes[0].status == "ambiguous"
    assert read("No.,Name,Qty\n32,Taro,1\n40,Turbo 3000,1").outcomes[0].card == "card032"


def test_a_row_is_not_passed_over_for_looking_like_a_comment_or_a_header(read):
    reading = read("Name,Type,Qty,Place\nTeahouse,,1,\n#N/A,,1,\nPaper Plumb,Item,2,Box\nName,Type,Qty,Place")
    assert [row.status for row in reading.outcomes] == ["matched", "unmatched", "unmatched", "skipped"]


def test_a_bad_quantity_is_named_with_its_row(read):
    bad = ["lots", "-1", "1.5", "2+1", "#DIV/0!", "NaN", "1.000", "1000000"]
    reading = read("Name;Qty\n" + "".join(f"Paper Plum;{cell}\n" for cell in bad))
    for number, (cell, row) in enumerate(zip(bad, reading.outcomes, strict=True), 2):
        assert (row.status, row.row) == ("invalid", number)
        assert cell in row.message


def test_a_detail_that_cannot_be_read_is_kept_in_the_notes(read):
    [row] = read("Name,Qty,Condition,Price\nPaper Plum,2,so-so,cheap").outcomes
    assert (row.card, row.details.notes) == ("plum", "Price paid: cheap\nCondition: so-so")
    assert "kept in the notes" in row.message


def test_columns_that_leave_a_doubt_are_asked_about_and_can_be_chosen(read):
    for header in ("Card,Ann,Ben", "Card,Count,Quantity"):
        text, (_, first, second) = f"{header}\nPaper Plum,2,4\nFoam Mallet,1,3", header.split(",")
        assert first in read(text).question and second in read(text).question
        assert counts(read(text, **{first: "quantity", second: ""})) == TWO_AND_ONE


def test_a_stray_quote_never_swallows_rows_unseen(read):
    assert counts(read('Name,Qty,Notes\nPaper Plum,2,"open\nFoam Mallet,1,')) == TWO_AND_ONE
    [row] = read('Name,Qty,Notes\nPaper Plum,,"open\nFoam Mallet,1,shut"').outcomes
    assert row.status == "invalid" and "quotes" in row.message


def test_text_in_any_encoding_keeps_its_letters(read):
    for note, encoding in [
        ("café", "cp1252"),
        ("подарок от друга", "cp1251"),
        ("友達からもらった", "cp932"),
        ("🃏", "utf-16"),
    ]:
        assert read(f"Name,Qty,Notes\nPaper Plum,2,{note}".encode(encoding)).outcomes[0].details.notes == note


def test_a_known_limit_a_shift_jis_file_whose_only_japanese_is_hiragana_keeps_its_cards_but_not_its_note(read):
    """chardet takes it for Windows-1252, as docs/importing.md says. Saved as UTF-8, it is read right."""
    text = "Name,Qty,Notes\nPaper Plum,2,ともだちからもらった"
    reading = read(text.encode("cp932"))
    assert counts(reading) == {"plum": 2}
    assert reading.outcomes[0].details.notes == "ともだちからもらった".encode("cp932").decode("cp1252")
    assert read(text.encode("utf-8-sig")).outcomes[0].details.notes == "ともだちからもらった"


def test_a_workbook_gives_every_sheet_of_owned_cards_and_names_the_others(read):
    reading = read(
        workbook(
            Items=[
                ["My cards"],
                [],
                [None, "Card", "Qty", "Date"],
                [None, "Paper Plum", 2.0, datetime.date(1997, 1, 1)],
            ],
            More=[["Qty", "Name"], [True, "Foam Mallet_x000D_"], ["=SUM(A2:A2)", "Total"]],
            Sold=[["Name", "Qty"], ["Teahouse", 1]],
        )
    )
    assert counts(reading) == TWO_AND_ONE
    assert "“Sold” was not imported" in " ".join(reading.notices)


def test_a_formula_with_no_saved_result_is_not_read_as_a_blank(read):
    [row] = read(workbook(Cards=[["Name", "Qty"], ["Paper Plum", "=1+1"]])).outcomes
    assert row.status == "invalid" and "=1+1" in row.message


def test_a_file_that_is_no_list_is_refused_with_the_cause(read):
    causes = {
        b"": "empty",
        b"My cards,\nName,Qty\n": "no rows",
        b"%PDF-1.4": "a PDF",
        b"\xd0\xcf\x11\xe0": "old Excel",
        bytes(range(32)) * 9: "not text",
        workbook(Cards=[["Name"]])[:900]: "damaged or cut off",
        b'[{"card": "plum"},]': "line 1, column 19",
        b"<deck><card>": "damaged or cut off",
        b"<html></html>": "not a LackeyCCG deck",
        b'<!DOCTYPE d [<!ENTITY a "aa">]><deck>&a;</deck>': "entities",
        b"[" * 100_000: "nested too deeply",
    }
    for data, cause in causes.items():
        with pytest.raises(Unreadable, match=cause):
            read(data)
