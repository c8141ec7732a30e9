import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from collection.catalogue import editing
from collection.catalogue.entries import catalogue_for
from collection.holdings.places import make_place
from collection.search.filters import filters_for
from collection.search.finding import QueryError, search, suggest
from collection.search.query import MAX_DEPTH, MAX_LENGTH
from collection.search.viewpoint import viewpoint_of
from tests.support.card_lists import ROWS, row

WORDS = {
    "MIKA soma": "mika",
    "sōma, mika": "mika",
    "rinchan": "rin",
    "rin chan": "rin",
    "agent pochi": "pochi",
    'Agent "Pochi"': "pochi",
    "paper": "plum plums storm",
    "2 paper": "plums",
    "shy wave": "jab",
    "Shy Wave / Quick Jab": "jab",
    "Trick or Treat: Encore (Live)": "trick",
    '"paper plum"': "plum plums",
    "“paper plum”": "plum plums",
    '"plum paper"': "",
    '!"paper plum"': "plum",
    "%": "",
    "id:mika": "mika",
}
TYPOS = {
    "malet": "mallet",
    "mallte": "mallet",
    "harbor staton": "station",
    "teahuose": "teahouse",
    "tea house": "teahouse",
    "harbuo": "station",
    "paper strom": "storm",
    '"3 paper plums"': "",
    "t:tool -malet": "mallet moped",
    "mika t:item": "",
    "zebra": "",
}
FIELDS = {
    "t:tool": "mallet moped",
    "t:equipment": "mallet moped",
    "T:Power": "mallet moped trick",
    "t:flash": "trick",
    "t:location": "garage meadow station teahouse",
    "t:disaster": "storm",
    "t:char": "mika pochi rin",
    "t:minor": "",
    "set:one": "plums pochi",
    "set:1": "plums pochi",
    "set:Set_One": "plums pochi",
    'set:"set one"': "plums pochi",
    "r:rare": "mika",
    "r:ultra": "pochi",
    "r:u": "plum",
    "r:common t:item": "plums",
    "skill:chi": "mika",
    "skill:ki": "mika",
    "skill:streetwise": "rin",
    "cat:vehicle": "moped",
    'cat:"flying vehicle"': "moped",
    'cat:"non-flying vehicle"': "",
    "o:attack": "mallet trick",
    'o:"second look"': "plum",
    "o:+2": "mallet",
    "o:+1": "",
    "o:-1": "mallet",
    "needs:driving": "garage station",
    "is:two-form": "rin",
}
NUMBERS = {
    "atk=4": "mika",
    "atk:4": "mika",
    "atk >= 5": "rin storm",
    "atk<2": "jab rin",
    "atk=2": "mallet pochi",
    "def=5": "storm",
    "def<=2": "pochi rin",
    "energy=0": "mika",
    "energy!=0": "rin",
    "atk>def": "rin storm",
    "mov>4": "moped",
    "charm>3": "rin",
}
LOGIC = {
    "mika or rin": "mika rin",
    "t:character r:rare OR t:haven": "mika teahouse",
    "t:character (r:rare or set:one)": "mika pochi",
    "paper -t:item": "storm",
    "paper and -(plums or storm)": "plum",
    "--mika": "mika",
    "t:character -atk>3": "pochi",
    "or": "storm trick",
}


@pytest.fixture
def ids(load_rows, owner):
    load_rows(ROWS)
    return lambda query, member=owner: " ".join(sorted(entry.id for entry in search(member, query)))


@pytest.mark.parametrize(
    "expected", [WORDS, TYPOS, FIELDS, NUMBERS, LOGIC], ids=["words", "typos", "fields", "numbers", "logic"]
)
def test_queries_find_exactly_these_cards(expected, ids):
    assert {query: ids(query) for query in expected} == expected


def test_a_word_that_is_in_a_name_is_not_taken_for_a_typo_unless_nothing_else_fits(ids, load_rows):
    load_rows([row("miko", "Miko"), row("plug", "Spark Plug")])
    assert (ids("mika"), ids("paper plug")) == ("mika", "plum")


