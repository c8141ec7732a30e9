import io

import pytest

from companion.setups.starting import start_of
from tests.support.card_photos import photo_of
from tests.support.games import Seat


def offered(seat, **query):
    return [each["id"] for each in seat.get("suggestions/", **query).json()]


def reveal(card, piece="found"):
    return {"do": "reveal", "card": card, "as": piece, "force": True}


def test_the_unseen_cards_of_the_setup_are_offered_by_name_until_they_turn_up(api, owner, phone, dealt_setup):
    dealt = start_of(owner, dealt_setup().pk)
    host = Seat.host(api, setup=dealt.setup_id, start={"Ann": dealt.board[0]})
    by_name = sorted(dealt.board_cards, key=lambda card: dealt.cards[card].name)
    assert offered(host) == offered(host.invite(phone(), "Ben")) == by_name
    assert offered(host, family="item") == [card for card in by_name if dealt.cards[card].is_item]
    host.do(reveal(by_name[0]))
    assert offered(host) == by_name[1:]


def test_typing_puts_this_games_cards_before_the_other_owned_ones(api, owner, dealt_setup):
    dealt = start_of(owner, dealt_setup().pk)
    found = offered(Seat.host(api, setup=dealt.setup_id), q="flash")
    in_game = [card in dealt.board_cards for card in found]
    assert (in_game[0], in_game[-1], in_game) == (True, False, sorted(in_game, reverse=True))


def test_a_card_is_expected_only_once_it_has_been_seen_even_in_an_exact_setup(api, owner, dealt_setup):
    dealt = start_of(owner, dealt_setup(method="exact").pk)
    place, (top, *_) = next((at, cards) for at, cards in dealt.piles.items() if dealt.cards[cards[0]].fits_hand)
    host = Seat.host(api, setup=dealt.setup_id, start={"Ann": place})

    def expected():
        return [each["id"] for each in host.get("suggestions/").json() if each["expected"]]

    assert expected() == []
    host.do({"do": "reveal", "as": "top"}, {"do": "leave", "piece": "top", "face_down": True, "force": True})
    assert expected() == [top]


@pytest.mark.slow
def test_a_guests_photo_names_its_cards_to_whoever_holds_the_ticket(host, phone, demo_cards, run_jobs):
    guest = host.invite(phone(), "Ben")
    before = host.view
    sent = guest.client.post(f"{guest.address}photos/", {"photo": io.BytesIO(photo_of(["demo001"]))}, "multipart")
    assert (sent.status_code, sent.json()["done"]) == (202, False)
    run_jobs()
    [seen] = guest.get(f"photos/{sent.json()['ticket']}/").json()["cards"]
    assert seen["card"]["name"] == "Hana Hibiki"
    assert (host.view, guest.get(f"photos/{'0' * 32}/").status_code) == (before, 404)


def test_a_file_that_is_no_photo_is_refused(host):
    answer = host.client.post(f"{host.address}photos/", {"photo": io.BytesIO(b"notes")}, "multipart")
    assert (answer.status_code, "picture" in answer.json()["detail"]) == (400, True), answer.text
