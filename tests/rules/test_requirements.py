import pytest

from rules.cards.prospects import could_open, helps_open, pool
from rules.cards.requirements import Party, judge
from tests.rules.table import card, character

HERO = character("akane tendo", 4, 4, 3, 3, 4, skills={"Strength": 1, "Cooking": -1}, gender="female")
CHEF = character("chef", 1, 2, 4, 5, 8, skills={"Cooking": 2, "Fire Element": 1}, gender="male", categories=["Robot"])
WILD = character("wild", skills={"Any Skill": 1})
PLANE = card("plane", "Equipment", categories=["Flying"], effects=[{"kind": "vehicle", "seats": 2, "movement": 4}])
SUIT = card("tendo suit", "Equipment", categories=["Police"], effects=[{"kind": "skill", "skills": ["Chi"]}])


@pytest.mark.parametrize(
    ("requirement", "met"),
    [
        ("", True),
        ("Cooking", True),
        ("Cooking x2", False),
        ("Strength & Pilot or Chi", True),
        ("Strength & Pilot or Priest", False),
        ("Female", True),
        ("Female x2", False),
        ("Robot", True),
        ("Flying Vehicle", True),
        ("Non-flying Vehicle", False),
        ("Flying", False),
        ("Police", False),
        ("Akane", True),
        ("Suit", False),
        ("Tendo Suit", True),
        ("named Akane", False),
        ("Movement 4+", True),
        ("Movement 5+", False),
        ("Energy > 11", True),
        ("Energy > 12", False),
        ("Attack > 4", False),
        ("total Attack > 4", True),
        ("Male with Charm > 3", True),
        ("Female with Charm > 3", False),
        ("Strength 4+", True),
        ("Strength 5+", False),
        ("Any Element", True),
        ("not Pilot", True),
        ("not Robot", False),
    ],
)
def test_v3_the_party_pools_its_skills(requirement, met):
    assert judge(requirement, Party(pool([HERO, CHEF, PLANE, SUIT]))).met is met


def test_v3_a_wild_skill_fills_one_gap_only():
    assert judge("Strength & Pilot", Party(pool([HERO, WILD]))).met
    assert not judge("Priest & Pilot", Party(pool([HERO, WILD]))).met
    assert not judge("Robot", Party(pool([WILD]))).met


def test_a_verdict_says_who_helps_or_what_each_alternative_lacks():
    assert judge("Pilot or Strength", Party(pool([HERO]))).reason == "Akane Tendo has Strength"
    lacking = judge("Strength x2 & Pilot or Robot", Party(pool([HERO]))).missing
    assert lacking == (("Strength x2 (you have 1)", "Pilot"), ("Robot",))


def test_prose_becomes_a_question_and_never_a_silent_no():
    requirement = "Vehicle or wait here a while"
    assert judge(requirement, Party(pool([HERO]))).questions == ("wait here a while",)
    assert judge(requirement, Party(pool([HERO]), ticked=["wait here a while"])).met


def test_planning_counts_access_keys_and_storming():
    moon = card("moon", "Location", categories=["Planetary"], requires="Strength")
    shuttle = card("shuttle", "Equipment", categories=["Planetary"])
    vault = card("vault", "Location", requires="Genius", forms=[{"defense": 5}])
    key = card("key", "Item", effects=[{"kind": "open", "only": "Vault"}])
    assert [could_open(moon, cards) for cards in ([HERO], [HERO, shuttle], [shuttle])] == [False, True, False]
    assert [could_open(vault, cards) for cards in ([HERO], [HERO, key], [HERO, CHEF])] == [False, True, True]
    assert [helps_open(moon, each) for each in (HERO, shuttle, CHEF, key)] == [True, True, False, False]
