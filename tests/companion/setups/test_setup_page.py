import io
import re

import pytest
from pypdf import PdfReader

from collection.catalogue.editing import change_card
from companion.setups.choices import Choices
from companion.setups.mending import amend
from companion.setups.models import Setup
from companion.setups.saved import save_preset, save_shape
from companion.setups.starting import rematch_of, start_of


def pages_of(response):
    return PdfReader(io.BytesIO(response.content)).pages


def test_a_recipe_gives_counts_and_names_no_card(signed_in, dealt_setup):
    setup = dealt_setup()
    page = signed_in.post(f"/setups/{setup.pk}/amend/", {"method": "recipe"}, follow=True).text
    assert f'<span class="recipe-card">{sum(card.is_item for card in setup.deal.board)}<' in page
    assert not any(card.name in page for card in setup.deal.cards())
    assert "5 guarantees kept" in page
    assert Setup.objects.get().players == ["Ann", "Ben"]


def test_a_recipe_repeats_the_choices_that_counts_cannot_carry(signed_in, dealt_setup):
    page = signed_in.get(dealt_setup(method="recipe", disasters="gentle", banned=("item00",)).get_absolute_url()).text
    assert "Leave the major Disasters in the box." in page
    assert "Use only the cards that you limited this deal to." in page


def test_the_exact_piles_are_behind_a_spoiler_warning(signed_in, owner, dealt_setup):
    setup = dealt_setup()
    assert signed_in.get(f"/setups/{setup.pk}/piles/").status_code == 302
    amend(owner, setup.pk, method="exact")
    assert "Spoilers." in signed_in.get(setup.get_absolute_url()).text
    page = signed_in.get(f"/setups/{setup.pk}/piles/").text
    assert sorted(setup.deal.board, key=lambda card: page.index(card.name)) == setup.deal.board


def test_players_are_renamed_and_no_two_are_alike(signed_in, dealt_setup):
    setup = dealt_setup(players=3)
    signed_in.post(f"/setups/{setup.pk}/amend/", {"players": ["Jo", "", "jo"]})
    assert Setup.objects.get().players == ["Jo", "Player 2", "jo 2"]
    assert "at most 30" in signed_in.post(f"/setups/{setup.pk}/amend/", {"players": "x" * 31}, follow=True).text


def test_deal_again_keeps_the_choices_and_the_first_setup(signed_in, dealt_setup):
    setup = dealt_setup(shape="ring")
    signed_in.post(f"/setups/{setup.pk}/again/")
    again, first = Setup.objects.all()
    assert (again.chosen, again.players) == (first.chosen, first.players)
    assert again.dealt != first.dealt == setup.dealt
    signed_in.post(f"/setups/{first.pk}/delete/")
    assert signed_in.get("/setups/saved/").text.count(">Ring for 2<") == 1


def test_u4_u5_a_game_starts_with_the_hands_but_not_the_order_of_the_piles(owner, dealt_setup):
    setup = dealt_setup(draw_pile=True, known_places=True)
    start = start_of(owner, setup.pk)
    assert (start.players, start.hands, start.piles) == (["Ann", "Ben"], setup.dealt["hands"], {})
    assert start.options == {"draw_pile": True, "known_places": True}
    assert start.board_cards == sorted(card.id for card in setup.deal.board)
    assert (len(start.board), len(start.known_places), len(start.draw_pile), len(start.cards)) == (10, 3, 15, 62)


def test_a_saved_setup_starts_with_the_newest_facts_unless_a_card_changed_its_type(owner, dealt_setup):
    setup = dealt_setup()
    edited, retyped = sorted({card.id for card in setup.deal.cards() if card.is_item})[:2]
    change_card(owner, edited, {}, {"turns": 3})
    change_card(owner, retyped, {"type": "Location"}, {})
    cards = start_of(owner, setup.pk).cards
    assert (cards[edited].turns, cards[retyped].is_item) == (3, True)


