"""The real cards at the table."""

import re

from playwright.sync_api import expect

from tests.support.table_page import open_table, start_game


def test_jennifers_example_scores_four_and_then_three(visit, real_site):
    board = [[x, 0] for x in range(4)]
    table = open_table(visit, real_site, start_game(real_site, players=["Ann"], board=board, start={"Ann": [0, 0]}))
    table.gain(
        "Ann",
        card005="akane tendo",
        card411="go board",
        card419="keys",
        card766="parry",
        card724="bash",
        card135="personal training",
        card195="nene's hardsuit",
    )
    table.equip("Personal Training", "Akane Tendo").equip("Nene's Hardsuit", "Akane Tendo")
    expect(table.defense("Akane Tendo")).to_have_text("6")
    table.move("C1").turn_up("card405", "picture")
    expect(table.score("Ann")).to_have_text("4")

    table.turn_up("card557", "assassin-bot")
    expect(table.outcome).to_contain_text("Akane Tendo is down at -1")
    table.press(re.compile(r"^Parry \(physical\)"))
    expect(table.outcome).to_contain_text("Akane Tendo survives with 1; Assassin-Bot (Land Augmented) stays, with 2")
    # She throws her Keys for 2 damage, which no card says: the table does it by hand, and the plan waits.
    table.tap(table.sheet.get_by_text("Correct by hand")).tap(table.sheet.get_by_text("Discard or change another card"))
    table.choose("Other cards", "Keys").by_hand("Discard").press(re.compile("^Read Assassin")).by_hand("Damage 2")
    expect(table.outcome).to_have_text("Akane Tendo survives with 1; Assassin-Bot (Land Augmented) is defeated.")
    table.fight()
    expect(table.defense("Akane Tendo")).to_have_text("1")
    table.end_turn()
    expect(table.score("Ann")).to_have_text("3")
    expect(table.defense("Akane Tendo")).to_have_text("6")
