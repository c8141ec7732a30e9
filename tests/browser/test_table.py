"""The table screen on one device, with the demo cards."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.card_photos import photo_of
from tests.support.table_page import NO_GUIDE, TablePage, gains, open_table, start_game
from tests.support.waiting import wait_for

HANA, MORI, MIMI = "demo001", "demo014", "demo002"
SHIELD, MONTAGE, TEAPOT, SCOOTER, THEME = "demo049", "demo051", "demo024", "demo047", "demo056"
DRONE, TOWER, TEAHOUSE, PUDDING = "demo084", "demo070", "demo077", "demo080"
ANNS = gains("Ann", hana=HANA, mori=MORI, shield=SHIELD, montage=MONTAGE)
LINE = [[x, 0] for x in range(6)]
NOTE_MOMENTS = """() => {
  window.shown = [];
  const note = () => shown.push(document.querySelector(".moment img")?.src ?? "");
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""
HEAR_THE_STREAM = """;
window.heard = "";
window.TextDecoder = class extends TextDecoder {
  decode(...given) {
    const text = super.decode(...given);
    heard += text;
    return text;
  }
};"""


def taps(table, deed):
    before = table.taps
    deed()
    assert table.open_sheet is None
    return table.taps - before


def dealt(site, **choices):
    with site.api() as api:
        return api.post("/api/v1/setups/", json={"seed": 4, "piles": 10, **choices}).json()


def test_the_common_deeds_cost_one_or_two_taps(visit, demo_site):
    path = start_game(demo_site, players=["Ann", "Ben"], board=LINE, commands=ANNS + gains("Ben", mimi=MIMI))
    table = open_table(visit, demo_site, path)
    assert taps(table, lambda: table.equip("Blossom Shield", "Hana Hibiki")) == 2
    assert taps(table, lambda: table.damage("Hana Hibiki", 9)) == 2
    expect(table.defense("Hana Hibiki")).to_have_text("-3")
    assert taps(table, lambda: table.heal("Hana Hibiki", 7)) == 2
    expect(table.defense("Hana Hibiki")).to_have_text("4")
    assert taps(table, lambda: table.move("B1")) == 1
    expect(table.pile("B1")).to_have_accessible_name("Pile B1: 3 cards face down, Ann here")

    table.turn_up(DRONE, "drone")
    expect(table.outcome).to_have_text("Inspector Mori survives with 2; Parking Drone is defeated.")
    assert taps(table, table.fight) == 1
    assert taps(table, table.end_turn) == 1
    expect(table.page.get_by_role("heading", level=1)).to_have_text("Ben's turn")
    assert taps(table, table.undo) == 1
    expect(table.defense("Inspector Mori")).to_have_text("2")

    table.damage("Inspector Mori", 2).press("End turn", table.root)
    expect(table.sheet.get_by_role("heading", level=2)).to_have_text("Inspector Mori will die")
    assert_accessible(table.page)
    table.press("Not yet")
    assert taps(table, table.end_turn) == 2
    expect(table.score("Ann")).to_have_text("0")
    expect(table.page.locator("#announcer")).to_have_text("Inspector Mori is slain. Ann ends turn 1. It is Ben's turn.")
    table.page.reload()
    table.saved().undo().redo()
    expect(table.last_step).to_contain_text("Inspector Mori is slain")


def test_a_card_of_the_setup_is_turned_up_and_taken_in_one_tap_and_shown_large(visit, demo_site):
    setup = dealt(demo_site)
    table = open_table(visit, demo_site, start_game(demo_site, setup=setup["id"]))
    items = [card for card in dict.fromkeys(setup["board_cards"]) if "demo023" <= card <= "demo042"]
    table.move("A1")
    expect(table.tray.locator("[data-card]")).to_have_count(len(set(setup["board_cards"])))
    assert_accessible(table.page)
    table.page.evaluate(NOTE_MOMENTS)
    assert [taps(table, lambda card=card: table.turn_up(card)) for card in items[:3]] == [1, 1, 1]
    table.page.wait_for_function("(card) => shown.some((picture) => picture.includes(card))", arg=items[2])
    expect(table.pile("A1")).to_have_accessible_name(re.compile("a hole"))
    table.undo().tap(table.main).name_card(items[2]).press("Leave face down").saved()
    expect(table.pile("A1")).to_have_attribute("aria-label", re.compile("1 card face down"))


def test_a_known_order_is_dug_in_one_tap_and_a_first_strike_is_not_skipped_unawares(visit, demo_site):
    file = {
        "board": LINE[:2],
        "start": {"Ann": [0, 0]},
        "stacks": {"0,0": [SHIELD, TEAPOT, DRONE], "1,0": [TEAPOT] * 3},
    }
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"], commands=ANNS[:2], **file))
    assert table.tap(table.main).saved().open_sheet == "scramble"
    expect(table.close().score("Ann")).to_have_text("3")
    for leaving in (table.page.locator(".end-turn"), table.pile("B1")):
        expect(table.tap(leaving).sheet.get_by_role("heading")).to_have_text("Parking Drone has yet to strike.")
        table.press("Not yet")
    table.tap(table.page.locator(".outfit")).saved()
    expect(table.last_step).to_contain_text("Blossom Shield")
    table.tap(table.main).fight().move("B1")
    expect(table.pile("B1")).to_have_attribute("aria-label", re.compile("Ann here"))


def test_a_score_only_game_asks_for_nothing_more(visit, demo_site):
    table = TablePage(visit(demo_site, start_game(demo_site, players=["Ann", "<i>Ben</i>"]))).saved()
    for name in ("+1 for Ann", "+1 for <i>Ben</i>", "+1 for <i>Ben</i>", "+1 for Ann", "−1 for Ann"):
        table.press(name, table.root)
    table.saved().end_turn()
    expect(table.page.locator(".note, .here, .board, dialog[open]")).to_have_count(0)
    assert_accessible(table.page)
    table.end_game()
    expect(table.page.get_by_role("heading", name="<i>Ben</i> wins!")).to_be_visible()
    expect(table.page.locator(".standings .number")).to_have_text(["2", "1"])


def test_a_hand_is_entered_by_keyboard_or_with_no_card_list_at_all(visit, demo_site):
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"]), phone=False)
    keys = table.page.keyboard
    keys.press("+")
    expect(table.sheet.get_by_label("Card name")).to_be_focused()
    keys.type("hibki")
    keys.press("Enter")
    expect(table.sheet.get_by_text("Ann holds 1 card.")).to_be_visible()
    table.press("Nameless Item").press("Type in a card")
    table.sheet.get_by_label("Name", exact=True).fill("Uncle")
    table.sheet.get_by_label("Defense").fill("7")
    keys.press("Enter")
    expect(table.sheet.get_by_text("Ann holds 3 cards.")).to_be_visible()
    keys.press("Escape")
    expect(table.defense("Uncle")).to_have_text("7")
    expect(table.score("Ann")).to_have_text("3")
    keys.press("Control+z")
    expect(table.score("Ann")).to_have_text("2")
    table.turn_up(TEAPOT, "teapot")
    expect(table.score("Ann")).to_have_text("3")
    assert_accessible(table.page)


def test_one_photo_enters_a_hand_and_another_names_the_card_turned_up(visit, demo_site):
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"]))

    def photograph(*cards):
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo_of(cards, columns=len(cards))}
        table.tap(table.main).sheet.get_by_label("Photo").set_input_files(file)

    photograph(HANA, SHIELD, TEAPOT)
    expect(table.sheet.get_by_text("3 cards in the photo")).to_be_visible(timeout=180_000)
    table.press("Add 3 cards").press("Done").saved()
    expect(table.last_step).to_contain_text("Ann gains Hana Hibiki, Blossom Shield and Grumbling Teapot.")
    photograph(DRONE)
    expect(table.outcome).to_have_text("Hana Hibiki survives with 1; Parking Drone is defeated.")


