"""A trade between two members, and the page for the card shop with no server."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways

pytestmark = pytest.mark.browser


def owned(api):
    return {card["id"]: card["owned"] for card in api.get("/api/v1/cards/?q=owned>0&page_size=200").json()["results"]}


def check(page):
    assert_accessible(page)
    assert not scrolls_sideways(page)


def test_two_members_adjust_a_trade_and_each_records_their_side(demo_site, visit):
    ann, ben = demo_site.api("ann"), demo_site.api("ben")
    cards = ann.get("/api/v1/cards/?q=rarity:common").json()["results"]
    hers, his = cards[:2]
    ann.post("/api/v1/holdings/", json={"card": hers["id"], "quantity": 9}).raise_for_status()
    ben.post("/api/v1/holdings/", json={"card": his["id"], "quantity": 3, "for_trade": True}).raise_for_status()
    for api, card in ((ann, his), (ben, hers)):
        api.post("/api/v1/collection/want/", json={"card": card["id"], "quantity": 1}).raise_for_status()
    link, before = ben.post("/api/v1/shares/", json={"shows": "trades"}).json()["url"], owned(ann)

    phone = visit(demo_site, "/collection/compare/")
    phone.get_by_label("Paste their list or share link").fill(link)
    phone.get_by_role("button", name="Compare").click()
    expect(phone.get_by_role("list", name="You get")).to_contain_text(f"1 × {his['name']}")
    check(phone)
    phone.get_by_role("button", name="Adjust and record it").click()
    phone.get_by_role("button", name=f"Give one more {hers['name']}").dblclick()
    expect(phone.get_by_text("Common: 3 for 1")).to_be_visible()
    expect(phone.get_by_label("The trade as text")).to_contain_text(f"3x {hers['name']}")
    check(phone)
    phone.get_by_role("button", name="Show it to ben").click()
    expect(phone.get_by_text("Ben finds this under My trades")).to_be_visible()

    laptop = visit(demo_site, "/collection/trades/", "ben", phone=False)
    laptop.get_by_role("link", name="Trade with ann").click()
    expect(laptop.get_by_role("list", name="You get")).to_contain_text(f"3 × {hers['name']}")
    laptop.get_by_role("button", name=f"Get one fewer {hers['name']}").click()
    laptop.get_by_role("button", name=f"Give one more {his['name']}").click()
    expect(laptop.get_by_text("Common: 2 for 2")).to_be_visible()

    phone.get_by_role("button", name="Record the trade").click()
    expect(phone.get_by_text("This trade was changed after you last saw it")).to_be_visible()
    phone.get_by_role("button", name="Record the trade").click()
    expect(phone.get_by_text("Traded with ben: gave 2, got 2.", exact=True)).to_be_visible()
    assert owned(ben) == {his["id"]: 3}
    laptop.get_by_role("button", name="Record the trade").click()
    expect(laptop.get_by_text("Traded with ann: gave 2, got 2.", exact=True)).to_be_visible()
    assert owned(ben) == {his["id"]: 1, hers["id"]: 2}
    assert owned(ann) == before | {hers["id"]: before[hers["id"]] - 2, his["id"]: before.get(his["id"], 0) + 2}
    phone.get_by_role("button", name="Undo").click()
    expect(phone.get_by_role("button", name="Redo")).to_be_visible()
    assert owned(ann) == before


def test_the_shop_page_works_as_a_file_with_no_server_and_its_ticks_are_imported(install, visit, tmp_path):
    installation = install("demo")
    site = installation.serve("--no-worker")
    site.api("ben").post("/api/v1/collection/want/", json={"card": "demo001", "quantity": 2}).raise_for_status()
    phone = visit(site, "/collection/shop/", "ben")
    check(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the page").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    preview = visit(site, "", None, java_script_enabled=False)
    site.stop()

    visit.allow("another host: file:")
    asked = []
    phone.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    phone.goto(file.as_uri())
    cards = phone.get_by_role("checkbox")
    expect(cards).to_have_count(1)
    assert phone.locator("img:visible").evaluate("image => image.decode().then(() => image.naturalWidth)") > 50
    phone.get_by_text("Want 2").tap()
    phone.get_by_role("button", name="One more Hana Hibiki").tap()
    phone.get_by_role("searchbox").fill("LUCKY cät")
    expect(cards).to_have_count(1)
    cards.tap()
    check(phone)
    phone.reload()
    phone.get_by_text("Ticked 3").tap()
    expect(cards).to_have_count(2)
    phone.get_by_role("button", name="My list").tap()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save as a file").tap()
    download.value.save_as(ticks := tmp_path / "ticks.txt")
    assert set(asked) <= {"file", "data"}
    rows = installation.json("import", ticks, "--user", "ben")
    assert [(row["text"].split(" [")[0], row["quantity"]) for row in rows if row["card"]] == [
        *[("2x Hana Hibiki", 2), ("1x Lucky Cat", 1)]
    ]

    preview.goto(file.as_uri())
    expect(preview.get_by_text("This viewer runs no scripts")).to_be_visible()
    preview.get_by_text("Want 2").tap()
    preview.locator("[for=show-ticked]").tap()
    expect(preview.get_by_role("checkbox", checked=True)).to_have_count(1)
    expect(preview.get_by_role("checkbox")).to_have_count(1)
