import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.holdings.places import make_place
from companion.setups.choices import Choices
from companion.setups.management.commands.deal import Command
from companion.setups.models import Setup
from companion.setups.saved import save_preset, save_shape


def cards_of(deal):
    return [card for cards in (*(pile["cards"] for pile in deal["piles"]), *deal["hands"]) for card in cards]


def test_u1_u2_it_prints_piles_and_hands_of_owned_cards_and_stores_nothing(command, shoebox):
    deals = command("deal", "--players", 3, "--piles", 7, "--pile-size", 4, "--shape", "line", "--count", 5, "--json")
    assert len({json.dumps(deal) for deal in deals}) == 5
    for deal in deals:
        assert [(pile["at"], len(pile["cards"])) for pile in deal["piles"]] == [([x, 0], 4) for x in range(7)]
        assert [len(hand) for hand in deal["hands"]] == [7, 7, 7]
        assert Counter(cards_of(deal)) <= Counter(shoebox.values())
    assert not Setup.objects.exists()


def test_a_seed_deals_the_same_here_as_on_the_page(command, dealt_setup):
    [deal] = command("deal", "--players", 2, "--seed", 1, "--json")
    assert deal == dealt_setup().dealt | {"gave_way": []}
    assert command("deal", "--players", 2, "--seed", 10**30, "--json") != [deal]


def test_without_json_it_draws_the_map_and_names_the_cards(command, shoebox):
    lines = command("deal", "--shape", "ring", "--piles", 8).splitlines()
    assert lines[1:4] == ["A1   B1   C1", "A2        C2", "A3   B3   C3"]
    assert lines[-1].startswith("Hand 1: Character")


def test_a_guarantee_that_gave_way_is_told_on_standard_error_and_in_the_json(shoebox):
    out, err = io.StringIO(), io.StringIO()
    call_command("deal", "--only=-type:item", "--count", "3", "--json", stdout=out, stderr=err)
    assert [[each["guarantee"] for each in deal["gave_way"]] for deal in json.loads(out.getvalue())] == [["items"]] * 3
    assert "Add 6 more Items, or deal fewer piles. (3 of 3 deals)" in err.getvalue()


@pytest.mark.parametrize("limit", [("--set", "spring"), ("--only", "set:spring")])
def test_the_pool_can_be_limited_and_cards_banned(command, shoebox, limit):
    deals = command("deal", *limit, "--ban", "char00", "--count", 20, "--json")
    used = {card for deal in deals for card in cards_of(deal)}
    assert {int(card[-2:]) % 2 for card in used} == {0}
    assert "char00" not in used


def test_a_search_that_starts_with_a_minus_is_not_taken_for_an_option(shoebox, capsys, monkeypatch):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    Command().run_from_argv(["animayhem", "deal", "--only", "-set:spring", "--json"])
    [deal] = json.loads(capsys.readouterr().out)
    assert {int(card[-2:]) % 2 for card in cards_of(deal)} == {1}


def test_a_place_lends_only_the_copies_that_are_in_it(command, owner, shoebox):
    box = make_place(owner, "Tin", "box")
    changes.add(owner, [(Copies("char00", place_id=box.pk), 2), (Copies("item00", place_id=box.pk), 35)])
    for deal in command("deal", "--place", "tin", "--mode", "fistful", "--count", 5, "--json"):
        assert Counter(cards_of(deal)) == {"char00": 2, "item00": 35}


def test_duplicates_can_be_forbidden(command, owner, shoebox):
    changes.add(owner, [(Copies("item00"), 500)])
    fistful = ("deal", "--mode", "fistful", "--seed", 1, "--json")
    assert cards_of(command(*fistful)[0]).count("item00") > 10
    assert len(set(cards_of(command(*fistful, "--no-duplicates")[0]))) == 37


def test_a_preset_and_a_saved_shape_are_known_by_name(command, owner, shoebox):
    save_shape(owner, "Hook", [(0, 0), (0, 1), (0, 2), (1, 2)])
    save_preset(owner, "Friday", Choices(players=4, shape="Hook", draw_pile=True))
    [deal] = command("deal", "--preset", "friday", "--players", 3, "--json")
    assert (len(deal["hands"]), deal["piles"][-1]["at"], len(deal["draw_pile"])) == (3, [1, 2], 20)
    with pytest.raises(CommandError, match="has 4 piles"):
        command("deal", "--shape", "hook", "--piles", 10)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--players", 7), "players must be a whole number from 1 to 6"),
        (("--players", 0), "from 1 to 6"),
        (("--piles", 3), "from 4 to 60"),
        (("--piles", 61), "from 4 to 60"),
        (("--pile-size", 6), "from 3 to 5"),
        (("--target", 100), "from 1 to 99"),
        (("--count", 0), "from 1 to 100000"),
        (("--count", 100_001), "from 1 to 100000"),
        (("--shape", "blob"), "no shape called “blob”. Choose grid, ring"),
        (("--only", "attack>"), "The search “attack>” cannot be read"),
        (("--only", "x" * 301), "at most 300 characters"),
        (("--place", "Attic"), "no binder or box called “Attic”"),
        (("--preset", "Monday"), "no preset called “Monday”"),
        (("--ban", "nothing"), "No card has the id “nothing”"),
        (("--piles", 30), "you need 3 more cards of any type"),
        (("--only", "-type:character"), "you need 1 more Character.*Loosen the limits"),
    ],
)
def test_what_cannot_be_dealt_is_refused_in_plain_words(command, shoebox, options, words):
    with pytest.raises(CommandError, match=words):
        command("deal", f"{options[0]}={options[1]}")


def test_another_members_cards_are_not_dealt(command, shoebox, other):
    with pytest.raises(CommandError, match="there are 0 to deal from"):
        command("deal", "--user", "ben")
