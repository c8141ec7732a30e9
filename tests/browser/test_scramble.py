"""Fights, trades and Parlays through the table screen."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_page import gains, open_table, start_game

HANA, MORI, MIMI, POPPY, DAIGO = "demo001", "demo014", "demo002", "demo006", "demo016"
BLOCK, RAMEN, ORBITAL, SHIELD, TEAPOT = "demo092", "demo023", "demo066", "demo049", "demo024"
MECHA, DRONE, PUDDING = "demo089", "demo084", "demo080"


def facing(visit, site, threats, hand, **file):
    reveals = [{"do": "reveal", "card": card, "as": card, "force": True} for card in threats]
    path = start_game(site, players=["Ann"], commands=gains("Ann", hana=HANA, mori=MORI, **hand) + reveals, **file)
    table = open_table(visit, site, path)
    return table.tap(table.main)


def role(table, name, part):
    table.press(re.compile(part), table.sheet.get_by_role("group", name=f"{name}'s part"))


def test_the_outcome_follows_each_choice_and_all_of_it_is_one_step(visit, table_site):
    table = facing(visit, table_site, [MECHA], {"block": BLOCK, "ramen": RAMEN})
    stays = "Siege Mecha Omega stays, with"
    expect(table.outcome).to_contain_text(f"Inspector Mori is down at -2, and dies unless saved; {stays} 1 left.")
    table.press("Hana Hibiki takes the blow")
    expect(table.outcome).to_contain_text("Hana Hibiki is down at -3")
    table.press("Inspector Mori takes the blow").press(re.compile(r"^Block \(physical\)"))
    expect(table.outcome).to_contain_text("Inspector Mori is down at 0")
    table.press(re.compile("^Midnight Ramen"))
    role(table, "Hana Hibiki", "Attack")
    expect(table.outcome).to_have_text(f"Inspector Mori survives with 3; {stays} 5 left.")
    assert_accessible(table.page)

    before = table.revision
    table.fight()
    assert table.revision == before + 1
    expect(table.defense("Inspector Mori")).to_have_text("3")
    expect(table.score("Ann")).to_have_text("2")
    table.undo()
    expect(table.piece("Block / Bashful Smile")).to_be_visible()
    expect(table.score("Ann")).to_have_text("3")


def test_a_way_out_fills_in_the_scramble(visit, table_site):
    table = facing(visit, table_site, [MECHA], {"smoke": "demo096", "jab": "demo093"})
    table.press(re.compile("^Way out: 2 cards")).press("Other ways")
    expect(table.sheet.get_by_text("You can win with nobody down.")).to_be_visible()
    table.press(re.compile("^Win 2 cards"))
    expect(table.outcome).to_contain_text("Ann's party is unhurt; Siege Mecha Omega is")
    assert all(table.sheet.locator(".planned select").evaluate_all("(all) => all.map((each) => each.value)"))
    table.fight()
    expect(table.page.locator(".hand li")).to_have_count(0)


def test_a_card_that_defeats_the_threat_leaves_no_exchange_to_fight(visit, table_site):
    table = facing(visit, table_site, [DRONE], {"orbital": ORBITAL})
    table.press(re.compile("^Orbital Delivery"))
    expect(table.outcome).to_have_text("Ann's party is unhurt; Parking Drone is defeated.")
    table.fight()
    expect(table.last_step).to_have_text("Saved. Parking Drone is defeated.")


def test_a_party_splits_between_two_disasters_and_one_protects(visit, table_site):
    table = facing(visit, table_site, [DRONE, PUDDING], {"daigo": DAIGO}, options={"protect": True})
    table.press("All attack").choose("Targets", "Runaway Pudding")
    table.sheet.get_by_label("Hana Hibiki's target").select_option(label="Runaway Pudding")
    expect(table.outcome).to_have_text(
        "Big Daigo survives with 1; Parking Drone is defeated; Runaway Pudding is defeated."
    )
    role(table, "Inspector Mori", "Protect")
    expect(table.outcome).to_contain_text("Big Daigo survives with 4")
    table.fight()
    expect(table.page.locator(".here-tile.found")).to_have_count(0)


def test_players_charm_rob_strike_back_trade_and_parlay(visit, table_site):
    hands = gains("Ann", mimi=MIMI, poppy=POPPY, teapot=TEAPOT) + gains("Ben", hana=HANA, mori=MORI, shield=SHIELD)
    hands.append({"do": "attach", "piece": "shield", "to": "hana"})
    table = open_table(visit, table_site, start_game(table_site, players=["Ann", "Ben"], commands=hands))
    table.meet("Ben").choose("Whom to attack or charm", "Hana Hibiki").press("All charm")
    expect(table.outcome).to_have_text(
        "Ann's party is unhurt; Hana Hibiki is charmed for this turn. Ben may strike back."
    )
    table.fight().press("Not yet: play cards first").saved().trade("Ben", Ben="Blossom Shield", Ann="Grumbling Teapot")
    expect(table.piece("Blossom Shield")).to_be_visible()
    expect(table.score("Ben")).to_have_text("3")

    table.press("Strike back", table.root).choose("Whom to attack or charm", "Mimi Moonpetal").fight()
    expect(table.page.get_by_text("may strike back")).to_have_count(0)
    expect(table.defense("Mimi Moonpetal")).to_have_text("1")
    table.end_turn().parlay(["Ann"], Ben="my shield back", Ann="a truce")
    table.press("Settle", table.root)
    expect(table.sheet.locator("blockquote").first).to_contain_text("Ben demands “my shield back”")
    table.choose("From Ann", "Blossom Shield")
    assert_accessible(table.page)
    table.press("Trade 1 card").saved()
    expect(table.page.get_by_text("each get one demand")).to_have_count(0)
    expect(table.last_step).to_contain_text("Ann gives Blossom Shield to Ben")
