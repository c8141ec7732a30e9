import pytest
from django.utils.datastructures import MultiValueDict

from collection.catalogue.effect_forms import PieceForm
from collection.catalogue.effect_words import KIND_WORDS
from collection.catalogue.effects import inside, version_of
from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card, Edit
from collection.catalogue.spelling import Speller
from collection.demo import demo_cards
from collection.facts import load_facts
from rules.cards.effects import KINDS, Change, Either, Heal, Option, Skill, Trigger
from rules.cards.plays import Play
from rules.cards.reading import Printed, read_card
from rules.cards.selectors import Select


@pytest.fixture
def card(small_list, owner):
    return lambda card_id: catalogue_for(owner)[card_id].definition


@pytest.fixture
def send(signed_in, card):
    def post(card_id, spot, **fields):
        fields = {"version": version_of(card(card_id)), "who": "self"} | fields
        return signed_in.post(f"/cards/{card_id}/effects/{spot}", fields, follow=True)

    return post


@pytest.mark.slow
def test_an_effect_is_added_changed_and_removed_with_plain_fields(send, card, signed_in):
    send("mallet", "effects-new/?kind=skill", skills="Police, Chi x2", mode="add")
    assert card("mallet").effects == (Change(add={"attack": 2}), Skill(skills=("Police", "Chi x2")))
    send("mallet", "effects-0/", add_attack="3", add_defense="3", only="Female")
    assert "+3 Attack and Defense for a female Character" in signed_in.get("/cards/mallet/").text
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


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"when": "Polcie x2 & Driving"}, "Did you mean “Police”?"),
        ({"only": "Female with not Mikka"}, "Did you mean “Mika”?"),
        ({"when": "it is raining"}, "write “ask it is raining”"),
        ({"who": "...", "who-only": "Robott"}, "Did you mean “Robot”?"),
    ],
)
def test_a_mistyped_condition_is_refused_with_a_suggestion(fields, message, send):
    assert message in send("mallet", "effects-0/", add_attack="1", **fields).text
    assert not Edit.objects.exists()


def test_a_requirement_is_refused_only_for_a_near_miss(card, signed_in):
    def make(requirements):
        return signed_in.post(
            "/catalogue/new-card/", {"name": "Gate", "type": "Location", "requirements": requirements}
        )

    assert "Did you mean “Police”?" in make("Polcie x2").text
    assert not Card.objects.filter(name="Gate").exists()
    assert make("Juggling or it is raining").status_code == 302


def test_a_question_to_the_table_is_allowed(send, card):
    send("mallet", "effects-0/", add_attack="1", when="ask Is it raining? or Mika")
    assert card("mallet").questions == ("Is it raining?",)


def test_the_api_refuses_a_mistyped_condition_and_keeps_nothing(card, signed_in):
    def facts(only):
        return {"effects": [{"kind": "stat", "add": {"attack": 1}, "only": only}]}

    def make(only):
        body = {"cells": {"name": "Zorblax", "type": "Character"}, "facts": facts(only)}
        return signed_in.post("/api/v1/cards/", body, content_type="application/json")

    changed = signed_in.patch("/api/v1/cards/mallet/", {"facts": facts("Polcie")}, content_type="application/json")
    assert (changed.status_code, "Police" in changed.text, Edit.objects.exists()) == (400, True, False)
    assert (make("Polcie").status_code, Card.objects.filter(name="Zorblax").exists()) == (400, False)
    assert make("Zorblax").status_code == 201


@pytest.mark.parametrize(("depth", "only"), [(20, ""), (200, ""), (0, {"words": "Mika", "alternatives": []})])
def test_the_api_refuses_steps_nested_too_deeply_and_a_condition_that_is_not_text(depth, only, card, signed_in):
    effect = {"kind": "first_strike", "only": only}
    for _ in range(depth):
        effect = {"kind": "on", "event": "hurt", "effects": [effect]}
    answer = signed_in.patch("/api/v1/cards/mallet/", {"facts": {"effects": [effect]}}, content_type="application/json")
    assert (answer.status_code, Edit.objects.exists()) == (400, False)


