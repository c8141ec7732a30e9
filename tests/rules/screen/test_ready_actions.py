from rules.play.commands import read_command
from rules.play.deciding import decide
from rules.play.legal import legal_actions
from rules.screen.moments import moments
from rules.screen.outcome import outcome
from tests.rules.screen.shown import shown
from tests.rules.table import Table, bonus, card, disaster


def moves(table):
    return {pile["label"]: pile["move"] for pile in shown(table.sheets)["board"]["piles"] if "move" in pile}


def latest(table):
    return [(each.kind, each.words) for each in moments(table.sheets, table.log.standing[-1].events)]


def test_what_the_screen_offers_without_objection_is_legal():
    table = Table(board="A##").gain("hero", "cop", "spear", "parry", "armor").reveal("trinket")
    screen = shown(table.sheets)
    uses = [use for piece in screen["pieces"].values() for play in piece.get("plays", []) for use in play["uses"]]
    uses += screen["pieces"]["armor"]["bearers"] + [*moves(table).values(), *screen["here"][0]["actions"]]
    offered = [read_command(use["command"]) for use in uses if "lacks" not in use]
    assert len(offered) >= 8
    assert [command for command in offered if command not in list(legal_actions(table.sheets))] == []


def test_in_solitaire_the_next_pile_ends_the_turn_unless_somebody_would_die():
    table = Table(board="A##").gain("hero", "cop").do("move", to=[1, 0])
    onward = moves(table)["C1"]["command"]
    assert moves(table.do("damage", piece="cop", amount=9)) == {}
    table.do("undo").do(**onward)
    assert (table.game.turn, table.game.players["Ann"].at) == (2, (2, 0))


def test_walking_away_from_a_disaster_that_has_yet_to_strike_is_warned_of():
    table = Table(disaster("wall", 1, 9), board="A#").gain("hero").reveal("wall")
    assert shown(table.sheets)["end_turn"]["warning"] == moves(table)["B1"]["warning"] == "Wall has yet to strike."
    assert "warning" not in shown(table.do("scramble", against="wall").sheets)["end_turn"]


def test_a_found_tool_offers_the_bearer_who_makes_the_most_of_it():
    boots = card("boots", "Equipment", effects=[bonus(movement=1)])
    table = Table(boots).gain("hero", "cop", "armor")
    assert shown(table.sheets)["outfit"] is None
    assert shown(table.scavenge("boots").sheets)["outfit"]["bearer"] == "cop"  # The slowest.
    assert shown(table.end_turn(2).sheets)["outfit"] is None


def test_a_fight_leads_with_its_result_and_the_preview_foretells_it():
    table = Table(disaster("imp", 1, 2)).gain("hero").reveal("imp")
    assert latest(table) == [("find", "Minor Disaster!")]
    fight = {"do": "scramble", "against": "imp", "attack": ["hero"]}
    foretold = outcome(table.sheets, decide(table.game, read_command(fight), {}), ["imp"], "Ann")
    assert (foretold.words, foretold.level) == ("Hero survives with 3; Imp is defeated.", "success")
    assert latest(table.do(**fight)) == [("defeat", "Imp is defeated."), ("blow", "Hero has 3 left.")]
    assert latest(table.do("damage", piece="hero", amount=3).end_turn()) == [("death", "Hero is slain.")]
