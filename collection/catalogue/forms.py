from typing import Any

from django import forms

from collection.catalogue.editing import COLUMNS, LONGEST_TYPED
from collection.catalogue.effect_fields import WordsField
from collection.catalogue.entries import Entry
from collection.catalogue.faces import FACE_SIDE
from collection.catalogue.models import MAX_CELL
from collection.edits import EditForm
from collection.picture_field import PictureField
from rules.cards.card import CardType
from rules.cards.stats import STATS

_HINTS = {
    "skills": "With commas between: Police, Martial Arts x2.",
    "requirements": "What a Location asks for, or a card asks of its user: Police & Driving or Female x3.",
    "categories": "With commas between: Robot, Planetary.",
    "uses": "How often it can be used before it is discarded.",
}


class ScanForm(forms.Form):
    picture = PictureField(longest=FACE_SIDE, error_messages={"required": "Choose a picture first."})


class CardForm(EditForm):
    """A card's details. The service judges the cells, so that the API and this form refuse alike."""

    type = forms.ChoiceField(choices=[(kind.value, kind.word) for kind in CardType])
    text = forms.CharField(required=False, max_length=MAX_CELL, widget=forms.Textarea({"rows": 3}))
    gender = forms.ChoiceField(required=False, choices=[("", "None"), ("female", "Female"), ("male", "Male")])
    series = WordsField(required=False, max_length=300)
    other_names = forms.CharField(
        required=False,
        max_length=1000,
        label="Other spellings",
        help_text="One to a line. Search and imports know them all.",
        widget=forms.Textarea({"rows": 2}),
    )
    picture = PictureField(longest=FACE_SIDE, required=False, help_text="Optional. JPEG, PNG, WebP, TIFF or HEIC.")

    def __init__(self, entry: Entry | None, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial=self._initial(entry) if entry else {}, label_suffix="")
        for column in COLUMNS:
            longest = max(LONGEST_TYPED.get(column, 20), len(self.initial.get(column, "")))
            field = forms.CharField(required=column == "name", max_length=longest, help_text=_HINTS.get(column, ""))
            self.fields.setdefault(column, field)

    @staticmethod
    def _initial(entry: Entry) -> dict[str, Any]:
        return {
            **entry.cells,
            "type": entry.definition.type.value,
            "gender": entry.gender or "",
            "series": ", ".join(entry.series),
            "other_names": "\n".join(entry.definition.other_names),
        }

    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]

    @property
    def cells(self) -> dict[str, str]:
        return {column: self.cleaned_data[column] for column in COLUMNS if column in self.changed_data}

    @property
    def facts(self) -> dict[str, Any]:
        names = [name.strip() for name in self.cleaned_data["other_names"].splitlines() if name.strip()]
        facts = {"gender": self.cleaned_data["gender"], "series": self.cleaned_data["series"], "other_names": names}
        return {name: value or None for name, value in facts.items() if name in self.changed_data}
