from random import Random

import pytest

from rules.dealing.dealer import gave_way, reshuffled
from rules.dealing.deals import Order
from rules.dealing.swaps import BOARD, DRAW_PILE, KNOWN, NoLikeCard, cards_in, swap
from tests.rules.dealing.stock import assert_lawful, character, collection, dealt, location

ORDER = {"players": 3, "draw_pile": True, "known_places": True}


@pytest.mark.parametrize("part", [BOARD, 0, 2, KNOWN, DRAW_PILE])
def test_any_card_can_be_changed_for_one_of_its_kind_and_the_guarantees_hold(part):
    stock, order = collection(characters=60, items=30, powers=50, combat=20, locations=24), Order(**ORDER)
    [(deal, _)] = dealt(stock, **ORDER)
    for missing in cards_in(deal, part):
        changed, stand_in = swap(deal, order, part, missing, stock, Random(0))
        assert stand_in.type is missing.type
        assert sorted(card.id for card in (missing, *changed.cards())) == sorted(
            c.id for c in (stand_in, *deal.cards())
        )
        assert_lawful(changed, order, stock)
        assert gave_way(changed, order) == []


def test_the_holder_of_a_key_is_changed_for_another_key_rather_than_a_closer_match():
    hunter, understudy = character("Hunter", skills={"Hunter": 1}), character("Scout", 9, 9, skills={"Hunter": 1})
    stock = [*collection(locations=0), (hunter, 1), (location("Den", "Hunter"), 2)]
    [(deal, _)] = dealt(stock)
    assert swap(deal, Order(), 0, hunter, [*stock, (understudy, 1)], Random(0))[1] == understudy


def test_u3_a_hands_only_character_is_not_changed_for_anything_else():
    stock = collection(characters=1)
    [(deal, _)] = dealt(stock)
    with pytest.raises(NoLikeCard, match="Hero 0"):
        swap(deal, Order(), 0, deal.hands[0][0], stock, Random(0))


def test_a_reshuffle_keeps_the_map_the_hands_and_the_cards():
    [(deal, _)] = dealt(collection(), **ORDER)
    again = reshuffled(deal, Random(0))
    assert (again.hands, again.known) == (deal.hands, deal.known)
    assert [pile.at for pile in again.piles] == [pile.at for pile in deal.piles]
    assert again.board != deal.board
    assert sorted(card.id for card in again.board) == sorted(card.id for card in deal.board)
