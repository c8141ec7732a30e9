import re
from pathlib import Path

TESTS = Path(__file__).parent
SECTIONS = {"C": 8, "U": 7, "T": 3, "D": 7, "M": 5, "V": 5, "X": 8, "E": 3}


def test_every_rule_has_a_test_that_names_it():
    names = [
        name for file in TESTS.rglob("test_*.py") for name in re.findall(r"def test_(\w+)", file.read_text("utf-8"))
    ]
    named = {word.upper() for name in names for word in name.split("_")}
    rules = {f"{letter}{number + 1}" for letter, count in SECTIONS.items() for number in range(count)}
    assert rules - named == set()
