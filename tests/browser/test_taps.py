"""What a whole 30-card solitaire game with the real cards costs, in taps and scrolls, on a 390 by 720 phone."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.table_page import open_table, start_game
from tests.support.table_player import Player

SMALL = {"width": 390, "height": 720}
FEWEST_SEEN = 24  # A game that ends early would be cheap for the wrong reason.


@pytest.fixture(scope="module")
def site(install_for_module):
    installation = install_for_module("real")
    owned = installation.folder / "one-of-each.txt"
    owned.write_text("\n".join(f"1 {card['id']}" for card in installation.json("cards")))
    installation.run("import", owned)
    return installation.serve()


def sit_down(visit, site, seed, **choices):
    """Gives the table, and the board's cards in the order of a blind shuffle."""
    setup = site.api().post("/api/v1/setups/", json={"seed": seed, "piles": 10, "players": 1, **choices}).json()
    cards = list(setup["board_cards"])
    Random(seed).shuffle(cards)
    assert len(cards) == 30
    table = open_table(visit, site, start_game(site, setup=setup["id"]), viewport=SMALL)
    table.scrolls = 0
    return table, cards


def cost(table, turn_up=None):
    Player(table, turn_up=turn_up).play(turns=25)
    expect(table.page.locator(".standings")).to_be_visible()
    seen = 30 - sum(map(int, table.page.locator(".pile-count").all_inner_texts()))
    print(f"{table.taps} taps and {table.scrolls} scrolls for {seen} cards")
    assert seen >= FEWEST_SEEN
    return table.taps + table.scrolls


@pytest.mark.parametrize("seed", [1, 2])
def test_with_the_picker_it_takes_at_most_65(visit, site, seed):
    table, cards = sit_down(visit, site, seed)
    assert cost(table, lambda: table.turn_up(cards.pop())) <= 65


def test_with_a_known_order_it_takes_at_most_35(visit, site):
    table, _ = sit_down(visit, site, 1, method="exact")
    assert cost(table) <= 35


def test_with_the_camera_it_takes_at_most_35_and_each_card_is_played_once(visit_with_camera, hand, site):
    table, cards = sit_down(visit_with_camera, site, 1)
    api, shown = site.api(), []
    table.press("Camera", table.root)
    expect(table.page.locator("[data-camera]")).to_have_attribute("data-camera", "watching")
    game = "/api/v1" + table.page.evaluate("location.pathname")

    def show():
        before = table.revision
        shown.append(cards.pop())
        hand.show(Image.open(BytesIO(api.get(f"{game}faces/{shown[-1]}/").content)))
        unsure = table.page.locator(f'[data-sheet="unsure"] [data-card="{shown[-1]}"]')
        moved_on = table.page.locator(f'[data-table]:not([data-revision="{before}"])')
        expect(moved_on.or_(unsure).first).to_be_visible(timeout=240_000)
        if unsure.count():
            table.tap(unsure)
        hand.take_away()

    assert cost(table, show) <= 35
    played = [
        command["card"]
        for command in api.get(game.replace("/games/", "/history/games/") + "file/").json()["commands"]
        if command["do"] == "dig"
    ]
    assert played == shown
