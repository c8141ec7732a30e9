import re
from pathlib import Path

import pytest
from django.core.paginator import Paginator
from django.template.loader import render_to_string

import config
from config.templatetags.look import family
from rules.cards.card import CardType
from rules.cards.stats import STATS

ROOT = Path(config.__file__).parent.parent


def test_every_icon_that_a_page_names_is_in_the_sprite():
    drawn = set(re.findall(r'id="i-([\w-]+)"', render_to_string("components/icons.html")))
    named = {*STATS, *map(family, CardType)}
    for package in "config", "collection", "companion":
        for path in (*(ROOT / package).rglob("*.html"), *(ROOT / package).rglob("*.js")):
            named |= set(re.findall(r'(?:#i-|icon[ =]"|Icon\} name=")([\w-]+)"', path.read_text(encoding="utf-8")))
    assert named - drawn == set()


def test_every_vendored_library_has_its_licence():
    folders = [path for path in (ROOT / "config/static/vendor").iterdir() if path.is_dir()]
    assert folders
    assert [folder.name for folder in folders if not (folder / "LICENSE").exists()] == []


@pytest.mark.parametrize("kind", CardType)
def test_a_type_takes_its_familys_colour_under_either_name(kind):
    assert family(kind) == family(kind.word) == ("haven" if kind is CardType.HAVEN else kind.family)


def test_a_tile_shows_a_name_as_text():
    tile = render_to_string("components/card_tile.html", {"name": "<b>Pot</b>", "type": "Item"})
    assert "&lt;b&gt;Pot" in tile
    assert "<b>" not in tile


def test_page_links_keep_the_search(rf):
    page = Paginator(range(30), 10).page(2)
    links = render_to_string("components/pagination.html", {"page": page}, rf.get("/cards/?q=tea&page=2"))
    assert re.findall(r'<a [^>]*href="([^"]+)"', links) == ["?q=tea&amp;page=1", "?q=tea&amp;page=3"]
