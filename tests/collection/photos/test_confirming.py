import pytest
from PIL import Image

from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.holdings.models import Change, Holding
from collection.holdings.places import make_place


@pytest.fixture
def binder(owner):
    return make_place(owner, "Red binder", "binder", 4)


def act(api, photo, action, **body):
    return api.post(f"/api/v1/photos/{photo['id']}/{action}/", body)


def edit(api, photo, number, **body):
    return api.patch(f"/api/v1/photos/{photo['id']}/sightings/{photo['sightings'][number]['id']}/", body)


def pockets():
    return list(Holding.objects.order_by("page", "pocket").values_list("page", "pocket", "card"))


def test_ticked_cards_become_copies_with_their_crops_as_scans_once(api, few_cards, read_photo):
    photo = read_photo(few_cards[:2], columns=2)
    edit(api, photo, 1, ticked=False)
    assert act(api, photo, "confirm", condition="mint").json()["progress"] == "added"
    assert act(api, photo, "confirm").status_code == 409
    holding = Holding.objects.get()
    assert (holding.card_id, holding.quantity, holding.condition) == (few_cards[0], 1, "mint")
    assert Image.open(holding.front).size == (336, 470)
    assert edit(api, photo, 0, card=few_cards[3]).status_code == 409


def test_undo_takes_the_copies_back_here_or_in_the_history(api, few_cards, read_photo):
    photo = read_photo(few_cards[:2], columns=2)
    act(api, photo, "confirm")
    assert act(api, photo, "undo").json()["progress"] == "sure"
    assert not Holding.objects.exists()
    act(api, photo, "confirm")
    changes.undo(Change.objects.first())
    assert api.get(f"/api/v1/photos/{photo['id']}/").json()["counts"]["added"] == 0


def test_an_undo_is_refused_whole_once_a_copy_has_gone(api, owner, few_cards, read_photo):
    photo = read_photo(few_cards[:2], columns=2)
    act(api, photo, "confirm")
    changes.step(owner, Card.objects.get(pk=few_cards[0]), -1)
    assert act(api, photo, "undo").status_code == 409
    assert Holding.objects.get().card_id == few_cards[1]


def test_loose_cards_fill_the_next_pockets_and_a_page_takes_its_own_with_its_gaps(api, binder, few_cards, read_photo):
    a, b, c, d, e = few_cards[:5]
    act(api, read_photo([a, b], columns=2), "confirm", place=binder.pk)
    act(api, read_photo([c, None, d, e], columns=2, degrees=180), "confirm", place=binder.pk)
    assert pockets() == [(1, 1, a), (1, 2, b), (2, 1, c), (2, 3, d), (2, 4, e)]


def test_a_card_that_is_added_later_takes_its_own_pocket_on_that_page(api, binder, few_cards, read_photo):
    a, b, c = few_cards[:3]
    photo = read_photo([a, b, None, c], columns=2)
    edit(api, photo, 1, ticked=False)
    act(api, photo, "confirm", place=binder.pk, page=7)
    edit(api, photo, 1, ticked=True)
    act(api, photo, "confirm", place=binder.pk)
    assert pockets() == [(7, 1, a), (7, 2, b), (7, 4, c)]
    act(api, photo, "undo")
    act(api, photo, "confirm", place=binder.pk, keep_layout=False)
    assert pockets() == [(1, 1, a), (1, 2, b), (1, 3, c)]


def test_another_members_binder_is_refused(api, other, few_cards, read_photo):
    refused = act(api, read_photo(few_cards[:1], columns=1), "confirm", place=make_place(other, "Theirs").pk)
    assert (refused.status_code, Holding.objects.count()) == (409, 0)


@pytest.mark.slow
def test_a_card_without_a_picture_takes_its_first_crop(api, owner, read_photo):
    Card.objects.create(id="bare", name="Bare", type="Item")
    photo = read_photo(["demo001"], columns=1)
    edit(api, photo, 0, card="bare")
    act(api, photo, "confirm")
    assert catalogue_for(owner)["bare"].own_scan
    assert read_photo(["demo001"], columns=1, degrees=30)["sightings"][0]["card"]["id"] == "bare"


