from typing import Any

from django import forms

from collection.edits import EditForm
from collection.members import Member
from collection.picture_field import PictureField

from . import browsing
from .copies import MAX_PRICE, Copies
from .lists import MAX_KEPT, MAX_WANTED, SORTS
from .models import MAX_COPIES, MAX_NAME, MAX_NOTES, MAX_PAGE, MAX_POCKETS, MAX_TAGS, Condition, Holding, Place
from .scans import LONGEST_SIDE, store_scan
from .sorting_out import ACTIONS

CONDITIONS = [("", "Ungraded"), *Condition.choices]


class PlainForm(forms.Form):
    """Labels have no colon, as on every other page."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class WithPlace(PlainForm):
    """A form that offers the member's own places, and no others."""

    place = forms.TypedChoiceField(required=False, empty_value=None)

    def __init__(self, owner: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner
        self.places = {str(place.pk): place for place in browsing.places_of(owner)}
        self.fields["place"] = forms.TypedChoiceField(
            choices=[("", "No place"), *self.places.items()], coerce=self.places.get, required=False, empty_value=None
        )
        binders = [pk for pk, place in self.places.items() if place.is_binder]
        self.fields["place"].widget.attrs["data-binders"] = " ".join(binders)


class CopiesForm(WithPlace):
    quantity = forms.IntegerField(label="Copies", min_value=1, max_value=MAX_COPIES, initial=1)
    condition = forms.ChoiceField(choices=CONDITIONS, required=False)
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, required=False)
    pocket = forms.IntegerField(min_value=1, max_value=MAX_POCKETS, required=False)
    divider = forms.CharField(max_length=MAX_NAME, required=False)
    price = forms.DecimalField(
        label="Paid for each", min_value=0, max_value=MAX_PRICE, decimal_places=2, required=False
    )
    tags = forms.CharField(max_length=MAX_TAGS, required=False, help_text="With commas between: signed, from Ben")
    notes = forms.CharField(max_length=MAX_NOTES, required=False, widget=forms.Textarea(attrs={"rows": 3}))
    for_trade = forms.BooleanField(label="On my trade list", required=False)
    front = PictureField(longest=LONGEST_SIDE, label="Scan of the front", required=False)
    back = PictureField(longest=LONGEST_SIDE, label="Scan of the back", required=False)

    def copies(self, before: Copies) -> Copies:
        """`before` as the form describes it. New scans are stored here."""
        said = self.cleaned_data
        fields = ("condition", "page", "pocket", "divider", "price", "tags", "notes", "for_trade")
        changed = {field: said[field] for field in fields} | {"place_id": said["place"] and said["place"].pk}
        for side in ("front", "back"):
            if said[side]:
                changed[side] = store_scan(self.owner, said[side])
            elif said.get(f"remove_{side}"):
                changed[side] = ""
        return before._replace(**changed)


class HoldingForm(EditForm, CopiesForm):
    only = forms.IntegerField(
        label="Change only this many",
        min_value=1,
        required=False,
        help_text="To move or grade some of them. The rest stay as they are.",
    )
    remove_front = forms.BooleanField(label="Remove this scan", required=False)
    remove_back = forms.BooleanField(label="Remove this scan", required=False)

    def clean_only(self) -> int | None:
        only: int | None = self.cleaned_data["only"]
        if only and "quantity" in self.changed_data and self.cleaned_data.get("quantity") != only:
            raise forms.ValidationError("Change the number of copies, or only some of them, but not both at once.")
        return only

    @staticmethod
    def initial_for(holding: Holding) -> dict[str, Any]:
        described = Copies.of(holding)._replace(front="", back="")
        return described._asdict() | {"quantity": holding.quantity, "place": holding.place_id}


class RapidForm(WithPlace):
    quantity = forms.IntegerField(min_value=1, max_value=MAX_COPIES, required=False)
    condition = forms.ChoiceField(choices=CONDITIONS, required=False)
    divider = forms.CharField(max_length=MAX_NAME, required=False)


class FilterForm(forms.Form):
    q = forms.CharField(required=False)
    place = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    condition = forms.ChoiceField(choices=[("", "Any grade"), *Condition.choices], required=False)
    tag = forms.CharField(required=False)
    for_trade = forms.NullBooleanField(required=False)
    sort = forms.ChoiceField(choices=browsing.SORTS, required=False)


class BulkForm(WithPlace):
    action = forms.ChoiceField(choices=ACTIONS)
    page = forms.IntegerField(label="From page", min_value=1, max_value=MAX_PAGE, required=False)
    divider = forms.CharField(max_length=MAX_NAME, required=False)
    tags = forms.CharField(max_length=MAX_TAGS, required=False)
    condition = forms.ChoiceField(choices=CONDITIONS, required=False)


class PlaceForm(EditForm, PlainForm):
    name = forms.CharField(max_length=MAX_NAME)
    kind = forms.ChoiceField(choices=Place.Kind.choices, widget=forms.RadioSelect, initial=Place.Kind.BINDER)
    pockets = forms.IntegerField(
        label="Pockets on a page", min_value=1, max_value=MAX_POCKETS, initial=9, help_text="For a binder."
    )


class GoalForm(EditForm, PlainForm):
    query = forms.CharField(label="Search", required=False, help_text="Such as: series:tenchi t:character")
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="Leave it empty to use the search's words.")


class ListForm(forms.Form):
    """Which part of a list is shown, and in what order."""

    q = forms.CharField(required=False)
    set = forms.CharField(required=False, empty_value=None)
    sort = forms.ChoiceField(choices=SORTS, required=False)


class KeepForm(EditForm):
    keep = forms.IntegerField(label="Copies to keep of each card", min_value=0, max_value=MAX_KEPT)


class WantForm(forms.Form):
    """Either a step from the number that is wanted now, or a least number, where 0 takes the card off."""

    by = forms.IntegerField(min_value=-1, max_value=1, required=False)
    quantity = forms.IntegerField(min_value=0, max_value=MAX_WANTED, required=False)
