"""A host with the real list, whose four friends arrive in ten minutes."""

import re
import shutil

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import NO_GUIDE, TablePage
from tests.support.table_player import Player, assert_scores_add_up, deal_and_play

NAMES = ["Ann", "Ben", "Bea", "Cho", "Dee"]


def load_and_own_the_first_set(page, shared, folder):
    # The scans take most of a load's time, and other tests load them.
    (sets := folder / "list/sets").mkdir(parents=True)
    shutil.copy(shared / "card-list/sets/carddata.txt", sets)
    page.get_by_label("The zip").set_input_files(shutil.make_archive(folder / "plugin", "zip", folder, "list"))
    page.get_by_role("button", name="Load the zip").click()
    page.get_by_role("link", name="Browse the cards").click(timeout=120_000)
    page.get_by_role("navigation", name="Sets").get_by_role("link", name="Set Zero").click()
    page.get_by_role("button", name="I own one of each in this set").click()
    expect(page.locator("#toasts")).to_contain_text("305")


def deal_for_five(page):
    page.goto("/")
    page.get_by_role("link", name="Deal a game").click()
    page.get_by_role("radio", name="5", exact=True).first.check()
    page.locator("[name=seed]").evaluate("(field) => { field.value = 7 }")
    page.get_by_role("button", name="Deal", exact=True).click()
    for seat, name in enumerate(NAMES, 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.locator("[name=pulled]").first.check()
    expect(page.locator("#pulled")).to_have_text("1")
    page.get_by_role("button", name="Start the game").click()
    return TablePage(page).saved()


def arrive(visit, site, code, **options):
    page = visit(site, None, member=None, **options)
    page.add_init_script(NO_GUIDE)
    page.goto("/join/")
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("The table's code").fill(code)
    page.get_by_role("button", name="Join").click()
    return page


def sit(page, name):
    page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Play").click()
    return TablePage(page).saved()


def on_turn(table):
    expect(table.page.get_by_role("heading", level=1)).to_have_text("Your turn")
    return table


def first_of(table, group):
    return table.sheet.get_by_role("group", name=group, exact=True).get_by_role("button").first


def test_from_an_empty_site_to_five_at_the_table_and_a_rematch(visit, install, shared, tmp_path):
    visit.allow("status of 409")  # In dressing up, a player may try a card that the party does not qualify for.
    site = install("none").serve()
    laptop = visit(site, None, phone=False)
    laptop.add_init_script(NO_GUIDE)
    laptop.goto("/")
    load_and_own_the_first_set(laptop, shared, tmp_path)
    laptop.goto("/setups/")
    deal_and_play(laptop)

    ann = deal_for_five(laptop)
    expect(laptop.locator(".scores .token > :last-child")).to_have_text(["A", "Bn", "Ba", "C", "D"])
    laptop.get_by_role("link", name="Invite").click()
    code = laptop.locator("#code").inner_text()
    friends = ben, bea, cho, dee = [sit(arrive(visit, site, code), name) for name in NAMES[1:]]
    tv = arrive(visit, site, code, phone=False)
    tv.get_by_role("button", name="table view").click()
    expect(laptop.get_by_text("Watching")).to_be_visible()
    laptop.get_by_role("link", name="To the table").click()

    moments = set()
    for seed, table in enumerate([ann.saved(), *friends]):
        Player(on_turn(table), seed, moments.add).take_turn()
    assert "picker" in moments
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ann's turn")
    assert_accessible(tv)

    on_turn(ann).parlay(["Ben"], Ann="a card", Ben="a fair fight")
    on_turn(ben).press("Settle", ben.root)
    gift = ben.sheet.get_by_role("group", name="From Ben").get_by_role("button").last
    ben.tap(gift).press("Trade 1 card").saved()
    expect(tv.locator(".watch-latest li").first).to_have_text(re.compile("^Ben gives .* to Ann"))
    ben.meet("Ann").tap(first_of(ben, "Whom to attack or charm")).fight()
    ann.press("Do not strike back").saved()
    assert_accessible(ben.page)
    ben.end_turn()
    Player(on_turn(bea)).take_turn()
    on_turn(cho).end_turn()

    on_turn(dee).end_game()
    expect(tv.get_by_role("heading", level=1)).to_have_text(re.compile("wins|share the win"))
    assert_scores_add_up(ann, NAMES)
    assert not scrolls_sideways(dee.page)
    scores = laptop.locator(".scores b").all_inner_texts()
    expect(tv.locator(".watch-score")).to_have_text(scores)

    laptop.get_by_role("link", name="The record").click()
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Ann, Ben, Bea, Cho and Dee")
    laptop.get_by_role("button", name="Rematch").click()
    ann.saved().move("A1").end_turn()
    ben.press("To the next game", ben.root)
    expect(on_turn(ben).pile("A1")).to_have_accessible_name(re.compile("3 cards face down, Ann here"))
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ben's turn")
