import html
import io
import json

import pytest
from django.core.management import CommandError, call_command

from collection.catalogue import editing
from collection.holdings import changes
from collection.holdings.models import Holding
from companion.setups.choices import Seat
from companion.setups.models import Party, Preset, Setup
from companion.setups.parties import save_party
from tests.support.forms import form_with

PARTIES, HTMX = "/api/v1/setups/parties/", {"HX-Request": "true"}
# Characters have Defense 3, and Attack 2, 3 and 4 in turn.
STRONG = ["char02", "char05", "char08", "flas00", "flas01", "flas02", "flas03"]
WEAK = ["char00", "char03", "flas04", "flas05", "flas06", "flas07", "flas08"]


@pytest.fixture
def duo(owner, shoebox):
    return save_party(owner, "Duo", ["char02", "char05"])


def sell(owner, card):
    changes.remove(owner, [(Holding.objects.get(card=card), 1)])


@pytest.mark.slow
def test_a_party_is_built_named_seated_and_dealt_around(signed_in, shoebox):
    builder = signed_in.get("/setups/parties/new/", {"choices": "players=3&seat0=search&theme0=set:spring&piles=5"})
    page = form_with(builder, "name").send(signed_in, True, name="Duo", cards=["item01", "char01"])
    assert Party.objects.get().cards == ["char01", "item01"]
    page = form_with(page, "players").send(signed_in, True)
    themed, chosen, _ = Setup.objects.get().dealt["hands"]
    assert {int(card[-2:]) % 2 for card in themed} == {0}
    assert {"char01", "item01"} < set(chosen)
    assert all(words in page.text for words in ("<strong>Duo</strong>", "5 piles", "7 guarantees kept"))


def test_the_builder_shows_totals_locations_and_what_is_not_owned_any_more(signed_in, api, owner, duo):
    sell(owner, "char05")
    sell(owner, "loca07")
    page = signed_in.get(f"/setups/parties/{duo.pk}/").text
    assert all(words in page for words in ("Defense 14", "Opens 7 of your 7", "any more:</strong> Character 05."))
    assert "1 card is not owned any more" in signed_in.get("/setups/parties/").text
    sheet = api.get(f"{PARTIES}{duo.pk}/").json()["sheet"]
    assert (sheet["stats"]["attack"], sheet["not_owned"], sheet["free"], len(sheet["opens"])) == (8, ["char05"], 5, 7)
    assert api.get(f"{PARTIES}sheet/?cards=char02&cards=char05").json() == sheet
    refused = signed_in.post("/setups/", {"players": 2, "seat0": f"party:{duo.pk}"})
    assert "too few copies of Character 05 (1 chosen, 0 owned)" in refused.text
    assert save_party(owner, "Renamed", duo.cards, duo).cards == ["char02", "char05"]


def test_a_party_with_a_deleted_card_still_opens_and_says_why_it_cannot_be_dealt(signed_in, owner, duo):
    Party.objects.update(cards=["char02", "gone"])
    assert "A deleted card (gone)" in signed_in.get(f"/setups/parties/{duo.pk}/").text
    assert "The party “Duo” cannot be dealt" in signed_in.post("/setups/", {"seat0": f"party:{duo.pk}"}).text


def test_the_builder_offers_owned_cards_that_fit_a_hand(signed_in, owner, shoebox):
    sell(owner, "char00")
    found = signed_in.get("/setups/parties/recruits/", {"q": "00"}).text
    assert [card for card in shoebox.values() if f'data-add="{card}"' in found] == ["item00", "flas00", "comb00"]
    assert "cannot be read" in signed_in.get("/setups/parties/recruits/", {"q": "attack>"}).text


@pytest.mark.parametrize(
    ("name", "cards", "words"),
    [
        ("duo", ["char00"], "already have a party called “duo”"),
        ("", ["char00"], "Give the party a name"),
        ("Nobody", [], "at least one card"),
        ("Twins", ["char00", "char00"], "Character 00 (2 chosen, 1 owned)"),
        ("Lost", ["loca00"], "cannot start in a hand"),
        ("Typo", ["nothing"], "No card has the id “nothing”"),
        ("Crowd", [*STRONG, "char00"], "holds 7 cards, not 8"),
    ],
)
def test_a_party_that_will_not_do_is_refused(signed_in, duo, name, cards, words):
    assert words in signed_in.post("/setups/parties/new/", {"name": name, "cards": cards}).text
    assert Party.objects.count() == 1