def test_copies_places_and_tags_are_the_members_own_and_never_stale(ids, owner, other, own_copies):
    assert ids("own>0") == ""
    own_copies(mika=1, plum=3)
    own_copies(place=make_place(owner, "Red binder", "binder"), tags="signed", mika=1)
    own_copies(other, place=make_place(other, "Red box", "box"), rin=5)
    assert (ids("own>0"), ids("own=2"), ids("own<1 t:character")) == ("mika plum", "mika", "pochi rin")
    assert (ids("in:red"), ids('in:"red binder"'), ids("in:box"), ids("tag:signed")) == ("mika", "mika", "", "mika")
    assert (ids("own>0", other), ids("in:red", other), ids("tag:signed", other)) == ("rin", "rin", "")


def test_a_search_sees_the_members_edits(ids, owner, other):
    editing.change_card(owner, "mika", {"attack": "9"}, {"series": ["Harbour Tales"], "gender": "female"})
    assert ids("atk=9 series:harbour gender:female is:edited") == "mika"
    assert ids("atk=9 or series:harbour", other) == ids("gender:male") == ""


def test_sorting_puts_cards_without_the_stat_last_both_ways(ids, owner, own_copies):
    def order(sort):
        return [entry.id for entry in search(owner, "t:character or plums", sort)]

    own_copies(rin=2, plums=1)
    assert order("name") == order("-name")[::-1] == ["plums", "pochi", "mika", "rin"]
    assert order("attack") == ["pochi", "mika", "rin", "plums"]
    assert order("-attack") == ["rin", "mika", "pochi", "plums"]
    assert order("rarity") == ["plums", "rin", "mika", "pochi"]
    assert order("-owned") == ["rin", "plums", "pochi", "mika"]


def test_a_bad_query_marks_its_fault(ids):
    faults = {
        "plum (t:item": (5, "("),
        "plum)": (4, ")"),
        "plum ()": (5, "()"),
        'o:"second look': (2, '"'),
        "plum or": (5, "or"),
        "or plum": (0, "or"),
        "plum or or rin": (8, "or"),
        "plum -": (5, "-"),
        "plum colour:red": (5, "colour"),
        "t:sandwich plum": (0, "t:sandwich"),
        "plum t:": (5, "t:"),
        "t>item": (1, ">"),
        "atk>=lots": (5, "lots"),
        "plum own>": (5, "own>"),
        "atk=" + "9" * 10: (4, "9" * 10),
    }
    for query, fault in faults.items():
        with pytest.raises(QueryError) as error:
            ids(query)
        assert (error.value.start, error.value.pieces[1]) == fault, query


def test_a_query_just_past_a_limit_is_refused(ids):
    assert ids("(" * MAX_DEPTH + "mika" + ")" * MAX_DEPTH) == ids("mika".ljust(MAX_LENGTH)) == "mika"
    for query in ("(" * (MAX_DEPTH + 1) + "mika" + ")" * (MAX_DEPTH + 1), "-" * (MAX_DEPTH + 1) + "mika"):
        with pytest.raises(QueryError, match="at most 20 deep"):
            ids(query)
    with pytest.raises(QueryError, match="at most 1,000 characters"):
        ids("mika".ljust(MAX_LENGTH + 1))


PIECES = st.sampled_from(
    [*'()"-! :<=>“\0\ud800İſ', " or ", " and ", "t:", "o:", "in:", "is:", "atk", "own", "9", "mika"]
)
property_test = settings(
    max_examples=150,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@property_test
@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join))
def test_no_query_raises_an_unexpected_error(ids, owner, query):
    suggest(owner, query)
    filters_for(viewpoint_of(owner), query)
    try:
        ids(query)
    except QueryError as error:
        assert 0 <= error.start < len(query)
        str(error).encode()


@settings(property_test, max_examples=60)
@given(*[st.sampled_from([*FIELDS, *NUMBERS])] * 2)
def test_or_and_minus_behave_as_sets_do(ids, one, another):
    first, second, every = (set(ids(query).split()) for query in (one, another, ""))
    assert set(ids(f"({one}) or ({another})").split()) == first | second
    assert set(ids(f"({one}) -({another})").split()) == first - second
    assert set(ids(f"-({one} or {another})").split()) == every - first - second


@pytest.mark.real_list
def test_every_real_card_is_found_by_each_of_its_names(real_list, owner):
    for entry in catalogue_for(owner).values():
        for name in entry.names:
            assert entry in list(search(owner, name)), name
        assert suggest(owner, entry.name)[0].name.casefold() == entry.name.casefold()
