"""What base.html gives every page: the menu, themes, dialogs, toasts, htmx and the card picker."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.waiting import wait_for

PICKER = """<form><input type="hidden" name="card"><div class="typeahead">
  <input aria-label="Card" data-typeahead="/matches" data-typeahead-field="card"></div></form>"""
MATCHES = [{"id": "pot", "name": "<b>Teapot</b>", "type": "Item"}, {"id": "house", "name": "Teahouse", "type": "Haven"}]


@pytest.fixture(scope="module")
def site(install_for_module):
    return install_for_module("none").serve()


@pytest.fixture
def page(site, visit):
    return visit(site, "/jobs/")


def show(page, markup):
    page.evaluate("markup => htmx.swap('#main', markup, {swapStyle: 'innerHTML', settleDelay: 0})", markup)


def test_the_menu_is_under_the_thumb_on_the_smallest_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    menu = page.get_by_role("navigation", name="Main")
    menu.get_by_text("More").tap()
    expect(menu.get_by_role("link", name="Jobs")).to_have_attribute("aria-current", "page")
    assert menu.bounding_box()["y"] > 560
    for control in menu.locator("a, button, summary").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_text()
    assert not scrolls_sideways(page)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(menu.get_by_role("link", name="Jobs")).to_be_hidden()


def test_the_first_tab_skips_to_the_content(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()


def test_the_theme_follows_the_device_until_one_is_chosen(page):
    root = page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")
    page.get_by_text("More", exact=True).tap()
    page.get_by_role("button", name="Dark").tap()
    page.reload()
    expect(root).to_have_attribute("data-theme", "dark")


def test_signing_out_leaves_no_menu(page):
    page.get_by_text("More", exact=True).tap()
    page.get_by_role("button", name="Sign out").tap()
    expect(page.get_by_label("Password")).to_be_visible()
    expect(page.get_by_role("navigation", name="Main")).to_have_count(0)


def test_a_refusal_inside_a_dialog_is_shown_in_front_of_it(page, visit):
    visit.allow("status of 409|Response Status Error")
    page.route("**/refuse", lambda route: route.fulfill(status=409, json={"detail": "The box is full."}))
    show(page, '<button data-open="box">Open</button><dialog id="box"><button hx-post="/refuse">Add</button></dialog>')
    page.get_by_role("button", name="Open").tap()
    with page.expect_request("**/refuse") as sent:
        page.get_by_role("button", name="Add").tap()
    assert len(sent.value.headers["x-csrftoken"]) == 64
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("The box is full.")
    page.touchscreen.tap(20, 20)
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("button", name="Dismiss").tap()
    expect(page.get_by_text("The box is full.")).to_have_count(0)


def test_a_server_that_does_not_answer_is_reported(page, visit):
    visit.allow("net::ERR_|htmx:")
    page.route("**/gone", lambda route: route.abort())
    show(page, '<button hx-post="/gone">Save</button>')
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#toasts")).to_contain_text("The server did not answer")


def test_a_card_is_picked_by_keyboard_or_by_touch(page):
    page.route("**/matches?*", lambda route: route.fulfill(json=MATCHES))
    show(page, PICKER)
    box, field = page.get_by_role("combobox"), page.locator("[name=card]")
    box.fill("tea")
    expect(page.get_by_role("option", selected=True)).to_contain_text("<b>Teapot</b>")
    assert_accessible(page)
    box.press("ArrowDown")
    box.press("Enter")
    expect(box).to_have_value("Teahouse")
    expect(field).to_have_value("house")
    box.fill("te")
    expect(field).to_have_value("")
    page.get_by_role("option").first.tap()
    expect(field).to_have_value("pot")


def test_enter_before_the_answer_picks_the_best_match_for_the_whole_text(page):
    page.route("**/matches?q=tea", lambda route: route.fulfill(json=MATCHES))
    waiting = []
    page.route("**/matches?q=teah", lambda route: waiting.append(route))
    show(page, PICKER)
    box = page.get_by_role("combobox")
    box.fill("tea")
    expect(page.get_by_role("option")).to_have_count(2)
    box.press("h")
    box.press("Enter")
    wait_for(lambda: box.input_value() == "teah" and waiting, "the second search")
    waiting[0].fulfill(json=MATCHES[1:])
    expect(box).to_have_value("Teahouse")


def test_preact_runs_under_the_content_security_policy(page):
    page.evaluate("""async () => {
      const { html, render, useState } = await import("/static/js/preact.js");
      function Counter() {
        const [taps, setTaps] = useState(0);
        return html`<button onClick=${() => setTaps(taps + 1)}>Taps: ${taps}</button>`;
      }
      render(html`<${Counter} />`, document.querySelector("main"));
    }""")
    page.get_by_role("button", name="Taps: 0").tap()
    expect(page.get_by_role("button", name="Taps: 1")).to_be_visible()
