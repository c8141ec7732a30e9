"""What the dealer reads from a hand's cards."""

import pytest

from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.cards.selectors import Select
from rules.cards.stats import Stats
from rules.dealing.assets import Scales
from rules.dealing.deals import Deal, Order, Pile
from rules.dealing.hands import ordinary
from rules.dealing.useful import useful
from rules.players.simulation import Table
from rules.state import events as ev
from tests.rules.dealing.stock import character, plain


def test_a_hand_is_weighed_by_what_its_own_characters_can_use():
    cop, cook = character("Cop", 2, 2, skills={"Police": 1}), character("Cook", 2, 2)
    vest = plain("Vest", "Tool", requires="Police", effects=(fx.Change(add={"defense": 2}),))
    dodge = plain("Dodge", "Combat", plays=(Play((fx.Change(add={"defense": 3}),)),))
    with_cop, with_cook = (Scales().weigh([wearer, vest, dodge]) for wearer in (cop, cook))
    assert (with_cop.at_a_pinch, with_cop.again) == (7, 4)
    assert (with_cook.at_a_pinch, with_cook.again) == (5, 2)


def test_blunting_a_disaster_counts_as_defense_and_ridding_the_pile_of_it_as_a_rescue():
    trip = plain("Trip", "Combat", plays=(Play((fx.Change(add={"attack": -2}, who="opponent"),)),))
    banish = plain("Banish", "Flash", plays=(Play((fx.Destroy(who="target", only="Disaster"),)),))
    smash = plain("Smash", "Flash", plays=(Play((fx.Destroy(who="target", only="Item"),)),))
    weighed = Scales().weigh([character("Cook", 2, 2), trip, banish, smash])
    assert (weighed.at_a_pinch, weighed.rescues) == (4, 1)


@pytest.mark.parametrize(
    ("effect", "rescues"),
    [
        (fx.Change(add={"defense": -4}), 1),
        (fx.Change(add={"defense": -2}), 0),
        (fx.Change(times={"defense": 0}), 1),
        (fx.Change(times={"defense": 0.5}), 0),
        (fx.Change(times={"attack": 0}), 1),
    ],
)
def test_a_card_rescues_only_if_it_leaves_a_mild_disaster_harmless(effect, rescues):
    card = plain("Curse", "Combat", plays=(Play((effect,)),))
    assert Scales().weigh([character("Cook", 2, 2), card]).rescues == rescues


def test_a_character_who_guards_the_others_adds_to_their_defense_and_not_her_own():
    aunt = character("Aunt", 1, 2, effects=(fx.Change(add={"defense": 1}, who="others"),))
    weighed = Scales().weigh([aunt, character("Cop", 2, 4)])
    assert (weighed.at_a_pinch, weighed.second) == (5, 2)


def test_two_copies_of_a_character_do_not_pool_their_defense():
    twin = character("Twin", 2, 3)
    weighed = Scales().weigh([twin, twin])
    assert (weighed.at_a_pinch, weighed.second) == (3, 3)


@pytest.mark.parametrize(("only", "rescues"), [("Disaster", 1), ("Undead", 0), ("Non-combat Disaster", 0)])
def test_a_card_for_some_kinds_of_disaster_is_no_rescue(only, rescues):
    play = Play((fx.Destroy(who="target"),), target=Select(among=("board",), only=only))
    assert Scales().weigh([character("Cook"), plain("Charm", "Flash", plays=(play,))]).rescues == rescues


def dies(hand, attack):
    """Whether a plain player loses anybody to a Disaster with that Attack."""
    pile = Pile((0, 0), (plain("Brute", "Minor Disaster", forms=(Stats(attack, 4),)), plain("Junk", "Flash")))
    table, events = Table(Deal((pile,), (tuple(hand),), (), ())), []
    while not (table.sheets.game.over or any(isinstance(each, ev.TurnEnded) for each in events)):
        events += table.step(["plain"]).events
    return any(isinstance(each, ev.Slain) for each in events)


@pytest.mark.parametrize("skilled", [False, True])
def test_the_least_blow_that_slays_is_the_one_that_the_scales_foretell(real_cards, skilled):
    cards = [card for card, _ in useful([(card, 1) for card in real_cards.values()], Order(players=2))]
    skills = {skill: 2 for card in cards if card.is_character and skilled for skill in card.skills}
    hero = plain("Hero", "Character", forms=(Stats(3, 3, 2, 2, 6 * skilled),), skills=skills)
    misread = []
    for card in (card for card in cards if card.fits_hand and ordinary(card)):
        hand = [hero, character("Cook", 2, 1), card]
        weighed = Scales().weigh(hand)
        least = 7 if weighed.rescues else weighed.at_a_pinch  # The scales stop at 7.
        if dies(hand, least - 1) or (least < 7 and not dies(hand, least)):
            misread.append(card.name)
    assert len(misread) <= 2, misread
