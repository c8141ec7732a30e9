"""What was chosen stays chosen, whatever is looked at, renamed or deleted meanwhile."""

import io
import re
from html import unescape

import pytest
from pypdf import PdfReader

from companion.games.models import Game
from companion.setups.choices import Choices
from companion.setups.models import Setup, Shape
from companion.setups.saved import save_preset, save_shape
from tests.support.forms import form_with

BAR = [(x, 0) for x in range(4)]


def pieces(api, game):
    return sorted(piece["card"] for piece in api.get(f"/api/v1/games/{game.pk}/").json()["state"]["pieces"].values())


@pytest.mark.parametrize(
    ("played", "opened"), [("pull", "map"), ("pull", "exact"), ("exact", "recipe"), ("recipe", "pull")]
)
def test_a_rematch_is_laid_out_as_the_game_was_whatever_tab_was_opened_since(
    signed_in, api, dealt_setup, played, opened
):
    setup = dealt_setup(method=played)
    form_with(signed_in.get(setup.get_absolute_url()), "rules").send(signed_in)
    game = Game.objects.get()
    signed_in.post(f"/setups/{setup.pk}/amend/", {"method": opened})
    signed_in.post(f"/history/{game.pk}/rematch/")
    again = Game.objects.exclude(pk=game.pk).get()
    assert pieces(api, again) == pieces(api, game)
    assert len(pieces(api, again)) == (0 if played == "recipe" else 14)
    assert bool(again.file.stacks) == (played == "exact")
    assert again.setup.choices.method == played
    assert "44 cards, in the order" in signed_in.get(f"/setups/{setup.pk}/put-back/").text


def test_cards_that_were_drawn_blind_have_no_put_back_list(signed_in, dealt_setup):
    assert "No list for this one" in signed_in.get(f"/setups/{dealt_setup(method='recipe').pk}/put-back/").text


@pytest.mark.parametrize("fate", ["renamed", "deleted"])
def test_deal_again_keeps_a_shape_that_was_renamed_or_deleted(signed_in, owner, dealt_setup, fate):
    shape = save_shape(owner, "Bar", BAR)
    setup = dealt_setup(shape="Bar")
    save_shape(owner, "Rod", BAR, shape) if fate == "renamed" else shape.delete()
    signed_in.post(f"/setups/{setup.pk}/again/")
    again, first = Setup.objects.all()
    assert (again.board, str(again)) == (first.board, "Rod for 2" if fate == "renamed" else "Bar for 2")


def test_a_preset_whose_shape_was_deleted_says_so_and_deals_nothing(signed_in, owner, shoebox):
    shape, preset = save_shape(owner, "Bar", BAR), save_preset(owner, "Friday", Choices(shape="Bar"))
    assert "will need another shape: Friday" in signed_in.get(f"/setups/shapes/{shape.pk}/").text
    shape.delete()
    refused = form_with(signed_in.get(f"/setups/?preset={preset.pk}"), "players").send(signed_in)
    assert "There is no shape called “Bar”" in refused.text
    assert not Setup.objects.exists()


@pytest.mark.parametrize(("spelt", "dealt"), [("bAR", "Bar"), ("letter-f", "f")])
def test_a_presets_shape_is_found_however_it_is_spelt(signed_in, owner, shoebox, spelt, dealt):
    save_shape(owner, "Bar", BAR)
    preset = save_preset(owner, "Friday", Choices(shape=spelt))
    form_with(signed_in.get(f"/setups/?preset={preset.pk}"), "players").send(signed_in)
    assert Setup.objects.get().choices.shape == dealt


def test_the_shape_editor_hands_the_forms_choices_back(signed_in, shoebox):
    editor = signed_in.get("/setups/shapes/new/", {"choices": "players=3&banned=item00&banned=item01&draw_pile=on"})
    ring = unescape(re.search(r'href="([^"]*start=ring[^"]*)"', editor.text)[1])
    page = form_with(signed_in.get(f"/setups/shapes/new/{ring}"), "name").send(signed_in, True, name="Moat")
    form_with(page, "players").send(signed_in)
    expected = Choices(players=3, piles=12, shape="Moat", banned=("item00", "item01"), draw_pile=True)
    assert Setup.objects.get().choices == expected


def test_a_field_that_does_not_apply_cannot_stop_a_deal(signed_in, owner, shoebox):
    save_shape(owner, "Bar", BAR)
    signed_in.post("/setups/", {"players": 2, "shape": "Bar", "piles": 99, "target": 0, "seat4": "search"})
    assert Setup.objects.get().summary == "Fair · 2 players · 4 piles of 3"


def test_renaming_a_shape_on_a_stale_page_keeps_its_newer_piles(signed_in, owner):
    shape = save_shape(owner, "Bar", BAR)
    stale = form_with(signed_in.get(f"/setups/shapes/{shape.pk}/"), "name")
    save_shape(owner, "Bar", [*BAR, (4, 0)], shape)
    stale.send(signed_in, name="Rod")
    assert [(each.name, len(each.board)) for each in Shape.objects.all()] == [("Rod", 5)]


def test_typing_one_name_on_a_stale_page_keeps_the_others(signed_in, dealt_setup):
    setup = dealt_setup()
    signed_in.post(f"/setups/{setup.pk}/amend/?seat=0", {"players": ["Cy", "Ben"]})
    signed_in.post(f"/setups/{setup.pk}/amend/?seat=1", {"players": ["Ann", "Di"]})
    assert Setup.objects.get().players == ["Cy", "Di"]


@pytest.mark.slow
def test_the_pdf_prints_names_in_any_common_script(signed_in, dealt_setup):
    setup = dealt_setup(players=6, piles=4)
    names = ["Łukasz Şule", "Nguyễn Zoe\u0308", "Женя Ωμέγα ნინო", "김민준 张伟 美咲", "Jo 😀", "محمد שרה प्रिया 美咲"]
    signed_in.post(f"/setups/{setup.pk}/amend/", {"players": names})
    pages = PdfReader(io.BytesIO(signed_in.get(f"/setups/{setup.pk}/a4.pdf").content)).pages
    embedded = []

    def note(words, _matrix, _place, font, _size):
        if font and "/FontFile2" in font.get("/FontDescriptor", ()):
            embedded.append(words)

    text = "".join(page.extract_text(visitor_text=note) for page in pages)
    # A reader's own font may lack a letter and print a box, though the text still has it.
    assert not set("ŁŞễЖΩნ") - set("".join(embedded))
    assert [name for name in (names[0], "Nguyễn Zoë", *names[2].split(), *names[3].split()) if name not in text] == []
    assert not {"■", "\x00"} & set(text)
