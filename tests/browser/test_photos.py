"""From a photo to owned copies, in a phone's browser, with the demo cards."""

import pytest
from playwright.sync_api import expect

from collection.demo import demo_cards
from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.card_photos import corners_at, photo_of, unknown_face
from tests.support.table_page import NO_GUIDE, TablePage, start_game
from tests.support.waiting import wait_for

NAMES = {card.id: card.printed.name for card in demo_cards()}
PAGE = ["demo001", "demo002", "demo003", "demo020", None, "demo030", "demo045", "demo045", "demo075"]


@pytest.fixture(scope="module")
def site(install_for_module):
    installation = install_for_module("demo")
    installation.python("from collection.holdings.places import *; make_place(first_owner(), 'Red binder', 'binder')")
    return installation.serve()


def file(name, data):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


def owned(site, query):
    results = site.api().get("/api/v1/cards/", params={"q": query}).json()["results"]
    return {card["id"]: card["owned"] for card in results}


@pytest.mark.hosted
def test_a_binder_page_goes_from_the_camera_to_owned_copies_and_back(site, visit):
    before = owned(site, NAMES["demo045"])["demo045"]
    page = visit(site, "/photos/")
    page.get_by_label("Take a photo").set_input_files(file("page.jpg", photo_of(PAGE)))
    tile = page.get_by_role("link", name="8 cards page.jpg")
    expect(tile).to_be_visible()
    assert_accessible(page)
    tile.click()
    expect(page.locator(".outline")).to_have_count(8)
    expect(page.locator(".pair-name")).to_have_text([NAMES[card] for card in PAGE if card])
    page.get_by_label("Put them in").select_option(label="Red binder")
    page.get_by_label(f"Page 1, pocket 1: {NAMES['demo001']}").click()
    page.get_by_label("Page 1, pocket 5: empty").click()
    assert_accessible(page)
    assert not scrolls_sideways(page)

    page.get_by_role("button", name="Add 8 cards to Red binder").click()
    expect(page.get_by_text("Added 8 cards to Red binder.")).to_be_visible()
    assert owned(site, NAMES["demo045"])["demo045"] == before + 2
    held = site.api().get("/api/v1/holdings/", params={"card": "demo001"}).json()["results"]
    assert [one["pocket"] for one in held if one["pocket"]] == [5]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Add 8 cards")).to_be_visible()
    assert owned(site, NAMES["demo045"])["demo045"] == before


def test_an_unknown_card_becomes_a_new_one_and_a_missed_one_is_outlined(site, visit):
    stranger = unknown_face()
    page = visit(site, "/photos/", member="ben")
    page.get_by_label("Choose photos").set_input_files(file("two.jpg", photo_of(["demo060", stranger], 2, degrees=0)))
    page.get_by_role("link", name="Check two.jpg", exact=True).click()
    page.get_by_role("button", name="Name it").click()
    page.get_by_text("make a new card").click()
    page.get_by_label("Name", exact=True).fill("<b>Fractal</b>")
    assert_accessible(page)
    page.get_by_role("button", name="Make the card").click()
    expect(page.get_by_role("checkbox", name="<b>Fractal</b>")).to_be_checked()

    page.get_by_label("Change card 1").click()
    page.get_by_role("button", name="Not a card").click()
    expect(page.locator(".pair")).to_have_count(1)
    page.get_by_role("button", name="Outline a missed card").click()
    sheet = page.get_by_role("application")
    scale = sheet.bounding_box()["width"] / float(sheet.get_attribute("viewBox").split()[2])
    for x, y in corners_at(0):
        sheet.tap(position={"x": x * scale + 3, "y": y * scale - 3})
    expect(page.get_by_role("checkbox", name=NAMES["demo060"])).to_be_checked()

    page.get_by_label("Change card 1").click()
    page.get_by_label("Search by name").fill(NAMES["demo001"])
    page.get_by_role("option", name=NAMES["demo001"]).click()
    expect(page.get_by_role("checkbox", name=NAMES["demo001"])).to_be_checked()


def test_a_batch_outlasts_a_broken_file_a_dropped_connection_and_a_crash(site, visit):
    visit.allow("status of 400|net::ERR_")
    page = visit(site, "/photos/", phone=False)
    page.route("**/api/v1/photos/", lambda route: route.abort(), times=1)
    first, second = photo_of(["demo004", "demo005"]), photo_of(["demo006"])
    page.get_by_label("Choose photos").set_input_files(
        [file("10.jpg", second), file("2.jpg", first), file("3.jpg", first[:4000]), file("4.jpg", first)]
    )
    expect(page.get_by_text("This picture is damaged or cut off")).to_be_visible()
    expect(page.get_by_text("You have sent 4.jpg before")).to_be_visible()
    expect(page.get_by_role("link", name="10.jpg")).to_be_visible()
    site.kill()
    site.start()
    expect(page.get_by_role("button", name="Add 2 2.jpg")).to_be_visible()
    expect(page.get_by_role("button", name="Add 1 10.jpg")).to_be_visible()
    page.get_by_role("button", name="sure cards").click()

    def added():
        photos = site.api().get("/api/v1/photos/").json()["results"][-2:]
        return [(photo["name"], photo["counts"]["added"]) for photo in photos] == [("2.jpg", 2), ("10.jpg", 1)]

    wait_for(added)


def test_a_guest_enters_an_opening_hand_with_one_picture(site, visit):
    path = start_game(site, players=["Ann", "Ben"], board=[[0, 0], [1, 0]], start={"Ann": [0, 0], "Ben": [1, 0]})
    code = site.api().get(f"/api/v1{path}invitation/").json()["code"]
    page = visit(site, None, member=None)
    page.add_init_script(NO_GUIDE)
    page.goto(f"/join/{code}/")
    page.get_by_role("checkbox", name="Ben").check()
    page.get_by_role("button", name="Play").click()
    table, hand = TablePage(page).saved(), ["demo001", "demo002", "demo003"]
    table.press("Add a card for Ben", table.root)
    table.sheet.get_by_label("Photo").set_input_files(file("hand.jpg", photo_of(hand)))
    table.press("Add 3 cards")

    def entered():
        pieces = site.api().get(f"/api/v1{path}").json()["state"]["pieces"].values()
        return sorted((piece["card"], piece["owner"]) for piece in pieces) == [(card, "Ben") for card in hand]

    wait_for(entered)
