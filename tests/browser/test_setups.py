import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways

pytestmark = pytest.mark.browser


def deal(page):
    page.get_by_role("button", name="Deal", exact=True).click()


def test_a_host_gets_a_pull_list_for_five_in_two_taps_and_works_through_it(visit, demo_site):
    page = visit(demo_site, "/setups/")
    assert_accessible(page)
    page.get_by_role("radio", name="5", exact=True).check()
    expect(page.locator("#outlook")).to_contain_text("80 cards")
    deal(page)
    expect(page.locator(".tally")).to_have_text("0 of 80 pulled")

    with page.expect_response("**/tick/"):
        page.locator(".checklist label").first.click()
    with page.expect_response("**/amend/*"):
        page.get_by_label("Name of player 2").fill("Ben")
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Can’t find it").last.click()
    expect(page.locator("#toasts")).to_contain_text("instead of")
    expect(page.locator(".fresh [name=pulled]").first).to_be_focused()
    with page.expect_response("**/tick/"):
        page.keyboard.press("Space")

    page.reload()
    expect(page.locator(".tally")).to_have_text("2 of 80 pulled")
    expect(page.get_by_role("heading", name="Ben’s hand")).to_be_visible()
    assert not scrolls_sideways(page)
    assert_accessible(page)


def test_a_tick_that_was_not_saved_is_taken_back(visit, demo_site):
    setup = demo_site.api().post("/api/v1/setups/", json={"piles": 4}).json()
    page = visit(demo_site, setup["url"])
    visit.allow("409")
    page.route("**/tick/", lambda route: route.fulfill(status=409, content_type="text/plain", body="Not listed."))
    page.locator(".checklist label").first.click()
    expect(page.locator("#toasts")).to_contain_text("Not listed.")
    expect(page.locator(".tally")).to_have_text("0 of 19 pulled")


def test_a_shape_is_drawn_by_keyboard_and_kept_in_a_preset_with_a_banned_card(visit, demo_site):
    page = visit(demo_site, "/setups/shapes/new/", phone=False)
    page.get_by_label("A1", exact=True).check()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
        page.keyboard.press("Space")
    expect(page.locator(".verdict")).to_contain_text("4 piles")
    page.get_by_label("Name").fill("Hook")
    page.get_by_role("button", name="Save and use it").click()

    expect(page.get_by_role("radio", name="Hook")).to_be_checked()
    expect(page.get_by_label("Piles", exact=True)).to_be_hidden()
    page.get_by_text("More choices").click()
    page.get_by_label("Ban cards").fill("Hana Hib")
    page.get_by_role("option", name="Hana Hibiki").click()
    page.get_by_label("Name", exact=True).fill("Short game")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Short game")).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("checkbox", name="Hana Hibiki")).to_be_checked()
    deal(page)
    expect(page.get_by_role("heading", name="Hook for 2")).to_be_visible()


def leave_and_come_back(page):
    page.get_by_role("link", name="Cards", exact=True).click()
    page.wait_for_url("**/cards/")
    page.go_back()


def test_back_shows_the_pull_list_as_it_is_now_and_swaps_are_picked_and_undone(visit, demo_site):
    page = visit(demo_site, demo_site.api().post("/api/v1/setups/", json={"piles": 4}).json()["url"])
    lines, names = page.locator(".checklist li"), page.locator(".checklist strong")
    dealt = names.all_inner_texts()
    lines.first.get_by_role("button", name="Can’t find it").click()
    expect(page.get_by_text(f"in place of {dealt[0]}")).to_be_visible()
    with page.expect_response("**/tick/"):
        lines.last.locator("label").click()
    swapped = names.all_inner_texts()
    leave_and_come_back(page)
    expect(names).to_have_text(swapped)
    expect(page.locator(".checklist li:has(:checked) strong")).to_have_text(swapped[-1:])

    page.get_by_role("button", name="Undo").click()
    expect(names).to_have_text(dealt)
    lines.first.get_by_role("button", name="for a card that you pick").click()
    picked = page.get_by_role("dialog").get_by_role("option").nth(1).locator("b").inner_text()
    assert_accessible(page)
    page.get_by_role("dialog").get_by_role("option").nth(1).click()
    expect(page.locator(".checklist li", has_text=f"in place of {dealt[0]}").locator("strong")).to_have_text(picked)


def test_the_deal_form_keeps_its_choices_and_never_fails_in_silence(visit, demo_site):
    page = visit(demo_site, "/setups/")
    five = page.get_by_role("radio", name="5", exact=True).first
    five.check()
    leave_and_come_back(page)
    expect(five).to_be_checked()
    expect(page.locator("#outlook")).to_contain_text("80 cards")

    page.get_by_label("Piles", exact=True).fill("99")
    page.get_by_role("link", name="Draw one").click()
    page.get_by_role("link", name="Ring").click()
    page.get_by_label("Name").fill("Moat")
    page.get_by_role("button", name="Save and use it").click()
    expect(five).to_be_checked()
    page.get_by_text("More choices").click()
    page.get_by_label("Seed").fill("-4")
    page.get_by_text("More choices").click()
    deal(page)
    expect(page.get_by_role("alert")).to_contain_text("The seed must be")
    page.get_by_label("Seed").fill("4")
    deal(page)
    expect(page.get_by_role("heading", name="Moat for 5")).to_be_visible()


def test_a_party_is_built_and_dealt_around_beside_a_theme(visit, demo_site):
    page = visit(demo_site, "/setups/")
    page.get_by_label("Seat 2 takes").select_option("search")
    page.get_by_label("Search for seat 2").fill("type:character")
    page.get_by_role("link", name="Build a party").click()
    page.get_by_label("Name").fill("Hana’s lot")
    page.get_by_label("Search your cards").fill("Hana Hibiki")
    page.get_by_role("button", name="Add Hana Hibiki").click()
    expect(page.locator("#sheet")).to_contain_text("6 at random")
    page.reload()
    expect(page.get_by_role("button", name="Take out Hana Hibiki")).to_be_visible()
    assert not scrolls_sideways(page)
    assert_accessible(page)
    page.get_by_role("button", name="Save the party").click()
    expect(page.get_by_label("Search for seat 2")).to_have_value("type:character")
    deal(page)
    expect(page.locator("section.seat-1")).to_contain_text("Hana’s lot")
    expect(page.locator("section.seat-1")).to_contain_text("Hana Hibiki")


def test_uneven_parties_are_told_before_the_deal_and_evened_after_it(visit, demo_site):
    api = demo_site.api()

    def cards(query, count):
        return [card["id"] for card in api.get("/api/v1/cards/", params={"q": query}).json()["results"][:count]]

    heroes = cards("type:character", 4)
    for name, party in (("Rich", heroes[:2] + cards("type:item", 5)), ("Poor", heroes[2:] + cards("type:combat", 5))):
        api.post("/api/v1/setups/parties/", json={"name": name, "cards": party}).raise_for_status()
    page = visit(demo_site, "/setups/")
    page.get_by_label("Seat 1 takes").select_option(label="Rich")
    page.get_by_label("Seat 2 takes").select_option(label="Poor")
    expect(page.locator("#outlook")).to_contain_text("points ahead of")
    page.locator("#outlook").get_by_text("Even them").click()
    expect(page.locator("#outlook")).to_contain_text("will even the parties")
    page.get_by_label("Even the parties").uncheck()
    deal(page)
    page.get_by_role("button", name="Even them").click()
    expect(page.locator(".stand-in").first).to_be_visible()
    expect(page.locator(".uneven")).to_have_count(0)
