import re
from itertools import combinations

import numpy as np
import pytest

from collection.demo import demo_cards, draw_face
from collection.demo.shapes import corners, drawings
from rules.cards.stats import STATS


@pytest.fixture(scope="module")
def faces():
    return {card.name: draw_face(card) for card in demo_cards()}


@pytest.mark.slow
def test_faces_have_the_shape_of_a_scan(faces):
    assert {(face.mode, face.size) for face in faces.values()} == {("RGB", (489, 705))}


@pytest.mark.slow
def test_a_face_is_the_same_every_time(faces):
    card = demo_cards()[0]
    assert draw_face(card).tobytes() == faces[card.name].tobytes()


def test_any_two_pictures_differ_even_at_a_glance(faces):
    glances = {name: np.asarray(face.crop((24, 78, 464, 450)).reduce(40), float) for name, face in faces.items()}
    for one, other in combinations(glances, 2):
        assert np.abs(glances[one] - glances[other]).mean() > 15, (one, other)


def test_the_text_stays_inside_its_box(faces):
    for name, face in faces.items():
        margins = np.asarray(face.convert("L"))[510:645, [26, 27, 28, 460, 461, 462]]
        assert margins.min() > 200, name


def test_every_drawing_is_on_some_card():
    used = {part.split()[0] for card in demo_cards() for part in card.art.parts}
    used |= set(re.findall(r"use (\S+)", "\n".join(drawings().values())))
    assert used | set(STATS) == set(drawings())


def test_a_shape_with_the_wrong_numbers_is_refused():
    with pytest.raises(ValueError, match="Cannot draw a box"):
        corners("box", [1, 2, 3])
