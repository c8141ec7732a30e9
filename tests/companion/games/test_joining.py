from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from collection.throttle.models import Attempt
from companion.games import positions
from companion.games.joining import GUESSES
from companion.games.models import Phone
from companion.games.seating import MAX_PHONES
from tests.support.games import Seat, damage

LAN = "http://192.168.1.20:8000"


def join(client, code, **more):
    return client.post("/api/v1/join/", {"code": code}, **more)


def agree(host, guest, agreed=True):
    assert host.send("post", f"phones/{guest.phone}/", {"agreed": agreed}).status_code == 204


@pytest.fixture
def hidden(api):
    return Seat.host(api, ["Ann", "Ben", "Cho"], options={"hidden_cards": True})


def test_a_friend_types_the_code_anyhow_picks_a_seat_and_is_at_the_table(host):
    browser, code = Client(HTTP_USER_AGENT="Mozilla/5.0 (iPhone; like Mac OS X)"), host.code
    seats = browser.post("/join/", {"code": f" {code[:3]}-{code[3:]} ".lower()}, follow=True)
    assert ("Pick a seat" in seats.text, Phone.objects.count()) == (True, 0)
    seated = browser.post(f"/join/{code}/", {"seats": ["Ben"]})
    assert (seated.cookies["phone"]["httponly"], browser.get(seated.url).status_code) == (True, 200)
    assert host.view["seats"] == {"Ann": None, "Ben": "Ben's iPhone"}
    assert seated.cookies["phone"].value not in str(Phone.objects.values().get())
    assert "Back to Ann and Ben" in browser.get("/join/").text


def test_a_screen_joins_as_the_table_view_and_cannot_play(host):
    browser = Client()
    seated = browser.post(f"/join/{host.code}/", {"watch": ""})
    assert browser.get(seated.url).status_code == 200
    for command in (damage("aiko"), {"do": "undo"}):
        assert "only watching" in Seat(browser, host.game).refused(command)["message"]


def test_one_phone_holds_several_seats_and_the_host_holds_the_rest(api, phone):
    host = Seat.host(api, ["Ann", "Ben", "Cho"])
    guest = host.invite(phone(), "Ben", "Ann")
    assert (guest.view["you"]["seats"], host.view["you"]["seats"]) == (["Ann", "Ben"], ["Cho"])
    history = guest.do({"do": "end_turn"}, {"do": "end_turn"})["history"]
    assert [line["by"] for line in history[-2:]] == ["Ann", "Ben"]
    assert guest.refused({"do": "end_turn"})["message"] == "It is Cho's turn, and this phone plays for Ann and Ben."


def test_a_seat_that_is_not_in_the_game_is_named(host, phone):
    answer = host.invite(phone()).send("put", "seats/", {"seats": ["Zed"]})
    assert (answer.status_code, answer.json()["detail"]) == (400, "Nobody called Zed is in this game.")


def test_a_seat_moves_to_another_phone_only_with_the_hosts_consent(host, phone):
    old, new = host.invite(phone(), "Ann"), host.invite(phone(), "Ann")
    assert host.view["asks"] == [{"phone": new.phone, "name": "Phone 1", "seats": ["Ann"]}]
    assert (new.view["you"]["seats"], old.view["asks"]) == ([], [])
    assert new.send("post", f"phones/{new.phone}/", {"agreed": True}).status_code == 403
    agree(host, new, agreed=False)
    assert (host.view["asks"], old.view["you"]["seats"]) == ([], ["Ann"])
    new.sit("Ann")
    agree(host, new)
    assert (old.view["you"]["seats"], new.view["you"]["seats"]) == ([], ["Ann"])
    old.refused({"do": "end_turn"})


def test_the_pages_carry_an_ask_to_the_host_and_the_answer_back(host, signed_in, phone):
    host.invite(phone(), "Ann")
    browser, game = Client(), f"/games/{host.game}/"
    assert "Waiting for the host" in browser.post(f"/join/{host.code}/", {"seats": "Ann"}, follow=True).text
    assert "HX-Redirect" not in browser.get(f"{game}seats/waiting/").headers
    assert "asks for the seat of" in signed_in.get(f"{game}host/").text
    signed_in.post(f"{game}phones/{Phone.objects.last().pk}/answer/", {"agreed": ""})
    assert browser.get(f"{game}seats/waiting/").headers["HX-Redirect"] == game


