import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import start_game

GAME = {
    "title": "Kaiju night",
    "players": ["Ann", "Ben"],
    "board": [[0, 0], [1, 0], [1, 1]],
    "commands": [
        {"do": "gain", "player": "Ann", "card": "demo001", "as": "hana"},
        {"do": "gain", "player": "Ben", "card": "demo004", "as": "ren"},
        {"do": "move", "to": [0, 0]},
        {"do": "reveal", "card": "demo023", "as": "ramen"},
        {"do": "take", "piece": "ramen"},
        {"do": "end_turn"},
        {"do": "move", "to": [1, 1]},
        {"do": "reveal", "card": "demo090", "as": "kaiju"},
        {"do": "scramble", "against": "kaiju", "attack": ["ren"]},
        {"do": "end_turn"},
        {"do": "end_game"},
    ],
}


def well_made(page):
    assert_accessible(page)
    assert not scrolls_sideways(page)


def test_a_game_is_stepped_through_exported_imported_by_a_friend_and_played_again(visit, demo_site, tmp_path):
    start_game(demo_site, **GAME)
    page = visit(demo_site, "/history/?demo=1")
    well_made(page)
    page.get_by_role("link", name="Kaiju night").click()
    scores = page.locator(".step-parties .watch-score")
    expect(scores).to_have_text(["0", "0"])
    page.get_by_role("button", name="Next turn").click()
    expect(scores).to_have_text(["2", "1"])
    expect(page.locator(".step-lines")).to_contain_text("Midnight Ramen")
    page.get_by_role("slider").press("ArrowRight")
    expect(scores).to_have_text(["2", "-1"])
    expect(page.get_by_role("img", name=re.compile("Pile B2.*Harbour Kaiju"))).to_be_visible()
    expect(page).to_have_url(re.compile("#turn-2$"))
    page.reload()
    expect(page.locator("[data-seat=Ben]")).to_contain_text("Dead: Ren Kurogane")
    well_made(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "game.json")
    friend = visit(demo_site, "/history/import/", member="ben", phone=False)
    friend.locator("[type=file]").set_input_files(tmp_path / "game.json")
    expect(friend.locator(".standings b")).to_have_text(["2", "-1"])
    friend.goto("/cards/demo004/")
    expect(friend.get_by_role("region", name="In your games").locator("dd")).to_have_text(["1", "0", "1"])

    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("[data-table] h1")).to_have_text("Ann's turn")


def test_a_game_without_the_app_is_logged_and_counts_for_its_players(visit, demo_site):
    page = visit(demo_site, "/history/logged/new/", color_scheme="light")
    expect(page.get_by_label("Player 3")).to_be_hidden()
    for seat, (name, score) in enumerate([("Cy", "7"), ("Dee", "-1"), ("Eve", "7")], start=1):
        page.get_by_label(f"Player {seat}").fill(name)
        page.get_by_label(f"Score {seat}").fill(score)
    expect(page.get_by_label("met my goal")).to_be_hidden()
    well_made(page)
    page.get_by_role("button", name="Save the result").click()
    expect(page.locator(".standings .won .truncate")).to_have_text(["Cy", "Eve"])
    page.get_by_role("link", name="Players").click()
    page.get_by_role("link", name="Cy").click()
    expect(page.get_by_role("row", name="Dee").locator("td")).to_have_text(["1", "0", "0"])
    well_made(page)


def test_a_guest_follows_a_link_to_one_rule(visit, demo_site):
    page = visit(demo_site, "/rules/#X4", member=None)
    expect(page.get_by_role("heading", name="X4 Down, then dead")).to_be_in_viewport()
    well_made(page)
