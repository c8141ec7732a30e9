import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.waiting import wait_for

pytestmark = pytest.mark.browser


@pytest.fixture
def ben(demo_site):
    """The API, for a member who owns nothing at the start of each test."""
    api = demo_site.api("ben")
    if held := [row["id"] for row in api.get("/api/v1/holdings/").json()["results"]]:
        api.post("/api/v1/holdings/bulk/", json={"holdings": held, "action": "remove"}).raise_for_status()
    return api


def kept(api):
    return [
        (row["card"], row["quantity"], row["whereabouts"]) for row in api.get("/api/v1/holdings/").json()["results"]
    ]


def test_cards_are_entered_and_undone_by_keyboard_alone(demo_site, visit, ben):
    binder = ben.post("/api/v1/places/", json={"name": "Red", "kind": "binder"}).json()["id"]
    page = visit(demo_site, f"/collection/add/?place={binder}", "ben", phone=False)
    running = page.get_by_role("list", name="Just added").get_by_role("listitem")
    expect(page.get_by_role("combobox", name="Card")).to_be_focused()
    page.keyboard.type("hana hib")
    expect(page.get_by_role("option", name="Hana Hibiki")).to_be_visible()
    # A typist who outruns the network: nothing is answered until all has been typed.
    page.evaluate("""() => {
        const send = fetch, typed = new Promise((done) => (window.answer = done));
        window.fetch = (...request) => typed.then(() => send(...request));
    }""")
    page.keyboard.type("\n3x hana hib\n\nzzzzzz\n")
    page.evaluate("answer()")
    expect(page.get_by_text("“zzzzzz” was not added.").first).to_be_visible()
    expect(running).to_have_count(3)
    page.keyboard.press("Control+z")
    expect(running).to_have_count(2)
    assert kept(ben) == [("demo001", 1, "Red, page 1, pocket 1"), ("demo001", 3, "Red, page 1, pocket 2")]
    assert_accessible(page)


def test_an_import_is_previewed_settled_applied_and_undone_on_a_phone(demo_site, visit, ben):
    page = visit(demo_site, "/import/", "ben")
    assert not scrolls_sideways(page)
    rows = b"Card;Mine;Hers\nHana Hibiki;2;9\nHana Hibkii;1;5\nNo such thing;4;1\n"
    page.locator("[type=file]").set_input_files({"name": "box.csv", "mimeType": "text/csv", "buffer": rows})
    expect(page.get_by_text("The quantity could be Mine or Hers")).to_be_visible()
    page.get_by_label("Mine").select_option("Quantity")
    page.get_by_role("button", name="Read it with these columns").click()
    expect(page.get_by_role("button", name="Import 2 copies")).to_be_enabled()
    assert_accessible(page)
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Hana Hibiki").click()
    expect(page.get_by_role("button", name="Import 3 copies")).to_be_visible()
    page.get_by_role("button", name="Leave out Row 4").click()
    expect(page.get_by_role("button", name="Change Row 4")).to_be_visible()
    assert not kept(ben)

    page.get_by_role("button", name="Import 3 copies").click()
    expect(page.get_by_role("heading", name="Imported 3 copies from box.csv")).to_be_visible()
    assert kept(ben) == [("demo001", 3, "")]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Undone")).to_be_visible()
    assert not kept(ben)


def test_quick_taps_on_the_checklist_all_count_and_the_copies_are_put_away(demo_site, visit, ben):
    ben.post("/api/v1/places/", json={"name": "Attic"})
    page = visit(demo_site, "/collection/checklist/", "ben")
    page.get_by_role("button", name="One more Hana Hibiki").click(click_count=4)
    page.get_by_role("button", name="One fewer Hana Hibiki").click()
    wait_for(lambda: ben.get("/api/v1/changes/").json()["results"][0]["summary"] == "Removed 1 × Hana Hibiki")
    expect(page.get_by_label("Copies of Hana Hibiki")).to_have_text("3")
    expect(page.locator("#set-owned")).to_have_text("1")

    page.get_by_role("link", name="Copies", exact=True).click()
    page.get_by_label("Choose 3 × Hana Hibiki").check()
    page.get_by_role("button", name="Move", exact=True).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Place").select_option("Attic")
    expect(dialog.get_by_label("From page")).to_be_hidden()
    dialog.get_by_label("Divider").fill("Heroes")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Moved 3 × Hana Hibiki to Attic.")).to_be_visible()
    assert kept(ben) == [("demo001", 3, "Attic, Heroes")]
    assert_accessible(page)


def test_a_file_dropped_on_the_import_page_is_previewed(demo_site, visit):
    page = visit(demo_site, "/import/", "ben", phone=False)
    dragged = page.evaluate_handle(
        "() => { const data = new DataTransfer(); data.items.add(new File(['7 Hana Hibiki'], 'a.txt')); return data; }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dragged})
    expect(page.get_by_role("button", name="Import 7 copies")).to_be_visible()
