import pytest

from collection import shelf
from collection.catalogue import editing
from collection.holdings.places import make_place

pytestmark = pytest.mark.usefixtures("small_list")


def test_definitions_are_the_members_own_and_leave_out_what_they_cannot_see(owner, other):
    editing.change_card(owner, "mika", {"attack": "9"}, {})
    private = editing.add_card(owner, {"name": "Secret", "type": "Item"}).pk
    assert shelf.definitions(owner, ["mika"])["mika"].forms[0].attack == 9
    theirs = shelf.definitions(other, ["mika", private, "nothing"])
    assert list(theirs) == ["mika"]
    assert theirs["mika"].forms[0].attack == 4


def test_owned_counts_narrow_by_query_set_and_place(owner, other, own_copies):
    box = make_place(owner, "Shoebox", "box")
    own_copies(mika=2, plums=1)
    own_copies(place=box, mika=3)
    own_copies(other, rin=1)
    assert shelf.owned_counts(owner) == {"mika": 5, "plums": 1}
    assert shelf.owned_counts(owner, "t:item or rin") == {"plums": 1}
    assert shelf.owned_counts(owner, sets=["Set_One"]) == shelf.owned_counts(owner, sets=["Set One"]) == {"plums": 1}
    assert shelf.owned_counts(owner, places=[box.pk]) == {"mika": 3}
    assert shelf.owned_counts(other, places=[box.pk]) == {}
    assert shelf.scopes(owner) == shelf.Scopes(["Set Zero", "Set One"], [], {box.pk: "Shoebox"})
    assert [(kept.place, kept.quantity) for kept in shelf.where_kept(owner, ["mika"])] == [("Shoebox", 3), ("", 2)]


def test_a_face_is_given_as_a_file_for_its_owner(owner):
    assert shelf.face_file(owner, "mika").read_bytes().startswith(b"\xff\xd8")
    assert shelf.face_file(owner, "mika", small=True) != shelf.face_file(owner, "mika")
    assert shelf.face_file(owner, "nothing") is None