def test_a_refusal_names_its_rule_beside_do_it_anyway(visit, demo_site):
    visit.allow("status of 409")
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"], commands=ANNS))
    table.equip("Training Montage", "Hana Hibiki").open("Hana Hibiki")
    expect(table.sheet.get_by_text("Defense 5 = 4 + Training Montage 1")).to_be_visible()
    assert_accessible(table.page)
    table.press(re.compile("^Training Montage")).press("Take off").close()
    expect(table.refusal).to_contain_text("bound to Hana Hibiki for good")
    table.press("Rule D1", table.refusal)
    expect(table.sheet.locator("#D1")).to_be_in_viewport()
    refusal, rule = table.refusal.bounding_box(), table.sheet.locator("#D1").bounding_box()
    assert refusal["y"] + refusal["height"] <= rule["y"]
    table.close().press("Do it anyway", table.refusal).saved()
    expect(table.last_step).to_contain_text("The table's decision, against D1")
    expect(table.defense("Hana Hibiki")).to_have_text("4")


def test_anything_can_be_put_right_by_hand(visit, demo_site):
    hand = ANNS + gains("Ann", mimi=MIMI, theme=THEME)
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"], commands=hand))

    def said(words):
        expect(table.last_step).to_contain_text(words)

    table.open("Hana Hibiki").by_hand("Adjust").press("For good").sheet.get_by_label("Label").fill("lucky socks")
    table.press("Defense: one more").press("Defense: one more").press("Done")
    expect(table.sheet.get_by_text("Defense 6 = 4 + lucky socks 2")).to_be_visible()
    table.press("Remove +2 Defense").by_hand("Adjust").sheet.get_by_label("Amount").fill("12")
    table.press("Done")
    expect(table.defense("Hana Hibiki")).to_have_text("-8")
    table.by_hand("Slay")
    said("Hana Hibiki is slain")
    table.press("Dead and discards", table.root).press(re.compile("^Hana Hibiki")).press("Revive").close()
    expect(table.defense("Hana Hibiki")).to_have_text("4")
    table.open("Mimi Moonpetal").press("Change form")
    said("changes to second form")
    table.open("Inspector Mori").by_hand("Bonk")
    expect(table.piece("Inspector Mori")).to_contain_text("Bonked")
    table.open("Blossom Shield").by_hand("Wrong card?").name_card(TEAPOT, "teapot").by_hand("Discard")
    table.press("Dead and discards", table.root).press(re.compile("^Grumbling Teapot")).press("Bring back").close()
    said("Grumbling Teapot comes back")
    table.open("Opening Theme").press("Play")
    expect(table.piece("Opening Theme")).to_contain_text("3 turns")
    table.open("Opening Theme").by_hand("Adjust").press("Turns left: one less").press("Done").close()
    expect(table.piece("Opening Theme")).to_contain_text("2 turns")
    table.tap(table.score("Ann")).press("This turn").press("Score: one more").press("Done").saved()
    table.tap(table.score("Ann"))
    expect(table.sheet.locator(".score-sum")).to_have_text("5 = 3 living + 1 Item − 0 dead + 1 by hand")
    table.close().menu("History")
    expect(table.sheet.get_by_text("Blossom Shield was really Grumbling Teapot.")).to_be_visible()


