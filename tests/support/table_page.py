"""Playing at the table screen as a person would, counting the taps."""

import json
import re

from playwright.sync_api import expect

NO_GUIDE = "localStorage.setItem('animayhem.guided', 'yes')"
IN_SIGHT = """(target) => {
    const { left, top, right, bottom } = target.getBoundingClientRect();
    const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    return target.contains(stack.find((each) => !each.matches(".tap-cover")));
}"""


def start_game(site, **game_file):
    """Starts a game for ann through the API, and gives the path of its table."""
    with site.api() as api:
        answer = api.post("/api/v1/games/", json=game_file)
    assert answer.status_code == 201 and not answer.json()["skipped"], answer.text
    return f"/games/{answer.json()['id']}/"


def gains(player, **cards):
    """Commands that hand a player these cards, by the id that each piece is to have."""
    return [{"do": "gain", "player": player, "card": card, "as": piece} for piece, card in cards.items()]


def open_table(visit, site, path, **options):
    """The table at `path`, on a device that has been through the guided turn."""
    page = visit(site, None, **options)
    page.add_init_script(NO_GUIDE)
    page.goto(path)
    return TablePage(page).saved()


class TablePage:
    """Each deed starts and ends on the main screen, and waits until it is saved unless `wait` is off."""

    def __init__(self, page, wait=True):
        self.page, self.wait, self.taps = page, wait, 0
        self.scrolls = None  # Set it to 0 to count the taps that would take a scroll first.
        self.root = page.locator("[data-table]")
        self.sheet = page.locator("dialog .layer:not([hidden])")
        self.main = page.locator(".main-actions .main")
        self.tray = page.get_by_role("group", name="Which card came up?")
        self.last_step = page.locator("#last-step")
        self.refusal = page.locator("[data-refusal]")
        self.outcome = self.sheet.locator(".outcome:not([aria-busy='true'])")

    def tap(self, target):
        self.taps += 1
        if self.scrolls is not None:
            self.scrolls += not target.evaluate(IN_SIGHT)
        target.click()
        return self

    def press(self, name, within=None):
        """Taps a button of the open sheet, or of `within`."""
        return self.tap((within or self.sheet).get_by_role("button", name=name, exact=isinstance(name, str)).first)

    def choose(self, group, name):
        """Taps a portrait in the open sheet."""
        portraits = self.sheet.get_by_role("group", name=group, exact=True).get_by_role("button")
        return self.tap(portraits.filter(has=self.page.get_by_text(name, exact=True)).first)

    def saved(self):
        if self.wait:
            # The screen catches up with a tap in the next task.
            self.page.evaluate("new Promise((done) => setTimeout(() => setTimeout(done)))")
            expect(self.root).to_have_attribute("data-connection", "live")
            expect(self.root).to_have_attribute("data-pending", "0")
        return self

    def close(self):
        return self.press(re.compile("^(Close|Back)$"))

    @property
    def revision(self):
        return int(self.root.get_attribute("data-revision"))

    @property
    def open_sheet(self):
        """The kind of the sheet on top, if any is open."""
        return self.sheet.get_attribute("data-sheet") if self.sheet.count() else None

    def party(self, player):
        return self.page.locator(f'[data-party="{player}"]')

    def score(self, player):
        return self.party(player).locator("[data-score]")

    def piece(self, name):
        return self.page.locator(f"[data-piece={json.dumps(name, ensure_ascii=False)}]:visible").first

    def defense(self, name):
        return self.piece(name).locator(".shield b")

    def pile(self, label):
        return self.page.locator(f'.map [data-pile="{label}"]')

    def open(self, name):
        return self.tap(self.piece(name))

    def by_hand(self, name):
        """Presses a correction of the open card, unfolding them first if need be."""
        folded = self.sheet.locator(".by-hand:not([open]) > summary")
        return (self.tap(folded) if folded.count() else self).press(name)

    def menu(self, entry):
        return self.press("Menu", self.root).press(entry)

    def name_card(self, card, text=None):
        """In a picker, taps a card by its id, after typing `text` if that is given."""
        if text:
            self.sheet.get_by_label("Card name").fill(text)
        return self.tap(self.sheet.locator(f'[aria-busy="false"] [data-card="{card}"]'))

    def gain(self, player, **names):
        """`names` gives what to type for each card id. Several at once need an empty party, as for an opening hand."""
        self.press(f"Add a card for {player}", self.root)
        for card, text in names.items():
            self.name_card(card, text)
        return (self.press("Done") if self.open_sheet else self).saved()

    def equip(self, card, character):
        return self.open(card).choose("Attach to", character).saved()

    def damage(self, name, amount):
        return self.open(name).press(f"Damage {amount}").saved()

    def heal(self, name, amount):
        return self.open(name).press(f"Heal {amount}").saved()

    def move(self, label):
        if self.tray.count():
            self.press("Board", self.root)
        return self.tap(self.pile(label).and_(self.page.locator(".lit"))).saved()

    def turn_up(self, card, text=None):
        """Leaves open whatever the card leads to."""
        if text:
            return self.press("Turn up a card", self.page.locator(".main-actions")).name_card(card, text).saved()
        return self.tap(self.tray.locator(f'[data-card="{card}"]')).saved()

    def fight(self):
        """Confirms the open Scramble."""
        return self.press("Fight").saved()

    def meet(self, other):
        return self.tap(self.page.locator(".here-tile").filter(has=self.page.get_by_text(other, exact=True)))

    def attack(self, other, character):
        """Everybody attacks another player's Character."""
        return self.meet(other).choose("Whom to attack or charm", character).fight()

    def trade(self, other, **cards):
        """`cards` names the card that each player gives."""
        self.meet(other)
        for giver, card in cards.items():
            self.choose(f"From {giver}", card)
        return self.press(re.compile(r"^Trade \d")).saved()

    def parlay(self, guests, **demands):
        self.menu("Call a Parlay")
        for guest in guests:
            self.tap(self.sheet.get_by_label(f"{guest} accepts"))
        for player, words in demands.items():
            self.sheet.get_by_label(f"{player} demands").fill(words)
        return self.press("Hold the Parlay").saved()

    def end_turn(self):
        self.tap(self.page.locator(".end-turn:not([aria-disabled='true'])"))
        return (self.press("End turn") if self.open_sheet in ("end-turn", "warning") else self).saved()

    def end_game(self):
        return self.menu("End the game").press("End the game").saved()

    def undo(self):
        return self.press("Undo", self.root).saved()

    def redo(self):
        return self.press("Redo", self.root).saved()
