"""A pocket holds copies of one card, by whatever route they arrive."""

from datetime import timedelta

import pytest
from django.db.models import F

from collection.holdings import changes, places
from collection.holdings.copies import ChangeRefused, Copies
from collection.holdings.models import Change, Holding
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")


@pytest.fixture
def red(owner):
    binder = places.make_place(owner, "Red", "binder")
    changes.add(owner, [(Copies("plum", "mint", binder.pk, 1, 1), 1)])
    return binder


def filled(binder):
    return sorted(Holding.objects.filter(place=binder).values_list("card", "page", "pocket"), key=str)


def step(browser, by, card="plum"):
    browser.post(f"/collection/cards/{card}/step/", {"by": by})


def test_a_copy_moved_to_another_binder_takes_an_empty_pocket(signed_in, owner, red):
    changes.add(owner, [(Copies("mallet", "", places.make_place(owner, "Blue", "binder").pk, 1, 1), 1)])
    form = form_with(signed_in.get(Holding.objects.get(card="mallet").get_absolute_url()), "notes")
    page = form.send(signed_in, follow=True, place=red.pk)
    assert filled(red) == [("mallet", 1, 2), ("plum", 1, 1)]
    assert "page 1 in pocket 2" in page.text


def test_naming_a_taken_pocket_is_refused_with_the_card_that_is_there(api, red):
    refused = api.post("/api/v1/holdings/", {"card": "mallet", "place": red.pk, "page": 1, "pocket": 1})
    assert refused.status_code == 409 and "pocket 1 holds Paper Plum" in refused.json()["detail"]
    assert api.post("/api/v1/holdings/", {"card": "plum", "place": red.pk, "page": 1, "pocket": 1}).status_code == 201


def test_undoing_a_removal_does_not_crowd_a_pocket_that_was_filled_since(owner, red):
    removal = changes.remove(owner, changes.whole(Holding.objects.all()))
    later = changes.add(owner, [(Copies("mallet", "", red.pk, 1, 1), 1)])
    with pytest.raises(ChangeRefused, match="holds Foam Mallet"):
        changes.undo(removal)
    changes.undo(later)
    changes.undo(removal)
    with pytest.raises(ChangeRefused, match="holds Paper Plum"):
        changes.redo(later)
    assert filled(red) == [("plum", 1, 1)]


def test_cards_that_share_a_pocket_already_can_be_edited_and_restored(owner, red):
    changes.add(owner, [(Copies(card, "", red.pk, 2, 1), 1) for card in ("plum", "mallet")])
    held = Holding.objects.get(card="mallet")
    changes.revise(held, Copies.of(held)._replace(notes="Behind"), 2)
    changes.undo(places.remove_place(red))
    assert filled(red) == [("mallet", 2, 1), ("plum", 1, 1), ("plum", 2, 1)]


def test_arriving_copies_get_pockets_and_clashes_are_named(owner, red):
    from collection.holdings.pockets import put_in_pockets

    asked = [("mallet", 1, 1), ("teahouse", None, None), ("mallet", 1, 3), ("plums", 1, 3)]
    arriving = [Copies(card, "", red.pk, page, pocket) for card, page, pocket in asked]
    copies, clashes = put_in_pockets(owner.pk, arriving)
    assert [one.pocket for one in copies] == [None, 4, 3, 3]
    assert [clash.at for clash in clashes] == [0, 3]
    assert [one.pocket for one in put_in_pockets(owner.pk, arriving, fill=False).copies] == [None, None, 3, 3]
    assert put_in_pockets(owner.pk, arriving[:1], emptied=True) == (arriving[:1], [])


def test_plus_brings_back_what_minus_took(signed_in, owner, red, described):
    changes.add(owner, [(Copies("plum", "", red.pk, 1, 2, notes="Signed"), 1), (Copies("plum"), 1)])
    before = described()
    for by in (-1, -1, 1, -1, -1, 1, 1, 1):
        step(signed_in, by)
    assert described() == before
    step(signed_in, 1)
    assert Holding.objects.get(place=None).quantity == 2


def test_plus_brings_it_back_with_no_pocket_if_that_was_filled(signed_in, owner, red):
    step(signed_in, -1)
    changes.add(owner, [(Copies("mallet", "", red.pk, 1, 1), 1)])
    step(signed_in, 1)
    assert filled(red) == [("mallet", 1, 1), ("plum", 1, None)]


def test_a_plus_on_another_day_is_a_new_copy(signed_in, red):
    step(signed_in, -1)
    Change.objects.update(made=F("made") - timedelta(days=1))
    step(signed_in, 1)
    assert Copies.of(Holding.objects.get()) == Copies("plum")