def test_the_map_lights_rides_and_a_location_says_what_is_missing(visit, demo_site):
    hand = [*ANNS, *gains("Ann", scooter=SCOOTER), {"do": "attach", "piece": "scooter", "to": "mori"}]
    file = {"board": LINE, "start": {"Ann": [0, 0]}, "options": {"known_places": True, "draw_pile": True}}
    table = open_table(visit, demo_site, start_game(demo_site, players=["Ann"], commands=hand, **file))
    expect(table.pile("D1")).to_have_accessible_name(re.compile("within reach"))
    expect(table.pile("E1")).to_have_accessible_name(re.compile("within a ride"))
    table.move("F1")
    expect(table.last_step).to_contain_text("Ann moves to F1 in Delivery Scooter")
    table.turn_up(TOWER, "gigacorp")
    expect(table.page.locator(".here-tile.found")).to_contain_text("Open: Inspector Mori has Police")
    table.open("Inspector Mori").by_hand("Bonk").saved().press("Why is it shut?", table.root)
    expect(table.sheet.locator(".gate li")).to_have_text(["Computer", "Police and Investigation"])
    assert_accessible(table.page)
    table.press("Storm it")
    expect(table.outcome).to_have_text("Hana Hibiki survives with 1; Gigacorp Tower stays, with 3 left.")
    table.close().end_turn()

    table.menu("Lay a known place").press("The empty place at 0, 1").name_card(TEAHOUSE, "teahouse").saved()
    table.press("Look", table.root).tap(table.pile("B1")).press("Cards face down: one more").press("Send Ann here")
    expect(table.pile("B1")).to_have_accessible_name("Pile B1: 4 cards face down, Ann here")
    table.press(re.compile("^Draw a card"), table.root).name_card(DRONE, "drone").name_card(TEAPOT, "teapot")
    expect(table.last_step).to_contain_text("Ann draws Grumbling Teapot. Ann ends turn 2.")
    assert not scrolls_sideways(table.page)


