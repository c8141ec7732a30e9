from random import Random

import pytest

from benchmarks.deal_checker import verdicts
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.shelf import catalogue_for
from companion.setups.choices import Choices
from companion.setups.pool import pool_for
from tests.rules.dealing.stock import dealt

pytestmark = pytest.mark.real_list


def test_fair_deals_from_one_of_each_real_card_keep_every_guarantee_and_use_nine_cards_in_ten(owner, real_list):
    stock, rng = [(entry.definition, 1) for entry in catalogue_for(owner).values()], Random(0)
    for players in (1, 3):
        deals = dealt(stock, 300, players=players)
        checked = [verdicts(deal, rng) for deal, _ in deals]
        assert not any(missed for _, missed in deals)
        assert {name for each in checked for name, holds in each.items() if not holds} <= {"sealed"}
        assert sum(not each["sealed"] for each in checked) <= 300 / 20
        assert len({card.id for deal, _ in deals for card in deal.cards()}) >= 0.9 * len(stock)


def test_the_pool_can_be_one_series_and_can_leave_out_cards_that_need_a_draw_pile(owner, real_list):
    changes.add(owner, [(Copies(card), 1) for card in catalogue_for(owner)])

    def pool(**choices):
        return [card for card, _ in pool_for(owner, Choices(**choices))]

    needy = sum(card.needs_draw_pile for card in pool())
    assert 0 < needy == 787 - len(pool(skip_draw_cards=True))
    assert {"El-Hazard" in card.series for card in pool(series=("El-Hazard",))} == {True}
