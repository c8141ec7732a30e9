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
    assert (layout.page_size(outlines), layout.pockets(outlines)) == (9, [1, 2, 4, 5, 6, 8, 9])


def test_an_empty_middle_row_and_column_are_counted():
    assert layout.pockets(page("X.X ... X.X")) == [1, 3, 7, 9]


@pytest.mark.parametrize("drawing", ["X", "XXXXXXXXX"])
def test_a_single_card_or_a_long_row_is_no_page(drawing):
    assert layout.page_size(page(drawing)) is None
