import io
import zipfile

import pytest
from django.core.management import CommandError

from collection.holdings.models import MAX_COPIES, MAX_NAME, MAX_NOTES, MAX_TAGS
from collection.imports.applying import MAX_PLACES
from collection.imports.reading.outcomes import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_LINE,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Unreadable,
)
from collection.trades import friends


def packed(*sheet):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        with archive.open("xl/worksheets/sheet1.xml", "w") as member:
            for part in sheet:
                member.write(part)
    return saved.getvalue()


def test_a_file_one_byte_too_large_is_refused(import_text):
    with pytest.raises(CommandError, match="larger than 64 MB"):
        import_text(bytes(MAX_BYTES + 1))


@pytest.mark.slow
def test_one_row_too_many_is_refused_in_every_kind_of_file(read):
    rows = MAX_ROWS + 1
    files = [
        "Teahouse\n" * rows,
        "Name,Qty\n" + "Teahouse,1\n" * rows,
        "[" + "{}," * MAX_ROWS + "{}]",
        "<deck>" + "<card/>" * rows + "</deck>",
        packed(b"<row><c><v>1</v></c></row>" * (rows + 1)),
    ]
    for data in files:
        with pytest.raises(Unreadable, match="more than 250,000 rows"):
            read(data)


@pytest.mark.slow
def test_a_small_workbook_that_unpacks_too_large_is_refused(read):
    with pytest.raises(Unreadable, match="unpacks to more than 300 MB"):
        read(packed(*[bytes(2**20)] * (MAX_UNPACKED_BYTES // 2**20), b" "))


def test_one_column_too_many_is_refused(read):
    assert read("Name,Qty\nTeahouse,1" + ",a" * (MAX_COLUMNS - 2)).outcomes[0].card
    with pytest.raises(Unreadable, match="Row 2 has more than 200 columns"):
        read("Name,Qty\nTeahouse,1" + ",a" * (MAX_COLUMNS - 1))


def test_a_cell_or_a_line_one_character_too_long_makes_its_row_invalid(read):
    for column, longest in {"Notes": MAX_NOTES, "Tags": MAX_TAGS, "Place": MAX_NAME, "Divider": MAX_NAME}.items():
        fits, over = read(f"Name,{column}\nTeahouse,{'a' * longest}\nTeahouse,{'a' * longest}a").outcomes
        assert fits.card and over.status == "invalid" and f"{longest:,} characters" in over.message
    assert f"{MAX_LINE} characters" in read("a" * (MAX_LINE + 1)).outcomes[0].message


def test_rows_that_add_up_to_one_copy_too_many_import_nothing(import_text, owned):
    with pytest.raises(CommandError, match="at most 999,999 copies"):
        import_text(f"Paper Plum\n{MAX_COPIES} Teahouse\nTeahouse")
    assert not owned()


def test_one_place_too_many_is_refused(import_text):
    with pytest.raises(CommandError, match="more than 2,000 places"):
        import_text("Name,Box\n" + "".join(f"Teahouse,Box {number}\n" for number in range(MAX_PLACES + 1)))


def test_a_list_to_compare_has_a_smaller_limit(api):
    answer = api.post("/api/v1/collection/compare/", {"text": "a" * (friends.MAX_BYTES + 1)})
    assert answer.status_code == 400 and "2 MB" in answer.json()["detail"]