def test_a_trigger_is_built_with_its_steps_and_a_choice(send, card):
    page = send("mallet", "effects-new/?kind=on", event="hits", optional="on")
    assert page.redirect_chain[-1][0].endswith("/effects-1-new/")
    send("mallet", "effects-1-new/?kind=either")
    send("mallet", "effects-1-0-0/", name="Rest")
    send("mallet", "effects-1-0-0-new/?kind=heal", **{"who": "...", "who-most": "weakest", "who-among": ["party"]})
    assert "needs two options" in send("mallet", "effects-1-0-1/remove/").text
    rest = Option("Rest", (Heal(who=Select(among=("party",), most="weakest")),))
    choice = Either(options=(rest, Option("Second option")))
    assert card("mallet").effects[1] == Trigger(event="hits", optional=True, effects=(choice,))


def test_a_step_is_worded_for_the_trigger_that_holds_it(send):
    send("mallet", "effects-new/?kind=on", event="hurt", who="party", only="Robot")
    assert "Heal that Robot fully" in send("mallet", "effects-1-new/?kind=heal", who="it").text


def test_a_selector_inside_a_selector_opens_before_it_is_saved(send, card):
    fields = {"add_attack": "1", "who": "...", "who-of": "...", "who-via": "near"}
    assert 'name="who-of-only"' in send("mallet", "effects-0/", **fields).text
    send("mallet", "effects-0/", **fields, **{"who-of-only": "Haven"})
    assert card("mallet").effects[0].who == Select(of=Select(only="Haven"), via="near")


def test_limits_saved_from_an_old_tab_keep_what_was_changed_since(send, card):
    shown = {"automation": "partial", "spent_by": "attack", "turns": "", "stacks": ""}
    old_tab = shown | {f"initial-{name}": value for name, value in shown.items()}
    send("mallet", "", **old_tab | {"turns": "3"})
    send("mallet", "", **old_tab | {"stacks": "2"})
    assert (card("mallet").turns, card("mallet").stacks) == (3, 2)
    assert "after you opened the page" in send("mallet", "", **old_tab | {"turns": "4"}).text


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


@pytest.mark.parametrize("spot", ["effects-5", "plays-0-new", "effects-0-0", "effects-0-new", "nonsense"])
def test_a_place_that_the_card_lacks_is_not_found(spot, card, signed_in):
    assert signed_in.get(f"/cards/mallet/effects/{spot}/").status_code == 404


def test_every_kind_of_effect_has_words_and_a_form(card, signed_in):
    assert KIND_WORDS.keys() == KINDS.keys()
    for kind in KINDS:
        assert KIND_WORDS[kind][0] in signed_in.get(f"/cards/jab/effects/plays-0-new/?kind={kind}").text


def inside_out(piece):
    yield piece
    for each in inside(piece) or ():
        yield from inside_out(each)


def as_a_browser_sends(form):
    values = {field.name: field.value() for field in form if field.value() is not None and field.value() is not False}
    return MultiValueDict({name: list(v) if isinstance(v, tuple) else [str(v)] for name, v in values.items()})


@pytest.mark.slow
def test_every_effect_that_we_ship_comes_back_unchanged_from_its_form():
    speller, seen = Speller({}), set()
    for facts in (*load_facts().values(), *(demo.facts for demo in demo_cards())):
        card = read_card(Printed("any", "Any", "Item"), facts)
        for piece in (each for top in (*card.effects, *card.plays, *card.befalls) for each in inside_out(top)):
            if repr(piece) not in seen:
                seen.add(repr(piece))
                shown = as_a_browser_sends(PieceForm(type(piece), piece, card, speller))
                form = PieceForm(type(piece), piece, card, speller, shown)
                assert form.is_valid(), (piece, form.errors)
                assert form.piece == piece
    assert len(seen) > 500
