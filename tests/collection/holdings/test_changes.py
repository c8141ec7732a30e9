import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection

from collection.catalogue.models import Card
from collection.holdings import browsing, changes, places, sorting_out
from collection.holdings.checkup import check_up
from collection.holdings.copies import MAX_PRICE, ChangeRefused, Copies
from collection.holdings.models import MAX_COPIES, MAX_PAGE, MAX_POCKETS, Holding, Place, Total

pytestmark = pytest.mark.usefixtures("awkward_list")


def everything():
    return changes.whole(Holding.objects.order_by("card"))


def test_copies_that_are_described_alike_share_a_holding(owner):
    changes.add(owner, [(Copies("plum", tags="b, a", price=Decimal("1.5")), 1)])
    changes.add(owner, [(Copies("plum", tags="a,b,a", price=Decimal("1.50")), 2), (Copies("plum", "mint"), 1)])
    assert sorted(Holding.objects.values_list("quantity", "tags")) == [(1, ""), (3, "a, b")]


@pytest.mark.slow
def test_every_kind_of_change_is_in_the_history_and_can_be_undone_and_redone(owner, described, owned):
    def state():
        return described(), owned(), list(Place.objects.values_list("name", "kind", "pockets"))

    steps = [
        lambda: places.make_place(owner, "Red", "binder"),
        lambda: changes.add(owner, [(Copies("plum"), 3), (Copies("mallet"), 1)]),
        lambda: changes.step(owner, Card.objects.get(pk="plum"), -1),
        lambda: sorting_out.act_on(owner, everything(), "move", place=Place.objects.get()),
        lambda: sorting_out.act_on(owner, everything(), "tag", tags=["signed, old"]),
        lambda: sorting_out.act_on(owner, everything(), "untag", tags=["old"]),
        lambda: sorting_out.act_on(owner, everything(), "grade", condition="mint"),
        lambda: sorting_out.act_on(owner, everything(), "offer"),
        lambda: changes.revise(Holding.objects.get(card="plum"), Copies("plum", notes="Bent"), 1, affected=1),
        lambda: places.edit_place(Place.objects.get(), "Blue", "binder", 4),
        lambda: sorting_out.own_set(owner, "Set_One"),
        lambda: places.remove_place(Place.objects.get()),
        lambda: sorting_out.act_on(owner, everything(), "remove"),
    ]
    states = [state()]
    for step in steps:
        step()
        assert state() != states[-1]
        states.append(state())
    history = list(browsing.history(owner))
    for change, before in zip(history, states[-2::-1], strict=True):
        changes.undo(changes.undo(change))
        assert state() == before, change
    for change, after in zip(history[::-1], states[1:], strict=True):
        changes.redo(change)
        assert state() == after, change


def test_an_old_change_can_be_undone_unless_its_copies_have_gone(owner, owned):
    first = changes.add(owner, [(Copies("plum"), 2), (Copies("jab"), 1)])
    second = changes.add(owner, [(Copies("mallet"), 1)])
    sorting_out.act_on(owner, changes.whole(Holding.objects.filter(card="plum")), "tag", tags=["old"])
    changes.undo(second)
    with pytest.raises(ChangeRefused, match="Undo “Tagged 2 × Paper Plum as old” first"):
        changes.undo(first)
    assert owned() == {"plum": 2, "jab": 1}


def test_minus_takes_the_plainest_copy_first(owner):
    precious = [Copies("plum", front="scan.jpg"), Copies("plum", notes="First"), Copies("plum", "mint")]
    for copies in [Copies("plum"), *precious]:
        changes.add(owner, [(copies, 1)])
    while precious:
        changes.step(owner, Card.objects.get(pk="plum"), -1)
        assert set(map(Copies.of, Holding.objects.all())) == set(precious)
        precious.pop()


def test_a_binder_is_filled_pocket_by_pocket(owner, own_copies):
    binder = places.make_place(owner, "Red", "binder", pockets=2)
    own_copies(jab=1, mallet=2)
    sorting_out.act_on(owner, everything(), "move", place=binder)
    sorting_out.add_in_order(owner, Copies("plum"), 1, binder)
    assert [held.whereabouts for held, _ in everything()] == [
        *("Red, page 1, pocket 1", "Red, page 1, pocket 2", "Red, page 2, pocket 1")
    ]
    with pytest.raises(ChangeRefused, match="Pocket 2 is in use"):
        places.edit_place(binder, "Red", "binder", 1)
    with pytest.raises(ChangeRefused, match="has 2 pockets"):
        sorting_out.add_in_order(owner, Copies("plum", page=1, pocket=3), 1, binder)


def test_two_places_cannot_share_a_name_but_a_removed_one_gives_its_name_up(owner):
    attic, drawer = places.make_place(owner, "Été"), places.make_place(owner, "Drawer")
    with pytest.raises(ChangeRefused, match="already have a place"):
        places.make_place(owner, "ÉTÉ")
    places.remove_place(attic)
    assert places.edit_place(drawer, "Été", "box", 9).name == "Été"


def test_owning_a_set_adds_only_what_is_lacking(owner, own_copies, owned):
    own_copies(pochi=3)
    sorting_out.own_set(owner, "Set One")
    with pytest.raises(ChangeRefused, match="already own"):
        sorting_out.own_set(owner, "Set_One")
    assert owned() == {"pochi": 3, "plums": 1}


def test_one_past_each_limit_is_refused(owner, owned):
    changes.add(owner, [(Copies("plum"), MAX_COPIES), (Copies("jab", page=MAX_PAGE, price=MAX_PRICE), 1)])
    for past in ({}, {"page": MAX_PAGE + 1}, {"pocket": MAX_POCKETS + 1}, {"price": MAX_PRICE + Decimal("0.01")}):
        with pytest.raises(ChangeRefused):
            changes.add(owner, [(Copies("plum", **past), 1)])
    assert owned() == {"plum": MAX_COPIES, "jab": 1}


def test_the_doctor_counts_a_wrong_total_again(own_copies, owned):
    own_copies(plum=2)
    Total.objects.update(quantity=7)
    assert "counted again" in str(next(check_up()))
    assert owned() == {"plum": 2}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_steppers_pressed_at_once_all_count_and_never_go_below_none(owner, owned):
    card = Card.objects.get(pk="plum")

    def step(by):
        try:
            return bool(changes.step(owner, card, by))
        except ChangeRefused:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as phones:
        assert all(phones.map(step, [1] * 18))
        assert owned() == {"plum": 18}
        assert sum(phones.map(step, [-1] * 24)) == 18
    assert not owned()


def test_dumpdata_holds_the_rows_that_undo_needs(owner, awkward_list, command):
    box = places.make_place(owner, "Attic")
    changes.add(owner, [(Copies("plum", place_id=box.pk), 1)])
    places.remove_place(box)
    dumped = [row["model"] for row in json.loads(command("dumpdata", "holdings"))]
    assert (dumped.count("holdings.holding"), dumped.count("holdings.place")) == (2, 1)
