"""Piles whose order the game knows, and what each seat may learn of it."""

import msgspec
import pytest

from rules.play.commands import MalformedError, write_command
from rules.play.game_file import read_game_file
from rules.play.log import Log, replay
from rules.play.seats import as_seen_by
from tests.rules.table import CARDS, Table, flash

SPY = flash("spy", {"kind": "peek", "at": {}})
BURY = flash("bury", {"kind": "put", "who": {"among": ["stock"], "only": "Item"}, "to": "under"})
CATALOGUE = {card.id: card for card in (*CARDS, SPY, BURY)}
FILE = {
    "players": ["Ann", "Ben"],
    "board": [[0, 0], [1, 0]],
    "start": {"Ann": [0, 0], "Ben": [0, 0]},
    "stacks": {"0,0": ["trinket", "armor"], "1,0": ["ogre"]},
}


def known(**more):
    table = Table()
    table.log = Log(read_game_file(FILE | more).opening(), CATALOGUE)
    return table.gain("hero")


def seen(table, seat):
    return [card.card for card in as_seen_by(table.game, [seat]).piles["0,0"].cards]


def test_a_known_card_is_turned_up_without_being_named():
    table = known().do("reveal", as_="found")
    assert (table["found"]["card"], table.state["piles"]["0,0"]["face_down"]) == ("trinket", 1)


def test_an_unknown_card_is_asked_for_and_by_default_stays_face_down():
    table = Table(board="A").gain("hero").do("reveal", as_="found")
    assert table.state["pending"]["question"] == "Which card is it?"
    assert table.do("choose", option="armor")["found"]["card"] == "armor"
    assert table.do("reveal").end_turn().state["piles"]["0,0"]["face_down"] == 2


def test_after_a_misdeal_the_two_cards_change_places():
    table = known().reveal("ogre")
    assert [card.card for pile in table.game.piles.values() for card in pile.cards] == ["armor", "trinket"]


def test_a_known_draw_pile_replaces_a_disaster_by_itself():
    table = known(draw=["ogre", "spear"]).do("draw", as_="drawn")
    assert (table["drawn"]["card"], table.state["active"], table.state["draw"]) == ("spear", "Ben", 0)


def test_a_seat_learns_only_what_it_has_seen():
    table = known()
    assert b"trinket" not in msgspec.json.encode(as_seen_by(table.game, ["Ann", "Ben"]))
    table.gain("spy").do("play", piece="spy")
    assert (seen(table, "Ann"), seen(table, "Ben")) == (["trinket", None], [None, None])


def test_a_card_put_under_a_pile_or_left_face_down_is_remembered():
    table = known(stacks={"0,0": []}).gain("trinket", "bury").do("play", piece="bury")
    assert (seen(table, "Ben"), table["Ann"]["items"]) == (["trinket"], 0)
    table.do("reveal", as_="again", force=True).do("leave", piece="again", face_down=True)
    assert table.do("reveal", as_="again")["again"]["card"] == "trinket"


@pytest.mark.parametrize(("more", "cause"), [({"stacks": {"7,7": []}}, "no pile"), ({"draw": ["nothing"]}, "nothing")])
def test_a_faulty_stack_is_named(more, cause):
    with pytest.raises(MalformedError, match=cause):
        list(replay(read_game_file(FILE | more), CATALOGUE))


def exported(*commands):
    steps = replay(read_game_file(FILE | {"commands": list(commands)}), CATALOGUE)
    events = lambda step: msgspec.json.decode(msgspec.json.encode(step.log.standing[-1].events))  # noqa: E731
    return [write_command(step.command) | {"events": events(step)} for step in steps]


def test_a_command_with_its_events_is_not_judged_again():
    commands = exported({"do": "gain", "player": "Ann", "card": "hero", "as": "hero"}, {"do": "end_turn"})
    commands[0]["card"] = "ogre"
    *_, last = replay(read_game_file(FILE | {"commands": commands}), CATALOGUE)
    assert (last.log.game.pieces["hero"].card, last.log.game.active) == ("hero", "Ben")


@pytest.mark.parametrize(
    "event",
    [
        {"event": "Slain", "piece": "nobody"},
        {"event": "TurnEnded", "player": "Ann", "next": "Zed"},
        {"event": "Transformed", "piece": "hero", "form": 2},
        {"event": "Attached", "piece": "hero", "to": "hero"},
        {"event": "PileCounted", "at": [0, 0], "face_down": 10**9},
        {"event": "Nonsense"},
    ],
)
def test_events_that_do_not_fit_are_refused_with_their_command(event):
    commands = [
        *exported({"do": "gain", "player": "Ann", "card": "hero", "as": "hero"}),
        {"do": "end_turn", "events": [event]},
    ]
    with pytest.raises(MalformedError, match="Command 2"):
        list(replay(read_game_file(FILE | {"commands": commands}), CATALOGUE))
