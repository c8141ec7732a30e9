import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways

pytestmark = pytest.mark.browser


def test_typing_and_filters_write_one_query_that_lives_in_the_address(demo_site, visit):
    page = visit(demo_site, "/cards/")
    box = page.get_by_role("searchbox")
    # A search that is never answered, so that the next one replaces it.
    page.route("**/?q=slow*", lambda route: None)
    with page.expect_request("**/?q=slow*"):
        box.fill("slow")
    box.fill("atk>lots")
    expect(page.locator("#results mark")).to_have_text("lots")
    box.fill("hibki")
    expect(page.locator("#results").get_by_role("link", name="Hana Hibiki")).to_be_visible()
    page.get_by_text("Filter and sort").click()
    page.get_by_label("Type", exact=True).select_option("Character")
    expect(box).to_have_value("hibki t:character")
    expect(page).to_have_url(re.compile(r"\?q=hibki\+t%3Acharacter$"))
    assert_accessible(page)
    assert not scrolls_sideways(page)

    copies = page.get_by_label("Copies of Hana Hibiki")
    more = str(int(copies.inner_text()) + 1)
    page.get_by_role("button", name="One more Hana Hibiki").click()
    expect(copies).to_have_text(more)
    page.get_by_role("link", name="Table").click()
    expect(page.get_by_role("table").get_by_label("Copies of Hana Hibiki")).to_have_text(more)
    assert not scrolls_sideways(page)


def test_a_home_made_card_gets_an_effect_with_no_syntax(demo_site, visit):
    page = visit(demo_site, "/catalogue/new-card/")
    page.get_by_label("Name", exact=True).fill("Rolled-up Newspaper")
    page.get_by_label("Type").select_option("Tool")
    page.get_by_role("button", name="Save the card").click()
    page.get_by_role("link", name="Edit effects").click()
    page.get_by_role("link", name="Add a lasting effect").click()
    page.get_by_role("link", name="Change stats").click()
    page.get_by_label("Attack: add").fill("2")
    page.get_by_label("Only for").fill("Female")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="The card").click()
    expect(page.get_by_text("+2 Attack for a female Character")).to_be_visible()
    assert_accessible(page)
