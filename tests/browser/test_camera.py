"""The live camera's module, on a guest's phone at a table, with Chromium's fake camera."""

from PIL import Image

from tests.support.card_photos import face_of
from tests.support.table_page import start_game

WATCH = """async (url) => {
    const { CardCamera } = await import("/static/photos/camera.js");
    const video = document.body.appendChild(document.createElement("video"));
    window.told = [];
    window.camera = new CardCamera({
        video, url,
        onCard: ({ card }) => told.push(card.id),
        onUnsure: ({ candidates }) => told.push(`one of ${candidates.length}`),
        onStatus: ({ state }) => { window.state = state; },
    });
    await camera.start();
}"""


def test_each_showing_is_told_once_and_no_frame_is_kept(install, visit_with_camera, hand):
    site = install("demo").serve()
    path = start_game(site, players=["Ann", "Ben"])
    code = site.api().get(f"/api/v1{path}invitation/").json()["code"]
    page = visit_with_camera(site, f"/join/{code}/", member=None)
    page.get_by_role("checkbox", name="Ben").check()
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(f"**{path}")
    page.evaluate(WATCH, f"/api/v1{path}frames/")
    stranger = face_of("demo010").copy()
    art = (stranger.width // 12, stranger.height // 9, stranger.width * 11 // 12, stranger.height * 5 // 9)
    stranger.paste(Image.effect_mandelbrot((art[2] - art[0], art[3] - art[1]), (-0.8, 0, -0.7, 0.2), 60), art)

    for count, face in enumerate([face_of("demo001"), face_of("demo001"), stranger, face_of("demo020")], 1):
        hand.show(face)
        page.wait_for_function("(count) => told.length >= count", arg=count)
        hand.shake()
        page.wait_for_timeout(800)
    page.evaluate("camera.stop({ finish: true })")
    page.wait_for_function("() => state === 'stopped'")

    assert page.evaluate("told") == ["demo001", "demo001", "one of 3", "demo020"]
    assert not list(site.installation.folder.glob("cache/snapshots/*"))
    assert "Naming cards" not in site.api().get("/api/v1/jobs/").text
