"""A member's own pictures, in binders and in forms that are refused."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from collection.catalogue.models import Card
from collection.holdings import changes, places, scans
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from config.tables import stored_files
from tests.support.card_lists import picture
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")


def upload():
    return SimpleUploadedFile("card.jpg", picture("red", (330, 470)))


def test_a_binder_page_shows_the_copys_own_scan(signed_in, owner):
    binder, scan = (
        places.make_place(owner, "Red", "binder"),
        scans.store_scan(owner, Image.new("RGB", (1400, 2000), "blue")),
    )
    changes.add(owner, [(Copies("plum", "", binder.pk, 1, 1, front=scan), 1)])
    [source] = re.findall(r'<img class="card-face" src="([^"]+)"', signed_in.get(binder.get_absolute_url()).text)
    shown = Image.open(io.BytesIO(signed_in.get(source).getvalue()))
    assert shown.height == 470 and shown.getpixel((9, 9))[2] > 240


def test_a_new_cards_picture_outlasts_refusals_without_being_stored(signed_in, owner):
    before, form = stored_files(), form_with(signed_in.get("/catalogue/new-card/"), "name")
    refused = form.send(signed_in, name="Momo", attack="lots", picture=upload())
    refused = form_with(refused, "name").send(signed_in, attack="many")
    assert "Write a number" in refused.text and stored_files() == before
    form_with(refused, "name").send(signed_in, attack="2")
    assert Image.open(Card.objects.get(owner=owner).scan).getpixel((9, 9))[0] > 200


def test_so_does_the_scan_of_a_copy(signed_in, owner):
    binder = places.make_place(owner, "Red", "binder")
    before, form = stored_files(), form_with(signed_in.get("/collection/cards/plum/new/"), "notes")
    refused = form.send(signed_in, place=binder.pk, page=1, pocket=12, front=upload())
    assert "has 9 pockets" in refused.text and stored_files() == before
    form_with(refused, "notes").send(signed_in, pocket=2)
    assert stored_files() - before == {Holding.objects.get().front.name}
