import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from collection.catalogue import editing
from collection.catalogue.management.commands.cards import Command
from collection.facts import load_facts
from collection.search.filters import filters_for
from collection.search.related import related_to
from collection.search.viewpoint import viewpoint_of
from tests.support.card_lists import row

pytestmark = pytest.mark.usefixtures("small_list")


def test_the_command_and_the_api_give_the_fixed_fields(command, api, own_copies):
    own_copies(mika=2)
    expected = {"id": "mika", "name": "Mika Sōma", "set": "Set_Zero", "rarity": "Rare", "type": "Character"}
    expected |= {"gender": None, "series": [], "owned": 2, "automation": "full"}
    assert command("cards", "mika", "--json") == [expected]
    answer = api.get("/api/v1/cards/?q=mika").json()
    assert answer["count"] == 1
    assert answer["results"][0].items() >= expected.items()


def test_the_api_is_paged(api):
    answer = api.get("/api/v1/cards/?page_size=10&page=2").json()
    assert (answer["count"], len(answer["results"])) == (14, 4)


def test_the_command_takes_a_search_that_starts_with_a_minus(owner, capsys, monkeypatch):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    Command().run_from_argv(["animayhem", "cards", "-set:zero", "--sort", "-attack"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["pochi", "plums", "2"]


def test_a_bad_query_points_at_the_place_everywhere(command, api, signed_in):
    with pytest.raises(CommandError, match=r"character 10 .*\nplum atk>lots\n {9}\^{4}$"):
        command("cards", "plum atk>lots")
    answer = api.get("/api/v1/cards/", {"q": "plum atk>lots"})
    assert (answer.status_code, answer.json()["start"], answer.json()["end"]) == (400, 9, 13)
    assert "plum atk&gt;<mark>lots</mark>" in signed_in.get("/cards/", {"q": "plum atk>lots"}).text


@pytest.mark.parametrize(
    ("rest", "terms", "query"),
    [("plum", ["", "t:item", "own>0"], "plum t:item own>0"), ("rin or mika", ["r:rare"], "(rin or mika) r:rare")],
)
def test_filters_write_the_query_into_the_address(rest, terms, query, signed_in):
    page = signed_in.get("/cards/", {"q": rest, "and": terms, "view": "table"}, follow=True)
    assert (page.wsgi_request.GET["q"], page.context["view"]) == (query, "table")


@pytest.mark.parametrize(
    ("query", "chosen", "rest"),
    [
        ("t:item plum set:0 atk>=2", {"type": "Item", "set": "Set Zero", "attack": "2 or more"}, "plum"),
        ("t:item or r:rare", {}, "t:item or r:rare"),
        ("-t:item (r:rare) atk=2", {}, "-t:item (r:rare) atk=2"),
    ],
)
def test_filters_show_what_the_query_says(query, chosen, rest, signed_in):
    context = signed_in.get("/cards/", {"q": query}).context
    assert (context["chosen"], context["rest"]) == (chosen, rest)


def test_every_option_of_every_filter_is_a_query_that_selects_it(signed_in, owner):
    viewpoint = viewpoint_of(owner)
    for term in [term for each in filters_for(viewpoint, "")[0] for term in each.options]:
        filters, rest = filters_for(viewpoint, term)
        assert ([each.chosen for each in filters if each.chosen], rest) == ([term], "")


@pytest.mark.parametrize("word", ['""', "\u200b", "x" * 1000], ids=["quotes", "invisible", "too long"])
def test_a_word_that_no_query_can_hold_is_not_offered_as_a_filter(word, signed_in, load_rows):
    load_rows([row("odd", "Odd One", "Character", skills=f"{word}, Yodelling")])
    page = signed_in.get("/cards/", {"q": "skill:yodel"})
    assert page.context["chosen"] == {"skill": "Yodelling"}
    assert not [each for each in page.context["filters"] if word in each.options.values()]


def test_a_set_offers_to_own_one_of_each(signed_in):
    assert 'name="set" value="Set_One"' in signed_in.get("/cards/?q=set:one").text
    assert "one of each" not in signed_in.get("/cards/?q=set:one+t:item").text


@pytest.mark.parametrize(
    "path", ["/cards/", "/cards/?view=table&sort=-owned", "/cards/?q=own>0", "/api/v1/cards/", "/cards/station/"]
)
def test_a_page_runs_the_same_queries_however_many_cards_there_are(path, signed_in, load_rows, own_copies):
    def queries():
        own_copies(mika=1)
        with CaptureQueriesContext(connection) as captured:
            assert signed_in.get(path).status_code == 200
        return len(captured)

    signed_in.get(path)
    few = queries()
    load_rows([row(f"more{number}", f"More {number}") for number in range(150)])
    own_copies(**{f"more{number}": 2 for number in range(150)})
    signed_in.get(path)
    assert queries() == few <= 6


def test_a_location_lists_owned_helpers_and_a_character_what_it_opens(owner, own_copies, signed_in, api):
    own_copies(mika=1, plum=1)
    assert [card["id"] for card in api.get("/api/v1/cards/garage/related/").json()["opened_by"]] == ["mika"]
    assert "Mika Sōma" in signed_in.get("/cards/garage/").text
    related = related_to(owner, editing.entry_of(owner, "mika"))
    assert ([card.id for card in related.opens], [card.id for card in related.helps_open]) == (["station"], ["garage"])
    assert related_to(owner, editing.entry_of(owner, "meadow")).opened_by is None


def test_hostile_words_stay_text_on_every_page(owner, signed_in):
    hostile = '"><script>alert(1)</script>'
    cells = dict.fromkeys(["name", "text", "skills", "categories", "requirements", "set", "rarity"], hostile)
    facts = {"series": [hostile], "note": hostile, "plays": [{"name": hostile}]}
    card = editing.add_card(owner, cells | {"type": "Item"}, facts=facts).pk
    pages = ["", "?view=table", f"?q={hostile}", f"{card}/", f"{card}/edit/", f"{card}/effects/"]
    for page in pages:
        text = signed_in.get(f"/cards/{page}").text
        assert "<script>alert" not in text
        assert "&lt;script&gt;alert" in text


@pytest.mark.parametrize("parameters", ["page=0", "page=" + "9" * 5000, "sort=x&view=y", "and=(&q=)"], ids=len)
def test_odd_parameters_still_give_the_grid(parameters, signed_in):
    assert signed_in.get(f"/cards/?{parameters}", follow=True).status_code == 200


@pytest.mark.real_list
def test_a_cards_page_has_its_erratum_our_ruling_and_both_halves(real_list, signed_in, owner):
    editing.set_scan(owner, "card751", Image.new("RGB", (326, 470)))
    hammer, plain = (signed_in.get(f"/cards/{card}/").text for card in ("card751", "card111"))
    for words in (load_facts()["card751"].erratum.split("'")[-1], "18 June 1998", "Our ruling", "Charm half"):
        assert (words in hammer, words in plain) == (True, False), words
