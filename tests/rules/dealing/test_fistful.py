from collections import Counter

from benchmarks.deal_checker import chi_square_z
from tests.rules.dealing.stock import collection, dealt

UNEVEN = [(card, 1 + 4 * (n % 5)) for n, (card, _) in enumerate(collection())]


def bias(cards, stock):
    seen = Counter(card.id for card in cards)
    return chi_square_z([seen[card.id] for card, _ in stock], [copies for _, copies in stock])


def test_u1_every_owned_copy_is_equally_likely_on_the_board_and_on_top_of_a_pile():
    deals = [deal for deal, _ in dealt(UNEVEN, 600, mode="fistful", players=2)]
    assert bias((card for deal in deals for card in deal.board), UNEVEN) < 3.1
    assert bias((pile.cards[0] for deal in deals for pile in deal.piles), UNEVEN) < 3.1
    held = [card for deal in deals for hand in deal.hands for card in hand]
    assert bias(held, [entry for entry in UNEVEN if entry[0].is_character]) < 3.1
    assert bias(held, [entry for entry in UNEVEN if entry[0].fits_hand and not entry[0].is_character]) < 3.1


def test_the_same_test_finds_the_bias_of_a_fair_deal():
    assert bias((card for deal, _ in dealt(UNEVEN, 100) for card in deal.board), UNEVEN) > 3.1


def test_u3_a_hand_gets_one_character_when_none_came_and_no_more():
    stock = collection(characters=5, powers=2000)
    counts = Counter(sum(c.is_character for c in deal.hands[0]) for deal, _ in dealt(stock, 100, mode="fistful"))
    assert counts[0] == 0
    assert counts[1] > 95


def test_a_gentle_fistful_leaves_out_the_major_disasters():
    names = {card.name[:5] for deal, _ in dealt(UNEVEN, 20, mode="fistful", disasters="gentle") for card in deal.board}
    assert "Minor" in names
    assert "Major" not in names
