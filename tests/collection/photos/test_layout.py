import cmath
import math

import pytest

from collection.photos import layout
from collection.photos.outline import turned
from tests.support.card_photos import corners_at


def page(drawing, degrees=0, taper=0.0):
    """Outlines from a drawing: X is a card, V a card upside down, and a dot an empty pocket."""
    rows = drawing.split()
    outlines = []
    for number, mark in enumerate("".join(rows)):
        if mark != ".":
            points = [complex(x - 450, y) / (1 + taper * y / 1200) for x, y in corners_at(number, len(rows[0]))]
            points = [point * cmath.rect(1, math.radians(degrees)) for point in points]
            outlines.append(turned([[point.real, point.imag] for point in points], 2 * (mark == "V")))
    return outlines


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 265])
@pytest.mark.parametrize("taper", [0, 0.35])
def test_pockets_are_counted_as_the_page_is_read_however_the_camera_was_held(degrees, taper):
    outlines = page("VX. XXX .XX", degrees, taper)
    assert (layout.page_size(outlines), layout.on_page(outlines, (1, 1), 9).pockets) == (9, [1, 2, 4, 5, 6, 8, 9])


def test_an_empty_middle_row_and_column_are_counted():
    assert layout.on_page(page("X.X ... X.X"), (1, 1), 9).pockets == [1, 3, 7, 9]


@pytest.mark.parametrize("drawing", ["X", "XXXXXXXXX"])
def test_a_single_card_or_a_long_row_is_no_page(drawing):
    assert layout.page_size(page(drawing)) is None


@pytest.mark.parametrize("degrees", [0, 8, 90, 180])
@pytest.mark.parametrize(
    "drawing",
    ["XXX XXX ...", "... XXX XXX", ".XX .XX .XX", "XX. X.. ...", "... .X. ...", ".... .XXX .XX.", "..X ... ... ..."],
)
def test_empty_outer_rows_and_columns_lie_where_the_photo_has_room_for_them(drawing, degrees):
    corners = [corner for outline in page(drawing.replace(".", "X"), degrees) for corner in outline]
    (left, right), (top, bottom) = ((min(values) - 30, max(values) + 90) for values in zip(*corners, strict=True))
    outlines = [[[x - left, y - top] for x, y in outline] for outline in page(drawing, degrees)]
    marks = drawing.replace(" ", "")
    expected = (len(drawing.split()[0]), [at for at, mark in enumerate(marks, 1) if mark == "X"])
    assert layout.on_page(outlines, (right - left, bottom - top), len(marks)) == expected


def test_a_close_photo_of_one_card_or_one_row_shows_loose_cards():
    assert layout.on_page([corners_at(0)], (364, 464), 9) is None
    assert layout.on_page([corners_at(at) for at in range(3)], (924, 464), 9) is None
