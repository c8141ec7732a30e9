import io
import zipfile

import pytest

from collection.catalogue.demo import try_demo
from collection.jobs import queue
from collection.jobs.models import Job
from companion.computers.tasks import take_step
from companion.games import positions
from companion.games.models import Entry, Game
from companion.setups.models import Setup
from config.accounts import my_data
from rules.players.levels import POLICIES
from tests.support.games import Seat, character

BOARD = [[0, 0], [1, 0], [2, 0]]
TOGETHER = {"Ann": [0, 0], "Kagato": [0, 0]}
END_TURN, UNDO = {"do": "end_turn"}, {"do": "undo"}


def item(player, piece):
    return {"do": "gain", "player": player, "typed": {"type": "Item", "name": piece}, "as": piece}


def give(piece, player):
    return {"do": "give", "piece": piece, "player": player}


@pytest.fixture
def table(api):
    """Ann and a computer at a real table, each with a Character and two Items."""

    def start(level="plain", **file):
        hands = [character("Ann", "aiko"), character("Kagato", "kain")]
        hands += [item("Ann", "cup"), item("Ann", "pot"), item("Kagato", "gem"), item("Kagato", "orb")]
        return Seat.host(api, ("Ann", "Kagato"), hands, board=BOARD, computers={"Kagato": level}, **file)

    return start


@pytest.fixture
def on_screen(api, owner, demo_cards):
    try_demo(owner)

    def start(**choices):
        answer = api.post("/api/v1/games/on-screen/", {"piles": 4} | choices, format="json")
        assert answer.status_code == 201, answer.text
        return Seat(api, answer.json()["id"])

    return start


def play_out(seat, run_jobs):
    for _ in range(600):
        run_jobs()
        if seat.state["over"]:
            return
        hint = seat.get("hint/")
        assert hint.status_code == 200, hint.text
        assert hint.json()["text"].endswith(".") and hint.json()["reason"]
        seat.do(hint.json()["command"])
    pytest.fail("The game did not end.")


def test_at_a_table_it_says_what_to_do_and_a_person_names_the_card(table, run_jobs, demo_cards, phone):
    host = table(options={"hidden_cards": True})
    ann = host.invite(phone(), "Ann")
    assert ann.do(END_TURN)["computers"]["wait"] == {"seat": "Kagato", "needs": None, "person": ""}
    run_jobs()
    view = ann.view
    assert view["computers"]["wait"]["needs"] == "card" and view["state"]["pending"]["question"] == "Which card is it?"
    assert view["computers"]["steps"][-1] in [f"Move Kagato's party to {x}1 and turn up the top card." for x in "ABC"]
    ann.do({"do": "choose", "option": "demo023"})
    run_jobs()
    assert ("demo023", "Kagato") in [(piece["card"], piece["owner"]) for piece in ann.state["pieces"].values()]
    assert not Job.objects.exists()


def test_a_card_that_the_table_leaves_face_down_is_not_asked_for_again(table, run_jobs):
    host = table()
    host.do(END_TURN)
    run_jobs()
    host.do({"do": "choose", "option": host.state["pending"]["default"]})
    run_jobs()
    assert host.state["active"] == "Ann"


def test_it_waits_for_its_whole_hand(api, run_jobs):
    host = Seat.host(api, ("Kagato", "Ann"), [], board=BOARD, computers={"Kagato": "plain"})
    revision = host.do(character("Kagato", "kain"))["revision"]
    run_jobs()
    assert (host.view["revision"], host.view["computers"]["wait"]["needs"]) == (revision, "hand")
    assert host.send("post", "go-on/", {}).status_code == 202
    run_jobs()
    assert host.state["players"]["Kagato"]["at"]


def test_a_job_that_runs_twice_counts_once_and_needs_nothing_from_memory(table, owner):
    host = table()
    revision = host.do(END_TURN)["revision"]
    job = Job.objects.get()
    twin = queue.start(take_step, owner, title="Again", arguments=job.arguments)
    for each in (job, twin):
        positions.forget(host.game)
        queue.run_task(each)
    assert host.view["revision"] == revision + 1
    assert Job.objects.get().arguments["revision"] == revision + 1


