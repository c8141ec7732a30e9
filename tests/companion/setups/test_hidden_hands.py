"""While a game hides its hands, the setup that lists them opens only after a step that the history records."""

import pytest
from django.urls import reverse, reverse_lazy

from companion.games.models import Notice
from companion.setups.dealing import reshuffle
from companion.setups.secrecy import OPENED
from tests.support.games import Seat

MY_DATA = reverse_lazy("accounts:my-data")
PAGES = ["", "?one_pass", "piles/", "put-back/", "a4.pdf", "letter.pdf"]


@pytest.fixture
def setup(dealt_setup):
    return dealt_setup(method="exact")


@pytest.fixture
def table(api, signed_in, setup):
    answer = api.post("/api/v1/games/", {"setup": setup.pk, "options": {"hidden_cards": True}}, format="json")
    return Seat(signed_in, answer.json()["id"])


def asks_first(page):
    return page.headers["Content-Type"].startswith("text/html") and "These hands are hidden" in page.text


def told():
    return list(Notice.objects.values_list("text", flat=True))


@pytest.mark.slow
def test_no_page_shows_a_hand_until_the_host_says_so_and_then_the_table_is_told(setup, table, signed_in):
    base, card = setup.get_absolute_url(), setup.deal.hands[1][-1]
    pages = [signed_in.get(base + page) for page in PAGES]
    assert all(asks_first(page) and card.name not in page.text for page in pages)
    for deed in ("swap/", "even/"):
        assert signed_in.post(base + deed, headers={"HX-Request": "true"}).text == ""
    assert told() == []
    assert signed_in.post(f"{base}open/", {"next": f"{base}a4.pdf"}).url == f"{base}a4.pdf"
    assert signed_in.post(f"{base}open/", {"next": "//elsewhere.test/"}).url == base
    assert [notice["text"] for notice in table.view["notices"]] == [OPENED]
    assert card.name in signed_in.get(base).text and not any(asks_first(signed_in.get(base + page)) for page in PAGES)
    table.do({"do": "end_turn"})
    assert asks_first(signed_in.get(base))
    table.do({"do": "end_game"})
    assert card.name in signed_in.get(base).text


def test_a_copy_with_the_same_hands_asks_too_and_another_deal_does_not(setup, table, signed_in, dealt_setup):
    assert asks_first(signed_in.get(reshuffle(setup).get_absolute_url()))
    assert not asks_first(signed_in.get(dealt_setup(players=3).get_absolute_url()))


def test_with_open_hands_nothing_is_asked_and_back_from_the_table_loads_the_page_anew(setup, api, signed_in):
    Seat.host(api, setup=setup.pk)
    page = signed_in.get(setup.get_absolute_url())
    assert not asks_first(page) and "no-store" in page.headers["Cache-Control"]


@pytest.mark.parametrize(
    ("method", "route"),
    [("get", ""), ("get", "lines/"), ("get", "pdf/"), ("get", "even/"), ("patch", ""), ("post", "reshuffle/")],
)
def test_a_script_gets_the_setup_and_the_table_is_told(setup, table, api, method, route):
    assert api.get("/api/v1/setups/").status_code == 200 and told() == []
    assert getattr(api, method)(f"/api/v1/setups/{setup.pk}/{route}").status_code in (200, 201)
    assert told() == [OPENED]


@pytest.mark.parametrize("computers", [{}, {"Ben": "plain"}])
def test_my_data_warns_first_and_then_tells_the_table(setup, api, signed_in, computers):
    assert "still in play" not in signed_in.get(MY_DATA).text
    file = {"setup": setup.pk, "options": {"hidden_cards": True}, "computers": computers}
    api.post("/api/v1/games/", file, format="json")
    assert "1 game still in play" in signed_in.get(MY_DATA).text and told() == []
    assert signed_in.get(reverse("accounts:export")).status_code == 200
    assert told() == ["The host downloaded My data, which holds every hidden hand."]


def test_a_backup_warns_first_and_tells_the_tables_of_other_members_too(other_api, signed_in, run_jobs):
    ben = Seat.host(other_api, options={"hidden_cards": True})
    Seat.host(other_api)
    signed_in.post(reverse("backups"))
    run_jobs()
    page = signed_in.get(reverse("backups"))
    assert "1 game still in play" in page.text and told() == []
    assert signed_in.get(reverse("backup", args=[page.context["backups"][0].name])).status_code == 200
    assert [(each.game_id, "downloaded a backup" in each.text) for each in Notice.objects.all()] == [(ben.game, True)]
