import re
from decimal import Decimal

import pytest
from django import forms
from django.http import QueryDict

from collection import edits
from tests.fixtures.members import browser_of
from tests.support.forms import _Reader, every_form


class Sample(edits.EditForm):
    count = forms.IntegerField(required=False)
    price = forms.DecimalField(required=False)
    note = forms.CharField(required=False, widget=forms.Textarea)
    sold = forms.BooleanField(required=False)
    sizes = forms.MultipleChoiceField(choices={"s": "S", "m": "M"}, required=False, widget=forms.CheckboxSelectMultiple)


THEN = {"count": 4, "price": Decimal("1.50"), "note": "Two\nlines", "sold": False, "sizes": []}
NOW = {"count": 7, "price": None, "note": "Other", "sold": True, "sizes": ["m"]}


def sent(form, **changed):
    reader = _Reader("/")
    reader.feed(f"<form>{form}</form>")
    data = QueryDict(mutable=True)
    for name, values in (reader.forms[0].fields | changed).items():
        data.setlist(name, values)
    return data


@pytest.mark.parametrize(("then", "now"), [(THEN, NOW), (NOW, THEN)])
def test_fields_that_were_left_alone_keep_their_present_values(then, now):
    form = Sample(sent(Sample(initial=then)), initial=now)
    assert form.is_valid()
    assert (form.cleaned_data, form.changed_data) == (now, [])


def test_a_changed_field_is_saved_beside_changes_from_elsewhere():
    form = Sample(sent(Sample(initial=THEN), note=["Mine"], sold=["on"]), initial=THEN | {"count": 7})
    assert form.is_valid()
    assert form.cleaned_data == THEN | {"count": 7, "note": "Mine", "sold": True}


def test_a_field_changed_on_both_sides_is_refused_once():
    form = Sample(sent(Sample(initial=THEN), count=["5"]), initial=NOW)
    assert "changed to “7”" in form.errors["count"][0]
    again = Sample(sent(form), initial=NOW)
    assert again.is_valid()
    assert again.cleaned_data == NOW | {"count": 5}


def test_a_field_written_by_hand_merges_too():
    assert edits.edited(QueryDict("name=Old&initial-name=Old"), "name", "New") == "New"
    assert edits.edited(QueryDict("name=Mine&initial-name=Old"), "name", "Old") == "Mine"
    with pytest.raises(edits.ChangedElsewhere):
        edits.edited(QueryDict("name=Mine&initial-name=Old"), "name", "New")


# These forms make something new, so their values are only suggestions.
MAKE_SOMETHING = re.compile(r"/new/$|/on-screen/$|/from-setup/|/apply/$|/record/$|^/setups/$")


def test_every_form_that_shows_stored_values_says_what_it_showed(furnished):
    browser = browser_of(furnished.ann)
    browser.raise_request_exception = False  # A page that fails is for test_every_route to report.
    unguarded = {
        f"{form.action} on {route}: {shown}"
        for route, form in every_form(browser, furnished.ids)
        if (shown := [name for name, values in form.fields.items() if any(values) and name not in form.hidden])
        and not any(name.startswith("initial-") or name in ("version", "shown") for name in form.hidden)
        and not MAKE_SOMETHING.search(form.action)
    }
    assert not unguarded, "Use collection.edits:\n" + "\n".join(sorted(unguarded))
