"""From the welcome page to a scored game, and the real cards at the table."""

import re
import shutil

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import NO_GUIDE, TablePage, gains, open_table, start_game
from tests.support.table_player import Player


def deal_and_play(page):
    """Two players, four piles, and on to the final scores."""
    page.add_init_script(NO_GUIDE)
    page.goto("/setups/")
    page.get_by_role("radio", name="2", exact=True).first.check()
    page.get_by_label("Piles", exact=True).fill("4")
    page.locator("[name=seed]").evaluate("(field) => { field.value = 7 }")
    page.get_by_role("button", name="Deal", exact=True).click()
    for seat, name in enumerate(["Ann", "Ben"], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.get_by_role("button", name="Start the game").click()
    table = TablePage(page).saved()
    expect(page.locator("[data-piece]")).to_have_count(14)

    Player(table).play(turns=4)
    expect(page.get_by_role("heading", name=re.compile("wins|share the win"))).to_be_visible()
    sums = page.locator(".standings .helptext").all_inner_texts()
    scores = [[int(number) for number in re.findall(r"-?\d+", words)] for words in sums]
    assert [score[0] for score in scores] == sorted(int(table.score(n).inner_text()) for n in ("Ann", "Ben"))[::-1]
    assert all(total == living + items - dead + sum(extra) for total, living, items, dead, *extra in scores)
    expect(page.locator(".pile.deep-3")).not_to_have_count(4)
    assert_accessible(page)
    assert not scrolls_sideways(page)


def test_from_the_welcome_page_to_a_finished_game_with_the_demo_cards(visit, install):
    page = visit(install("none").serve(), "/")
    page.get_by_role("button", name="Try the demo").click()
    expect(page.get_by_role("link", name="Deal a game")).to_be_visible()
    deal_and_play(page)
    expect(page.get_by_role("link", name="Put the cards back")).to_be_visible()
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator(".pile.deep-3.lit")).to_have_count(4)


def test_from_the_welcome_page_to_a_finished_game_with_the_real_list(visit, install, shared, tmp_path):
    # The scans take most of a load's time, and other tests load them.
    (sets := tmp_path / "list/sets").mkdir(parents=True)
    shutil.copy(shared / "card-list/sets/carddata.txt", sets)
    page = visit(install("none").serve(), "/", phone=False)
    page.get_by_label("The zip").set_input_files(shutil.make_archive(tmp_path / "plugin", "zip", tmp_path, "list"))
    page.get_by_role("button", name="Load the zip").click()
    page.get_by_role("link", name="Browse the cards").click(timeout=120_000)
    page.get_by_role("navigation", name="Sets").get_by_role("link", name="Set Zero").click()
    page.get_by_role("button", name="I own one of each in this set").click()
    expect(page.locator("#toasts")).to_contain_text("305")
    deal_and_play(page)


def test_jennifers_example_scores_four_and_then_three(visit, real_site):
    board = [[x, 0] for x in range(4)]
    table = open_table(visit, real_site, start_game(real_site, players=["Ann"], board=board, start={"Ann": [0, 0]}))
    table.gain(
        "Ann",
        card005="akane tendo",
        card411="go board",
        card419="keys",
        card766="parry",
        card724="bash",
        card135="personal training",
        card195="nene's hardsuit",
    )
    table.equip("Personal Training", "Akane Tendo").equip("Nene's Hardsuit", "Akane Tendo")
    expect(table.defense("Akane Tendo")).to_have_text("6")
    table.move("C1").turn_up("card405", "picture")
    expect(table.score("Ann")).to_have_text("4")

    table.turn_up("card557", "assassin-bot")
    expect(table.outcome).to_contain_text("Akane Tendo is down at -1")
    table.press(re.compile(r"^Parry \(physical\)"))
    expect(table.outcome).to_contain_text("Akane Tendo survives with 1; Assassin-Bot (Land Augmented) stays, with 2")
    # She throws her Keys for 2 damage, which no card says: the table does it by hand, and the plan waits.
    table.tap(table.sheet.get_by_text("Discard or change another card")).choose("Other cards", "Keys").press("Discard")
    table.press("Change by hand").press("Damage 2")
    expect(table.outcome).to_have_text("Akane Tendo survives with 1; Assassin-Bot (Land Augmented) is defeated.")
    table.fight()
    expect(table.defense("Akane Tendo")).to_have_text("1")
    table.end_turn()
    expect(table.score("Ann")).to_have_text("3")
    expect(table.defense("Akane Tendo")).to_have_text("6")


def test_text_that_is_not_worked_out_shows_as_the_card_comes_up_with_its_controls(visit, real_site):
    file = {"board": [[0, 0], [1, 0]], "start": {"Ann": [0, 0]}, "commands": gains("Ann", akane="card005")}
    table = open_table(visit, real_site, start_game(real_site, players=["Ann"], **file))
    table.turn_up("card646", "forceful impact")
    expect(table.sheet.locator(".card-head")).to_contain_text("Reminder")
    expect(table.sheet.locator(".reminder .printed")).to_have_text(re.compile(r"\w+ \w+"))
    table.press("Move a token").press(re.compile("^Pile B1")).press("Send Ann here").press("Discard").saved()

    table.turn_up("card466", "campground")
    expect(table.sheet.locator(".gate")).to_contain_text("Shut")
    table.tap(table.sheet.get_by_role("checkbox"))
    expect(table.sheet.locator(".gate")).to_contain_text("Open")
    expect(table.sheet.get_by_role("button", name="Turn up the next")).to_be_visible()
