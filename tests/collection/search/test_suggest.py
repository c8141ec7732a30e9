import pytest

from collection.search.finding import suggest
from tests.support.card_lists import ROWS, row


@pytest.fixture
def offered(load_rows, owner):
    load_rows([*ROWS, row("wall", "Wallpaper"), row("paper", "Paper")])
    return lambda text, **options: [entry.id for entry in suggest(owner, text, **options)]


def test_names_that_start_so_come_before_words_that_do_and_then_the_rest(offered):
    assert offered("pap") == ["paper", "plum", "storm", "plums", "wall"]


def test_the_given_cards_lead_then_owned_ones_then_all(offered, own_copies):
    own_copies(plums=1)
    assert offered("pap", first=["wall", "mika"]) == ["wall", "plums", "paper", "plum", "storm"]


def test_a_name_typed_in_full_leads_whoever_owns_what(offered, own_copies):
    own_copies(plums=1)
    assert offered("paper plum", first=["plums"]) == ["plum", "plums"]


def test_with_nothing_typed_the_given_cards_come_in_an_order_that_gives_nothing_away(offered, own_copies):
    own_copies(plums=1)
    assert offered("", first=["storm", "mika"]) == offered("", first=["mika", "storm"]) == ["mika", "storm", "plums"]


def test_typos_halves_and_syntax_characters_are_forgiven(offered):
    assert offered("foam malet") == ["mallet"]
    assert offered("shy w") == ["jab"]
    assert offered('agent "po') == ["pochi"]


def test_an_owned_card_is_found_behind_many_closer_ones(offered, load_rows, own_copies):
    load_rows([row(f"pa{number}", f"Pa {number}") for number in range(150)])
    own_copies(wall=1)
    assert offered("pa", limit=2) == ["wall", "pa0"]


def test_it_can_be_limited_to_some_cards(offered):
    assert offered("pap", only=["storm", "mika"]) == ["storm"]


def test_the_api_ranks_and_limits_alike(offered, api):
    answer = api.get("/api/v1/catalogue/suggestions/?q=pap&first=wall&limit=2").json()
    assert [card["id"] for card in answer] == ["wall", "paper"]
    assert api.get("/api/v1/catalogue/suggestions/?q=pap&limit=51").status_code == 400