def test_cards_that_were_counted_already_get_a_scan_and_a_pocket_and_only_the_rest_are_new(
    api, owner, few_cards, read_photo, binder, owned, described
):
    first, second, third = few_cards[:3]
    box = make_place(owner, "Attic")
    listed = [Copies(first, "mint", box.pk, divider="A", notes="signed"), Copies(second, "", binder.pk, 1, 3)]
    changes.add(owner, [(copies, 1) for copies in listed])
    before = described()
    photo = read_photo([first, first, second, third], columns=2)
    act(api, photo, "confirm", place=binder.pk, already_counted=True)
    assert owned() == {first: 2, second: 1, third: 1}
    moved = Holding.objects.get(notes="signed")
    assert (moved.whereabouts, moved.condition, bool(moved.front)) == ("Red binder, page 1, pocket 1", "mint", True)
    act(api, photo, "undo")
    assert described() == before

    act(api, photo, "confirm", already_counted=True)
    assert Holding.objects.exclude(front="").get(notes="signed").whereabouts == "Attic, A"


@pytest.fixture
def album(owner):
    return make_place(owner, "Album", "binder", 9)


def drawn(drawing, cards):
    """A page's cards from a drawing, in which a dot is an empty pocket."""
    return [None if mark == "." else cards[at] for at, mark in enumerate(drawing.replace(" ", ""))]


def test_one_photo_is_one_page_though_an_outer_row_or_column_is_empty(api, album, few_cards, read_photo):
    pages = [drawn(drawing, few_cards) for drawing in ("... XXX X.X", "XX. XX. .X.", "... ... .XX")]
    for page in pages:
        act(api, read_photo(page), "confirm", place=album.pk)
    expected = [(number, at, card) for number, page in enumerate(pages, 1) for at, card in enumerate(page, 1) if card]
    assert pockets() == expected


def test_the_pockets_that_are_shown_are_used_and_can_be_changed(api, owner, album, few_cards, read_photo):
    a, b, c = few_cards[:3]
    changes.add(owner, [(Copies(c, "", album.pk, 1, 5), 1)])
    photo = read_photo(drawn("XX. ... ...", few_cards))
    shown = api.get(f"/api/v1/photos/{photo['id']}/pockets/", {"place": album.pk}).json()
    first, second = shown["pockets"]
    assert [(one["page"], one["pocket"]) for one in (first, second)] == [(2, 1), (2, 2)]

    def confirm(**spot):
        return act(api, photo, "confirm", place=album.pk, pockets=[first, second | spot])

    assert "holds Card 03" in confirm(page=1, pocket=5).json()["detail"]
    assert "Two of these cards" in confirm(pocket=1).json()["detail"]
    assert "has 9 pockets" in confirm(pocket=10).json()["detail"]
    assert confirm(pocket=9).status_code == 200
    assert pockets() == [(1, 5, c), (2, 1, a), (2, 9, b)]


@pytest.mark.parametrize("names_the_binder", [True, False])
def test_cards_typed_into_a_binder_are_not_doubled(api, owner, album, few_cards, read_photo, names_the_binder):
    changes.add(owner, [(Copies(card, "", album.pk, 2, at), 1) for at, card in enumerate(few_cards, 1)])
    typed = pockets()
    act(api, read_photo(few_cards), "confirm", place=album.pk if names_the_binder else None, already_counted=True)
    assert pockets() == typed
    assert not Holding.objects.filter(front="").exists()


@pytest.mark.parametrize("sent_again", [False, True])
def test_a_photo_that_was_undone_and_added_again_cannot_also_be_redone(api, few_cards, read_photo, owned, sent_again):
    photo = read_photo(few_cards[:2], columns=2)
    act(api, photo, "confirm")
    redo = f"/api/v1/changes/{Change.objects.get().pk}/redo/"
    act(api, photo, "undo")
    assert api.post(redo).status_code == 200
    act(api, photo, "undo")
    if sent_again:
        api.delete(f"/api/v1/photos/{photo['id']}/")
        photo = read_photo(few_cards[:2], columns=2)
    act(api, photo, "confirm", condition="mint")
    assert api.post(redo).status_code == 409
    assert owned() == dict.fromkeys(few_cards[:2], 1)
