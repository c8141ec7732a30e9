import csv
import io
import json

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from collection.catalogue import editing
from collection.catalogue.models import Card
from collection.holdings import changes, places
from collection.holdings.copies import Copies

pytestmark = pytest.mark.usefixtures("awkward_list")
FORMULAS = ["=SUM(A1:A9)", "+1", "-1", "@cmd", "＝1"]


def download(client, kind):
    answer = client.get("/api/v1/collection/export/", {"format": kind})
    assert answer["Content-Disposition"].endswith(f'.{kind}"')
    return answer.content


def test_json_has_a_row_for_each_holding(owner, command):
    changes.add(owner, [(Copies("plum"), 2), (Copies("plum", "mint"), 1)])
    rows = command("export", "--format", "json", "--json")
    assert [(row["card"], row["quantity"]) for row in rows] == [("plum", 2), ("plum", 1)]


def test_text_is_a_typed_list_that_tells_namesakes_apart(own_copies, command):
    own_copies(plums=3, card033=1)
    assert command("export", "--format", "txt") == "3x 2 Paper Plums\n1x Taro [card033]\n"


def test_text_that_starts_like_a_formula_stays_text_and_comes_back_unchanged(owner, other, api, import_text, described):
    for text in FORMULAS:
        place = places.make_place(owner, text)
        changes.add(owner, [(Copies("plum", place_id=place.pk, divider=text, notes=text, tags=text), 1)])
    text, book = download(api, "csv"), download(api, "xlsx")
    cells = [cell for row in csv.reader(io.StringIO(text.decode())) for cell in row]
    assert [cells.count(f"'{formula}") for formula in FORMULAS] == [4] * 5 and not set(cells) & set(FORMULAS)
    stored = [cell for row in load_workbook(io.BytesIO(book)).active for cell in row if cell.value in FORMULAS]
    assert [(cell.data_type, cell.quotePrefix) for cell in stored] == [("s", True)] * 20
    for data in (text, book):
        import_text(data, "--user", "ben", "--replace")
        assert described(other) == described()


def test_a_member_exports_only_their_own(own_copies, signed_in, other_signed_in):
    own_copies(plum=1)
    assert b"Paper Plum" in signed_in.get("/collection/export/?format=csv").content
    assert other_signed_in.get("/collection/export/?format=json").json() == []


def test_a_file_that_cannot_be_written_is_named(command, tmp_path):
    with pytest.raises(CommandError, match="cannot be written"):
        command("export", "--output", tmp_path / "absent" / "cards.csv")


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_a_home_made_card_comes_back_once_in_another_catalogue(owner, other, api, import_text, owned, kind):
    cells = {"name": "Paper Plum", "type": "Character", "attack": "3", "text": 'Says "hé",\ntwice.'}
    card = editing.add_card(owner, cells, facts={"gender": "female"})
    changes.add(owner, [(Copies(card.pk), 2), (Copies(card.pk, "mint"), 1), (Copies("plum"), 1)])
    for option in ("--again", "--replace"):
        import_text(download(api, kind), "--user", "ben", option)
        made = Card.objects.get(owner=other)
        assert (made.row, made.facts, owned(other)) == (card.row, card.facts, {made.pk: 3, "plum": 1})


def test_a_damaged_home_made_card_is_named_and_leaves_nothing(import_text, owned):
    sound = '{"cells": {"name": "Ant", "type": "Item"}}'
    rows = [{"name": "Ant", "homemade_card": sound}, {"name": "Bee", "homemade_card": '{"cells": {"name": "Bee"}}'}]
    with pytest.raises(CommandError, match="Row 2 describes a home-made card"):
        import_text(json.dumps(rows))
    assert not owned() and not Card.objects.filter(source="custom").exists()
