import pytest

from companion.setups.models import Preset, Setup, Shape


def test_dealing_saves_a_setup_and_opens_its_pull_list(signed_in, shoebox):
    page = signed_in.post("/setups/", {"players": 3, "piles": 12, "shape": "cross"}, follow=True)
    assert page.redirect_chain == [(Setup.objects.get().get_absolute_url(), 302)]
    assert "Cross for 3" in page.text
    assert page.text.count("Can’t find it") == 12 * 3 + 3 * 7
    assert "7 guarantees kept" in page.text


def test_too_few_cards_keeps_the_choices_and_says_what_is_missing(signed_in, shoebox):
    page = signed_in.post("/setups/", {"players": 6, "piles": 20, "banned": ["item03"]})
    assert "you need 9 more cards of any type" in page.text
    assert 'value="6" checked' in page.text
    assert "Item 03" in page.text
    assert not Setup.objects.exists()


def test_the_preview_gives_time_space_and_shortfall_before_anything_is_dealt(signed_in, shoebox):
    page = signed_in.post("/setups/preview/", {"players": 1, "piles": 30, "shape": "line"})
    assert all(words in page.text for words in ("60 to 90 minutes", "× 11 cm", "you need 3 more cards"))


def test_a_map_needs_no_cards(signed_in):
    assert "you have entered none yet" in signed_in.get("/setups/").text
    page = signed_in.post("/setups/", {"players": 2, "method": "map", "known_places": "on"}, follow=True)
    assert "Grab 30 cards" in page.text
    assert "join the board, face up" in page.text
    refused = signed_in.post(f"{Setup.objects.get().get_absolute_url()}amend/", {"method": "pull"}, follow=True)
    assert "only a map" in refused.text


def test_a_guarantee_that_gave_way_is_shown_with_its_fix(signed_in, shoebox):
    page = signed_in.post("/setups/", {"players": 2, "only": "-type:disaster"}, follow=True)
    assert "This guarantee gave way" in page.text
    assert "Add 4 more Disasters" in page.text


def test_a_preset_is_saved_replaced_loaded_and_deleted(signed_in, shoebox):
    choices = {"players": 5, "sets": ["Autumn"], "disasters": "harsh", "save_preset": "", "preset_name": "Friday"}
    signed_in.post("/setups/", choices | {"players": 4})
    page = signed_in.post("/setups/", choices | {"preset_name": "FRIDAY"}, follow=True)
    preset = Preset.objects.get()
    assert (preset.name, preset.choices.players, preset.choices.sets) == ("FRIDAY", 5, ("Autumn",))
    assert all(f'value="{value}" checked' in page.text for value in (5, "Autumn", "harsh"))
    signed_in.post(f"/setups/presets/{preset.pk}/delete/")
    assert not Preset.objects.exists()
    assert not Setup.objects.exists()


def test_the_last_players_are_seated_again(signed_in, dealt_setup):
    dealt_setup()
    signed_in.post("/setups/", {"players": 3})
    assert Setup.objects.first().players == ["Ann", "Ben", "Player 3"]


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"players": "many"}, "whole number from 1 to 6"),
        ({"seed": 2**53}, "The seed must be"),
        ({"mode": "loaded"}, "valid choice"),
        ({"places": "9" * 30}, "less than or equal"),
        ({"places": "12345"}, "not yours any more"),
        ({"banned": list(map(str, range(501)))}, "at most 500"),
        ({"save_preset": ""}, "Give the preset a name"),
        ({"save_preset": "", "preset_name": "x" * 61}, "at most 60"),
    ],
)
def test_bad_choices_are_explained(signed_in, shoebox, sent, words):
    assert words in signed_in.post("/setups/", sent).text
    assert not Setup.objects.exists()


@pytest.mark.parametrize("query", ["preset=x", "like=" + "9" * 30, "preset=-1"])
def test_a_link_to_nothing_is_not_found(signed_in, query):
    assert signed_in.get(f"/setups/?{query}").status_code == 404


def test_a_shape_is_tapped_out_saved_and_dealt_on(signed_in, shoebox):
    page = signed_in.post("/setups/shapes/new/", {"name": "Hook", "places": ["3,3", "3,4", "3,5", "4,5"]}, follow=True)
    assert 'value="Hook" data-own checked' in page.text
    signed_in.post("/setups/", {"shape": "Hook", "piles": 10})
    signed_in.post(f"/setups/shapes/{Shape.objects.get().pk}/delete/")
    setup = Setup.objects.get()
    assert setup.board == ((0, 0), (0, 1), (0, 2), (1, 2))
    assert "4 piles of 3" in signed_in.get(setup.get_absolute_url()).text


@pytest.mark.parametrize(
    ("name", "places", "words"),
    [
        ("Split", ["0,0", "1,0", "2,1", "3,1"], "must make one piece"),
        ("Small", ["0,0", "1,0", "2,0"], "4 to 60 piles, not 3"),
        ("Large", [f"{x},0" for x in range(61)], "4 to 60 piles, not 61"),
        ("Ring", ["0,0", "1,0", "2,0", "3,0"], "already a shape called “Ring”"),
        ("Odd", ["0,0", "north"], "off the grid"),
    ],
)
def test_u1_a_shape_that_will_not_do_is_refused(signed_in, name, places, words):
    assert words in signed_in.post("/setups/shapes/new/", {"name": name, "places": places}).text
    assert not Shape.objects.exists()
