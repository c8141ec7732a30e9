"""Files as collectors saved them, against the real list."""

import csv
import json
from collections import Counter

import pytest
from django.core.management import CommandError

from collection.catalogue.entries import catalogue_for
from collection.imports.applying import matcher_for
from collection.imports.reading.files import read_list
from tests.support.lists import counts, delimited, workbook

pytestmark = [pytest.mark.real_list, pytest.mark.usefixtures("real_list")]


def results_in(folder):
    results = json.loads((folder / "expected.json").read_text())
    assert set(results) == {path.name for path in folder.iterdir()} - {"expected.json"}
    return {folder / name: result for name, result in results.items()}


def test_every_file_gives_its_expected_result_through_the_command(shared, command):
    def exported():
        copies = Counter()
        for row in command("export", "--format", "json", "--json"):
            copies[row["card"]] += row["quantity"]
        return copies

    for path, result in (results_in(shared / "imports") | results_in(shared / "import-cases")).items():
        before = exported()
        if isinstance(result, dict):
            command("import", path)
            assert exported() == before + Counter(result), path.name
        else:
            with pytest.raises(CommandError) as refusal:
                command("import", path)
            assert [word for word in result if word not in str(refusal.value)] == []
            assert exported() == before


def resaved(path):
    text = path.read_bytes().decode("cp1252").replace("\r\n", "\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        for ending in ("\n", "\r\n", "\r"):
            yield text.replace("\n", ending).encode(encoding)
    yield ("\n\n" + text.replace("\n", "\n\n").rstrip()).encode()
    if path.suffix == ".txt":
        yield text.upper().encode()
        yield workbook(Sheet1=[[line] for line in text.splitlines()])
        yield delimited([line] for line in text.splitlines()).encode()
    if path.suffix == ".csv":
        lines = [line for line in text.splitlines() if "sep=" not in line]
        rows = list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
        for delimiter in ",;\t|":
            yield delimited(rows, delimiter).encode()
            yield delimited([row[::-1] for row in rows], delimiter, quoting=csv.QUOTE_ALL).encode()
            yield delimited([["Saved in 2024"], [], *(["", *row, ""] for row in rows)], delimiter).encode()
        yield workbook(Cards=[[int(cell) if cell.isdigit() else cell for cell in row] for row in rows], Sheet2=[])


def test_every_file_gives_the_same_however_it_is_saved_again(shared, owner):
    for path, result in results_in(shared / "imports").items():
        for data in resaved(path):
            reading = read_list(data, matcher_for(owner))
            if isinstance(result, dict):
                assert counts(reading) == result, data
            else:
                assert [row.candidates for row in reading.outcomes if row.is_problem] == [tuple(result[1:])]


@pytest.mark.parametrize(
    ("line", "copies"), [("{}", 1), ("3 {}", 3), ("3x {}", 3), ("{} x3", 3), ("• 3 x {}", 3), ("3\t{}", 3)]
)
def test_every_card_can_be_typed_by_each_of_its_names(owner, line, copies):
    matcher = matcher_for(owner)
    names = [(name, card.id) for card in catalogue_for(owner).values() for name in {card.name, *card.names}]
    reading = read_list("\n".join(line.format(name) for name, _ in names).encode(), matcher)
    for (name, card_id), row in zip(names, reading.outcomes, strict=True):
        assert row.quantity == copies, name
        assert card_id in (row.card, *row.candidates) or matcher.cards[row.card].name == name, name


def test_the_card_list_itself_with_a_column_of_counts_imports_whole(shared, owner):
    header, *rows = (shared / "card-list/sets/carddata.txt").read_bytes().splitlines()
    data = b"\n".join([b"Owned\t" + header, *(b"2\t" + row for row in rows if row.strip())])
    assert counts(read_list(data, matcher_for(owner))) == dict.fromkeys(catalogue_for(owner), 2)


def test_one_of_every_card_comes_back_from_each_export(owner, own_copies, command, tmp_path):
    everything = dict.fromkeys(catalogue_for(owner), 2)
    own_copies(**everything)
    for kind in ("csv", "xlsx", "json", "txt"):
        command("export", "--output", file := tmp_path / f"cards.{kind}")
        assert counts(read_list(file.read_bytes(), matcher_for(owner))) == everything
