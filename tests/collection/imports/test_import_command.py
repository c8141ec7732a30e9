import pytest
from django.core.management import CommandError

from collection.holdings import browsing, changes
from collection.holdings.copies import Copies
from collection.holdings.models import Holding, Place

LIST = "Name,Qty,Binder\nPaper Plum,2,Red\nFoam Mallet,1,\n"
DOUBTFUL = "2 Paper Plum\nTaro\nFoam Malet\n-1 Teahouse\n"


def test_nothing_is_written_while_a_row_is_doubtful_and_each_is_named(import_text, owned, owner):
    with pytest.raises(CommandError) as refusal:
        import_text(DOUBTFUL)
    for words in ("Row 2", "card032", "card033", "Row 3", "Did you mean Foam Mallet", "Row 4", "--skip-unmatched"):
        assert words in str(refusal.value)
    assert not owned() and not browsing.history(owner)


def test_skip_unmatched_imports_the_rest_and_gives_an_outcome_for_each_row(import_text, owned):
    rows = import_text(DOUBTFUL, "--skip-unmatched", "--json")
    assert [row["outcome"] for row in rows] == ["matched", "ambiguous", "unmatched", "invalid"]
    assert owned() == {"plum": 2}


def test_a_dry_run_writes_nothing_and_does_not_count_as_an_import(import_text, owned):
    assert "Would add 3 copies of 2 cards" in import_text(LIST, "--dry-run")
    assert not owned() and not Place.including_removed.exists()
    import_text(LIST)
    assert owned() == {"plum": 2, "mallet": 1}


def test_the_same_file_is_refused_a_second_time_unless_that_is_meant(import_text, owned, other):
    import_text(LIST)
    with pytest.raises(CommandError, match=r"(?s)already imported.*--again"):
        import_text(LIST)
    import_text(LIST, "--again")
    assert owned() == {"plum": 4, "mallet": 2}
    import_text(LIST, "--replace")
    import_text(LIST, "--user", "ben")
    assert owned() == owned(other) == {"plum": 2, "mallet": 1}


def test_an_undone_import_takes_its_places_along_and_can_be_made_again(import_text, owned, owner):
    import_text(LIST)
    changes.undo(browsing.history(owner).get())
    assert not owned() and not Place.objects.exists()
    import_text(LIST)
    assert Place.objects.get().name == "Red"


def test_replacing_keeps_the_scans_of_copies_that_stay_and_can_be_undone(import_text, owned, owner, described):
    changes.add(owner, [(Copies("mallet", front="scan.jpg"), 1), (Copies("teahouse", notes="Mine"), 5)])
    before = described()
    import_text(LIST, "--replace")
    assert owned() == {"plum": 2, "mallet": 1}
    assert Holding.objects.get(card="mallet").front == "scan.jpg"
    changes.undo(browsing.history(owner).first())
    assert described() == before


def test_a_file_with_no_cards_cannot_empty_the_collection(import_text, own_copies, owned):
    own_copies(plum=1)
    with pytest.raises(CommandError, match="no cards"):
        import_text("Nothing known", "--replace", "--skip-unmatched")
    assert owned() == {"plum": 1}


def test_a_doubt_about_columns_is_settled_with_an_option(import_text, owned):
    text = "Card,Ann,Ben\nPaper Plum,2,4\nFoam Mallet,1,3"
    with pytest.raises(CommandError, match="--column"):
        import_text(text)
    import_text(text, "--column", "Ben=quantity")
    assert owned() == {"plum": 4, "mallet": 3}


def test_a_missing_file_or_an_empty_catalogue_is_named(command, tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv cannot be read"):
        command("import", tmp_path / "absent.csv")
    (tmp_path / "list").write_text(LIST)
    with pytest.raises(CommandError, match="Load the card list first"):
        command("import", tmp_path / "list")
