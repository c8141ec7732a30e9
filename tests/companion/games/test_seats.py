"""Seats change hands only as the pages showed, and no hand is shown without a line in the history."""

import pytest
from django.test import Client

from companion.games.models import Phone
from tests.support.games import Seat, character, damage, gain


@pytest.fixture
def hidden(api, demo_cards):
    commands = [character("Ann", "aiko"), character("Ben", "bo"), gain("Ann", "demo023"), gain("Ben", "demo024")]
    return Seat.host(api, commands=commands, options={"hidden_cards": True})


def notices(seat):
    return [notice["text"] for notice in seat.get("history/", watching="true").json()["notices"]][::-1]


def answer(host, guest, agreed, **more):
    return host.send("post", f"phones/{guest.phone}/", {"agreed": agreed, **more})


@pytest.mark.slow
def test_a_host_who_plays_sees_no_hand_until_picking_a_seat_and_the_history_says_which(hidden, signed_in):
    laptop, game = Seat(signed_in, hidden.game), f"/games/{hidden.game}/"
    for page in (game, f"/history/{hidden.game}/", laptop.address):
        assert not {card for card in ("demo023", "demo024", "Teapot") if card in signed_in.get(page).text}
    signed_in.post(f"{game}seats/", {"seats": "Ann"})
    assert set(laptop.state["pieces"]) == {"aiko", "bo", "demo023"}
    assert notices(laptop) == ["The host, on Ann's Phone, is shown the hidden cards of Ann."]


def test_a_script_or_an_export_that_reads_hidden_hands_leaves_a_trace(hidden, signed_in):
    assert hidden.view == hidden.view
    assert signed_in.get(f"/history/{hidden.game}/export/").status_code == 200
    assert notices(hidden) == [
        "A script of the host's is shown the hidden cards of Ann and Ben.",
        "The host fetched the game's record, which holds every hidden hand.",
    ]


@pytest.mark.parametrize("command", [{"do": "undo"}, damage("aiko", force=True), damage("aiko")])
def test_a_guest_cannot_reopen_a_finished_game(host, phone, signed_in, command):
    ann = host.invite(phone(), "Ann")
    ann.do({"do": "end_game", "id": "last"})
    assert ann.refused(command)["forcible"] is False
    assert ann.do({"do": "end_game", "id": "last"})["state"]["over"]
    assert signed_in.get("/api/v1/history/results/").json()["count"] == 1
    assert not host.do({"do": "undo"})["state"]["over"]


@pytest.mark.slow
def test_a_guest_cannot_end_the_game_to_look_and_then_take_that_back(hidden, phone):
    ann = hidden.invite(phone(), "Ann")
    ann.do({"do": "end_turn"}, {"do": "undo"}, {"do": "end_game"})
    assert ann.refused({"do": "undo"})["message"] == "The game is over. Only the host can reopen it."


@pytest.mark.parametrize(("agreed", "seats"), [(False, ["Ben"]), (True, ["Ann"])])
def test_a_phone_that_asks_for_a_swap_keeps_its_seat_until_the_host_agrees(host, phone, agreed, seats):
    host.invite(phone(), "Ann")
    ben = host.invite(phone(), "Ben")
    assert ben.sit("Ann")["seats"] == ["Ben"]
    answer(host, ben, agreed)
    assert ben.view["you"]["seats"] == seats


def test_an_answer_to_an_ask_that_has_changed_hands_nothing_over(api, phone):
    host = Seat.host(api, ["Ann", "Ben", "Cho"])
    first = host.invite(phone(), "Ann", "Ben")
    late = host.invite(phone(), "Ann")
    late.sit("Ben")
    assert "now asks for the seat of Ben" in answer(host, late, True, seats=["Ann"]).text
    assert first.view["you"]["seats"] == ["Ann", "Ben"]


def test_a_stale_page_takes_no_seat_from_a_guest_and_a_takeover_is_announced(host, signed_in, phone):
    address = f"/games/{host.game}/seats/"
    mark = signed_in.get(address).context["mark"]
    assert signed_in.get(address, {"mark": mark}).status_code == 204
    ann = host.invite(phone(), "Ann")
    fresh = signed_in.get(address, {"mark": mark, "seats": ["Ann", "Ben"]})
    assert (fresh.context["ticked"], "tick it to take it over" in fresh.text) == ({"Ben"}, True)
    stale = signed_in.post(address, {"seats": "Ann", "free": ["Ann", "Ben"]})
    assert ("has just taken the seat of Ann" in stale.text, ann.view["you"]["seats"]) == (True, ["Ann"])
    signed_in.post(address, {"seats": "Ann", "free": "Ben", "name": "The laptop"})
    assert notices(ann) == ["The host, on The laptop, takes over the seat of Ann from Ann's Phone."]


