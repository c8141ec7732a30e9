import pytest

from companion.games import positions
from companion.games.models import COMMAND_ID_LENGTH, Entry, Game
from companion.games.showing import HISTORY_PAGE
from tests.support.games import TWO_HEROES, Seat, character, damage


def test_a_command_is_logged_and_answered_with_the_new_state(host):
    answer = host.do(damage("aiko", 2, id="tap"))
    assert (answer["revision"], answer["entry"]) == (3, 3)
    assert answer["state"]["pieces"]["aiko"]["defense_left"] == 3
    assert str(Entry.objects.get(command_id="tap")) == answer["history"][-1]["text"] == "Aiko takes 2 damage (3 left)."


def test_a_retry_applies_once_and_gets_the_game_as_it_is_now(host):
    host.do(damage("aiko", id="first"), damage("bo", id="second"))
    again = host.do(damage("aiko", id="first"))
    assert (again["revision"], again["entry"]) == (4, 3)
    assert host.left("aiko") == 4


@pytest.mark.parametrize(
    "command", [character("Ann", "cho"), {"do": "end_turn", "turn": 1}, {"do": "undo", "entry": 2}, {"do": "end_game"}]
)
def test_a_retry_is_no_refusal_even_where_the_command_could_not_be_played_again(host, command):
    first = host.do(command | {"id": "tap"})
    assert host.do(command | {"id": "tap"}) == first


def test_a_retry_does_not_bring_back_what_was_undone_meanwhile(host):
    host.do(damage("aiko", id="tap"), {"do": "undo"}, damage("aiko", id="tap"))
    assert host.left("aiko") == 5


def test_an_id_used_for_another_command_is_explained(host):
    host.do(damage("aiko", id="tap"))
    assert "already has that id" in host.refused(damage("bo", id="tap"))["message"]
    assert host.left("bo") == 5


def test_an_id_belongs_to_one_game(api, host):
    host.do(damage("aiko", id="tap"))
    second = Seat.host(api)
    second.do(damage("aiko", id="tap"))
    assert second.left("aiko") == 4


def test_two_phones_that_each_send_one_damage_make_two(host, phone):
    for seat in ("Ann", "Ben"):
        host.invite(phone(), seat).do(damage("aiko", id=seat, turn=1))
    assert host.left("aiko") == 3


def test_a_tap_builds_on_what_another_process_wrote(host):
    host.do(damage("aiko"))
    behind = positions.kept(host.game)
    host.do(damage("aiko"))
    positions.keep(behind)
    assert host.do(damage("aiko"))["state"]["pieces"]["aiko"]["defense_left"] == 2


def test_a_tap_is_not_refused_for_what_this_process_has_yet_to_hear_of(host):
    host.do(damage("aiko"))
    behind = positions.kept(host.game)
    host.do(character("Ann", "cho"))
    positions.keep(behind)
    host.do(damage("cho"))


@pytest.mark.slow
def test_two_end_turns_for_one_turn_advance_one_turn(host, phone):
    ann = host.invite(phone(), "Ann")
    host.do({"do": "end_turn", "turn": 1, "id": "host"})
    second = ann.refused({"do": "end_turn", "turn": 1, "id": "ann"})
    assert (second["message"], second["late"]) == ("That was meant for turn 1; it is now turn 2, Ben's.", True)
    assert host.state["turn"] == 2


def test_a_tap_on_a_character_who_has_died_since_is_explained(host):
    host.do(damage("aiko", 5), {"do": "end_turn"})
    refusal = host.refused({"do": "heal", "piece": "aiko", "amount": 1})
    assert refusal == {
        "refused": "X4",
        "message": "Aiko is dead.",
        "forcible": False,
        "late": False,
        "resendable": False,
    }


