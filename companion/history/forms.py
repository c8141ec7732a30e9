"""The form for a game that was played without the app."""

from typing import Any

from django import forms
from django.utils import timezone

from collection.shelf import EditForm
from companion.games.models import TITLE_LENGTH
from companion.history.logging_by_hand import MAX_MINUTES, Told
from companion.history.models import NAME_LENGTH, NOTES_LENGTH, Result
from rules.cards.stats import MOST
from rules.state.game import MAX_PLAYERS

SEATS = range(1, MAX_PLAYERS + 1)


class ResultForm(EditForm):
    day = forms.DateField(initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    minutes = forms.IntegerField(min_value=1, max_value=MAX_MINUTES, required=False)
    goal_met = forms.BooleanField(required=False)
    title = forms.CharField(label="Name of the game", max_length=TITLE_LENGTH, required=False)
    notes = forms.CharField(max_length=NOTES_LENGTH, required=False, widget=forms.Textarea({"rows": 2}))
    demo = forms.BooleanField(label="Played with the demo cards", required=False)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        for seat in SEATS:
            known = forms.TextInput({"list": "known-players", "autocomplete": "off", "placeholder": "Name"})
            name = forms.CharField(label=f"Player {seat}", max_length=NAME_LENGTH, required=False, widget=known)
            score = forms.IntegerField(label=f"Score {seat}", min_value=-MOST, max_value=MOST, required=False)
            score.widget.attrs["placeholder"] = "Score"
            self.fields |= {f"name{seat}": name, f"score{seat}": score}

    @staticmethod
    def showing(result: Result) -> dict[str, Any]:
        values = {name: getattr(result, name) for name in ("title", "minutes", "notes", "demo")}
        for standing in result.standings.all():
            values |= {f"name{standing.seat}": standing.name, f"score{standing.seat}": standing.score}
            values["goal_met"] = result.alone and standing.won
        return values | {"day": timezone.localdate(result.ended_at)}

    @property
    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{seat}"], self[f"score{seat}"]) for seat in SEATS]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for name, score in self.seats:
            if name.errors or score.errors:
                continue
            if given[name.name] and given[score.name] is None:
                self.add_error(score.name, f"Give a score for {given[name.name]}, or clear the name.")
            elif not given[name.name] and given[score.name] is not None:
                self.add_error(name.name, "Say whose score this is.")
        return given

    def told(self) -> Told:
        given = self.cleaned_data
        players = [(given[name.name], given[score.name]) for name, score in self.seats if given[name.name]]
        return Told(players, **{name: given[name] for name in self.base_fields})
