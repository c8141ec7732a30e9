"""Three phones and a table view, over plain HTTP on a host name that browsers do not trust."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.games import Seat, damage, gain
from tests.support.table_page import NO_GUIDE, TablePage

PLAYERS = ["Ann", "Ben", "Cho"]
HANA, REN, POPPY, RAMEN, TEAPOT = "Hana Hibiki", "Ren Kurogane", "Nurse Poppy", "Midnight Ramen", "Grumbling Teapot"
HANDS = [
    gain("Ann", "demo001", "hana"),
    gain("Ann", "demo023", "ramen"),
    gain("Ben", "demo004", "ren"),
    gain("Ben", "demo024", "teapot"),
    gain("Cho", "demo006", "poppy"),
]


@pytest.fixture(scope="module")
def site(table_site):
    return table_site


@pytest.fixture
def host(site):
    start = {"Ann": [0, 0], "Ben": [0, 0], "Cho": [3, 0]}
    return Seat.host(site.api(), PLAYERS, HANDS, board=[[x, 0] for x in range(4)], start=start)


@pytest.fixture
def stranger(visit, site):
    def open_page(path, **options):
        page = visit(site, None, member=None, **options)
        page.add_init_script(NO_GUIDE)
        page.goto(path)
        assert page.evaluate("isSecureContext") is False
        return page

    return open_page


@pytest.fixture
def join(stranger, host):
    """As after scanning the QR code."""
    return lambda seat: sit(stranger(f"/join/{host.code}/"), seat).saved()


def sit(page, seat):
    page.get_by_role("checkbox", name=seat).check()
    page.get_by_role("button", name="Play").click()
    return TablePage(page)


def all_at(host, *pages):
    revision = str(host.view["revision"])
    for page in pages:
        expect(page.locator("[data-revision]")).to_have_attribute("data-revision", revision)
        expect(page.locator("[data-connection]")).to_have_attribute("data-connection", "live")


def cut_off(table, offline=True):
    """Offline mode leaves an open stream alone, but the page closes its own on hearing of it."""
    table.wait = not offline
    table.page.context.set_offline(offline)
    expect(table.root).to_have_attribute("data-connection", "offline" if offline else "live")


@pytest.mark.hosted
def test_friends_join_fight_trade_hold_a_parlay_and_play_on_through_a_restart(visit, site, host, stranger, join):
    visit.allow("net::ERR_")
    laptop = visit(site, f"/games/{host.game}/host/", phone=False)
    expect(laptop.get_by_role("img", name=f"QR code for {site.browser_url}/join/{host.code}/")).to_be_visible()
    page = stranger("/join/")
    page.get_by_label("The table's code").fill(laptop.locator("#code").inner_text().lower())
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("heading", name="Pick a seat")).to_be_visible()
    assert_accessible(page)
    ann, ben, cho = sit(page, "Ann").saved(), join("Ben"), join("Cho")
    tv = stranger(f"/join/{host.code}/", phone=False)
    tv.get_by_role("button", name="table view").click()
    expect(laptop.get_by_text("Watching")).to_be_visible()
    laptop.close()
    screens = [ann.page, ben.page, cho.page, tv]
    expect(ann.page.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(cho.page.get_by_role("heading", name="Ann's turn")).to_be_visible()

    ann.trade("Ben", Ann=RAMEN, Ben=TEAPOT)
    expect(ben.party("Ben")).to_contain_text(RAMEN)
    expect(tv.get_by_text(f"Ben gives {TEAPOT} to Ann")).to_be_visible()

    ann.attack("Ben", REN)
    expect(ben.defense(REN)).to_have_text("0")
    expect(ben.sheet).to_contain_text("Ann has attacked. Does Ben strike back?")
    expect(cho.main).to_have_text("Ben is choosing")
    assert (ann.open_sheet, cho.open_sheet) == (None, None)
    assert_accessible(ben.page)
    ben.press("Not yet: play cards first").saved().press("Strike back", ben.root).choose(
        "Whom to attack or charm", HANA
    ).fight()
    expect(ann.defense(HANA)).to_have_text(re.compile("^[-−]1$"))
    ann.heal(HANA, 2)
    ben.heal(REN, 1)
    expect(cho.last_step).to_contain_text(f"Ben: {REN} heals 1")
    ann.end_turn()

    all_at(host, *screens)
    ben.parlay(["Cho"], Ben="Your best card")
    expect(cho.page.get_by_text("Parlay: Ben and Cho each get one demand.")).to_be_visible()
    expect(tv.get_by_text("Ben calls a Parlay with Cho")).to_be_visible()
    assert (host.state["players"]["Cho"]["at"], host.state["active"]) == ([0, 0], "Cho")

    site.kill()
    for screen in screens:
        expect(screen.locator("[data-connection]")).to_have_attribute("data-connection", "offline")
    cho.wait = False
    cho.damage(POPPY, 2)
    expect(cho.root).to_have_attribute("data-pending", "1")
    site.start()
    expect(cho.root).to_have_attribute("data-pending", "0")
    all_at(host, *screens)
    assert host.left("poppy") == 3
    assert [screen.locator("dialog[open]").count() for screen in screens] == [0] * 4


@pytest.mark.hosted
def test_taps_made_while_cut_off_wait_survive_a_reload_and_go_out_in_order(visit, host, join):
    visit.allow("net::ERR_")
    ann, ben = join("Ann"), join("Ben")
    cut_off(ann)
    ann.damage(HANA, 3).heal(HANA, 1).damage(HANA, 9).undo()
    expect(ann.last_step).to_contain_text("Kept on this device")
    ben.damage(REN, 1)

    # The page comes back, but the Wi-Fi drops again before any tap gets through.
    ann.page.route("**/api/v1/games/*/{commands,stream}/**", lambda route: route.abort())
    ann.page.context.set_offline(False)
    ann.page.reload()
    expect(ann.root).to_have_attribute("data-pending", "2")
    assert host.left("hana") == 4
    ann.page.unroute_all()

    expect(ann.root).to_have_attribute("data-pending", "0")
    all_at(host, ann.page, ben.page)
    said = [line["text"].split(" (")[0] for line in host.view["history"][-3:]]
    assert said == [f"{REN} takes 1 damage", f"{HANA} takes 3 damage", f"{HANA} heals 1"]
    expect(ann.defense(HANA)).to_have_text("2")


def test_a_tap_whose_answer_is_lost_counts_once(visit, site, host, join):
    visit.allow("net::ERR_")
    ann, lost = join("Ann"), []

    def lose_the_answer(route):
        lost.append(route.request.post_data_json)
        assert host.send("post", "commands/?made_in=1", lost[0]).status_code == 200
        route.abort()

    ann.page.route("**/stream/**", lambda route: route.abort())
    ann.page.route("**/commands/**", lose_the_answer, times=1)
    ann.page.reload()
    ann.wait = False
    ann.damage(HANA, 1)
    expect(ann.defense(HANA)).to_have_text("3")
    expect(ann.root).to_have_attribute("data-pending", "0")
    assert (len(lost), host.view["revision"], ann.refusal.count()) == (1, len(HANDS) + 1, 0)


def test_a_late_tap_is_explained_and_only_one_that_means_the_same_can_be_sent_again(visit, host, join):
    visit.allow("net::ERR_|status of 409")
    ann = join("Ann")
    cut_off(ann)
    ann.move("B1").damage(HANA, 1).damage(HANA, 2).undo()
    ended = host.do({"do": "end_turn"})["revision"]
    cut_off(ann, offline=False)
    expect(ann.refusal).to_contain_text(["That was meant for turn 1; it is now turn 2"] * 2)
    expect(ann.refusal.first.get_by_role("button", name="Do it anyway")).to_have_count(0)
    assert host.view["revision"] == ended
    ann.press("Do it anyway", ann.refusal.last).saved()
    assert (host.left("hana"), "decision" in host.view["undo"]["text"]) == (3, False)


def test_a_card_shown_and_undone_while_cut_off_stays_hidden_and_a_second_undo_takes_nothing(visit, site, stranger):
    visit.allow("net::ERR_")
    host = Seat.host(site.api(), PLAYERS, HANDS, options={"hidden_cards": True})
    ben = sit(stranger(f"/join/{host.code}/"), "Ben").saved()
    cut_off(ben)
    ben.open(TEAPOT).press("Show to all").undo()
    expect(ben.root.get_by_role("button", name="Undo")).to_have_attribute("aria-disabled", "true")
    ben.page.keyboard.press("Control+z")
    cut_off(ben, offline=False)
    ben.damage(REN, 1)
    assert (host.view["revision"], "teapot" in host.state["pieces"]) == (len(HANDS) + 1, False)


def test_the_hosts_table_view_answers_an_ask_and_all_follow_a_rematch_after_a_lost_request(
    visit, site, host, stranger, join
):
    visit.allow("net::ERR_")
    laptop, ben = visit(site, f"/games/{host.game}/watch/", phone=False), join("Ben")
    late = sit(stranger(f"/join/{host.code}/"), "Ben")
    laptop.get_by_role("button", name="Refuse").click()
    expect(late.page.get_by_text("The host kept that seat")).to_be_visible()

    host.do({"do": "end_game"})
    all_at(host, laptop, ben.page)
    for page in (laptop, ben.page):
        page.route("**/next/", lambda route: route.abort(), times=1)
    again = host.client.post(f"/api/v1/history/games/{host.game}/rematch/").json()["id"]
    expect(laptop).to_have_url(re.compile(f"/games/{again}/watch/"))
    ben.press("To the next game", ben.root)
    expect(ben.page).to_have_url(re.compile(f"/games/{again}/"))
    laptop.goto(f"/games/{host.game}/watch/")
    expect(laptop).to_have_url(re.compile(f"/games/{again}/watch/"))


def test_an_update_closes_no_menu_moves_no_button_and_steals_no_focus(host, join):
    ann = join("Ann")
    ann.press("Add a card for Ann", ann.root)
    typing = ann.sheet.get_by_label("Card name")
    typing.fill("moo")
    host.do(damage("hana"), gain("Ann", "demo003"), {"do": "end_turn"})
    all_at(host, ann.page)
    expect(typing).to_be_focused()
    expect(typing).to_have_value("moo")

    ann.close().open(HANA)
    button = ann.sheet.get_by_role("button", name="Damage 2", exact=True)
    button.focus()
    places = button.bounding_box(), ann.page.locator(".end-turn").bounding_box()
    host.do(damage("hana"), gain("Ann", "demo044", "blade"), {"do": "attach", "piece": "blade", "to": "hana"})
    all_at(host, ann.page)
    expect(button).to_be_focused()
    assert (button.bounding_box(), ann.page.locator(".end-turn").bounding_box()) == places


def test_a_phone_drops_its_stream_while_out_of_sight_and_is_right_again_on_waking(visit, host, join):
    ann = join("Ann")
    turn = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with ann.page.expect_event("requestfailed", lambda request: "/stream/" in request.url):
        ann.page.evaluate(turn, True)
    host.do(damage("hana", 2))
    assert ann.revision == len(HANDS)
    ann.page.evaluate(turn, False)
    all_at(host, ann.page)
    expect(ann.defense(HANA)).to_have_text("2")


def test_the_host_hands_a_seat_to_a_new_phone_and_removes_the_old_one(visit, site, host, stranger, join):
    visit.allow("status of 404")
    old = join("Ben")
    laptop = visit(site, f"/games/{host.game}/host/")
    new = sit(stranger(f"/join/{host.code}/"), "Ben")
    expect(new.page.get_by_text("Waiting for the host")).to_be_visible()
    expect(laptop.get_by_text("asks for the seat of")).to_be_visible()
    assert_accessible(laptop)
    assert not scrolls_sideways(laptop)
    laptop.get_by_role("button", name="Hand it over").click()
    expect(new.root).to_be_visible()
    new.saved().damage(REN, 1)
    expect(old.page.get_by_text("You are only watching.")).to_be_visible()
    laptop.on("dialog", lambda asked: asked.accept())
    laptop.get_by_role("listitem").filter(has_text="Watching").get_by_role("button", name="Remove").click()
    expect(old.page.get_by_text("This device is no longer at this table.")).to_be_visible()


def test_a_game_starts_on_a_board_that_is_tapped_out(visit, site):
    page = visit(site, "/games/new/")
    page.get_by_role("radio", name="3", exact=True).first.check()
    page.get_by_label("Player 3").fill("Cho")
    page.get_by_label("Tap one out").check()
    for label in ("A1", "B1", "B2", "C2"):
        page.get_by_role("checkbox", name=label, exact=True).check()
    page.get_by_label("Gentler").check()
    assert_accessible(page)
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Start the game").click()
    table = TablePage(page).saved()
    expect(page.locator("[data-seat]")).to_have_count(3)
    expect(table.page.locator(".map [data-pile]")).to_have_count(4)


def test_a_guest_enters_a_hand_out_of_turn_before_the_game_has_any_card(site, stranger):
    ben = sit(stranger(f"/join/{Seat.host(site.api(), commands=[]).code}/"), "Ben").saved()
    ben.press("Add Ben's cards", ben.root).name_card("demo004", "ren").press("Done").saved()
    expect(ben.defense(REN)).to_have_text("4")