def test_the_guide_explains_each_thing_the_first_time_that_it_happens_in_any_turn(visit, demo_site):
    path = start_game(demo_site, players=["Ann"], board=LINE, pile_size=5, commands=ANNS)
    table = TablePage(visit(demo_site, path, color_scheme="light", viewport={"width": 360, "height": 740})).saved()
    guide = table.page.get_by_role("complementary", name="Guide")
    table.press("Next", guide)
    expect(guide).to_contain_text("Tap Blossom Shield")
    expect(table.piece("Blossom Shield")).to_have_attribute("data-pointed", "")
    assert_accessible(table.page)
    table.press("Next", guide)
    expect(guide).to_contain_text("Move.")
    table.move("A1")
    expect(guide).to_contain_text("Scavenge.")
    table.press("Next", guide).end_turn()
    expect(guide).to_have_count(0)

    table.turn_up(DRONE, "drone")
    expect(guide).to_contain_text("Scramble!")
    table.press("Next", guide)
    expect(guide).to_contain_text("Charm.")
    table.fight().turn_up(TOWER, "gigacorp")
    expect(guide).to_contain_text("A Location.")
    table.press("Next", guide).open("Hana Hibiki").by_hand("Bonk")
    expect(guide).to_contain_text("Bonk!")
    table.press("Next", guide).page.reload()
    table.saved().turn_up(PUDDING, "pudding")
    expect(table.outcome).to_be_visible()
    expect(guide).to_have_count(0)
    table.close().menu("Guide me again").press("Skip the guide", guide)
    expect(guide).to_have_count(0)
    assert not scrolls_sideways(table.page)


def test_an_update_waits_while_a_finger_is_down_and_a_double_tap_ends_one_turn(visit, demo_site):
    path = start_game(demo_site, players=["Ann", "Ben", "Cho"], commands=ANNS)
    page = visit(demo_site, None, phone=False)
    page.add_init_script(NO_GUIDE + HEAR_THE_STREAM)
    page.clock.install()
    page.goto(path)
    table = TablePage(page).saved()
    before = table.revision

    # With the clock stopped, the press cannot outlast its limit, however slow the machine is.
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 3600)
    page.get_by_role("heading", level=1).hover()
    page.mouse.down()
    with demo_site.api() as api:
        api.post(f"/api/v1{path}commands/", json={"do": "damage", "piece": "hana", "amount": 1})
    wait_for(lambda: re.search(f"id: {before + 1}\ndata: .*\n", page.evaluate("heard")), "the update to reach the page")
    page.clock.run_for(500)
    assert (table.revision, table.defense("Hana Hibiki").inner_text()) == (before, "4")
    page.mouse.up()
    page.clock.run_for(200)
    expect(table.defense("Hana Hibiki")).to_have_text("3")
    page.clock.resume()

    # The second tap may come before the first is saved, or after.
    heading = page.get_by_role("heading", level=1)
    page.locator(".end-turn").dblclick()
    table.saved()
    expect(heading).to_have_text("Ben's turn")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert table.saved().revision == before + 2
    expect(table.refusal).to_have_count(0)

    table.damage("Hana Hibiki", 9).press("End turn", table.root)
    table.sheet.get_by_role("button", name="End turn").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert (table.saved().open_sheet, table.revision) == ("end-turn", before + 3)
    table.press("End turn")
    expect(heading).to_have_text("Cho's turn")


def test_the_page_is_under_150_kb_without_card_art(visit, demo_site):
    path = start_game(demo_site, setup=dealt(demo_site, players=4)["id"])
    table = open_table(visit, demo_site, path)
    sizes = table.page.evaluate(
        "document.fonts.ready.then(() => performance.getEntries().map((each) => [each.name, each.encodedBodySize]))"
    )
    sent = {name: size for name, size in sizes if size and not re.search("/faces/|/stream/", name)}
    assert {"play.js", "lilita-one.woff2", ""} <= {name.rpartition("/")[2] for name in sent}
    assert sum(sent.values()) < 150_000, sent
