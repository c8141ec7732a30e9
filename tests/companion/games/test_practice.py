import pytest

from collection.catalogue.demo import try_demo
from companion.games.models import Game
from companion.games.practice import is_practice
from companion.games.starting import start
from companion.setups.choices import Choices
from companion.setups.dealing import make_setup


@pytest.fixture
def demo(owner, demo_cards):
    try_demo(owner)


@pytest.mark.slow
def test_one_tap_deals_a_gentle_solitaire_whose_cards_the_site_turns_up(demo, signed_in):
    opening = signed_in.post("/games/practice/", follow=True).context["opening"]
    screen = opening["view"]["screen"]
    assert (opening["practice"], screen["goal"], screen["options"]["protect"]) == (True, "Reach 10", True)
    assert [piece["card"][:4] for piece in screen["pieces"].values()] == ["demo"] * 7
    assert signed_in.post(opening["pages"]["rematch"], follow=True).context["opening"]["practice"]


def test_a_game_with_company_or_unknown_piles_is_no_practice(demo, owner):
    for choices in (Choices(players=2, method="exact"), Choices(players=1)):
        assert not is_practice(start(owner, {"setup": make_setup(owner, choices).pk}).game)
    assert not is_practice(start(owner, {"players": ["Ann"]}).game)


def test_without_the_demo_cards_it_says_where_to_get_them(signed_in):
    assert "Try the demo first" in signed_in.post("/games/practice/", follow=True).text
    assert not Game.objects.exists()
