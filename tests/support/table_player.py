"""Somebody who plays a dealt game to its end, knowing only what the table screen shows."""

import re
from random import Random

from playwright.sync_api import expect


class Player:
    """`watch(moment)` is called whenever there is something new to look at."""

    def __init__(self, table, seed=1, watch=lambda moment: None):
        self.table, self.page, self.chance, self.watch = table, table.page, Random(seed), watch
        self.tried = set()

    def play(self, turns):
        """Until the screen says that the game is over, or for so many turns."""
        finish = self.page.locator(".notes").get_by_role("button", name="Finish")
        for _ in range(turns):
            self.dress_up()
            self.move()
            self.scavenge()
            self.table.end_turn()
            self.watch("turn")
            if finish.count():
                self.table.tap(finish).press("End the game").saved()
                return
        self.table.end_game()

    def dress_up(self):
        table = self.table
        powers = self.page.locator(".party.front .hand li:has(.card-tile.type-power):not(:has(.ribbon))")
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
            if offered == "Turn up a card":
                table.tap(table.main)
                unseen = table.sheet.locator('[aria-busy="false"] [data-card]')
                expect(unseen.first).to_be_visible()
                self.watch("picker")
                table.tap(unseen.nth(self.chance.randrange(unseen.count()))).saved()
                expect(self.page.locator('[data-sheet="found"]')).to_have_count(0)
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