def test_an_exact_setup_hands_over_its_piles_and_a_rematch_reshuffles_them(owner, dealt_setup):
    setup = dealt_setup(method="exact")
    start, rematch = start_of(owner, setup.pk), rematch_of(owner, setup.pk)
    assert start.piles[0, 0] == setup.dealt["piles"][0]["cards"]
    assert (rematch.hands, rematch.board_cards) == (start.hands, start.board_cards)
    assert rematch.piles != start.piles


@pytest.mark.parametrize("method", ["recipe", "map"])
def test_a_game_from_cards_drawn_blind_knows_only_the_map(owner, dealt_setup, method):
    start = start_of(owner, dealt_setup(method=method).pk)
    assert (len(start.board), start.hands, start.board_cards, start.cards) == (10, [], [], {})


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_fits_its_paper_and_lists_every_card_to_pull_and_to_put_back(
    signed_in, owner, dealt_setup, paper, size
):
    setup = dealt_setup()
    amend(owner, setup.pk, name="<b>R&D</b>", players=["<img src='x'/>", "美咲"])
    pages = pages_of(signed_in.get(f"/setups/{setup.pk}/{paper}.pdf"))
    text = "\n".join(page.extract_text() for page in pages)
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    assert all(text.count(card.name) == 2 for card in setup.deal.cards())
    assert all(words in text for words in ("<b>R&D</b>", "<img src='x'/>’s hand", "美咲", "E2"))
    assert "Spoilers" not in text


@pytest.mark.parametrize(("method", "told"), [("pull", ["sealed", "items"]), ("recipe", ["items"]), ("map", [])])
def test_the_page_and_the_pdf_tell_of_the_same_guarantees(signed_in, dealt_setup, method, told):
    setup = dealt_setup()
    setup.shortfalls = [{"guarantee": each, "found": f"Missed-{each}.", "fix": ""} for each in ("sealed", "items")]
    setup.chosen["method"] = method
    setup.save()
    paper = "".join(page.extract_text() for page in pages_of(signed_in.get(f"/setups/{setup.pk}/a4.pdf")))
    page = signed_in.get(setup.get_absolute_url()).text
    assert re.findall(r"Missed-(\w+)", page) == re.findall(r"Missed-(\w+)", paper) == told


def test_the_pdfs_spoilers_start_a_page_of_their_own(signed_in, dealt_setup):
    last = pages_of(signed_in.get(f"/setups/{dealt_setup(method='exact').pk}/a4.pdf"))[-1].extract_text()
    assert "Spoilers: for the host only" in last
    assert "hand" not in last


@pytest.mark.parametrize("shape", ["line", "f", "cross"])
def test_the_largest_maps_print_on_one_page(signed_in, dealt_setup, shape):
    setup = dealt_setup(method="map", piles=60, shape=shape, draw_pile=True, known_places=True)
    assert len(pages_of(signed_in.get(f"/setups/{setup.pk}/letter.pdf"))) == 1


def test_another_member_reaches_none_of_it(other, other_signed_in, owner, dealt_setup):
    setup, preset = dealt_setup(method="exact"), save_preset(owner, "Friday", Choices())
    shape = save_shape(owner, "Bar", [(x, 0) for x in range(4)])
    here = f"{setup.pk}/"
    seen = [here + page for page in ("", "piles/", "put-back/", "a4.pdf")]
    seen += [f"?like={setup.pk}", f"?preset={preset.pk}", f"shapes/{shape.pk}/"]
    changed = [f"{here}{action}/" for action in ("amend", "tick", "swap", "again", "reshuffle", "delete")]
    changed += [f"presets/{preset.pk}/delete/", f"shapes/{shape.pk}/", f"shapes/{shape.pk}/delete/"]
    assert {other_signed_in.get(f"/setups/{path}").status_code for path in seen} == {404}
    assert {other_signed_in.post(f"/setups/{path}").status_code for path in changed} == {404}
    assert not any(words in other_signed_in.get("/setups/").text for words in ("Friday", '"Bar"', "Grid for 2"))
    with pytest.raises(Setup.DoesNotExist):
        start_of(other, setup.pk)
