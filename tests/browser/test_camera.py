"""The live camera's module, on a guest's phone at a table, with Chromium's fake camera."""

from tests.support.card_photos import face_of, unknown_face
from tests.support.card_video import WATCH
from tests.support.table_page import start_game


def test_each_showing_is_told_once_and_no_frame_is_kept(install, visit_with_camera, hand):
    site = install("demo").serve()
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