def test_a_stale_builder_changes_only_what_was_changed_in_it(signed_in, owner, duo):
    stale = form_with(signed_in.get(f"/setups/parties/{duo.pk}/"), "name")
    save_party(owner, "Duo", ["char00"], duo)
    stale.send(signed_in, name="Solo")
    assert list(Party.objects.values_list("name", "cards")) == [("Solo", ["char00"])]
    refused = stale.send(signed_in, cards=["char01"])
    assert (Party.objects.get().cards, "was changed after you opened" in refused.text) == (["char00"], True)
    form_with(refused, "name").send(signed_in)
    assert Party.objects.get().cards == ["char01"]


def test_a_setup_outlives_its_party_and_a_preset_says_that_it_is_gone(signed_in, duo):
    choices = {"players": 2, "seat1": f"party:{duo.pk}"}
    signed_in.post("/setups/", choices | {"save_preset": "", "preset_name": "Friday"})
    signed_in.post("/setups/", choices)
    first = Setup.objects.get()
    signed_in.post(f"/setups/parties/{duo.pk}/delete/")
    signed_in.post(f"/setups/{first.pk}/again/")
    form_with(signed_in.get(f"/setups/?like={first.pk}"), "players").send(signed_in)
    assert [{"char02", "char05"} < set(setup.dealt["hands"][1]) for setup in Setup.objects.all()] == [True] * 3
    refused = form_with(signed_in.get(f"/setups/?preset={Preset.objects.get().pk}"), "players").send(signed_in)
    assert ("has been deleted" in refused.text, Setup.objects.count()) == (True, 3)


def test_a_series_is_a_theme_by_its_whole_name(signed_in, owner, shoebox):
    cast = ["char00", "char01", "char02", "item00", "item01", *(f"flas0{n}" for n in range(5))]
    for card in cast:
        editing.change_card(owner, card, {}, {"series": ["Tea: The Movie"]})
    page = signed_in.get("/setups/")
    assert 'value="series:Tea: The Movie"' in page.text
    form_with(page, "players").send(signed_in, seat1="series:Tea: The Movie")
    assert set(Setup.objects.get().dealt["hands"][1]) < set(cast)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"seat0": "search"}, "Type a search for seat 1"),
        ({"seat0": "search", "theme0": "type:disaster"}, "No card that could be dealt to a hand fits"),
        ({"seat0": "cards:char00", "seat1": "cards:char00"}, "Character 00 (2 chosen, 1 owned)"),
        ({"seat0": "cards:char00", "banned": "char00"}, "both banned and in a party"),
        ({"seat0": "cards:char00", "method": "recipe"}, "cannot be drawn blind"),
    ],
)
def test_seats_that_cannot_be_filled_are_explained_before_and_after_dealing(signed_in, shoebox, sent, words):
    for page in ("/setups/preview/", "/setups/"):
        assert words in signed_in.post(page, {"players": 2} | sent).text
    assert not Setup.objects.exists()


def test_limits_bind_only_what_the_dealer_picks(dealt_setup):
    setup = dealt_setup(sets=("Spring",), piles=4, seats=(Seat(cards=("char01",)),))
    assert [card.id for card in setup.deal.cards() if int(card.id[-2:]) % 2] == ["char01"]


def test_uneven_parties_are_measured_and_evened_on_request_and_that_can_be_undone(signed_in, api, dealt_setup):
    seats = {"players": 2, "seat0": f"cards:{','.join(STRONG)}", "seat1": f"cards:{','.join(WEAK)}"}
    setup = dealt_setup(seats=(Seat(cards=tuple(STRONG)), Seat(cards=tuple(WEAK))))
    said = "Ann has 21 Attack plus Defense to Ben’s 10, which is 110% more. Ann starts 1 point ahead of Ben."
    assert said in signed_in.post("/setups/preview/", seats).text
    assert "1 swap will even" in signed_in.post("/setups/preview/", seats | {"even": "on"}).text
    page = signed_in.get(setup.get_absolute_url()).text
    assert said in page
    offer = html.unescape(page.split('name="offer" value="')[1].split('"')[0])
    assert signed_in.post(f"/setups/{setup.pk}/even/", {"offer": "another"}, headers=HTMX).status_code == 409
    assert "uneven" not in signed_in.post(f"/setups/{setup.pk}/even/", {"offer": offer}, headers=HTMX).text
    after = Setup.objects.get()
    assert (after.uneven, after.gave_way, after.dealt["piles"]) == ([], [], setup.dealt["piles"])
    assert {"char00", "char03"} < set(after.dealt["hands"][1])
    undone = api.post(f"/api/v1/setups/{setup.pk}/undo/", {"swap": 1}, format="json").json()["setup"]
    assert ([sorted(hand) for hand in undone["hands"]], " ".join(undone["uneven"])) == ([STRONG, WEAK], said)


