import json

import pytest

from collection.catalogue.models import Card, Revision
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from collection.holdings.places import make_place
from companion.setups.choices import SetupRefused
from companion.setups.lists import GONE, NO_PLACE, pull_list
from companion.setups.mending import tick
from companion.setups.models import Setup
from companion.setups.swapping import swap_out

HTMX = {"HX-Request": "true"}


def fresh(setup):
    return Setup.objects.get(pk=setup.pk)


def test_the_list_follows_the_binder_page_by_page(owner, dealt_setup):
    setup, binder = dealt_setup(), make_place(owner, "Blue", "binder")
    last, first = setup.deal.board[:2]
    for card, page in ((last, 9), (first, 2)):
        changes.move(owner, [(Holding.objects.get(card=card.id), 1)], binder, page=page, pocket=4)
    lines = pull_list(setup)
    assert [(line.card, line.whereabouts) for line in lines[:2]] == [
        (first, "Blue, page 2, pocket 4"),
        (last, "Blue, page 9, pocket 4"),
    ]
    assert {line.place for line in lines[2:]} == {NO_PLACE}


def test_copies_are_fetched_from_the_places_that_the_deal_was_limited_to(owner, dealt_setup):
    attic, tin = make_place(owner, "Attic", "box"), make_place(owner, "Tin", "box")
    changes.add(owner, [(Copies("char00", place_id=box.pk), 44) for box in (attic, tin)])
    assert {line.place for line in pull_list(dealt_setup(places=(tin.pk,)))} == {"Tin"}


def test_nothing_on_the_page_tells_where_a_card_lies(signed_in, dealt_setup):
    setup = dealt_setup()
    signed_in.post(f"/setups/{setup.pk}/reshuffle/")
    again = Setup.objects.first()
    assert again.dealt["piles"] != setup.dealt["piles"]
    assert [(line.key, line.card) for line in pull_list(again)] == [(line.key, line.card) for line in pull_list(setup)]


def test_ticks_are_saved_and_cleared(signed_in, dealt_setup):
    setup = dealt_setup()
    key = pull_list(setup)[0].key
    for _ in range(2):
        signed_in.post(f"/setups/{setup.pk}/tick/", {"line": key, "pulled": "on"}, headers=HTMX)
    assert '<span id="pulled">1</span> of 44' in signed_in.get(setup.get_absolute_url()).text
    signed_in.post(f"/setups/{setup.pk}/tick/", {"line": key}, headers=HTMX)
    assert fresh(setup).pulled == []


def test_cant_find_it_swaps_in_a_like_card_and_a_second_tap_changes_nothing(signed_in, dealt_setup):
    setup = dealt_setup()
    line = next(line for line in pull_list(setup) if line.card.is_character and line.stack.seat)
    reply = signed_in.post(f"/setups/{setup.pk}/swap/", {"line": line.key}, headers=HTMX)
    swapped = fresh(setup)
    [stand_in] = swapped.cards.keys() - setup.cards.keys()
    said = json.loads(reply["HX-Trigger"])["toast"]["text"]
    assert said == f"Pull Character {stand_in[-2:]} instead of {line.card.name}."
    assert f"<strong>{line.card.name}<" not in reply.text
    assert f"in place of {line.card.name}" in reply.text
    assert swapped.gave_way == []
    second = signed_in.post(f"/setups/{setup.pk}/swap/", {"line": line.key}, headers=HTMX)
    assert (second.status_code, fresh(setup).dealt) == (409, swapped.dealt)


def test_a_lost_card_never_comes_back_and_running_out_of_its_kind_is_owned_up_to(owner, dealt_setup):
    setup, lost = dealt_setup(), []
    while not setup.gave_way:
        line = next(line for line in pull_list(setup) if line.card.is_location)
        setup, missing, _ = swap_out(owner, setup.pk, line.key)
        lost.append(missing.id)
    assert len(set(lost)) == len(lost) == 7
    assert [each.guarantee for each in setup.gave_way] == ["locations"]


def test_the_other_copies_of_a_lost_card_keep_their_ticks(owner, dealt_setup):
    changes.add(owner, [(Copies("item00"), 900)])
    setup = dealt_setup(mode="fistful")
    tick(owner, setup.pk, "board.2.item00", True)
    setup, _, _ = swap_out(owner, setup.pk, "board.1.item00")
    assert setup.pulled == ["board.1.item00"]


def test_with_no_spare_card_the_setup_stays_as_it_was(owner, dealt_setup):
    setup = dealt_setup(piles=20, pile_size=4)
    with pytest.raises(SetupRefused, match="No spare card"):
        swap_out(owner, setup.pk, pull_list(setup)[0].key)
    assert fresh(setup).dealt == setup.dealt


def test_a_setup_stays_intact_when_its_cards_are_sold_or_renamed(signed_in, owner, dealt_setup):
    setup = dealt_setup()
    changes.remove(owner, [(holding, 1) for holding in Holding.objects.all()])
    Card.objects.update(name="Renamed")
    Revision.touch_cards(None)
    assert fresh(setup).deal == setup.deal
    for path in ("", "?one_pass", "put-back/"):
        page = signed_in.get(setup.get_absolute_url() + path).text
        assert GONE in page
        assert all(card.name in page for card in setup.deal.cards())
