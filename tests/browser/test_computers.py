"""Whole games against the computer, through the screens and with a real worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import NO_GUIDE, TablePage, gains, open_table, start_game
from tests.support.table_player import assert_scores_add_up

NEXT = """() => {
    const table = document.querySelector("[data-table]");
    if (table.dataset.pending !== "0") return null;
    const computer = document.querySelector("[data-computer]")?.dataset.computer.replace("done", "");
    return [table.matches(".over") ? "over" : computer || "mine", table.dataset.revision];
}"""
# A hint goes when the game moves on, as it does when a computer acts out of turn.
HINT_OR_MOVED_ON = """(revision) => document.querySelector("[data-table]").dataset.revision !== revision
    || document.querySelector("[data-hint]")?.textContent.includes("Do it")"""


@pytest.fixture(scope="module")
def site(install_for_module):
    return install_for_module("demo").serve()


def play_out(table, cards=(), watch=lambda moment: None):
    """Follows every hint, skips the computer's pauses, and names `cards` as they come up."""
    page, cards = table.page, list(cards)
    for _ in range(300):
        now, revision = page.wait_for_function(NEXT).json_value()
        table.saved()
        if now == "over":
            return
        if table.sheet.get_by_label("Card name").count():
            watch("naming")
            table.name_card(*cards.pop(0))
        elif table.open_sheet:
            table.close()
            continue
        elif now == "playing":
            watch("playing")
            skip = table.main.filter(has_text="Skip")
            skip.evaluate_all("(all) => all.forEach((each) => each.click())")
        elif now in ("strike", "demand"):
            table.press("Go on", table.root)
        else:
            table.press("Hint", table.root)
            page.wait_for_function(HINT_OR_MOVED_ON, arg=revision)
            watch("hint")
            follow = table.root.get_by_role("button", name="Do it", exact=True)
            follow.evaluate_all("(all) => all.forEach((each) => each.click())")
        expect(table.root).not_to_have_attribute("data-revision", revision)
        expect(table.refusal).to_have_count(0)
    pytest.fail("The game did not end.")


def test_from_the_home_page_to_the_end_of_a_game_on_screen(visit, site):
    page = visit(site, None)
    page.add_init_script(NO_GUIDE)
    page.goto("/")
    page.get_by_role("link", name="Play on screen").click()
    page.locator("[name=piles]").evaluate("(field) => { field.value = 4 }")
    page.get_by_role("button", name="Deal and play").click()
    table = TablePage(page).saved().end_turn()
    expect(page.get_by_role("list", name="The computer's steps")).to_contain_text("Kagato")
    assert_accessible(page)
    assert not scrolls_sideways(page)
    play_out(table)
    assert_scores_add_up(table, ["Ann", "Kagato"])


def test_at_a_table_it_says_what_to_do_and_is_told_the_cards(visit, site):
    hands = gains("Kagato", mori="demo014") + gains("Ann", hana="demo001")
    file = {"board": [[0, 0], [1, 0]], "pile_size": 1, "computers": {"Kagato": "plain"}, "commands": hands}
    table = open_table(visit, site, start_game(site, players=["Ann", "Kagato"], **file)).end_turn()
    expect(table.sheet).to_contain_text(re.compile(r"Move Kagato's party to [AB]1 and turn up the top card\."))
    play_out(table, [("demo023", "ramen")] * 2)
    assert_scores_add_up(table, ["Ann", "Kagato"])


def test_on_screen_no_card_is_named_and_a_declined_offer_stays_open(visit, site):
    hands = gains("Ann", hana="demo001") + gains("Kagato", mori="demo014", ramen="demo023")
    file = {"board": [[0, 0]], "stacks": {"0,0": ["demo023"] * 3}, "draw": ["demo002"], "on_screen": True}
    file |= {"computers": {"Kagato": "strong"}, "start": {"Ann": [0, 0], "Kagato": [0, 0]}, "commands": hands}
    table = open_table(visit, site, start_game(site, players=["Ann", "Kagato"], **file))
    visit.allow("409")
    table.meet("Kagato").tap(table.sheet.get_by_role("group", name="From Kagato").get_by_role("button").last)
    table.press(re.compile("^Offer"))
    expect(table.refusal).to_contain_text("Kagato declines the trade")
    assert table.open_sheet == "meeting"
    table.close().tap(table.page.locator(".here-tile").filter(has_text="Pile A1")).press("Dig").saved()
    expect(table.score("Ann")).to_have_text("4")
    table.undo().menu("Draw a card").press("Draw").saved()
    expect(table.last_step).to_contain_text("Ann draws")
