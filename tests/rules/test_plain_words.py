"""The sentences that are made from a card's effects."""

from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.conditions import MEASURES, SCOPES, STATES
from rules.cards.selectors import WhoWord
from rules.cards.wording import MOMENTS, holds
from rules.screen.plain_words import describe, describe_effect, reading_of
from tests.rules.table import bonus, card, character, flash

MY_ITEM = {"among": ["stock", "attached"], "only": "Item", "pick": "choose"}
NEEDED_KEYS = {
    "stat": {"add": {"attack": 1}},
    "amplify": {"add": {"attack": 1}},
    "skill": {"skills": ["Chi"]},
    "counts_as": {"categories": ["Robot"]},
    "access": {"to": "Jump"},
    "vehicle": {"seats": 2, "movement": 3},
    "points": {"points": 2},
    "on": {"event": "hurt"},
    "instead": {"of": "slain"},
    "damage": {"amount": 1},
    "put": {"to": "under"},
    "send": {"at": {}},
    "either": {"options": [{"name": "Left"}, {"name": "Right"}]},
}


def said(effect):
    return describe_effect(msgspec.convert(effect, fx.Effect))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            {"kind": "cheat_death", "who": "party", "when": "Character x2", "unless": "Mika in play"},
            "each of your Characters is Bonked instead of slain if the party has 2 Characters, unless Mika is in play",
        ),
        (
            {"kind": "defeat", "who": "target", "only": "Minor Disaster with Combat Disaster"},
            "defeat a chosen Minor Combat Disaster",
        ),
        ({"kind": "skill", "skills": ["Chi"], "only": "not Pure Heart"}, "gives Chi to a Character without Pure Heart"),
        (
            {"kind": "hold", "who": "everyone", "only": "Police or Pilot", "stops": "move"},
            "no Character with Police or Pilot can move",
        ),
        (
            {"kind": "put", "who": MY_ITEM, "to": "under", "at": {"within": 3, "most": "farthest"}},
            "put one of your Items under the farthest pile within 3 steps",
        ),
        (
            {"kind": "damage", "who": "opponent", "amount": 1, "per": {"measure": "attack", "plus": 3}},
            "deal damage equal to its user's Attack plus 3 to the opponent",
        ),
        (
            {"kind": "instead", "of": "slain", "who": "party", "optional": True, "spends": True},
            "when one of your Characters would be slain, you may discard this card to prevent that",
        ),
        (
            {"kind": "on", "event": "turn_end", "itself": "turn every 3", "effects": [{"kind": "fetch", "count": 2}]},
            "at the end of every third turn, draw 2 cards",
        ),
    ],
)
def test_an_effect_reads_as_a_player_would_say_it(effect, words):
    assert said(effect) == words


def test_neighbouring_holds_are_one_sentence():
    stops = [{"kind": "hold", "who": "opponent", "stops": each} for each in ("attack", "charm")]
    assert describe(flash("glue", *stops, lasts=2)) == ["The opponent cannot attack or charm for 2 turns"]


@pytest.mark.parametrize("kind", fx.KINDS)
def test_every_kind_has_words_for_whoever_it_reaches(kind):
    for who in (*get_args(WhoWord), MY_ITEM, {"of": "target", "via": "bearer"}):
        for only in ("", "Robot or not Mika", "some odd prose", " or ", "not "):
            words = said(
                {"kind": kind, "who": who, "only": only, "itself": only, "when": only} | NEEDED_KEYS.get(kind, {})
            )
            assert words
            assert not set(words) & set("_{}&"), words


def test_every_moment_measure_state_and_place_has_words():
    assert MOMENTS.keys() == set(get_args(fx.Moment))
    terms = [*(f"{measure} > 2" for measure in MEASURES), *STATES, *(f"Robot {scope}" for scope in SCOPES)]
    for term in terms:
        assert ">" not in holds(term) + said({"kind": "bonk", "only": term, "itself": term})


def test_what_is_about_an_absent_card_is_folded_away_until_it_turns_up():
    effects = [bonus(defense=1), bonus(attack=2) | {"when": "Taro here"}]
    mother = replace(card("mother", "Character", effects=effects), text="She is tough. She fights for Taro.")
    alone = reading_of(mother, [character("mika")])
    assert alone == (["+1 Defense"], ["+2 Attack if Taro is here"], "She is tough.", "She fights for Taro.")
    assert reading_of(mother, [character("taro")]) == (describe(mother), [], mother.text, "")


def test_a_play_that_needs_a_draw_pile_is_folded_away_without_one():
    fishing = flash("fishing", {"kind": "fetch"}, when="draw pile")
    assert reading_of(fishing, []).idle_lines == []
    assert reading_of(fishing, [], draw_pile=False)[:2] == ([], describe(fishing))
