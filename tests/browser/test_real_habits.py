"""Double taps, lost answers and Back, and a goal from its search to its last card."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_collection import ben, kept  # noqa: F401
from tests.support.browser import assert_accessible, scrolls_sideways

pytestmark = pytest.mark.browser


@pytest.fixture
def api(ben):  # noqa: F811
    return ben


def add(api, card, quantity=1):
    return api.post("/api/v1/holdings/", json={"card": card, "quantity": quantity}).json()["holding"]["id"]


def test_a_form_whose_answer_was_cut_off_by_a_second_tap_counts_once(demo_site, visit, api):
    page = visit(demo_site, "/collection/cards/demo001/new/", "ben")
    page.evaluate("""() => {
        const form = document.querySelector("main form");
        return fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).then(() => {});
    }""")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page).to_have_url("/cards/demo001/")
    assert kept(api) == [("demo001", 1, "")]


def test_quick_taps_on_plus_all_count_and_a_retry_of_a_lost_one_does_not(demo_site, visit, api):
    page = visit(demo_site, "/cards/?q=id:demo001", "ben")
    plus, count = page.get_by_role("button", name="One more"), page.locator(".stepper output")
    plus.dblclick()
    expect(count).to_have_text("2")

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(demo_site.browser_url, demo_site.url), headers=headers(route))
        route.abort()

    def headers(route):
        return route.request.all_headers() | {"origin": demo_site.url}

    visit.allow("net::ERR_|htmx:")
    page.route("**/step/", lose_the_answer, times=1)
    plus.click()
    expect(page.get_by_text("The server did not answer").first).to_be_visible()
    assert kept(api) == [("demo001", 3, "")]
    plus.click()
    expect(count).not_to_have_text("2")
    assert kept(api) == [("demo001", 3, "")]


def test_back_shows_the_grid_with_todays_counts(demo_site, visit, api):
    page = visit(demo_site, "/cards/?q=id:demo001", "ben")
    page.reload()  # The first answer set a cookie, after which a browser would not use it again.
    page.get_by_role("button", name="One more").click()
    expect(page.locator(".stepper output")).to_have_text("1")
    page.locator(".card-tile a").click()
    expect(page).to_have_url("/cards/demo001/")
    page.go_back()
    assert page.locator(".stepper output").text_content() == "1"


def test_back_after_an_edit_shows_the_copies_and_no_ticks_on_other_rows(demo_site, visit, api):
    add(api, "demo001", 4)
    page = visit(demo_site, "/collection/copies/", "ben")
    page.get_by_role("checkbox", name="Choose 4").check()
    page.get_by_role("link", name="Hana Hibiki").click()
    page.get_by_label("Notes").fill("From Ann")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Changed 4 × Hana Hibiki.")).to_be_visible()
    page.go_back()
    assert page.get_by_role("heading", level=1).text_content() == "4 × Hana Hibiki"
    expect(page.get_by_label("Notes")).to_have_value("From Ann")
    page.go_back()
    expect(page.get_by_role("checkbox", name="Choose 4")).not_to_be_checked()


def test_a_goal_is_kept_wanted_and_completed_on_a_phone(demo_site, visit, api):
    add(api, "demo001")
    page = visit(demo_site, "/cards/", "ben")
    page.get_by_role("searchbox").fill("id:demo001 or id:demo002")
    expect(page.locator("#summary")).to_have_text("2 cards")
    page.get_by_role("button", name="Keep as a goal").click()
    expect(page.get_by_text("1 of 2")).to_be_visible()
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Name").fill("The first two")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="The first two")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Overview").click()
    goal = page.locator(".goal").first
    expect(goal).to_contain_text("1 to go")
    assert_accessible(page)
    assert not scrolls_sideways(page)
    goal.get_by_role("button", name="Want the last one").click()
    goal.get_by_role("link", name="On your want list").click()
    page.get_by_role("button", name="Want one more").click()
    expect(page.locator(".stepper output")).to_have_text("2")
    add(api, "demo002")
    page.goto("/collection/goals/")
    expect(goal).to_contain_text("Complete")
