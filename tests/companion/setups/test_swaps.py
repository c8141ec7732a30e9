"""Swaps that the host picks, and taking any swap back."""

import pytest

from collection.holdings import changes
from collection.holdings.copies import Copies
from companion.setups.choices import Seat, SetupRefused
from companion.setups.lists import pull_list
from companion.setups.models import Setup
from companion.setups.swapping import swap_out, undo

HTMX = {"HX-Request": "true"}


def line_in(setup, part, prefix=""):
    return next(line for line in pull_list(setup) if line.stack.part == part and line.card.id.startswith(prefix))


def spare(setup, shoebox, prefix):
    return next(card for card in shoebox.values() if card.startswith(prefix) and card not in setup.cards)


def test_cant_find_it_is_undone_from_the_list_and_only_once(signed_in, dealt_setup):
    setup = dealt_setup(method="exact")
    line, swap = line_in(setup, "board"), f"/setups/{setup.pk}/swap/"
    assert 'name="undo" value="1"' in signed_in.post(swap, {"line": line.key}, headers=HTMX).text
    stand_in = next(each for each in pull_list(Setup.objects.get()) if each.swap)
    signed_in.post(f"/setups/{setup.pk}/tick/", {"line": stand_in.key, "pulled": "on"}, headers=HTMX)
    assert 'name="undo"' not in signed_in.post(swap, {"line": stand_in.key, "undo": 1}, headers=HTMX).text
    after = Setup.objects.get()
    assert (after.deal, after.cards.keys(), after.not_found, after.pulled) == (setup.deal, setup.cards.keys(), [], [])
    signed_in.post(swap, {"line": line.key}, headers=HTMX)
    assert signed_in.post(swap, {"undo": 1}, headers=HTMX).status_code == 409


def test_swaps_of_swaps_are_undone_last_first(owner, dealt_setup):
    setup = dealt_setup()
    once, _, stand_in = swap_out(owner, setup.pk, line_in(setup, "board", "item").key)
    swap_out(owner, setup.pk, line_in(once, "board", stand_in.id).key)
    with pytest.raises(SetupRefused, match="Undo that swap first"):
        undo(owner, setup.pk, 1)
    assert [undo(owner, setup.pk, number)[0].dealt for number in (2, 1)] == [once.dealt, setup.dealt]


def test_undo_puts_a_card_back_in_its_own_pile_when_the_stand_in_has_a_twin(owner, dealt_setup):
    setup = dealt_setup(method="exact")
    twin, last = setup.deal.board[0], setup.deal.board[-1]
    changes.add(owner, [(Copies(twin.id), 1)])
    swap_out(owner, setup.pk, line_in(setup, "board", last.id).key, twin.id)
    assert undo(owner, setup.pk, 1)[0].dealt == setup.dealt


def test_undo_never_deals_more_copies_than_are_owned(owner, dealt_setup):
    setup = dealt_setup()
    _, lost, _ = swap_out(owner, setup.pk, line_in(setup, "board", "item").key)
    found, _, _ = swap_out(owner, setup.pk, line_in(setup, 0, "comb").key, lost.id)
    assert found.not_found == []
    with pytest.raises(SetupRefused, match=f"no spare copy of {lost.name}"):
        undo(owner, setup.pk, 1)


def test_the_host_picks_any_spare_card_and_is_told_what_gave_way(signed_in, api, shoebox, dealt_setup):
    setup = dealt_setup()
    line, pick = line_in(setup, 0, "comb"), spare(setup, shoebox, "item")
    offered = api.get(f"/api/v1/setups/{setup.pk}/spares/", {"line": line.key, "q": "Item"}).json()
    assert {card["id"] for card in offered} == {card for card in shoebox.values() if "item" in card} - set(setup.cards)
    assert api.get(f"/api/v1/setups/{setup.pk}/spares/", {"line": line.key, "q": "Location"}).json() == []
    reply = signed_in.post(f"/setups/{setup.pk}/swap/", {"line": line.key, "card": pick}, headers=HTMX)
    assert "All hands start on the same score" in reply["HX-Trigger"]
    after = Setup.objects.get()
    assert (set(after.dealt["hands"][0]) ^ set(setup.dealt["hands"][0]), after.not_found) == ({pick, line.card.id}, [])


def test_a_pick_must_be_spare_and_lawful(api, shoebox, dealt_setup):
    party = ("char00", *(f"flas0{n}" for n in range(6)))
    setup = dealt_setup(seats=(Seat(cards=party),))
    for old, pick, words in [
        ("flas00", setup.deal.board[0].id, "no spare copy"),
        ("flas00", "nothing", "No card has the id"),
        ("flas00", spare(setup, shoebox, "loca"), "cannot start in a hand"),
        ("char00", spare(setup, shoebox, "flas"), "only Character in that hand"),
    ]:
        reply = api.post(f"/api/v1/setups/{setup.pk}/swap/", {"line": f"0.1.{old}", "card": pick}, format="json")
        assert (reply.status_code, words in reply.json()["detail"]) == (409, True)
    assert Setup.objects.get().dealt == setup.dealt


def test_a_lost_card_of_a_themed_hand_is_replaced_from_its_theme(owner, dealt_setup):
    setup = dealt_setup(piles=4, seats=(Seat(theme="set:autumn"),))
    for _ in range(4):
        setup, _, stand_in = swap_out(owner, setup.pk, line_in(setup, 0, "flas").key)
        assert int(stand_in.id[-2:]) % 2 == 1
