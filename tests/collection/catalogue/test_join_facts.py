import msgspec
import pytest

from collection.catalogue import community, editing, effects, entries, joining
from collection.catalogue.entries import catalogue_for
from collection.catalogue.lackey import read_rows
from collection.catalogue.merging import first_facts, merged
from collection.catalogue.models import Card, Edit
from collection.facts import load_facts
from rules.cards.effects import Change
from rules.cards.reading import Facts, Printed, read_card
from tests.support.card_lists import ROWS, character, row

OURS = {"automation": "full", "gender": "female", "series": ["Harbour Tales"], "cells": {"attack": "5", "charm": "1"}}


@pytest.fixture
def ship(monkeypatch):
    """Starts a version of the site whose facts about Mika are these."""

    def start(facts):
        monkeypatch.setattr(entries, "load_facts", lambda: {"mika": msgspec.convert(facts, Facts)})
        marks = {community.mark(*card) for card in (("mika", "Mika Sōma"), ("rin", "Rin-chan"), ("plum", "Paper Plum"))}
        monkeypatch.setattr(community, "known_marks", lambda: marks)
        entries._shared.cache_clear()
        entries._personal.cache_clear()

    return start


def test_an_edit_beats_our_facts_and_they_beat_the_list(ship, load_rows, owner, other):
    ship(OURS)
    load_rows(ROWS)
    editing.change_card(owner, "mika", {"attack": "7"}, {"gender": None})
    mine, theirs = catalogue_for(owner)["mika"], catalogue_for(other)["mika"]
    assert (mine.definition.forms[0].attack, mine.stats["charm"], mine.stats["defense"]) == (7, "1", "4")
    assert (mine.gender, mine.series, mine.listed["attack"]) == (None, ("Harbour Tales",), "4")
    assert (theirs.definition.forms[0].attack, theirs.gender, theirs.edited) == (5, "female", False)


def test_later_facts_and_lists_reach_a_loaded_card_but_not_what_was_edited(ship, load_rows, owner):
    ship(OURS)
    load_rows(ROWS)
    editing.change_card(owner, "mika", {"attack": "7"}, {})
    ship(OURS | {"series": ["Harbour Tales 2"], "cells": {"attack": "6", "charm": "2"}})
    assert catalogue_for(owner)["mika"].series == ("Harbour Tales 2",)
    load_rows([character("mika", "Mika Sōma", "1 9 3 3 0")])
    assert list(catalogue_for(owner)["mika"].stats.values()) == ["7", "9", "3", "2", "0"]


def test_our_facts_skip_a_card_that_only_shares_an_id(ship, load_rows, owner):
    ship(OURS)
    load_rows([row("mika", "Forest Elf"), row("rin", "Dragon")])
    assert (catalogue_for(owner)["mika"].gender, catalogue_for(owner)["mika"].stats) == (None, {})


def test_our_facts_follow_a_card_that_the_list_renames(ship, load_rows, owner):
    ship(OURS)
    load_rows([character("mika", "Officer Mika", "4 4 3 3 0"), ROWS[1], ROWS[3]])
    assert catalogue_for(owner)["mika"].gender == "female"


def test_a_card_is_no_longer_full_once_its_text_is_edited(ship, load_rows, owner):
    ship(OURS)
    load_rows(ROWS)
    assert editing.change_card(owner, "mika", {"attack": "7"}, {}).automation == "full"
    assert editing.change_card(owner, "mika", {"text": "Wins ties."}, {}).automation == "partial"
    assert editing.change_card(owner, "mika", {}, {"automation": "full"}).automation == "full"
    assert editing.change_card(owner, "mika", {"text": "Wins everything."}, {}).automation == "partial"


def bonus(amount, **keys):
    return {"kind": "stat", "add": {"attack": amount}, **keys}


def skill(name):
    return {"kind": "skill", "skills": [name]}


def effects_of(owner):
    return editing.plain(catalogue_for(owner)["mika"].definition.effects)