def test_the_api_keeps_parties_deals_around_them_and_evens_them(api, shoebox):
    party = api.post(PARTIES, {"name": "Few", "cards": WEAK[:1]}, format="json").json()
    assert api.put(f"{PARTIES}{party['id']}/", {"name": "Weak", "cards": WEAK}, format="json").status_code == 200
    order = {"players": 2, "seats": [{"cards": STRONG}, {"party": party["id"]}]}
    setup = api.post("/api/v1/setups/", order, format="json").json()
    assert ([sorted(hand) for hand in setup["hands"]], setup["choices"]["seats"][1]["name"]) == ([STRONG, WEAK], "Weak")
    offered = api.get(f"/api/v1/setups/{setup['id']}/even/").json()
    made = api.post(f"/api/v1/setups/{setup['id']}/even/").json()
    assert (len(offered["setup"]["uneven"]), made["setup"]["uneven"], made["swaps"]) == (2, [], offered["swaps"])
    at_once = api.post("/api/v1/setups/", order | {"even": True}, format="json").json()
    assert api.post(f"/api/v1/setups/{at_once['id']}/undo/", {"swap": 1}, format="json").json()["setup"]["uneven"]
    assert api.patch(f"/api/v1/setups/{setup['id']}/", {"method": "map"}, format="json").status_code == 409
    assert api.post("/api/v1/setups/deals/", order | {"players": 1}, format="json").status_code == 409


def test_another_members_party_cannot_be_seated(other_signed_in, duo):
    page = other_signed_in.post("/setups/", {"seat0": f"party:{duo.pk}"}).text
    assert ("has been deleted" in page, "Duo" in page) == (True, False)


def test_the_command_deals_around_hands_parties_and_themes(command, duo):
    seats = ["--hand", "0=char00, item00", "--hand", "0=flas00", "--party", "1=duo", "--theme", "2=set:autumn"]
    for deal in command("deal", "--players", 3, *seats, "--count", 5, "--json"):
        first, second, third = map(set, deal["hands"])
        assert {"char00", "item00", "flas00"} < first
        assert {"char02", "char05"} < second
        assert ({int(card[-2:]) % 2 for card in third}, deal["gave_way"], deal["uneven"]) == ({1}, [], [])


def test_the_command_says_by_how_much_parties_are_uneven_and_evens_them(command, shoebox):
    order = ["deal", "--players", "2", "--hand", f"0={','.join(STRONG)}", "--hand", f"1={','.join(WEAK)}", "--json"]
    call_command(*order, stdout=(out := io.StringIO()), stderr=(err := io.StringIO()))
    assert [sorted(hand) for hand in json.loads(out.getvalue())[0]["hands"]] == [STRONG, WEAK]
    assert all(words in err.getvalue() for words in ("Hand 1 has 21 Attack plus Defense to Hand 2’s 10", "--even"))
    [deal] = command(*order, "--even")
    assert (deal["uneven"], deal["gave_way"], len(deal["evened"])) == ([], [], 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--hand", "char00"], "not a seat and a value"),
        (["--hand", "2=char00"], "no seat 2: seats count from 0, so the last is 1"),
        (["--hand", "0=nothing"], "No card has the id “nothing”"),
        (["--hand", "0=mino00"], "cannot start in a hand"),
        (["--hand", "0=char00", "--hand", "1=char00"], "too few copies of Character 00"),
        (["--hand", "0=char00", "--theme", "0=item"], "Seat 0 is given twice"),
        (["--party", "0=Trio"], "no party called “Trio”. Yours are Duo"),
    ],
)
def test_the_command_refuses_seats_in_plain_words(command, duo, options, words):
    with pytest.raises(CommandError, match=words):
        command("deal", "--players", 2, *options)


def test_a_deal_around_two_parties_is_named_after_them(owner, duo, dealt_setup):
    seats = (Seat(duo.pk), Seat(save_party(owner, "Solo", ["char00"]).pk))
    assert [str(dealt_setup(seats=each)) for each in (seats, seats[:1])] == ["Duo against Solo", "Grid for 2"]
