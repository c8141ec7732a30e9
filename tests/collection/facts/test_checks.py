"""Each real card is played as collection/facts/checks says, with values that were read from its scan."""

import pytest

from rules.cards.stats import STATS
from tests.support.card_checks import failures, load_checks

pytestmark = pytest.mark.real_list

CHECKS = {card: games for file in load_checks().values() for card, games in file.items()}
PARTS = 8


@pytest.mark.parametrize("part", range(PARTS))
def test_each_card_plays_as_its_checks_say(real_cards, part):
    cards = sorted(CHECKS)[part::PARTS]
    assert cards
    assert [failure for card in cards for failure in failures(card, CHECKS[card], real_cards)] == []


def test_every_card_with_rules_text_or_a_bonus_has_a_check(real_cards, printed):
    def does_something(card):
        bonus = any(getattr(printed[card.id], stat).startswith(("+", "-")) for stat in STATS)
        return bonus or card.text.strip() or any(card.all_effects())

    assert [card.id for card in real_cards.values() if does_something(card) and card.id not in CHECKS] == []


def test_no_check_forces_a_refusal():
    assert [card for card, games in CHECKS.items() if any("force" in game for game in games)] == []


def test_a_wrong_value_fails_its_check(real_cards):
    assert list(failures("card005", ["Ann: it; it.attack=99"], real_cards))
