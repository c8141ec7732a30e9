"""The main journeys once more, in the engine of every browser on an iPhone."""

from contextlib import ExitStack

import pytest

from tests.support.installation import PASSWORD
from tests.support.webkit import WebKit, mini_browser, start_screen

pytestmark = pytest.mark.browser


@pytest.fixture
def webkit(tmp_path_factory):
    """`webkit(site)` opens a browser. An error that any page raises fails the test."""
    if not mini_browser():
        pytest.skip("WebKitGTK's driver (webkit2gtk-driver) or Xvfb is not installed")
    (screen, display), browsers = start_screen(), []

    def open_one(site, width=500):
        browsers.append(WebKit(display, tmp_path_factory.mktemp("webkit"), site, width))
        return browsers[-1]

    yield open_one
    errors = []
    with ExitStack() as closing:
        closing.enter_context(screen)
        closing.callback(screen.terminate)
        for browser in browsers:
            closing.callback(lambda browser=browser: errors.extend(browser.close()))
    assert not errors


def sign_in(browser):
    browser.go("/sign-in/").fill("^Name", "ann").fill("^Password", PASSWORD).press("^Sign in$").sees("Ready for mayhem")
    return browser


def test_from_the_first_start_link_to_a_move_in_the_practice_game(webkit, install):
    site = install(None).serve()
    phone = webkit(site).go(site.first_start_path)
    phone.fill("Your name", "ann").fill("^Password", PASSWORD).press("^Begin$")
    phone.press("Try the demo").press("Learn to play").finds("[data-connection=live]")
    before = revision(phone)
    phone.press("^Pile A1").until(lambda: revision(phone) > before, "the move")
    phone.driver.refresh()
    phone.until(lambda: revision(phone) > before, "the move to have been kept")


def revision(browser):
    return int(browser.finds("[data-connection=live][data-revision]").get_attribute("data-revision"))


def test_a_collector_finds_a_card_imports_a_list_and_deals_a_game(webkit, demo_site):
    phone = sign_in(webkit(demo_site))
    phone.go("/cards/").fill("Search the cards", "banana")
    phone.until(lambda: "Banana Peel" in phone.text and "Alarm Bell" not in phone.text, "the search")

    phone.go("/import/").fill("Typed or pasted", "3 Banana Peel").press("^Preview").press("^Import 3")
    phone.sees("See my collection")

    phone.go("/setups/").press("^Deal$").press("Start the game")
    assert revision(phone) > 0


def test_a_guest_joins_and_taps_and_the_tv_follows(webkit, demo_site):
    hand = [{"do": "gain", "player": name, "card": "demo001", "as": name} for name in ("Ann", "Ben")]
    api = demo_site.api()
    game = api.post("/api/v1/games/", json={"players": ["Ann", "Ben"], "commands": hand}).json()["id"]
    address = f"/api/v1/games/{game}/"
    tv = sign_in(webkit(demo_site, width=1280)).go(f"/games/{game}/watch/")
    tv.sees("Ben")

    asking = f"from companion.games.models import Game; print(Game.objects.get(pk={game}).code)"
    code = demo_site.installation.python(asking)
    phone = webkit(demo_site).go("/join/").fill("code", code.strip()).press("^Join$").press(r"\bAnn\b").press("^Play$")
    revision(phone)
    phone.press("^End turn")
    phone.until(lambda: api.get(address).json()["state"]["active"] == "Ben", "the turn to end")

    api.post(f"{address}commands/", json={"id": "gain", "do": "gain", "player": "Ben", "card": "demo023", "as": "x"})
    name = api.get("/api/v1/cards/demo023/").json()["name"]
    for screen in (tv, phone):
        screen.sees(name)
