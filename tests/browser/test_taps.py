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


def play(table, turn_up=None):
    """Gives the taps and scrolls that the game took, and whether it was whole: the party may die early."""
    Player(table, turn_up=turn_up).play(turns=25)
    expect(table.page.locator(".standings")).to_be_visible()
    seen = 30 - sum(map(int, table.page.locator(".pile-count").all_inner_texts()))
    print(f"{table.taps} taps and {table.scrolls} scrolls for {seen} cards")
    table.page.close()
    return table.taps + table.scrolls, seen >= FEWEST_SEEN


def dearest(game):
    """Plays seed after seed until a game is whole, and gives the most that any of them cost."""
    costs = []
    for seed in range(2, 10):
        cost, whole = game(seed)
        costs.append(cost)
        if whole:
            return max(costs)
    pytest.fail("The party died early in every game.")


def test_with_the_picker_it_takes_at_most_65(visit, site):
    def game(seed):
        table, cards = sit_down(visit, site, seed)
        return play(table, lambda: table.turn_up(cards.pop()))

    assert dearest(game) <= 65


def test_with_a_known_order_it_takes_at_most_35(visit, site):
    assert dearest(lambda seed: play(sit_down(visit, site, seed, method="exact")[0])) <= 35


def test_with_the_camera_it_takes_at_most_35_and_each_card_is_played_once(visit_with_camera, hand, site):
    def game(seed):
        table, cards = sit_down(visit_with_camera, site, seed)
        api, path, shown = site.api(), table.page.evaluate("location.pathname"), []
        table.press("Camera", table.root)
        expect(table.page.locator("[data-camera]")).to_have_attribute("data-camera", "watching")

        def show():
            moved_on = table.page.locator(f'[data-table]:not([data-revision="{table.revision}"])')
            shown.append(cards.pop())
            hand.show(Image.open(BytesIO(api.get(f"/api/v1{path}faces/{shown[-1]}/").content)))
            unsure = table.page.locator(f'[data-sheet="unsure"] [data-card="{shown[-1]}"]')
            expect(moved_on.or_(unsure).first).to_be_visible(timeout=240_000)
            if unsure.count():
                table.tap(unsure)
            hand.take_away()

        result = play(table, show)
        commands = api.get(f"/api/v1/history{path}file/").json()["commands"]
        assert [command["card"] for command in commands if command["do"] == "dig"] == shown
        return result

    assert dearest(game) <= 35
