import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from collection.recognition.index import Reference, build_index
from collection.recognition.recogniser import BACK, Recogniser
from tests.support.card_photos import CARD, TABLE, corners_at, face_of, picture_of
from tests.support.card_video import Studio

KNOWN = [f"demo{number:03}" for number in (1, 2, 3, 4, 5, 6, 20, 30, 45, 60, 75, 90)]
A_BACK, UNKNOWN = "demo090", "demo007"


def reference(card, key=None):
    return Reference(key or card, lambda: np.asarray(face_of(card).convert("L")))


@pytest.fixture(scope="module")
def index():
    return build_index([reference(card) for card in KNOWN])


@pytest.fixture(scope="module")
def recogniser(index):
    return Recogniser(index, {card: card for card in KNOWN} | {A_BACK: BACK})


def find(recogniser, picture):
    return sorted(recogniser.find(np.asarray(picture)), key=lambda found: found.corners[:, 0].mean())


def names(recogniser, picture):
    return [(found.card, found.sure) for found in find(recogniser, picture)]


@pytest.mark.slow
def test_each_card_is_named_and_outlined_from_its_own_top_left(recogniser):
    upright, upside_down = find(recogniser, picture_of(["demo001", face_of("demo020").rotate(180)], columns=2))
    assert (upright.card, upside_down.card) == ("demo001", "demo020")
    assert upright.corners == pytest.approx(np.array(corners_at(0)), abs=2)
    assert upside_down.corners == pytest.approx(np.roll(corners_at(1), 2, axis=0), abs=2)


@pytest.mark.slow
def test_copies_side_by_side_are_each_counted(recogniser):
    assert names(recogniser, picture_of(["demo002"] * 3, degrees=20)) == [("demo002", True)] * 3


def test_a_steeply_tilted_photo_is_read(recogniser):
    flat = np.asarray(picture_of(["demo003", "demo045"], columns=2))
    height, width = flat.shape[:2]
    square = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    tilted = np.float32([[110, 90], [width - 110, 70], [width, height], [0, height - 30]])
    seen = cv2.warpPerspective(flat, cv2.getPerspectiveTransform(square, tilted), (width, height))
    assert names(recogniser, seen) == [("demo003", True), ("demo045", True)]


def test_glare_across_the_art_does_not_hide_a_card(recogniser):
    picture = picture_of(["demo004"], columns=1)
    ImageDraw.Draw(picture).ellipse((30, 130, 330, 200), "white")
    assert names(recogniser, picture) == [("demo004", True)]


def test_the_lower_cards_of_a_fanned_hand_are_sure_by_what_shows(recogniser):
    hand, cards = Image.new("RGB", (620, 460), TABLE), ["demo001", "demo020", "demo045"]
    for number, card in enumerate(cards):
        hand.paste(face_of(card).resize(CARD, Image.Resampling.BOX), (50 + 130 * number, 40 + 12 * number))
    assert names(recogniser, hand) == [(card, True) for card in cards]


def test_small_cards_on_a_large_table_are_found(recogniser):
    table = Image.new("RGB", (1600, 1200), (70, 90, 60))
    table.paste(face_of("demo005").resize((110, 154), Image.Resampling.BOX), (200, 900))
    table.paste(face_of("demo060").resize((110, 154), Image.Resampling.BOX).rotate(90, expand=True), (1300, 100))
    assert names(recogniser, table) == [("demo005", True), ("demo060", True)]


@pytest.mark.slow
def test_a_card_that_only_shares_a_frame_is_seen_but_not_named(recogniser):
    known, unknown = find(recogniser, picture_of(["demo001", UNKNOWN], columns=2))
    assert (known.card, unknown.card, unknown.sure) == ("demo001", None, False)
    assert unknown.corners == pytest.approx(np.array(corners_at(1)), abs=6)


def test_backs_and_blank_paper_are_not_cards(recogniser):
    assert names(recogniser, picture_of([A_BACK, Image.new("RGB", CARD, "white"), A_BACK])) == []


