import re
from random import Random

from playwright.sync_api import expect

from rules.dealing.shapes import lay_out
from tests.support.browser import assert_accessible
from tests.support.table_page import start_game

SCREENS = [(1920, 1080), (1280, 720), (1024, 768), (820, 1180)]
NAMES = ["Ann", "Ben", "Wilhelmina Wolfeschlegelsteinhausen Jnr", "Dee", "Eve", "Flo"]

# Players, shape, piles, and Characters in each party.
TABLES = [(1, "grid", 4, 2), (6, "grid", 60, 14), (5, "cross", 60, 3), (2, "line", 60, 7), (6, None, 0, 0)]

# A stray lies outside the screen, or outside the box that should hold it.
MEASURE = """async () => {
  await document.fonts.ready;
  // A new size is measured in one frame and drawn in the next.
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const strays = [];
  const holders = {
    ".watch > *": "body", ".watch-head > *": ".watch", ".pile": ".watch-frame", ".watch-frame": ".watch-commons",
    ".watch-party > header > *, .watch-room > *": ".watch-party", ".watch-invitation > *": ".watch-foot",
  };
  for (const [inner, outer] of Object.entries(holders)) for (const element of document.querySelectorAll(inner)) {
    const [a, b] = [element, element.closest(outer)].map((each) => each.getBoundingClientRect());
    const beyond = Math.max(b.left - a.left, b.top - a.top, a.right - b.right, a.bottom - b.bottom);
    if (beyond > 1) strays.push(element.className);
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) strays.push("the page");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = all("h1, h2, .watch-score, .watch-latest li, .shield b");
  const leftOut = (room) => Number(room.querySelector(".watch-more")?.textContent ?? 0);
  return {
    strays,
    text: Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize))),
    piles: all(".watch-frame:not([data-close-up]) .pile").length,
    parties: all(".watch-room").map((room) => all(".shield", room).length + leftOut(room)),
  };
}"""


def gain(player, card, piece=None):
    return {"do": "gain", "player": player, "card": card, "as": piece or card}


def busy_table(players, shape, piles, party):
    names = NAMES[:players]
    board = lay_out(shape, piles, Random(1)) if shape else None
    commands = [
        gain(name, f"demo{n % 22 + 1:03}", f"{name}{n}") for i, name in enumerate(names) for n in range(i, i + party)
    ]
    if party:
        commands += [gain("Ann", "demo023"), {"do": "reveal", "card": "demo090", "as": "foe"}]
        commands += [{"do": "scramble", "against": "foe", "victim": "Ann0", "attack": ["Ann0"]}]
    start = {name: board[seat * 7 % piles] for seat, name in enumerate(names)} if board else {}
    return {"players": names, "board": board, "start": start, "commands": commands}


def test_everything_fits_a_tv_or_a_tablet_without_scrolling(visit, table_site):
    page = visit(table_site, None, phone=False)
    for table in TABLES:
        players, _, piles, party = table
        page.goto(start_game(table_site, **busy_table(*table)) + "watch/")
        expect(page.locator(".watch-party")).to_have_count(players)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function("(width) => innerWidth === width", arg=width)
            seen = page.evaluate(MEASURE)
            assert seen.pop("text") >= 0.025 * min(width, height), (table, width)
            assert seen == {"strays": [], "piles": piles, "parties": [party] * players}, (table, width)


def test_it_follows_the_game_and_its_code_and_shows_no_hidden_card_even_to_the_host(visit, table_site):
    hands = [gain("Ann", "demo001"), gain("Ann", "demo023"), gain("Ben", "demo004"), gain("Ben", "demo007")]
    table = {"board": [[0, 0], [1, 0]], "options": {"hidden_cards": True}, "commands": hands}
    path = start_game(table_site, players=["Ann", "Ben"], **table)
    page = visit(table_site, f"{path}watch/", phone=False, color_scheme="light")
    expect(page.locator("[data-watch]")).to_have_attribute("data-connection", "live")
    with table_site.api() as api:
        for command in ({"do": "move", "to": [1, 0]}, {"do": "damage", "piece": "demo004", "amount": 3}):
            api.post(f"/api/v1{path}commands/", json=command)
        expect(page.locator("[data-seat=Ben] .shield b")).to_have_text("1")
        expect(page.locator(".watch-latest li").first).to_contain_text("Ren Kurogane")
        expect(page.locator("[data-pile=B1] .token img")).to_have_attribute("src", re.compile("demo001"))
        api.post(f"/api/v1{path}commands/", json={"do": "end_turn"})
        expect(page.locator("h1")).to_have_text("Ben's turn")
        expect(page.locator(".watch-score")).to_have_text(["1+", "1+"])
        assert not [word for word in ("Ramen", "demo023", "Vega", "demo007") if word in page.content()]
        expect(page.locator(".watch-invitation strong")).to_have_text(
            api.post(f"/api/v1{path}invitation/").json()["code"]
        )
        assert_accessible(page)
        api.post(f"/api/v1{path}commands/", json={"do": "end_game"})
    expect(page.locator("h1")).to_have_text("Ann and Ben share the win!")
    expect(page.locator(".watch-score")).to_have_text(["2", "2"])
