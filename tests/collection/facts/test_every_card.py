"""Our facts, held against the whole real list."""

import re
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

import collection.facts
from collection.facts import load_facts
from rules.cards.card import CardType
from rules.cards.conditions import doubts
from rules.cards.effects import Access, Change, Skill
from rules.cards.pinning import conditions_in
from rules.cards.profiles import Profile
from rules.cards.reading import cell_is_understood
from rules.cards.skills import ANY_SKILL, CATEGORIES, SKILLS, read_skills
from rules.cards.stats import STATS
from rules.screen.plain_words import describe
from rules.words import fold

pytestmark = pytest.mark.real_list

SERIES = {
    "Armitage III",
    "Bubblegum Crisis",
    "Dominion Tank Police",
    "Dragon Ball Z",
    "El-Hazard",
    "Oh My Goddess!",
    "Phantom Quest Corp.",
    "Project A-ko",
    "Ranma 1/2",
    "Tenchi Muyo!",
}


def effects_of(card):
    return list(card.all_effects())


def test_every_card_has_an_entry_with_its_mark_and_series(printed):
    facts = load_facts()
    assert len(printed) == 787
    assert facts.keys() == printed.keys()
    assert [card for card, entry in facts.items() if not (entry.automation and entry.series)] == []
    assert {series for entry in facts.values() for series in entry.series} == SERIES


def test_every_stat_cell_parses(printed):
    cells = [getattr(row, stat) for row in printed.values() for stat in STATS]
    cells += [cell for entry in load_facts().values() for cell in (entry.cells or {}).values()]
    assert {cell for cell in cells if not cell_is_understood(cell)} == set()


def mistyped(cards, among):
    profiles = [Profile(card) for card in among]
    given = {
        fold(word) for card in among for effect in card.all_effects() for word in getattr(effect, "categories", ())
    }

    def is_known(trait):
        return trait.word in given or any(profile.has(trait) for profile in profiles)

    return {term for words in {w for card in cards for w in conditions_in(card)} for term in doubts(words, is_known)}


def test_every_term_is_a_known_skill_category_card_or_question(real_cards):
    cards = list(real_cards.values())
    assert mistyped(cards, cards) <= {"Kame House"}  # card453 names a Location that was never printed.
    slips = replace(cards[0], requires="Investigaton or Chi x2 & has a hat")
    assert mistyped([slips], cards) == {"Investigaton", "has a hat"}


def test_every_skill_and_category_has_its_one_spelling(real_cards):
    cards = real_cards.values()
    given = [read_skills(effect.skills) for card in cards for effect in effects_of(card) if isinstance(effect, Skill)]
    assert {skill for skills in (*given, *(card.skills for card in cards)) for skill in skills} <= {*SKILLS, ANY_SKILL}
    assert {category for card in cards for category in card.categories} <= {*CATEGORIES, *SKILLS, "Haven", "Male"}


def test_characters_have_the_gender_that_they_print(real_cards):
    characters = [card for card in real_cards.values() if card.is_character]
    assert Counter(card.gender for card in characters) == {"male": 53, "female": 45, None: 3}
    assert {card.id for card in characters if not card.gender} == {"card061", "card069", "card079"}


def test_combat_cards_have_both_halves(real_cards):
    combat = [card for card in real_cards.values() if card.type is CardType.COMBAT]
    assert len(combat) == 68
    for card in combat:
        halves = {play.half for play in load_facts()[card.id].plays if play.effects or play.note}
        assert halves == {"physical", "charm"}, card.id


def test_the_docs_give_the_true_count_of_each_mark(real_cards):
    marks = Counter(card.automation for card in real_cards.values())
    assert marks["full"] >= 772
    docs = (Path(collection.facts.__file__).parents[2] / "docs/card-facts.md").read_text(encoding="utf-8")
    assert {mark: int(count) for mark, count in re.findall(r"^\| `(\w+)` \| (\d+) \|", docs, re.M)} == marks


def test_a_reminder_computes_no_stat_skill_or_access(real_cards):
    for card in real_cards.values():
        if card.automation == "reminder":
            assert not any(isinstance(effect, Change | Skill | Access) for effect in effects_of(card)), card.id


def test_a_card_with_a_bonus_in_its_cells_is_more_than_a_reminder(real_cards, printed):
    for card in real_cards.values():
        if card.fits_hand and any(re.match(r"[+-]\d|x\d|\dx", getattr(printed[card.id], stat)) for stat in STATS):
            assert card.automation != "reminder", card.id


def test_a_full_card_leaves_nothing_to_the_table(real_cards):
    for card in real_cards.values():
        if card.automation == "full":
            assert not any(play.note for play in (*card.plays, *card.befalls)), card.id


def test_what_a_card_computes_can_be_put_in_plain_words(real_cards):
    for card in real_cards.values():
        assert describe(card) or not effects_of(card), card.id


def test_our_facts_hold_no_run_of_a_cards_own_words(printed):
    def runs(text):
        words = fold(text).split()
        return {" ".join(words[start : start + 7]) for start in range(len(words) - 6)}

    theirs = set().union(*(runs(row.text) for row in printed.values()))
    for file in Path(collection.facts.__file__).parent.rglob("*.toml"):
        prose = re.findall(r'#(.*)$|(?:ask|note|name|ruling|erratum) = "(.*?)"', file.read_text(encoding="utf-8"), re.M)
        assert {run for texts in prose for run in runs(" ".join(texts))} & theirs == set(), file.name