def test_an_edit_of_one_effect_leaves_the_others_to_later_facts(ship, load_rows, owner):
    ship(OURS | {"effects": [bonus(1), skill("Chi")]})
    load_rows(ROWS)
    version = effects.version_of(catalogue_for(owner)["mika"].definition)
    effects.put(owner, "mika", effects.Spot.read("effects-0"), Change(add={"attack": 7}), version)
    ship(OURS | {"effects": [bonus(2), skill("Police"), {"kind": "attacks"}], "plays": [{"name": "Wave"}]})
    assert effects_of(owner) == [bonus(7), skill("Police"), {"kind": "attacks"}]
    assert len(catalogue_for(owner)["mika"].definition.plays) == 1
    editing.change_card(owner, "mika", {"attack": "9"}, {})
    ship(OURS | {"effects": [bonus(3), skill("Tech")]})
    assert effects_of(owner) == [bonus(7), skill("Tech")]


def test_an_edit_that_version_1_stored_follows_later_facts_too(ship, load_rows, owner, other, monkeypatch):
    first = {"automation": "partial", "effects": [bonus(1), skill("Chi")]}
    monkeypatch.setattr(joining, "first_facts", lambda: {"mika": first})
    ship(OURS | {"effects": [bonus(1), skill("Police")]})
    load_rows(ROWS)
    Edit.objects.create(owner=owner, card_id="mika", facts=first | {"effects": [bonus(7), skill("Chi")], "plays": []})
    Edit.objects.create(
        owner=other, card_id="mika", facts={"automation": "partial", "turns": 2, "effects": first["effects"]}
    )
    assert effects_of(owner) == [bonus(7), skill("Police")]
    assert [catalogue_for(each)["mika"].automation for each in (owner, other)] == ["partial", "full"]


def test_what_version_1_shipped_can_still_be_read():
    assert {msgspec.convert(first_facts()[card], Facts).automation for card in load_facts()} == {
        "full",
        "partial",
        "reminder",
    }


@pytest.mark.parametrize(
    ("base", "theirs", "ours", "result"),
    [
        ([bonus(1), skill("Chi")], [skill("Chi")], [bonus(2), skill("ESP")], [skill("ESP")]),
        ([bonus(1)], [bonus(1), skill("Chi")], [bonus(2)], [bonus(2), skill("Chi")]),
        ([], [bonus(1)], [skill("Chi"), bonus(2)], [skill("Chi"), bonus(1)]),
        ([bonus(1)], [bonus(5)], [{"kind": "attacks"}], [bonus(5)]),
        ([bonus(1), skill("Chi")], [bonus(5), skill("Chi")], [], [bonus(5)]),
        (
            [{"effects": [bonus(1), skill("Chi")]}],
            [{"effects": [bonus(5), skill("Chi")]}],
            [{"effects": [bonus(1), skill("ESP")], "lasts": 2}],
            [{"effects": [bonus(5), skill("ESP")], "lasts": 2}],
        ),
    ],
    ids=["removed", "added", "both added", "both changed", "we removed", "inside a play"],
)
def test_a_members_change_wins_only_where_it_was_made(base, theirs, ours, result):
    assert merged(base, theirs, ours) == result


def test_an_edit_that_this_version_cannot_read_is_passed_over_and_kept(load_rows, owner):
    load_rows(ROWS)
    Edit.objects.create(owner=owner, card_id="mika", facts={"effects": [{"kind": "time_travel"}]})
    assert catalogue_for(owner)["mika"].definition.effects == ()
    assert Edit.objects.get().facts


@pytest.mark.real_list
def test_every_real_card_is_recognised_and_joined_as_the_rules_read_it(real_list, shared, owner):
    rows = read_rows((shared / "card-list/sets/carddata.txt").read_bytes())
    assert {community.mark(row.id, row.get("name")) for row in rows} == community.known_marks()
    catalogue = catalogue_for(owner)
    for card in Card.objects.all():
        printed = Printed(card.pk, **{name: card.row.get(name, "") for name in Printed.__struct_fields__[1:]})
        assert catalogue[card.pk].definition == read_card(printed, load_facts().get(card.pk))