def test_open_pages_notice_that_the_code_has_changed(host, signed_in):
    old = host.code
    host.send("post", "invitation/")
    assert signed_in.get(f"/games/{host.game}/phones/", {"code": old}).headers["HX-Refresh"] == "true"
    assert Client().get(f"/join/{old}/", {"mark": "1"}).headers["HX-Redirect"] == "/join/"


def test_the_hosts_table_view_is_told_of_an_ask_and_a_guests_is_not(host, signed_in, phone):
    ann = host.invite(phone(), "Ann")
    host.invite(phone(), "Ann")
    asks = [seat.get(watching="true").json()["asks"] for seat in (Seat(signed_in, host.game), ann)]
    assert [len(each) for each in asks] == [1, 0]


def test_a_device_goes_by_the_name_it_is_given_or_else_by_its_first_seat(host):
    for given in ({"seats": "Ann"}, {"seats": "Ann", "name": " Cho's  tablet "}, {"watch": ""}):
        Client(HTTP_USER_AGENT="Android").post(f"/join/{host.code}/", given)
    assert [phone.name for phone in Phone.objects.all()] == ["Ann's Android", "Cho's tablet", "Android 1"]


def test_a_phone_keeps_its_seat_through_a_new_name_and_its_undoing(host, phone):
    ann = host.invite(phone(), "Ann")
    assert ann.refused({"do": "rename", "player": "Ben", "name": "Bea"})["refused"] == "U7"
    assert ann.do({"do": "rename", "player": "Ann", "name": "Anna"})["you"]["seats"] == ["Anna"]
    assert ann.do({"do": "end_turn"}, {"do": "undo"}, {"do": "undo"})["you"]["seats"] == ["Ann"]


def test_the_record_and_the_rematch_follow_who_was_renamed_joined_and_left(api, phone, dealt_setup):
    host = Seat.host(api, setup=dealt_setup().pk)
    hand = sorted(piece["card"] for piece in host.state["pieces"].values() if piece["owner"] == "Ben")
    host.do({"do": "end_turn"}, {"do": "rename", "player": "Ben", "name": "Bea"}, {"do": "join", "player": "Cho"})
    cho = host.invite(phone(), "Cho")
    host.do({"do": "retire", "player": "Ann"}, {"do": "end_game"})
    record = f"/api/v1/history/games/{host.game}/"
    turns = api.get(f"{record}turns/").json()
    assert (turns["players"], turns["turns"][1]["scores"][1]) == (
        ["Ann", "Bea", "Cho"],
        host.state["players"]["Bea"]["score"],
    )
    assert api.post("/api/v1/games/", api.get(f"{record}file/").json(), format="json").json()["skipped"] == []
    again = Seat(cho.client, api.post(f"{record}rematch/").json()["id"]).view
    assert (list(again["seats"]), again["you"]["seats"]) == (["Bea", "Cho"], ["Cho"])
    assert sorted(piece["card"] for piece in again["state"]["pieces"].values()) == hand


def test_no_screen_says_that_somebody_will_die_whom_a_hidden_bonus_saves(api, phone):
    effects = [{"kind": "stat", "who": "party", "add": {"defense": 2}}]
    guard = {"id": "guard", "name": "Guard", "type": "Character", "forms": [{"defense": 1}], "effects": effects}
    commands = [character("Ann", "aiko", 3), gain("Ann", "guard"), character("Ben", "bo")]
    host = Seat.host(api, commands=commands, cards=[guard], options={"hidden_cards": True})
    ben = host.invite(phone(), "Ben")
    assert "guard" not in ben.do(damage("aiko", 2))["state"]["pieces"]
    ben.do(damage("aiko", 1))
    for watching in ("true", "false"):
        view = ben.get(show="screen", watching=watching).json()
        aiko = view["screen"]["pieces"]["aiko"]
        assert (aiko["left"], aiko.get("down"), view["screen"]["doomed"]) == (2, None, [])
        assert "down" not in view["history"][-1]["text"]
    assert host.do({"do": "end_turn"})["state"]["pieces"]["aiko"]["zone"] == "party"