@pytest.mark.slow
def test_undo_goes_back_to_the_persons_last_decision_and_redo_plays_the_same(on_screen, run_jobs):
    host = on_screen()
    before = host.state
    ended = host.do(END_TURN)["entry"]
    run_jobs()
    after = host.view
    assert after["revision"] > ended + 1 and after["undo"]["entry"] == ended
    for _ in range(2):
        assert host.do({"do": "undo", "entry": ended, "id": "once"})["state"] == before
    run_jobs()
    positions.forget(host.game)
    assert host.state == before and host.refused(UNDO)["refused"] == "U2"
    host.do({"do": "redo"})
    run_jobs()
    assert host.state == after["state"]


def test_nobody_takes_its_seat_or_its_turn(table, phone):
    host = table(options={"hidden_cards": True})
    assert host.view["you"]["seats"] == ["Ann"] and "gem" not in host.state["pieces"]
    for seat in (host, host.invite(phone())):
        assert "The computer plays for Kagato" in seat.send("put", "seats/", {"seats": ["Kagato"]}).text
    assert host.refused({"do": "scramble", "against": "aiko", "attack": ["kain"], "force": True})["refused"] == "U7"
    host.do(END_TURN)
    for command in (END_TURN, END_TURN | {"force": True}, {"do": "move", "to": [0, 0]}):
        assert "The computer plays for Kagato" in host.refused(command)["message"]
    assert host.get("hint/").status_code == 409


def test_a_renamed_computer_plays_on(table, run_jobs):
    host = table()
    host.do({"do": "rename", "player": "Kagato", "name": "Zero"}, END_TURN)
    run_jobs()
    assert host.view["computers"]["levels"] == {"Zero": "plain"} and host.state["players"]["Zero"]["at"]


def test_it_strikes_back(table, run_jobs):
    host = table("strong", start=TOGETHER)
    host.do({"do": "damage", "piece": "aiko", "amount": 4}, {"do": "scramble", "against": "kain", "attack": ["aiko"]})
    assert host.refused({"do": "choose", "option": host.state["pending"]["default"]})
    run_jobs()
    assert host.state["pending"] is None and host.left("aiko") < 1
    assert [step for step in host.view["computers"]["steps"] if "strike back" in step] == []


def test_the_attacker_is_told_to_wait_while_it_picks_its_blow(table, run_jobs):
    host = table("strong", start=TOGETHER, options={"hidden_cards": True})
    host.do({"do": "scramble", "against": "kain", "attack": ["aiko"]})
    queue.run_task(Job.objects.get())
    assert host.state["pending"] is None
    assert host.view["computers"]["wait"]["seat"] == "Kagato"
    run_jobs()
    assert host.view["computers"]["wait"] is None


def test_it_declines_a_bad_trade_and_accepts_a_good_one(table):
    host = table("strong", start=TOGETHER)
    for theft in (give("gem", "Ann"), give("gem", "Ann") | {"force": True}):
        assert host.refused(theft)["message"].startswith("Kagato declines the trade")
    host.do({"do": "together", "commands": [give("gem", "Ann"), give("cup", "Kagato"), give("pot", "Kagato")]})
    assert host.state["pieces"]["gem"]["owner"] == "Ann"


def test_a_parlay_needs_its_consent_and_gives_each_side_one_demand(table, run_jobs, monkeypatch):
    host, parlay = table("strong", start={"Ann": [0, 0], "Kagato": [2, 0]}), {"do": "parlay", "with": ["Kagato"]}
    monkeypatch.setattr(POLICIES["strong"], "accepts_parlay", lambda *asked: False)
    assert host.refused(parlay)["message"] == "Kagato declines the Parlay."
    monkeypatch.setattr(POLICIES["strong"], "accepts_parlay", lambda *asked: True)
    host.do(parlay)
    run_jobs()
    assert Entry.objects.filter(by="Kagato").count() == 1
    assert host.view["computers"]["wait"] == {"seat": "Kagato", "needs": "demand", "person": "Ann"}
    host.do(give("gem", "Ann"))
    assert host.refused(give("orb", "Ann"))["refused"] == "X6"


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ({"computers": {"Zed": "plain"}, "board": BOARD}, "not in `players`"),
        ({"computers": {"Ann": "clever"}, "board": BOARD}, "computers"),
        ({"computers": {"Ann": "plain"}}, "needs a board"),
        ({"on_screen": True, "board": BOARD}, "`stacks`"),
    ],
)
def test_a_faulty_game_file_is_refused(api, file, words):
    answer = api.post("/api/v1/games/", {"players": ["Ann"]} | file, format="json")
    assert answer.status_code == 400 and words in answer.text


