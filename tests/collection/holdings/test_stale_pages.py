"""A page that was opened before something else changed."""

import threading

import pytest
from django.db import connection

from collection.catalogue import editing
from collection.holdings import changes, lists, places, sorting_out
from collection.holdings.copies import Copies
from collection.holdings.models import Change, Holding
from collection.holdings.scope import scope_of
from collection.jobs import queue
from collection.jobs.models import Job
from tests.fixtures.members import script_of
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")


@pytest.fixture
def four(owner):
    changes.add(owner, [(Copies("plum"), 4)])
    return Holding.objects.get()


def add_three(owner):
    changes.add(owner, [(Copies("plum"), 3)])


def test_saving_a_note_keeps_copies_that_were_added_meanwhile(signed_in, owner, four):
    form = form_with(signed_in.get(four.get_absolute_url()), "notes")
    add_three(owner)
    form.send(signed_in, notes="From Ben")
    assert list(Holding.objects.values_list("quantity", "notes")) == [(7, "From Ben")]


def test_a_count_that_was_changed_in_both_tabs_is_asked_about(signed_in, owner, four, owned):
    form = form_with(signed_in.get(four.get_absolute_url()), "notes")
    add_three(owner)
    refused = form.send(signed_in, quantity=5)
    assert "changed to “7”" in refused.text and owned() == {"plum": 7}
    form_with(refused, "notes").send(signed_in)
    assert owned() == {"plum": 5}


def test_an_old_address_leads_to_the_copies_and_its_form_still_saves(signed_in, owner, four):
    form = form_with(signed_in.get(four.get_absolute_url()), "notes")
    sorting_out.act_on(owner, changes.whole([four]), "grade", condition="mint")
    assert signed_in.get(four.get_absolute_url())["Location"] == Holding.objects.get().get_absolute_url()
    form.send(signed_in, notes="From Ben")
    assert list(Holding.objects.values_list("quantity", "condition", "notes")) == [(4, "mint", "From Ben")]
    changes.remove(owner, changes.whole(Holding.objects.all()))
    assert "no longer in your collection" in signed_in.get(four.get_absolute_url(), follow=True).text


@pytest.mark.parametrize("how", ["its own page", "a tick", "everything"])
def test_remove_takes_no_copies_that_the_page_did_not_show(signed_in, owner, four, owned, how):
    def form():
        if how == "its own page":
            shown = form_with(signed_in.get(four.get_absolute_url()), "notes")
            shown.action = f"{four.get_absolute_url()}remove/"
            return shown
        shown = form_with(signed_in.get("/collection/copies/"), "action")
        shown.fields |= {"action": "remove"} | ({"holding": four.pk} if how == "a tick" else {"everything": "on"})
        return shown

    stale = form()
    add_three(owner)
    assert "changed since" in stale.send(signed_in, follow=True).text
    assert owned() == {"plum": 7}
    form().send(signed_in)
    assert not owned()


def test_a_place_keeps_the_name_that_another_tab_gave_it(signed_in, owner):
    binder = places.make_place(owner, "Red", "binder")
    form = form_with(signed_in.get(binder.get_absolute_url()), "pockets")
    places.edit_place(binder, "Crimson", "binder", 9)
    form.send(signed_in, pockets=4)
    binder.refresh_from_db()
    assert (binder.name, binder.pockets) == ("Crimson", 4)


def test_a_card_keeps_the_edit_that_another_tab_made(signed_in, owner):
    form = form_with(signed_in.get("/cards/plum/edit/"), "name")
    editing.change_card(owner, "plum", {"text": "Ripe."}, {"series": ["Orchard"]})
    form.send(signed_in, name="Damson")
    card = editing.entry_of(owner, "plum")
    assert (card.name, card.cells["text"], list(card.series)) == ("Damson", "Ripe.", ["Orchard"])


def test_clearing_the_want_list_leaves_what_was_wanted_since(signed_in, owner):
    lists.want_more(owner, "plum", 1)
    form = form_with(signed_in.get("/collection/lists/wants/"), "set")
    lists.want_more(owner, "mallet", 1)
    form.send(signed_in)
    assert [card.id for card, _ in lists.wants(scope_of(owner))] == ["mallet"]


def test_spares_that_the_page_did_not_show_are_not_offered(signed_in, owner, four):
    form = form_with(signed_in.get("/collection/lists/spares/"), "set")
    add_three(owner)
    assert "changed since" in form.send(signed_in, follow=True).text
    assert not Holding.objects.filter(for_trade=True).exists()


@pytest.mark.django_db(transaction=True)
def test_patches_at_the_same_moment_set_a_quantity_once(owner, four, owned):
    ready = threading.Barrier(4)

    def patch(script):
        ready.wait()
        script.patch(f"/api/v1/holdings/{four.pk}/", {"quantity": 6})
        connection.close()

    threads = [threading.Thread(target=patch, args=[script_of(owner)]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert owned() == {"plum": 6}


@pytest.mark.parametrize("deed", ["tag", "remove the place", "offer spares"])
def test_a_change_to_many_holdings_is_a_job_that_counts_once(signed_in, owner, monkeypatch, deed, described):
    monkeypatch.setattr("collection.holdings.bulk.AT_ONCE", 4)
    box = places.make_place(owner, "Attic")
    changes.add(owner, [(Copies("plum", place_id=box.pk, notes=note), 1) for note in "abcde"])
    before = described()
    address, said = {
        "tag": ("/collection/copies/change/", {"everything": "on", "action": "tag", "tags": "old"}),
        "remove the place": (f"{box.get_absolute_url()}remove/", {}),
        "offer spares": ("/collection/offer-spares/", {}),
    }[deed]
    answer, job = signed_in.post(address, said), Job.objects.get()
    assert (answer["Location"], described()) == (job.get_absolute_url(), before)
    for _ in range(2):
        Job.objects.update(state=Job.State.WAITING)
        queue.run_task(job)
    job.refresh_from_db()
    assert described() != before
    changes.undo(Change.objects.get(pk=job.result["change"]))
    assert described() == before


def test_such_a_job_leaves_copies_that_came_while_it_waited(signed_in, owner, four, monkeypatch, owned):
    monkeypatch.setattr("collection.holdings.bulk.AT_ONCE", 0)
    signed_in.post("/collection/copies/change/", {"everything": "on", "action": "remove"})
    add_three(owner)
    queue.run_task(Job.objects.get())
    assert "changed since" in Job.objects.get().error and owned() == {"plum": 7}
