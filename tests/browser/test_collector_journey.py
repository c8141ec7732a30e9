"""A collector with 1,500 unsorted cards, a phone and an old spreadsheet, from the first start to an export."""

import json
import re
import zipfile
from collections import Counter

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.card_photos import photo_of
from tests.support.installation import PASSWORD
from tests.support.old_spreadsheet import cards_of, write_workbook

SMALL_PHONE = {"width": 360, "height": 740}


def check(page, heading):
    expect(page.get_by_role("heading", name=heading).first).to_be_visible()
    page.wait_for_load_state()
    assert_accessible(page)
    assert not scrolls_sideways(page), page.url


def follow(page, *links, within=None):
    for link in links:
        (page.get_by_role("navigation", name=within) if within else page).get_by_role("link", name=link).first.click()


def press(page, button):
    page.get_by_role("button", name=button).first.click()


def scan_of(card_list, card):
    return card_list / "sets/setimages" / card.set / f"{card.id}.jpg"


def zip_with_few_scans(card_list, cards, path):
    """Every row of the list, but few faces to learn."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in [card_list / "sets/carddata.txt", *(scan_of(card_list, card) for card in cards)]:
            archive.write(file, file.relative_to(card_list.parent))
    return path


def start(phone, plugin):
    check(phone, "Welcome to the mayhem")
    phone.get_by_label("Your name").fill("ann")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Begin")
    phone.get_by_label("The zip").set_input_files(plugin)
    press(phone, "Load the zip")
    expect(phone.get_by_text("Loaded 787 cards")).to_be_visible(timeout=120_000)
    follow(phone, "Collection", within="Main")
    check(phone, "My collection")


def import_the_spreadsheet(laptop, workbook):
    follow(laptop, "Import a list")
    check(laptop, "Import a list")
    laptop.locator("[type=file]").set_input_files(workbook)
    expect(laptop.get_by_text("This list asks for 1 card.")).to_be_visible()
    check(laptop, "attic.xlsx")
    for left, answer in ((4, "Goku Set Two · Rare"), (3, "Akane Tendo"), (2, "Leave out"), (1, "Leave out")):
        expect(laptop.get_by_role("link", name=f"To settle {left}")).to_be_visible()
        laptop.wait_for_load_state()
        press(laptop, answer)
    expect(laptop.get_by_role("link", name="To settle")).to_be_hidden()
    expect(laptop.get_by_role("button", name="Import 1,500 copies")).to_be_in_viewport()
    press(laptop, "Import 1,500 copies")
    check(laptop, "Imported 1,500 copies from attic.xlsx")


def photograph_a_page(phone, photo, names):
    follow(phone, "Places", within="Collection")
    check(phone, "Binders and boxes")
    phone.get_by_label("Name", exact=True).fill("Red binder")
    press(phone, "Make it")
    follow(phone, "By photo")
    phone.get_by_label("Take a photo").set_input_files({"name": "1.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(phone.get_by_role("link", name="9 cards 1.jpg")).to_be_visible(timeout=120_000)
    check(phone, "To add")
    follow(phone, "9 cards 1.jpg")
    expect(phone.locator(".pair-name")).to_have_text(names)
    phone.get_by_label("I have typed or imported these already").check()
    check(phone, "Review")
    press(phone, "Add 9 cards to Red binder")
    expect(phone.get_by_text("Added 9 cards to Red binder").first).to_be_visible()
    follow(phone, "Collection", within="Main")
    follow(phone, "Places", "Red binder")
    expect(phone.get_by_role("region", name="Page 1").locator(".card-name")).to_have_text(names)
    check(phone, "Red binder")


def type_and_put_away(phone):
    follow(phone, "Add cards")
    check(phone, "Add cards")
    phone.get_by_role("combobox", name="Card").click()
    phone.keyboard.type("2x akane tendo\n")
    expect(phone.get_by_role("list", name="Just added")).to_contain_text("Red binder, page 2, pocket 1")

    follow(phone, "Places", "in no place")
    check(phone, "Copies")
    phone.get_by_label(re.compile(r"All \d+ rows")).check()
    press(phone, "Move")
    phone.get_by_role("dialog").get_by_label("Place").select_option("Shoebox")
    phone.get_by_label("Divider").fill("Unsorted")
    press(phone, "Move them")
    expect(phone.get_by_text(re.compile("^Moved .* to Shoebox.$"))).to_be_visible()
    follow(phone, "Places")
    expect(phone.get_by_role("link", name="Shoebox")).to_contain_text("1,493 copies")


def trade(phone, spares, lacking):
    """Returns the link to the want and trade lists."""
    follow(phone, "Trading", within="Collection")
    check(phone, "Missing")
    press(phone, re.compile(r"^Want (?!them)"))
    expect(phone.get_by_role("button", pressed=True)).to_have_count(1)
    follow(phone, "Wants", within="Trading")
    check(phone, "Want list")
    expect(phone.locator(".card-name")).to_have_count(1)
    follow(phone, "Spares", within="Trading")
    check(phone, "Spares")
    press(phone, "Offer all spares")
    check(phone, "Trade list")
    expect(phone.get_by_text(f"{len(spares)} cards, {spares.total()} copies")).to_be_visible()

    follow(phone, "Compare", within="Trading")
    phone.get_by_label("Paste their list").fill(f"Akane Tendo\n2x {lacking.name}\nBlack Lotus")
    press(phone, re.compile("^Compare$"))
    check(phone, "They have, you lack 1")
    expect(phone.locator(".card-name").first).to_have_text(lacking.name)
    expect(phone.get_by_text("1 of their rows was not understood")).to_be_visible()

    follow(phone, "Share", within="Trading")
    press(phone, "My want and trade lists")
    expect(phone.get_by_role("link", name="Look", exact=True)).to_be_visible()
    check(phone, "Share")
    return phone.get_by_role("link", name="Look", exact=True).get_attribute("href")


def think_better_of_trading(phone):
    follow(phone, "Changes", within="Collection")
    check(phone, "Changes")
    follow(phone, re.compile("^Offered"))
    check(phone, "Offered")
    press(phone, "Undo")
    expect(phone.get_by_text("Undone: Offered")).to_be_visible()


def export(phone):
    follow(phone, "Overview", within="Collection")
    press(phone, "Export")
    check(phone, "Export")
    with phone.expect_download() as download:
        follow(phone, "JSON")
    return json.loads(download.value.path().read_text())


def test_a_shoebox_and_an_old_spreadsheet_become_a_sorted_collection_to_trade_from(visit, install, shared, tmp_path):
    card_list = shared / "card-list"
    cards = cards_of(card_list)
    owned = write_workbook(cards, tmp_path / "attic.xlsx")
    # A binder page of seven cards that the spreadsheet lists and two that it forgot.
    forgotten = [card for card in cards if card.id not in owned and card.set == "Set_One"]
    page = [card for card in cards if card.id in owned and card.set == "Set_One"][:7] + forgotten[:2]
    photo = photo_of([Image.open(scan_of(card_list, card)) for card in page])
    owned.update({"card033": 3, "card005": 2 + 2} | {card.id: 1 for card in forgotten[:2]})

    site = install(None).serve()
    phone = visit(site, site.first_start_path, None, viewport=SMALL_PHONE)
    start(phone, zip_with_few_scans(card_list, page + forgotten[2:12], tmp_path / "list.zip"))
    laptop = visit(site, "/collection/", None, False, storage_state=phone.context.storage_state(), color_scheme="light")
    import_the_spreadsheet(laptop, tmp_path / "attic.xlsx")
    photograph_a_page(phone, photo, [card.name for card in page])
    type_and_put_away(phone)

    spares = +Counter({card: copies - 3 for card, copies in owned.items()})
    friend = visit(site, trade(phone, spares, forgotten[2]), None)
    check(friend, "Ann’s cards")
    expect(friend.get_by_text(f"{len(spares)} different cards")).to_be_visible()
    think_better_of_trading(phone)
    friend.reload()
    expect(friend.get_by_text("Nothing on this list yet")).to_be_visible()

    exported = Counter()
    for row in export(phone):
        assert row["place"] and not row["for_trade"]
        exported[row["card"]] += row["quantity"]
    assert exported == owned and exported.total() == 1504
