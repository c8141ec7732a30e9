"""Scan a stack, with Chromium's fake camera playing imitation video."""

import io
import random
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect

from collection.demo import demo_cards
from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.card_photos import face_of, unknown_face
from tests.support.card_video import film, performance
from tests.support.waiting import wait_for

NAMES = {card.id: card.printed.name for card in demo_cards()}
# Calls itself done at the first of the blank frames that follow the film, however slowly that was played.
FILM_IS_OVER = """() => {
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(document.querySelector("video"), 0, 0, 1, 1);
    const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
    return green > 100 && red + blue < 10;
}"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


def learnt(installation):
    installation.python("from collection.photos.indexing import current_index; current_index()")
    return installation.serve()


@pytest.fixture(scope="module")
def site(install_for_module):
    return learnt(install_for_module("demo"))


def holdings(site, member="ann"):
    return site.api(member).get("/api/v1/holdings/", params={"page_size": 100}).json()["results"]


def newest(page):
    return page.locator(".scanned-lines > li").first


def test_sixty_cards_with_repeats_are_each_added_once(install, shared, visit_with_camera, video_file):
    scans = [scan for scan in sorted(shared.glob("card-list/sets/setimages/*/*.jpg")) if scan.parent.name != "general"]
    stack = random.Random(9001).sample(scans, 46)
    for at in range(42, 0, -6):  # Seven copies that follow their first, and seven that come later.
        stack[at:at] = [stack[at - 3], stack[at]]
    film(video_file, performance(stack, seed=9001))
    site = learnt(install("real"))
    page = visit_with_camera(site, "/photos/stack/", phone=False)
    page.get_by_role("button", name="Start the camera").click()
    page.wait_for_function(FILM_IS_OVER, polling=1000, timeout=600_000)
    page.get_by_role("button", name="Stop the camera").click()
    expect(page.get_by_text("The camera is off.")).to_be_visible(timeout=600_000)
    expect(page.locator(".is-adding")).to_have_count(0)

    shown = Counter(scan.stem for scan in stack)
    rows = site.installation.json("export", "--format", "json")
    owned = Counter(row["card"] for row in rows for _ in range(row["quantity"]))
    assert (shown.total(), owned - shown) == (60, Counter())
    assert owned.total() >= 59, shown - owned
    assert len(list(site.installation.folder.glob("media/holdings/*/*.jpg"))) == len(rows) == owned.total()


def test_a_card_is_added_with_its_scan_and_a_sound_through_a_lost_answer_and_undone(site, visit_with_camera, hand):
    visit_with_camera.allow("net::ERR_")
    page = visit_with_camera(site, None, member="ben")
    page.add_init_script(COUNT_NOTES)
    page.goto("/photos/")
    page.get_by_role("link", name="Scan a stack").click()
    page.route("**/stack/copies/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Start the camera").click()
    hand.show(face_of("demo001"))
    expect(newest(page)).to_contain_text("Your first copy")
    assert page.evaluate("notes") == 2
    scan = page.request.get(newest(page).locator("img").get_attribute("src")).body()
    assert Image.open(io.BytesIO(scan)).size == (336, 470)

    stranger = unknown_face()
    hand.show(stranger)
    expect(page.get_by_text("Which card is this?")).to_be_visible()
    assert_accessible(page)
    assert not scrolls_sideways(page)
    page.get_by_label("Search by name").fill(NAMES["demo020"])
    page.get_by_role("option", name=NAMES["demo020"]).click()
    expect(page.get_by_role("heading", name="2 cards added")).to_be_visible()

    page.reload()
    page.get_by_role("button", name=f"Undo {NAMES['demo020']}").dblclick()
    expect(page.get_by_role("heading", name="1 card added")).to_be_visible()
    assert [one["quantity"] for one in holdings(site, "ben")] == [1]


def test_looking_says_what_is_needed_and_stores_nothing(site, visit_with_camera, hand):
    def stored():
        return (
            holdings(site),
            site.api().get("/api/v1/changes/").json(),
            set(site.installation.folder.glob("media/**/*")),
        )

    site.installation.python("from collection.holdings import lists; lists.want_more(first_owner(), 'demo002', 1)")
    before, page = stored(), visit_with_camera(site, "/photos/stack/")
    page.get_by_role("button", name="Do I need it?").click()
    page.reload()
    page.get_by_role("button", name="Start the camera").click()
    hand.show(face_of("demo002"))
    expect(newest(page)).to_contain_text("On your want list")
    page.get_by_role("button", name="Stop the camera").click()
    expect(page.get_by_text("The camera is off.")).to_be_visible()
    wait_for(lambda: not list(site.installation.folder.glob("cache/snapshots/*")))
    assert stored() == before
    assert "demo002" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_over_plain_http_it_leads_to_the_secure_address(site, visit):
    page = visit(site, "/photos/stack/")
    page.get_by_role("link", name="Open it securely").click()
    page.wait_for_url("**/secure/?next=/photos/stack/")
