"""The table screen as people really use it: double taps, Back, half-filled sheets, small and old phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import Seat
from tests.support.installation import CHECKOUT
from tests.support.table_page import NO_GUIDE, TablePage, gains, open_table, start_game

SMALL, SIDEWAYS = {"width": 390, "height": 720}, {"width": 844, "height": 390}
PARTY = gains("Ann", hana="demo001", mori="demo014", ramen="demo023")
# What Chromium 94 or iOS 15.0 lacks.
OLD_BROWSER = """
for (const name of ["at", "findLast", "findLastIndex", "toReversed", "toSorted", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
delete Object.hasOwn; delete Object.groupBy; delete window.structuredClone; delete AbortSignal.prototype.reason;
"""  # noqa: E501
MOVE_TO = """(target, [x, y]) => Object.assign(
    target.style,
    { position: "fixed", zIndex: 50, width: "80px", height: "80px", left: `${x - 40}px`, top: `${y - 40}px` },
)"""
OUT_OF_SIGHT = """(all) => all.filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return [top + 4, bottom - 4].some((y) => !each.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((each) => each.textContent)"""


def out_of_sight(targets):
    """The text of those that would take a scroll to tap."""
    targets.page.wait_for_function("() => !document.documentElement.classList.contains('just-tapped')")
    return targets.evaluate_all(OUT_OF_SIGHT)


def double_tap(table, opener, target, pointer="touch"):
    """Twice, on the spot where the sheet that `opener` opens has `target`. Gives how many commands that sent."""
    page, before = table.page, table.revision
    table.tap(opener)
    page.wait_for_function("() => document.getAnimations().every((each) => each.playState !== 'running')")
    box = target.bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    table.close()
    opener.evaluate(MOVE_TO, [x, y])  # As it lies on some screens.
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
    for _ in range(2):
        (page.touchscreen.tap if pointer == "touch" else page.mouse.click)(x, y)
        page.clock.run_for(170)
    page.clock.resume()
    return table.saved().revision - before


def table_with_a_clock(visit, site, **game_file):
    page = visit(site, None, viewport=SMALL)
    page.add_init_script(NO_GUIDE)
    page.clock.install()
    page.goto(start_game(site, **game_file))
    return TablePage(page).saved()


@pytest.mark.parametrize("pointer", ["touch", "mouse"])
def test_the_second_half_of_a_double_tap_deals_no_damage(visit, table_site, pointer):
    table = table_with_a_clock(visit, table_site, players=["Ann"], commands=PARTY)
    pad = table.sheet.get_by_role("button", name="Damage 4", exact=True)
    assert (double_tap(table, table.piece("Hana Hibiki"), pad, pointer), table.open_sheet) == (0, "piece")
    table.tap(pad).saved()
    expect(table.defense("Hana Hibiki")).to_have_text("0")


def test_the_second_half_of_a_double_tap_spends_no_item(visit, table_site):
    hurt = [*gains("Ann", hana="demo001", ramen="demo023"), {"do": "damage", "piece": "hana", "amount": 1}]
    table = table_with_a_clock(visit, table_site, players=["Ann"], commands=hurt)
    use = table.sheet.locator(".uses button").first
    assert (double_tap(table, table.piece("Midnight Ramen"), use), table.open_sheet) == (0, "piece")
    assert table.tap(use).saved().revision == len(hurt) + 1


def test_the_second_half_of_a_double_tap_turns_up_no_card(visit, table_site):
    setup = table_site.api().post("/api/v1/setups/", json={"seed": 4, "piles": 10}).json()
    table = table_with_a_clock(visit, table_site, setup=setup["id"]).move("A1")
    face, before = table.sheet.locator("[data-card]").first, table.revision
    assert (double_tap(table, table.main, face), table.open_sheet) == (0, "turn-up")
    assert table.tap(face).saved().revision == before + 1


def test_back_closes_one_sheet_at_a_time_and_only_then_leaves(visit, table_site):
    path = start_game(table_site, players=["Ann"], commands=PARTY)
    page = visit(table_site, "/games/")
    page.goto(path)
    table = TablePage(page).saved().open("Hana Hibiki").by_hand("Adjust")
    page.go_back()
    expect(table.sheet).to_have_attribute("data-sheet", "piece")
    page.go_back()
    expect(table.sheet).to_have_count(0)
    assert page.url.endswith(path)
    table.open("Hana Hibiki").close().page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("/games/$"))


def test_done_keeps_a_character_that_is_being_typed_in(visit, table_site):
    table = open_table(visit, table_site, start_game(table_site, players=["Ann"]))
    table.tap(table.main).press("Type in a card").sheet.get_by_label("Name", exact=True).fill("Uncle")
    assert table.press("Done").open_sheet == "gain"  # He has no Defense yet.
    table.sheet.get_by_label("Defense").fill("7")
    table.press("Done")
    expect(table.defense("Uncle")).to_have_text("7")


def test_a_refused_parlay_keeps_its_demands(visit, table_site):
    visit.allow("status of 409")
    begun = [*PARTY, *gains("Ben", mimi="demo002"), {"do": "reveal", "card": "demo024", "as": "teapot"}]
    table = open_table(visit, table_site, start_game(table_site, players=["Ann", "Ben"], commands=begun))
    table.parlay(["Ben"], Ann="your best card")
    expect(table.refusal).to_contain_text("takes a whole turn")
    expect(table.sheet.get_by_label("Ann demands")).to_have_value("your best card")
    table.press("Do it anyway", table.refusal)
    expect(table.last_step).to_contain_text("your best card")
    expect(table.sheet).to_have_count(0)


@pytest.mark.parametrize("viewport", [SMALL, SIDEWAYS], ids=["upright", "sideways"])
def test_30_faces_six_characters_the_hand_and_a_scrambles_cards_are_all_in_sight(visit, table_site, viewport):
    setup = table_site.api().post("/api/v1/setups/", json={"seed": 4, "piles": 10, "players": 1}).json()
    host = Seat.host(table_site.api(), ["Ann"], setup=setup["id"], start={"Ann": [0, 0]})
    more = 6 - host.state["players"]["Ann"]["living"]
    host.do(*gains("Ann", **{f"hero{n}": f"demo{n + 10:03}" for n in range(more)}))
    table = open_table(visit, table_site, f"/games/{host.game}/", viewport=viewport)
    faces = table.tray.locator("[data-card]")
    expect(faces).to_have_count(len(set(setup["board_cards"])))
    assert out_of_sight(faces.or_(table.page.locator("[data-piece] > button"))) == []
    if viewport is SMALL:  # The sheet is where a computer's card is named.
        expect(table.tap(table.main).sheet.locator("[data-card]")).to_have_count(faces.count())
        assert out_of_sight(table.sheet.locator("[data-card]")) == []
        table.close()

    host.do(*gains("Ann", block="demo092", jab="demo093"), {"do": "reveal", "card": "demo089", "as": "mecha"})
    expect(table.outcome).to_be_visible()
    assert table.sheet.locator(".fighter").count() == 6
    assert table.sheet.locator(".playable button").count() >= 4
    assert out_of_sight(table.sheet.locator(".fighter button, .playable button")) == []


def test_the_table_and_the_table_view_work_without_what_older_browsers_lack(visit, table_site):
    commands = [*PARTY, {"do": "reveal", "card": "demo084", "as": "drone"}]
    path = start_game(table_site, players=["Ann"], board=[[0, 0]], start={"Ann": [0, 0]}, commands=commands)
    phone, tv = visit(table_site, None), visit(table_site, None, phone=False)
    for page, address in ((phone, path), (tv, f"{path}watch/")):
        page.add_init_script(f"{NO_GUIDE};{OLD_BROWSER}")
        page.goto(address)
    table = TablePage(phone).saved()
    expect(tv.locator(".watch-spotlight")).to_contain_text("Parking Drone")
    table.tap(table.main).press(re.compile("^Midnight Ramen")).press(re.compile("^Leave out")).fight().end_game()
    expect(tv.get_by_role("heading", level=1)).to_have_text("Not this time")
    expect(phone.locator(".standings .number")).to_have_text("3")


@pytest.mark.parametrize("page", ["", "watch/"])
def test_a_browser_that_cannot_run_the_screen_is_told_so(visit, table_site, page):
    visit.allow("^uncaught")
    path, old = start_game(table_site, players=["Ann"]), visit(table_site, None)
    old.route("**/table/faces*.js", lambda route: route.fulfill(body="not its syntax", content_type="text/javascript"))
    old.goto(path + page)
    expect(old.get_by_text("this browser is too old")).to_be_visible()


def test_the_tables_own_files_use_nothing_that_ios_15_or_chromium_94_lacks():
    too_new = {
        ".js": r"\.(at|findLast\w*|toReversed|toSorted|toSpliced|hasOwn|groupBy)\(|structuredClone|:modal|:has\(",
        ".css": r":has\(|@container|\dcq[whib]|subgrid|color-mix|\(width [<>]|[{;] (rotate|scale|translate):",
    }
    folders = [CHECKOUT / "companion" / app / "static" for app in ("table", "history")]
    files = [file for folder in folders for file in folder.rglob("*.*") if file.name != "history.css"]
    files += [*(CHECKOUT / "companion/games/static").rglob("*.js"), CHECKOUT / "config/static/js/toasts.js"]
    assert len(files) > 50
    assert [file.name for file in files if re.search(too_new[file.suffix], file.read_text())] == []


def test_the_table_view_asks_to_stay_awake(visit, table_site):
    page = visit(table_site, None, phone=False)
    page.add_init_script("navigator.wakeLock = { request: async (kind) => { window.held = kind } }")
    page.goto(start_game(table_site, players=["Ann"]) + "watch/")
    page.wait_for_function("() => window.held === 'screen'")


def test_the_score_pad_keeps_defense_and_its_players_can_change(visit, table_site):
    visit.allow("status of 409")
    points = [{"do": "score", "player": name, "amount": amount} for name, amount in (("Ann", 3), ("Ben", 4))]
    table = open_table(visit, table_site, start_game(table_site, players=["Ann", "Ben"], commands=points))
    for name in ("Akane", "Ryoko"):
        table.press("Add a Defense counter for Ann", table.root).sheet.get_by_label("Full Defense").fill("5")
        table.sheet.get_by_label("Name").fill(name)
        table.press("Done").saved()
    table.root.get_by_role("button", name="Damage Akane").dblclick()
    expect(table.root.locator("[data-counter=Akane] .shield b")).to_have_text("3")
    expect(table.root.locator("[data-score]")).to_have_text(["3", "4"])

    table.menu("Players").sheet.get_by_label("Add a player").fill("Ann")
    table.sheet.get_by_label("Name of Ben").fill("Bea")
    expect(table.press("Done").refusal).to_contain_text("is or was called Ann")
    table.sheet.get_by_label("Add a player").fill("Cho")
    table.press("Done").saved().press("+1 for Cho", table.root).end_game()
    expect(table.page.get_by_role("heading", name="Bea wins!")).to_be_visible()


def test_text_that_is_not_worked_out_shows_as_the_card_comes_up_with_its_controls(visit, table_site):
    gust = {"id": "gust", "name": "Gust", "type": "Minor Disaster", "text": "It blows the party one pile east."}
    file = {"board": [[0, 0], [1, 0]], "start": {"Ann": [0, 0]}, "stacks": {"0,0": ["gust"]}, "cards": [gust]}
    table = open_table(visit, table_site, start_game(table_site, players=["Ann"], commands=PARTY, **file))
    expect(table.tap(table.main).sheet.locator(".card-head")).to_contain_text("Reminder")
    expect(table.sheet.locator(".reminder .printed")).to_have_text(gust["text"])
    table.press("Move a token").press(re.compile("^Pile B1")).press("Send Ann here").by_hand("Discard").saved()
    expect(table.pile("B1")).to_have_attribute("aria-label", re.compile("Ann here"))


def test_a_find_is_shown_clear_of_the_guide_and_a_death_is_explained_for_one_turn_only(visit, table_site):
    path = start_game(table_site, players=["Ann"], commands=[*PARTY, {"do": "slay", "piece": "mori"}])
    table = TablePage(visit(table_site, path, viewport=SMALL)).saved()
    guide = table.page.get_by_role("complementary", name="Guide")
    expect(guide).to_contain_text("A death.")
    table.press("Turn up a card", table.page.locator(".main-actions")).name_card("demo024", "teapot")
    table.page.wait_for_function("""() => {
        const [moment, note] = [".moment", ".guide"].map((each) => document.querySelector(each)?.getBoundingClientRect());
        return moment && moment.bottom <= note.top;
    }""")  # noqa: E501
    expect(table.saved().end_turn().page.get_by_text("A death.")).to_have_count(0)
