"""What a guest may reach and do."""

import pytest
from django.test import Client

from tests.support.addresses import addresses_of_game, at_game, every_route
from tests.support.games import Seat, character, damage

OPEN_TO_ALL = {"/healthz", "/secure/", "/sign-in/", "/join/", "/rules/", "/rules/fragment/", "/api/v1/rules/"}


def reached(client, addresses):
    return {
        address
        for address in addresses
        for method in ("get", "post", "put", "patch", "delete")
        if getattr(client, method)(address).status_code // 100 == 2
    }


@pytest.mark.slow
def test_a_guest_reaches_nothing_outside_its_game(api, host, phone, shoebox):
    guest, another = host.invite(phone(), "Ann"), Seat.host(api)
    addresses = [at_game(route, another.game) for route in every_route()]
    assert len(addresses) > 100
    assert reached(guest.client, addresses) <= OPEN_TO_ALL
    assert guest.get().status_code == 200


@pytest.mark.slow
def test_a_stranger_and_another_member_reach_nothing_of_a_game(host, other_api, other_signed_in):
    addresses = addresses_of_game(host.game)
    assert len(addresses) > 20
    for client in (Client(), other_api, other_signed_in):
        assert reached(client, addresses) == set()
    assert (Seat(other_api, host.game).get().status_code, Seat(Client(), host.game).get().status_code) == (404, 401)


@pytest.mark.parametrize(
    ("method", "route"),
    [("delete", ""), ("patch", ""), ("get", "invitation/"), ("post", "invitation/"), ("delete", "phones/1/")],
)
def test_hosting_is_for_the_host(host, phone, method, route):
    guest = host.invite(phone(), "Ann")
    answer = guest.get(route) if method == "get" else guest.send(method, route, {"title": "Mine"})
    assert answer.status_code == 403


def test_a_guest_never_sees_the_code_or_the_hosts_page(host, phone):
    guest = host.invite(phone(), "Ann")
    assert guest.client.get(f"/games/{host.game}/host/").status_code == 302
    for address in (guest.address, f"/games/{host.game}/", f"/games/{host.game}/seats/"):
        assert host.code not in guest.client.get(address).text


def test_another_site_cannot_tap_or_join_with_a_guests_cookie(host, phone):
    guest = host.invite(phone(), "Ann")
    guest.client.credentials()
    assert guest.post(damage("aiko")).status_code == 403
    assert guest.client.post("/api/v1/join/", {"code": host.code}, format="multipart").status_code == 415


def test_a_guest_looks_cards_up_and_sees_their_faces(host, phone, small_list):
    guest = host.invite(phone(), "Ann")
    [found] = guest.get("suggestions/", q="mika").json()
    card = guest.get(f"cards/{found['id']}/").json()
    assert (card["name"], card["definition"]["forms"][0]["attack"]) == ("Mika Sōma", 4)
    assert {guest.client.get(address)["Content-Type"] for address in (card["face"], found["thumbnail"])} == {
        "image/jpeg"
    }
    assert guest.get("cards/nope/").status_code == 404
    assert guest.get("faces/../../secret-key/")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    "command",
    [
        {"do": "end_turn"},
        {"do": "discard", "piece": "aiko"},
        {"do": "score", "player": "Ann", "amount": -5},
        character("Ann", "cho"),
        {"do": "together", "commands": [damage("bo"), {"do": "slay", "piece": "aiko"}]},
    ],
)
def test_a_guest_does_not_play_anothers_turn_or_cards_even_by_force(host, phone, command):
    refusal = host.invite(phone(), "Ben").refused(command | {"force": True})
    assert refusal["message"].endswith("this phone plays for Ben.")
    host.do(command)


def test_out_of_turn_a_guest_keeps_its_own_cards_counts_damage_and_strikes_back(host, phone):
    ann, ben = host.invite(phone(), "Ann"), host.invite(phone(), "Ben")
    ann.do({"do": "scramble", "against": "bo", "attack": ["aiko"]})
    ben.do({"do": "scramble", "against": "aiko", "attack": ["bo"]}, damage("aiko"), character("Ben", "cho"))
    assert (host.left("aiko"), host.left("bo")) == (2, 3)
