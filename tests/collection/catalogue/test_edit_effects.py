import pytest

from collection.catalogue.effect_forms import PieceForm
from collection.catalogue.effect_words import KIND_WORDS
from collection.catalogue.effects import version_of
from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Edit
from collection.demo import demo_cards
from collection.facts import load_facts
from rules.cards.effects import KINDS, Change, Heal, Play, Skill


@pytest.fixture
def card(small_list, owner):
    return lambda card_id: catalogue_for(owner)[card_id].definition


@pytest.fixture
def send(signed_in, card):
    def post(card_id, spot, **fields):
        fields = {"version": version_of(card(card_id)), "who": "self"} | fields
        return signed_in.post(f"/cards/{card_id}/effects/{spot}", fields, follow=True)

    return post


def test_an_effect_is_added_changed_and_removed_with_plain_fields(send, card, signed_in):
    send("mallet", "effects-new/?kind=skill", skills="Police, Chi x2", mode="add")
    assert card("mallet").effects == (Change(add={"attack": 2}), Skill(skills=("Police", "Chi x2")))
    send("mallet", "effects-0/", add_attack="3", add_defense="3", only="Female")
    assert "+3 Attack and Defense for Female" in signed_in.get("/cards/mallet/").text
    send("mallet", "effects-1/remove/")
    assert card("mallet").effects == (Change(add={"attack": 3, "defense": 3}, only="Female"),)


def test_a_new_play_leads_on_to_its_first_effect(send, card):
    page = send("plum", "plays-new/", name="Eat it", lasts="2")
    assert page.redirect_chain[-1][0].endswith("/plays-0-new/")
    assert card("plum").automation == "reminder"
    send("plum", "plays-0-new/?kind=heal", amount="2", who="target")
    send("plum", "plays-0/", name="Share it", keeps="on")
    assert card("plum").plays == (Play((Heal(amount=2, who="target"),), name="Share it", keeps=True),)
    assert card("plum").automation == "partial"


def test_the_member_sets_the_mark_and_a_later_change_lowers_it(send, card):
    send("mallet", "", automation="full", spent_by="attack", turns="3")
    assert (card("mallet").automation, card("mallet").turns, len(card("mallet").effects)) == ("full", 3, 1)
    send("mallet", "effects-0/", add_attack="1")
    assert card("mallet").automation == "partial"


def test_a_condition_that_cannot_be_worked_out_is_pointed_out(send):
    assert "will ask the table" in send("mallet", "effects-0/", add_attack="1", when="it is raining").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [({}, "at least one stat"), ({"add_attack": "99999"}, "less than or equal"), ({"times_attack": "nan"}, "number")],
)
def test_a_bad_effect_is_refused_in_words(fields, message, send):
    assert message in send("mallet", "effects-0/", **fields).text
    assert not Edit.objects.exists()


def test_a_form_from_before_another_change_touches_nothing(send, card):
    old = version_of(card("mallet"))
    send("mallet", "effects-new/?kind=first_strike")
    assert "have changed since" in send("mallet", "effects-0/remove/", version=old).text
    assert len(card("mallet").effects) == 2


@pytest.mark.parametrize("spot", ["effects-5", "plays-0-new", "effects-0-0", "nonsense"])
def test_a_place_that_the_card_lacks_is_not_found(spot, card, signed_in):
    assert signed_in.get(f"/cards/mallet/effects/{spot}/").status_code == 404


def test_every_kind_of_effect_has_words_and_a_form(card, signed_in):
    assert KIND_WORDS.keys() == KINDS.keys()
    for kind in KINDS:
        assert KIND_WORDS[kind][0] in signed_in.get(f"/cards/jab/effects/plays-0-new/?kind={kind}").text


def test_every_effect_that_we_ship_comes_back_unchanged_from_its_form():
    pieces = {}
    for facts in (*load_facts().values(), *(demo.facts for demo in demo_cards())):
        for piece in (*(facts.effects or ()), *(facts.plays or ()), *(facts.befalls or ())):
            pieces |= {repr(each): each for each in (piece, *getattr(piece, "effects", ()))}
    assert len(pieces) > 50
    for piece in pieces.values():
        shown = {field.name: field.value() for field in PieceForm(type(piece), piece)}
        form = PieceForm(type(piece), piece, {name: str(value) for name, value in shown.items() if value is not None})
        assert form.is_valid(), (piece, form.errors)
        assert form.piece == piece
