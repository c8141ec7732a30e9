"""Somebody who has never played, alone, with the demo cards, on a small phone."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.installation import PASSWORD
from tests.support.table_page import TablePage
from tests.support.table_player import Player, deal_and_play


def sign_up(page):
    page.get_by_label("Your name").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Begin").click()


def follow_the_guide(table, guide):
    expect(guide).to_contain_text("The goal.")
    expect(guide).to_contain_text("Reach 10.")
    assert_accessible(table.page)
    table.press("Next", guide)
    expect(guide).to_contain_text("Dress up.")
    pointed = table.page.locator(".hand > [data-pointed]")
    expect(pointed).to_be_in_viewport(ratio=0.99)
    table.tap(pointed).tap(table.sheet.get_by_role("group", name="Attach to").get_by_role("button").first).saved()
    if "Dress up." in guide.inner_text():
        table.press("Next", guide)
    expect(guide).to_contain_text("Move.")
    expect(table.pile("A1")).to_be_in_viewport(ratio=0.99)
    table.move("A1")
    expect(table.last_step).to_contain_text("turns up")
    player = Player(table)
    player.follow_up()
    player.scavenge()
    assert_accessible(table.page)
    table.end_turn()
    return player


def test_from_the_first_start_link_through_a_guided_turn_to_finished_games(visit, install):
    site = install(None).serve()
    page = visit(site, site.first_start_path, None, color_scheme="light", viewport={"width": 360, "height": 740})
    sign_up(page)
    page.get_by_role("button", name="Try the demo").click()
    page.get_by_role("button", name="Learn to play").click(timeout=120_000)
    table, guide = TablePage(page).saved(), page.get_by_role("complementary", name="Guide")

    follow_the_guide(table, guide).play(turns=3)
    expect(page.get_by_role("heading", name=re.compile("wins|Not this time"))).to_be_visible()
    expect(page.locator(".standings .number")).to_have_text(page.locator("[data-score]").inner_text())
    assert not scrolls_sideways(page)

    page.get_by_role("button", name="Rematch").click()
    expect(page.locator(".pile.deep-3.lit")).to_have_count(10)
    page.locator("#toasts").get_by_role("button").click()
    table.press("Skip the guide", guide)
    expect(guide).to_have_count(0)

    page.goto("/")
    page.get_by_role("link", name="Deal a game").click()
    deal_and_play(page)
    expect(page.get_by_role("link", name="Put the cards back")).to_be_visible()
