import ast
import re
from pathlib import Path

import pytest
from rest_framework.test import APIClient

from companion.rulebook.book import RULE_ID, book
from companion.rulebook.manual import as_markdown
from rules.state.game import Options

ROOT = Path(__file__).parents[3]
SOURCE = ROOT / "companion/rulebook/rulebook.toml"


def ids_in_code():
    """Every string in the engine and around it that is a rule id and nothing else."""
    files = [*(ROOT / "rules").rglob("*.py"), *(ROOT / "companion").rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return {text for text in texts if re.fullmatch(r"[A-Z]\d+", text)} - {"A4"}


def runs_of_words(text, length):
    words = re.findall(r"[a-z0-9']+", text.lower())
    return {" ".join(words[start : start + length]) for start in range(len(words) - length + 1)}


def sentences(text):
    worded = (re.findall(r"[a-z0-9']+", part) for part in re.split(r'[.!?:;"*]', text.lower()))
    return {" ".join(words) for words in worded if len(words) > 3}


@pytest.mark.slow
def test_every_rule_that_a_command_can_be_refused_with_has_an_entry():
    assert {"D1", "X8", "E2"} <= ids_in_code() <= set(book().rules)


def test_every_rule_that_the_text_points_to_exists():
    assert set(RULE_ID.findall(SOURCE.read_text())) == set(book().rules)


def test_every_option_of_a_game_is_explained_once():
    switches = [name for name in Options.__struct_fields__ if getattr(Options(), name) is False]
    assert sorted(option.name for _, option in book().every_option) == sorted(switches)


def test_the_manual_is_the_same_text():
    made = as_markdown(book()) + "\n"
    assert (ROOT / "docs/rules.md").read_text() == made, "Run: python -m companion.rulebook.manual > docs/rules.md"


@pytest.mark.parametrize("original", ["RULES.md", "jennifers-rules.txt"])
def test_the_words_are_our_own(shared, original):
    theirs, ours = (shared / original).read_text(), SOURCE.read_text().replace("\\\n", "")
    assert not runs_of_words(theirs, 8) & runs_of_words(ours, 8)
    assert not sentences(theirs) & sentences(ours)


def test_a_guest_reads_every_rule_at_its_anchor_with_rulings_and_options_marked(client):
    page = client.get("/rules/").text
    assert all(f'id="{rule}"' in page for rule in book().rules)
    assert set(re.findall(r'href="#([^i][^"]*)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    for words in ("Jennifer Diane Reitz", "<b>Ruling</b> Reaching exactly 0", "<b>Option: Bonk</b>", "Gentler"):
        assert words in page


def test_a_sheet_can_load_the_reference_without_the_site_around_it(client):
    whole = client.get("/rules/fragment/").text
    assert "<html" not in whole
    assert 'id="E3"' in whole
    assert '<a href="#X1">X1</a>' in whole


def test_the_api_gives_the_rules_and_the_engines_presets_without_a_token():
    reference = APIClient().get("/api/v1/rules/").json()
    assert [rule["id"] for chapter in reference["chapters"] for rule in chapter["rules"]] == list(book().rules)
    presets = {each["title"]: {option["name"] for option in each["options"]} for each in reference["presets"]}
    assert presets == {"Jennifer's rules": set(), "Gentler": {"bonk", "protect", "charm_stops_blow"}}
    assert APIClient().get("/api/v1/rules/D1/").json()["title"] == "Enhancements are for life"
    assert APIClient().get("/api/v1/rules/D9/").status_code == 404


def test_every_numbered_rule_has_an_entry(shared):
    assert set(re.findall(r"^- \*\*(\w\d)\*\*", (shared / "RULES.md").read_text(), re.M)) == set(book().rules)


def test_a_search_keeps_the_rules_and_words_that_have_every_term(client):
    page = client.get("/rules/", {"q": "BONK defense"}).text
    assert ('id="C6"' in page, 'id="D1"' in page, "<dt>Horde" in page) == (True, False, False)
    assert "<dt>Horde" in client.get("/rules/", {"q": "hord"}).text
    assert '<a href="/rules/#X1">' in client.get("/rules/", {"q": "round"}).text
    assert "Nothing in the rules matches “&lt;zebra&gt;”" in client.get("/rules/", {"q": "<zebra>"}).text


def test_the_api_searches_too():
    found = APIClient().get("/api/v1/rules/", {"q": "horde"}).json()
    assert (found["chapters"], list(found["glossary"]), len(found["presets"][1]["options"])) == ([], ["Horde"], 3)