def test_a_refusal_writes_nothing_and_the_table_can_overrule_it(host):
    draw = {"do": "draw", "typed": {}, "as": "prize", "id": "tap"}
    before = host.view
    assert host.refused(draw).items() >= {"refused": "U4", "forcible": True}.items()
    assert host.view == before
    assert "The table's decision, against U4" in host.do(draw | {"force": True})["history"][-1]["text"]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ([], "must be a JSON object"),
        ({}, "`do` must be one of"),
        ({"do": ["damage"]}, "`do` must be one of"),
        ({"do": "damage", "piece": "aiko"}, "amount"),
        (damage("aiko", "2"), "amount"),
        (damage("aiko", -1), "amount"),
        (damage("aiko", 10_000), "9999"),
        (damage("aiko", colour="red"), "colour"),
        (damage("ai\0ko"), "NUL"),
        (damage("aiko", id=7), "`id`"),
        (damage("aiko", id=""), "`id`"),
        (damage("aiko", id="x" * (COMMAND_ID_LENGTH + 1)), "`id`"),
        ({"do": "gain", "player": "Ann", "card": "nope", "as": "x"}, "no card “nope”"),
        ({"do": "together", "commands": [damage("aiko")] * 101}, "100"),
    ],
)
def test_what_is_no_command_gets_a_400_that_names_the_fault(host, command, named):
    answer = host.post(command)
    assert (answer.status_code, named in answer.json()["detail"]) == (400, True), answer.text
    assert host.view["revision"] == 2


def test_the_longest_id_is_kept(host):
    assert host.do(damage("aiko", id="é" * COMMAND_ID_LENGTH))["history"][-1]["id"] == "é" * COMMAND_ID_LENGTH


def test_commands_sent_together_all_happen_or_none_does(host):
    host.refused({"do": "together", "commands": [damage("aiko"), damage("nobody")]})
    host.do({"do": "together", "commands": [damage("aiko"), damage("bo")]})
    assert (host.left("aiko"), host.left("bo")) == (4, 4)
    host.do({"do": "undo"})
    assert (host.left("aiko"), host.left("bo")) == (5, 5)


def test_a_preview_tells_what_would_happen_and_stores_nothing(host):
    preview = host.send("post", "preview/", damage("aiko", 5)).json()
    assert preview["text"] == "Aiko takes 5 damage. Aiko is down."
    assert preview["state"]["pieces"]["aiko"]["defense_left"] == 0
    assert host.view["revision"] == 2


@pytest.mark.parametrize(("route", "status"), [("preview/", 409), ("preview/?quiet=true", 200)])
def test_a_preview_gives_the_refusal_that_would_come(host, route, status):
    answer = host.send("post", route, damage("nobody"))
    assert (answer.status_code, answer.json()["refused"]) == (status, "C3")


def test_the_history_comes_a_page_at_a_time_latest_first(api):
    host = Seat.host(api, commands=[*TWO_HEROES, *[{"do": "end_turn"}] * (HISTORY_PAGE - 1)])
    first = host.get("history/").json()
    assert ([line["revision"] for line in first["lines"]], first["more"]) == (list(range(101, 1, -1)), True)
    rest = host.get("history/", before=2).json()
    assert ([line["text"] for line in rest["lines"]], rest["more"]) == (["Ann gains Aiko."], False)


def test_the_games_row_follows_its_ending_and_the_undoing_of_it(api, host):
    host.do({"do": "score", "player": "Ben", "amount": 2}, {"do": "end_game"})
    [listed] = api.get("/api/v1/games/").json()["results"]
    assert (listed["scores"], listed["winners"]) == ({"Ann": 1, "Ben": 3}, ["Ben"])
    assert host.refused(damage("aiko"))["refused"] == "E2"
    recount = [{"do": "score", "player": "Ann", "amount": 5}, {"do": "end_game"}]
    host.do({"do": "together", "commands": recount, "force": True})
    assert Game.objects.values_list("scores", "winners").get() == ([6, 3], ["Ann"])
    host.do({"do": "undo"}, {"do": "undo"})
    assert Game.objects.values_list("ended_at", "scores", "winners").get() == (None, [], [])


def test_a_tap_late_in_a_game_makes_the_same_few_queries(api, phone, django_assert_max_num_queries):
    host = Seat.host(api, commands=[*TWO_HEROES, *[{"do": "end_turn"}] * 300])
    ann = host.invite(phone(), "Ann")
    with django_assert_max_num_queries(4):  # An update and an insert, in a savepoint.
        ann.do(damage("aiko"))