def test_the_hosts_list_of_phones_is_sent_again_only_when_it_has_changed(host, signed_in, phone):
    address = f"/games/{host.game}/phones/?mark={signed_in.get(f'/games/{host.game}/host/').context['mark']}"
    assert signed_in.get(address).status_code == 204
    host.invite(phone(), "Ben")
    assert "On Ben&#x27;s Phone" in signed_in.get(address).text


@pytest.mark.slow
def test_with_hidden_cards_a_guest_cannot_peek_by_changing_seats(hidden, phone):
    ben = hidden.invite(phone(), "Ben")
    assert ben.sit("Ann", "Ben").items() >= {"seats": ["Ben"], "asks": ["Ann"]}.items()
    ben.sit()
    assert ben.sit("Ann")["seats"] == []
    assert hidden.invite(phone(), "Ben").view["you"]["seats"] == []
    assert ben.sit("Ben")["seats"] == ["Ben"]


def test_with_hidden_cards_a_latecomer_waits_for_the_host(hidden, phone):
    hidden.do(*[{"do": "end_turn"}] * 3)
    late = hidden.invite(phone(), "Cho")
    assert late.view["you"]["seats"] == []
    agree(hidden, late)
    assert late.view["you"]["seats"] == ["Cho"]


def test_a_removed_guest_loses_the_game_and_the_old_code(host, phone):
    guest = host.invite(phone(), "Ben")
    assert host.send("delete", f"phones/{guest.phone}/").status_code == 204
    assert (guest.get().status_code, guest.post(damage("aiko")).status_code) == (404, 404)
    assert host.view["seats"]["Ben"] is None
    assert "has removed this phone" in join(guest.client, host.code).json()["detail"]
    host.send("post", "invitation/")
    assert host.invite(guest.client, "Ben").view["you"]["seats"] == ["Ben"]


def test_a_guest_removed_through_another_process_cannot_tap(host, phone):
    guest = host.invite(phone(), "Ben")
    behind = positions.kept(host.game)
    host.send("delete", f"phones/{guest.phone}/")
    for command in (damage("aiko"), damage("nobody")):
        positions.keep(behind)
        assert guest.post(command).status_code == 404
    assert host.left("aiko") == 5


def test_a_new_code_shuts_out_the_old_one_but_not_the_phones_that_joined(host, signed_in, phone):
    guest, old = host.invite(phone(), "Ben"), host.code
    signed_in.post(f"/games/{host.game}/code/")
    assert (join(phone(), old).status_code, join(phone(), host.code).status_code) == (400, 200)
    guest.do(damage("aiko"))


@pytest.mark.slow
def test_guessing_codes_is_limited_for_each_address_by_every_way_in(host, phone):
    for _ in range(GUESSES.most + 1):
        assert join(phone(), host.code).status_code == 200
    assert {Client().get("/join/AAAAAA/").status_code for _ in range(GUESSES.most)} == {400}
    right = [
        join(phone(), host.code),
        Client().get(f"/join/{host.code}/"),
        Client().post("/join/", {"code": host.code}),
    ]
    assert [(each.status_code, "Wait 5 minutes" in each.text) for each in right] == [(429, True)] * 3
    assert join(phone(), host.code, REMOTE_ADDR="192.168.1.9").status_code == 200
    Attempt.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert join(phone(), host.code).status_code == 200


@pytest.mark.slow
def test_a_game_takes_only_so_many_phones(host, phone):
    answers = [join(phone(), host.code) for _ in range(MAX_PHONES + 1)]
    assert [each.status_code for each in answers] == [200] * MAX_PHONES + [400]
    assert "Ask the host to remove one" in answers[-1].text


@pytest.mark.parametrize("name", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_on_loopback_the_join_screens_say_how_to_open_the_site(host, signed_in, name):
    for address in ("/join/", f"/games/{host.game}/host/"):
        page = signed_in.get(address, HTTP_HOST=name).text
        assert ("animayhem serve --lan" in page, "QR code for" in page) == (True, False)


def test_on_the_home_network_the_host_gets_a_qr_code_of_the_address_for_phones(host, signed_in, settings):
    settings.REACHABLE_URL = LAN
    page = signed_in.get(f"/games/{host.game}/host/", HTTP_HOST="127.0.0.1:8000").text
    assert (f"QR code for {LAN}/join/{host.code}/" in page, "--lan" in page) == (True, False)
    assert host.get("invitation/").json()["link"] == f"{LAN}/join/{host.code}/"
