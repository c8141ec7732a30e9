"""Somebody who plays a dealt game to its end, knowing only what the table screen shows."""

import re
from collections import Counter
from random import Random

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import TablePage

PILES = """(all) => all.map((pile) => ({
    label: pile.dataset.pile, lit: pile.matches(".lit"), here: pile.matches(".current"),
    x: Number(pile.style.gridColumnStart), y: Number(pile.style.gridRowStart),
    cards: Number(pile.querySelector(".pile-count")?.textContent ?? 0), blocked: pile.matches(".with-art"),
}))"""


class Player:
    """`watch(moment)` is called whenever there is something new to look at.

    `turn_up()` says which card has come up on the table. Without it, that is any of those that the screen offers.
    """

    def __init__(self, table, seed=1, watch=lambda moment: None, turn_up=None):
        self.table, self.page, self.chance, self.watch = table, table.page, Random(seed), watch
        self.turn_up, self.visits = turn_up or self.turn_up_any, Counter()

    def play(self, turns):
        """Until there is nothing more to try, or for so many turns."""
        for _ in range(turns):
            if self.offered == "Finish the game":
                self.table.tap(self.table.main).saved()
                return
            if not self.worth_a_visit() and self.offered not in ("Dig", "Turn up a card"):
                break
            self.take_turn(passing=self.page.locator(".scores").count())
        finish = self.page.locator(".notes").get_by_role("button", name="Finish")
        self.table.tap(finish).press("End the game").saved() if finish.count() else self.table.end_game()

    @property
    def offered(self):
        return self.table.main.inner_text()

    def take_turn(self, passing=True):
        """In solitaire the next move ends the turn, so End turn is only for when no pile is lit."""
        self.follow_up()
        if self.offered not in ("Dig", "Turn up a card"):
            self.move()
        self.scavenge()
        if passing or not (self.page.locator(".pile.lit").count() or self.offered == "Finish the game"):
            self.table.end_turn()
            self.follow_up()

    def worth_a_visit(self):
        """A pile that has turned the party away is given up."""
        piles = self.page.locator(".map .pile").evaluate_all(PILES)
        return [pile for pile in piles if pile["cards"] and not (pile["blocked"] and self.visits[pile["label"]])]

    def move(self):
        """It clears the board from left to right, so that no hole cuts it off."""
        lit, wanted = self.page.locator(".pile.lit").evaluate_all(PILES), self.worth_a_visit()
        if lit and wanted:
            goal = min(wanted, key=lambda pile: (pile["x"], pile["y"]))
            best = min(
                lit, key=lambda pile: (pile not in wanted, abs(pile["x"] - goal["x"]), abs(pile["y"] - goal["y"]))
            )
            self.visits[best["label"]] += 1
            self.table.tap(self.table.pile(best["label"])).saved()
            self.follow_up()

    def scavenge(self):
        table, fights = self.table, 0
        while not self.page.locator(".end-turn.danger").count():
            offered, outfit = self.offered, self.page.locator(".here-tile.outfit")
            if outfit.count():
                self.watch("outfit")
                table.tap(outfit).saved()
            elif offered == "Turn up a card":
                self.turn_up()
            elif re.match("Dig|Take |Face |Choose", offered) and fights < 4:
                fights += offered.startswith("Face ")
                table.tap(table.main).saved()
            else:
                return
            self.follow_up()

    def turn_up_any(self):
        unseen = self.table.tray.locator("[data-card]")
        expect(unseen.first).to_be_visible()
        self.watch("picker")
        self.table.tap(unseen.nth(self.chance.randrange(unseen.count()))).saved()

    def follow_up(self):
        """Deals with each sheet that has opened by itself."""
        table = self.table
        while kind := table.saved().open_sheet:
            if kind == "scramble":
                self.scramble()
                continue
            self.watch(kind)
            actions = table.sheet.locator(".sheet-actions")
            wanted = actions.get_by_role("button", name=re.compile("Take it|Let it happen|Turn up the next"))
            wanted = wanted.or_(actions.locator(".portraits button")).or_(table.sheet.locator("[data-option]"))
            table.tap(wanted.first) if wanted.count() else table.close()
        expect(table.refusal).to_have_count(0)

    def scramble(self):
        table = self.table
        expect(table.outcome).not_to_contain_text("Working it out")
        self.watch("scramble")
        if "success" not in table.outcome.get_attribute("class"):
            way_out = table.sheet.locator(".way-out")
            expect(way_out).to_have_text(re.compile("Way out|No better way"))
            if way_out.inner_text().startswith("Way out"):
                expect(table.tap(way_out).outcome).to_be_visible()
                self.watch("way")
        table.fight()


def deal_and_play(page):
    """From the deal page: two players, four piles, and on to the final scores."""
    page.get_by_role("radio", name="2", exact=True).first.check()
    page.get_by_label("Piles", exact=True).fill("4")
    page.locator("[name=seed]").evaluate("(field) => { field.value = 7 }")
    page.get_by_role("button", name="Deal", exact=True).click()
    for seat, name in enumerate(["Ann", "Ben"], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.get_by_role("button", name="Start the game").click()
    table = TablePage(page).saved()
    expect(page.locator("[data-piece]")).to_have_count(14)
    expect(page.locator(".guide")).to_have_count(0)

    Player(table).play(turns=4)
    assert_scores_add_up(table, ["Ann", "Ben"])
    expect(page.locator(".pile.deep-3")).not_to_have_count(4)
    assert_accessible(page)
    assert not scrolls_sideways(page)


def assert_scores_add_up(table, players):
    expect(table.page.get_by_role("heading", name=re.compile("wins|share the win"))).to_be_visible()
    sums = table.page.locator(".standings .helptext").all_inner_texts()
    scores = [[int(number) for number in re.findall(r"-?\d+", words)] for words in sums]
    assert [score[0] for score in scores] == sorted(int(table.score(name).inner_text()) for name in players)[::-1]
    assert all(total == living + items - dead + sum(extra) for total, living, items, dead, *extra in scores)
