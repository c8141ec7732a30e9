"""Editing a stat cell offers to change the effect that uses it."""

import pytest

from collection.catalogue import editing
from tests.support.forms import form_with


@pytest.fixture
def sword(owner, awkward_list):
    effects = [
        {"kind": "stat", "add": {"attack": 1, "defense": 1}},
        {"kind": "stat", "add": {"attack": 3}, "ask": "Rain"},
    ]
    cells = {"name": "Sword", "type": "Equipment", "attack": "+1", "defense": "+1", "energy": "2"}
    return editing.add_card(owner, cells, facts={"effects": effects, "energy": 2, "automation": "full"}).pk


def edit(browser, card, **cells):
    return form_with(browser.get(f"/cards/{card}/edit/"), "name").send(browser, follow=True, **cells)


def bonuses(owner, card):
    return [dict(effect.add) for effect in editing.entry_of(owner, card).definition.effects]


def test_only_the_effect_with_that_number_follows_and_only_when_asked(signed_in, owner, sword):
    offer = edit(signed_in, sword, attack="+2", energy="4")
    assert "Change its effect too?" in offer.text and bonuses(owner, sword)[0]["attack"] == 1
    form_with(offer, "effect").send(signed_in)
    assert bonuses(owner, sword) == [{"attack": 2, "defense": 1}, {"attack": 3}]
    assert editing.entry_of(owner, sword).definition.energy == 4


def test_a_bonus_can_become_a_multiplier(signed_in, owner, sword):
    form_with(edit(signed_in, sword, attack="x2"), "effect").send(signed_in)
    first = editing.entry_of(owner, sword).definition.effects[0]
    assert (dict(first.add), dict(first.times)) == ({"defense": 1}, {"attack": 2})


@pytest.mark.parametrize("cells", [{"charm": "+1"}, {"attack": "*"}, {"name": "Sabre"}])
def test_nothing_is_offered_when_no_effect_can_follow(signed_in, sword, cells):
    assert edit(signed_in, sword, **cells).request["PATH_INFO"] == f"/cards/{sword}/"


def test_an_offer_for_effects_that_have_changed_since_is_refused(signed_in, owner, sword):
    form = form_with(edit(signed_in, sword, attack="+2"), "effect")
    editing.change_card(owner, sword, {}, {"effects": [{"kind": "stat", "add": {"attack": 1}}]})
    assert "have changed since" in form.send(signed_in, follow=True).text
    assert bonuses(owner, sword) == [{"attack": 1}]
