import pytest

from collection.catalogue.demo import remove_demo, try_demo
from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card
from collection.demo import demo_cards
from collection.holdings.models import Change
from collection.search.finding import search, suggest
from collection.shelf import owned_counts

COPIES = {demo.id: demo.copies for demo in demo_cards()}


@pytest.mark.slow
def test_trying_the_demo_twice_owns_its_cards_once(signed_in, command, owner, run_jobs):
    signed_in.post("/catalogue/demo/")
    run_jobs()
    command("catalogue", "demo")
    assert owned_counts(owner) == COPIES
    assert all(catalogue_for(owner)[demo.id].definition == demo.definition for demo in demo_cards())


@pytest.mark.slow
def test_new_facts_reach_a_loaded_demo_card_unless_its_text_is_another(owner):
    try_demo(owner)
    for card in Card.objects.filter(pk__in=["demo043", "demo060"]):
        card.facts = {"automation": "full"}
        card.cells |= {"text": "An older text."} if card.pk == "demo060" else {}
        card.save()
    cards = {name: entry.definition for name, entry in catalogue_for(owner).items()}
    assert (len(cards["demo043"].effects), cards["demo060"].plays) == (1, ())


@pytest.mark.slow
def test_demo_cards_stand_in_for_real_ones_but_never_mix_with_them_unasked(small_list, owner, own_copies):
    try_demo(owner)
    name = demo_cards()[0].printed.name
    assert len(search(owner, "")) == 14
    assert owned_counts(owner) == COPIES
    own_copies(mika=1)
    assert owned_counts(owner) == {"mika": 1}
    assert owned_counts(owner, "t:combat") == {}
    assert not search(owner, name)
    assert owned_counts(owner, "is:demo") == owned_counts(owner, "set:starter") == COPIES
    assert owned_counts(owner, sets=["Starter"]) == COPIES
    assert len(search(owner, "is:demo or is:list")) == 14 + len(COPIES)


@pytest.mark.slow
def test_type_ahead_offers_demo_cards_beside_a_list_only_to_those_who_own_them(small_list, owner, other):
    try_demo(owner)
    first = demo_cards()[0]
    assert suggest(owner, first.printed.name)[0].id == first.id
    assert not suggest(other, first.printed.name)


@pytest.mark.slow
def test_the_demo_goes_when_its_last_user_removes_it(
    small_list, owner, other, own_copies, api, settings, django_capture_on_commit_callbacks
):
    own_copies(mika=1)
    files = set(settings.MEDIA_ROOT.rglob("*.jpg"))
    try_demo(owner)
    try_demo(other)
    assert "another member" in remove_demo(other)
    assert (owned_counts(other), owned_counts(owner, "is:demo")) == ({}, COPIES)
    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete("/api/v1/catalogue/demo/").status_code == 204
    assert (len(catalogue_for(owner)), owned_counts(owner), Change.objects.count()) == (14, {"mika": 1}, 1)
    assert set(settings.MEDIA_ROOT.rglob("*.jpg")) == files
