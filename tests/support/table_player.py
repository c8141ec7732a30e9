"""Somebody who plays a dealt game to its end, knowing only what the table screen shows."""

import re
from random import Random

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.table_page import TablePage


class Player:
    """`watch(moment)` is called whenever there is something new to look at. In `practice`, the site turns up cards."""

    def __init__(self, table, seed=1, watch=lambda moment: None, practice=False):
        self.table, self.page, self.chance, self.watch = table, table.page, Random(seed), watch
        self.tried, self.practice = set(), practice

    def play(self, turns):
        """Until the screen says that the game is over, or for so many turns."""
        finish = self.page.locator(".notes").get_by_role("button", name="Finish")
        for _ in range(turns):
            if finish.count():
                self.table.tap(finish).press("End the game").saved()
                return
            self.take_turn()
        self.table.end_game()

    def take_turn(self):
        self.dress_up()
        self.move()
        self.scavenge()
        self.table.end_turn()

    def dress_up(self):
        table = self.table
        powers = self.page.locator(".party.front .hand li:has(.type-power):not(:has(.ribbon))")
        player = self.page.locator(".party.front").get_attribute("data-party")
        for name in powers.filter(has_not_text=", Flash").evaluate_all("(all) => all.map((li) => li.dataset.piece)"):
            if (player, name) in self.tried:
                continue
            self.tried.add((player, name))
            table.open(name)
            self.watch("power")
            able = table.sheet.get_by_role("group", name="Attach to").get_by_role("button")
            able = able.filter(has_not_text="Not qualified")
            put = table.sheet.get_by_role("region", name="Put in play").get_by_role("button")
            choices = able.or_(put).all()
            (table.tap(self.chance.choice(choices)) if choices else table.close()).saved()
            self.give_way()

    def move(self):
        lit = self.page.locator(".pile.lit")
        words = lit.evaluate_all("(all) => all.map((pile) => pile.ariaLabel)")
        if words and self.table.main.inner_text() != "Turn up a card":
            worth = [(" 0 cards" not in each and "hole" not in each) * (2 - ("face up" in each)) for each in words]
            best = [number for number, each in enumerate(worth) if each == max(worth)]
            self.table.tap(lit.nth(self.chance.choice(best))).saved()

    def scavenge(self):
        table, faced = self.table, False
        while not self.page.locator(".end-turn.danger").count():
            offered = table.main.inner_text()
            if offered == "Turn up a card" and self.practice:
                before = table.revision
                expect(table.tap(table.main).root).not_to_have_attribute("data-revision", str(before))
                table.saved()
            elif offered == "Turn up a card":
                table.tap(table.main)
                unseen = table.sheet.locator('[aria-busy="false"] [data-card]')
                expect(unseen.first).to_be_visible()
                self.watch("picker")
                table.tap(unseen.nth(self.chance.randrange(unseen.count()))).saved()
            elif re.match("Take |Face ", offered) or (offered == "Fight again" and not faced):
                table.tap(table.main).saved()
            else:
                return
            faced = faced or table.open_sheet == "scramble"
            self.follow_up()

    def follow_up(self):
        table = self.table
        if table.open_sheet == "scramble":
            self.scramble()
        elif table.open_sheet:
            self.watch("find")
            actions = table.sheet.locator(".sheet-actions")
            wanted = actions.get_by_role("button", name=re.compile("Take it|Let it happen"))
            wanted = wanted.or_(actions.locator(".portraits button"))
            (table.tap(wanted.first) if wanted.count() else table.close()).saved()
        expect(table.refusal).to_have_count(0)

    def scramble(self):
        table = self.table
        expect(table.outcome).to_be_visible()
        self.watch("scramble")
        if "success" not in table.outcome.get_attribute("class"):
            table.press("Find a way out")
            ways = table.sheet.get_by_role("group", name="Ways out").get_by_role("button")
            expect(ways.first).to_be_visible()
            self.watch("ways")
            table.tap(ways.first)
            expect(table.outcome).to_be_visible()
            self.watch("way")
        table.fight()

    def give_way(self):
        """Accepts a refusal."""
        if self.table.refusal.count():
            self.watch("refusal")
            self.table.press("Dismiss", self.table.refusal)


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