@pytest.mark.slow
def test_a_page_of_text_with_pens_across_it_is_not_a_card(recogniser):
    page = Image.new("RGB", CARD, (240, 235, 220))
    draw = ImageDraw.Draw(page)
    draw.text((12, 12), "shopping list and other notes\n" * 16, fill=(40, 40, 38), font_size=16)
    draw.line((0, 340, 250, 130), fill=(220, 90, 40), width=22)
    draw.line((90, 0, 200, 350), fill=(60, 100, 30), width=22)
    draw.line((0, 150, 250, 10), fill=(60, 30, 140), width=22)
    picture = picture_of([None], columns=1).point(lambda value: value // 3)
    picture.paste(page, tuple(corners_at(0)[0]))
    assert recogniser.find(np.asarray(picture)) == []


def test_a_picture_that_the_caller_may_not_use_is_never_offered(index):
    (found,) = find(Recogniser(index, {card: card for card in KNOWN[1:]}), picture_of(["demo001"], columns=1))
    assert found.card is None
    assert "demo001" not in found.candidates


@pytest.mark.parametrize(("second", "sure"), [("demo001", True), ("reprint", False)])
def test_a_face_is_sure_unless_it_belongs_to_two_cards(index, second, sure):
    both = build_index([*map(reference, KNOWN), reference("demo001", "again")], index)
    recogniser = Recogniser(both, {card: card for card in KNOWN} | {"again": second})
    (found,) = find(recogniser, picture_of(["demo001"], columns=1))
    assert found.sure is sure
    assert {"demo001", second} <= set(found.candidates)


def test_a_rough_outline_is_named_and_corrected(recogniser):
    rough = np.roll(np.add(corners_at(0), [[14, -9], [-12, 16], [15, 12], [8, -17]]), 2, axis=0)
    found = recogniser.name(np.asarray(picture_of(["demo030"], columns=1)), rough.astype(np.float32))
    assert found.card == "demo030"
    assert found.corners == pytest.approx(np.array(corners_at(0)), abs=2)


def test_with_no_pictures_at_all_cards_are_still_outlined():
    found = find(Recogniser(build_index([]), {}), picture_of(["demo001", None, "demo045"]))
    assert [one.card for one in found] == [None, None]
    assert found[1].corners == pytest.approx(np.array(corners_at(2)), abs=6)


def test_with_no_pictures_a_page_of_touching_cards_is_divided():
    page = Image.new("RGB", (3 * CARD[0] + 80, 3 * CARD[1] + 80), "white")
    for number, card in enumerate(KNOWN[3:]):
        page.paste(face_of(card).resize(CARD), (40 + number % 3 * CARD[0], 40 + number // 3 * CARD[1]))
    centres = [(found.corners.mean(axis=0) - 40) // CARD for found in find(Recogniser(build_index([]), {}), page)]
    assert sorted(map(tuple, centres)) == list(np.ndindex(3, 3))


@pytest.mark.parametrize("size", [(1, 1), (2, 2600), (2600, 1), (9, 7), (40, 900), (300, 300)])
def test_noise_of_any_shape_holds_no_card(recogniser, size):
    assert recogniser.find(np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)) == []


def fan_of(cards, step):
    hand = Image.new("RGB", (1000, 700), TABLE)
    for number, card in enumerate(cards):
        layer, face = Image.new("RGBA", hand.size), face_of(card) if isinstance(card, str) else card
        layer.paste(face.resize(CARD, Image.Resampling.BOX), (374, 80))
        layer = layer.rotate(step * (len(cards) / 2 - number), Image.Resampling.BICUBIC, center=(500, 900))
        hand.paste(layer, mask=layer)
    return hand


@pytest.mark.slow
@pytest.mark.parametrize("step", [7, -7])
def test_a_fan_that_shows_a_third_of_each_card_is_named_whichever_way_it_is_spread(recogniser, step):
    cards = ["demo001", "demo020", "demo045", "demo045", "demo002"]
    assert sorted(names(recogniser, fan_of(cards, step))) == [(card, True) for card in sorted(cards)]


@pytest.mark.slow
@pytest.mark.parametrize(("stranger", "seen"), [(UNKNOWN, [None]), (Image.new("RGB", CARD, "white"), [])])
def test_a_card_in_a_fan_that_is_unknown_or_lost_in_glare_gets_no_name_and_hides_no_other(recogniser, stranger, seen):
    cards = ["demo001", "demo020", stranger, "demo045"]
    assert [card for card, _ in names(recogniser, fan_of(cards, 7))] == ["demo001", "demo020", *seen, "demo045"]


def held(recogniser, frame, among=()):
    return [(found.card, found.sure) for found in recogniser.find_held(frame, among)]


@pytest.mark.slow
def test_a_held_card_is_named_whether_or_not_it_is_expected(recogniser):
    studio = Studio()
    [frame] = studio.pick_up(face_of("demo001")).hold(0.1)
    for among in ([], ["demo001", "demo002"], ["demo002", "demo003"]):
        assert held(recogniser, frame, among) == [("demo001", True)]
    assert held(recogniser, studio.empty(0.1)[0], ["demo001"]) == []


@pytest.mark.slow
def test_of_two_cards_with_one_picture_the_expected_one_is_sure():
    twins = Recogniser(
        build_index([*map(reference, KNOWN), reference("demo001", "reprint")]),
        {key: key for key in [*KNOWN, "reprint"]},
    )
    [frame] = Studio().pick_up(face_of("demo001")).hold(0.1)
    assert [sure for _, sure in held(twins, frame)] == [False]
    assert [held(twins, frame, [card]) for card in ("demo001", "reprint")] == [[("demo001", True)], [("reprint", True)]]


@pytest.mark.slow
def test_a_shaken_card_leaves_a_trace_and_one_that_was_taken_away_leaves_none(recogniser):
    studio = Studio()
    assert all(recogniser.trace(frame, "demo020") for frame in studio.pick_up(face_of("demo020")).shake())
    assert not recogniser.trace(studio.empty(0.1)[0], "demo020")
