"""The live camera at a table, with Chromium's fake camera."""

import pytest
from playwright.sync_api import expect

from tests.support.card_photos import face_of, unknown_face
from tests.support.card_video import WATCH
from tests.support.table_page import gains, open_table, start_game


@pytest.fixture(scope="module")
def site(install_for_module):
    return install_for_module("demo").serve()


def test_each_showing_is_told_once_and_no_frame_is_kept(site, visit_with_camera, hand):
    path = start_game(site, players=["Ann", "Ben"])
    code = site.api().get(f"/api/v1{path}invitation/").json()["code"]
    page = visit_with_camera(site, f"/join/{code}/", member=None)
    page.get_by_role("checkbox", name="Ben").check()
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(f"**{path}")
    page.evaluate(WATCH, [f"/api/v1{path}frames/", []])
    stranger = unknown_face()

    for count, face in enumerate([face_of("demo001"), face_of("demo001"), stranger, face_of("demo020")], 1):
        hand.show(face)
        page.wait_for_function("(count) => told.length >= count", arg=count)
        hand.shake()
        page.wait_for_timeout(800)
    page.evaluate("camera.stop({ finish: true })")
    page.wait_for_function("() => state === 'stopped'")

    assert [one["card"] or one["candidates"] for one in page.evaluate("told")] == ["demo001", "demo001", 3, "demo020"]
    assert not list(site.installation.folder.glob("cache/snapshots/*"))
    assert "Naming cards" not in site.api().get("/api/v1/jobs/").text


def test_a_card_that_the_camera_cannot_place_is_named_by_hand(site, visit_with_camera, hand):
    path = start_game(site, players=["Ann"], board=[[0, 0], [1, 0]], commands=gains("Ann", hana="demo001"))
    table = open_table(visit_with_camera, site, path).move("A1")
    before = table.revision
    table.press("Camera", table.root)
    expect(table.page.locator("[data-camera]")).to_have_attribute("data-camera", "watching")
    hand.show(unknown_face())
    expect(table.sheet).to_have_attribute("data-sheet", "unsure", timeout=240_000)
    assert (table.press("None of these").open_sheet, table.revision) == ("turn-up", before)
    table.name_card("demo014", "mori").saved()
    expect(table.party("Ann")).to_contain_text("Inspector Mori")