def test_the_forms_seat_a_computer(signed_in, dealt_setup):
    signed_in.post("/games/new/", {"count": 2, "player1": "Ann", "level2": "strong", "board": "grid"})
    signed_in.post(f"/games/from-setup/{dealt_setup(players=2).pk}/", {"players": ["", "Bo"], "level1": "random"})
    games = Game.objects.order_by("pk")
    assert [game.file.computers for game in games] == [{"Kagato": "strong"}, {"Kagato": "random"}]


@pytest.mark.slow
@pytest.mark.parametrize("computers", [0, 1])
def test_nothing_face_down_is_shown_by_any_route(on_screen, owner, signed_in, computers):
    host = on_screen(computers=computers, draw_pile=True)
    game = Game.objects.get()
    secret = game.own_cards.keys() - {piece["card"] for piece in host.state["pieces"].values()}
    my_data.export(owner, archive := io.BytesIO())
    files = zipfile.ZipFile(archive)
    shown = [files.read(name).decode() for name in files.namelist() if "games_" in name or "setups_" in name]
    shown += [host.get(route, show="screen").text for route in ("", "actions/", "history/", "suggestions/", "hint/")]
    shown += [host.get("suggestions/", drawing=True).text, signed_in.get(f"/games/{game.pk}/").text]
    host.do({"do": "move", "to": game.file.board[0]})
    shown += [host.send("post", "preview/", {"do": verb}).text for verb in ("reveal", "dig", "draw")]
    assert len(secret) > 8 and [card for card in secret if card in "".join(shown)] == []
    assert host.client.get(f"/api/v1/history/games/{host.game}/file/").status_code == 403 and not Setup.objects.exists()
    assert signed_in.get(f"/history/{game.pk}/").status_code == 200
    assert "app turns up" in host.refused({"do": "reveal", "card": "demo001"})["message"]


@pytest.mark.slow
def test_a_whole_game_on_screen_is_kept_apart_in_the_history(on_screen, run_jobs, api, signed_in, other_api, caplog):
    host = on_screen(level="strong")
    play_out(host, run_jobs)
    assert "computer" not in caplog.text
    assert [api.get("/api/v1/history/results/", {"demo": demo}).json()["count"] for demo in (True, False)] == [0, 0]
    [result] = api.get("/api/v1/history/results/", {"on_screen": True}).json()["results"]
    assert result["computers"] == {"Kagato": "strong"}
    assert "Computer, strong" in signed_in.get("/history/").text
    copy = Game.objects.get(
        pk=other_api.post(
            "/api/v1/games/", host.client.get(f"/api/v1/history/games/{host.game}/file/").json(), format="json"
        ).json()["id"]
    )
    again = Game.objects.get(pk=api.post(f"/api/v1/history/games/{host.game}/rematch/").json()["id"])
    assert [(game.on_screen, game.levels) for game in (copy, again)] == [(True, ["", "strong"])] * 2
    assert again.file.stacks != copy.file.stacks and again.file.options.hidden_cards


@pytest.mark.slow
def test_with_friends_the_host_is_seated_first(on_screen, signed_in, phone):
    page = signed_in.post("/games/on-screen/", {"friends": 1, "computers": 1}, follow=True)
    game = Game.objects.get()
    assert game.code in page.text and [each.seats for each in game.phones.all()] == [game.players[:1]]
    assert "seats, and one is yours" in signed_in.post("/games/on-screen/", {"friends": 3, "computers": 3}).text


def test_with_no_cards_it_says_where_to_get_some(signed_in, api):
    assert "No cards to deal from" in signed_in.get("/games/on-screen/").text
    assert "try the demo first" in api.post("/api/v1/games/on-screen/", {}, format="json").text
