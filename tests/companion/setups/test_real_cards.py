from random import Random

import pytest

from benchmarks.deal_checker import verdicts
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.shelf import catalogue_for
from companion.setups.choices import Choices
from companion.setups.pool import pool_for
from rules.cards.prospects import opens_for, pool
from rules.dealing.deals import Deal, Order, Pile
from rules.dealing.keys import Keys
from rules.dealing.useful import useful
from rules.play.gates import gate
from rules.players.simulation import Table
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
        assert len({card.id for deal, _ in deals for card in deal.cards()}) >= 0.9 * len(useful(stock, Order()))


def test_whatever_the_planners_say_some_characters_open_is_open_at_the_table(owner, real_list):
    cards, rng = [entry.definition for entry in catalogue_for(owner).values()], Random(0)
    cast, keys, tried = [card for card in cards if card.is_character and not card.replaces], Keys(cards, gear=True), 0
    for place in (card for card in cards if card.is_location):
        for _ in range(3):
            ring = keys.ring(place, [], [card.id for card in rng.sample(cast, len(cast))]) or []
            party = [card for card in cast if card.id in ring] + rng.sample(cast, 1)
            if keys.ring(place, [card.id for card in party]) == [] or opens_for(place, pool(party), storming=False):
                sheets = Table(Deal((Pile((0, 0), (place,) * 3),), (tuple(party),), (Pile((1, 0), (place,)),))).sheets
                found, tried = gate(sheets, sheets.game.pieces["k0"], "Seat 0"), tried + 1
                assert found.open, (found.words, [card.name for card in party])
    assert tried > 250


def test_the_pool_can_be_one_series_and_can_leave_out_cards_that_need_a_draw_pile(owner, real_list):
    changes.add(owner, [(Copies(card), 1) for card in catalogue_for(owner)])

    def pooled(**choices):
        return [card for card, _ in pool_for(owner, Choices(**choices))]

    needy = sum(card.needs_draw_pile for card in pooled())
    assert 0 < needy == 787 - len(pooled(skip_draw_cards=True))
    assert {"El-Hazard" in card.series for card in pooled(series=("El-Hazard",))} == {True}
