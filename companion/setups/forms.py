"""The forms of the pages. The command checks its options with the same ones."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from companion.setups import choices as chosen
from companion.setups.choices import Choices
from rules.dealing.shapes import FEWEST_PILES, MOST_PILES, PILE_SIZES
from rules.state.board import Place
from rules.state.game import MOST_PLAYERS


def _between(least: int, most: int, what: str, **options: Any) -> forms.IntegerField:
    message = f"{what} must be a whole number from {least} to {most}."
    errors = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(min_value=least, max_value=most, required=False, error_messages=errors, **options)


def _one_of(options: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=list(options), required=False)


class ListOf(forms.Field):
    """Any number of values under one name, each checked by one field."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False)
        self.each = each

    def to_python(self, value: list[str] | None) -> list[Any]:
        if len(value or ()) > chosen.MOST_LISTED:
            raise ValidationError(f"Choose at most {chosen.MOST_LISTED} sets, series, places or cards to ban.")
        return [self.each.clean(text) for text in value or ()]


def _texts() -> ListOf:
    return ListOf(forms.CharField(max_length=chosen.TEXT_LENGTH))


class DealForm(forms.Form):
    mode = _one_of(chosen.MODES.items())
    players = _between(1, MOST_PLAYERS, "The number of players")
    piles = _between(FEWEST_PILES, MOST_PILES, "The number of piles")
    pile_size = _between(PILE_SIZES[0], PILE_SIZES[-1], "The number of cards in a pile")
    shape = forms.CharField(max_length=chosen.NAME_LENGTH, required=False)
    disasters = _one_of(chosen.HARSHNESS.items())
    target = _between(1, chosen.MOST_TARGET, "The target", label="Solitaire target", label_suffix="")
    draw_pile = forms.BooleanField(
        required=False, label="Keep a draw pile", help_text="A player may give up a turn to draw a card (U4)."
    )
    known_places = forms.BooleanField(
        required=False, label="Known places", help_text="A few Locations start face up beside the board (U5)."
    )
    method = _one_of(chosen.METHODS.items())
    sets = _texts()
    series = _texts()
    places = ListOf(forms.IntegerField(min_value=1, max_value=chosen.MOST_ID))
    only = forms.CharField(
        max_length=chosen.TEXT_LENGTH,
        required=False,
        label="Only cards that match a search",
        label_suffix="",
        help_text="Anything that works on the Cards page.",
    )
    banned = _texts()
    no_duplicates = forms.BooleanField(required=False, label="No duplicates")
    skip_draw_cards = forms.BooleanField(required=False, label="Leave out cards that need a draw pile")
    seed = _between(
        0, chosen.MOST_SEED, "The seed", label_suffix="", help_text="The same seed, choices and cards deal the same."
    )
    preset_name = forms.CharField(max_length=chosen.NAME_LENGTH, required=False, label="Name", label_suffix="")

    @property
    def choices(self) -> Choices:
        """What was valid, with defaults for the rest."""
        return Choices.read(self.cleaned_data if self.is_bound else self.initial)


class AmendForm(forms.Form):
    name = forms.CharField(max_length=chosen.NAME_LENGTH, required=False)
    players = ListOf(forms.CharField(max_length=chosen.PLAYER_NAME_LENGTH, required=False))
    method = _one_of(chosen.METHODS.items())

    @property
    def changes(self) -> dict[str, Any]:
        """Only what was sent."""
        return {name: value for name, value in self.cleaned_data.items() if name in self.data}


class ShapeForm(forms.Form):
    name = forms.CharField(max_length=chosen.NAME_LENGTH, label_suffix="")
    places = _texts()

    def clean_places(self) -> list[Place]:
        found = [re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", text) for text in self.cleaned_data["places"]]
        if not all(found):
            raise ValidationError("A pile is off the grid. Reload the page and tap the shape out again.")
        return [(int(place[1]), int(place[2])) for place in found if place]


def faults_of(form: forms.Form) -> str:
    return " ".join(str(message) for messages in form.errors.values() for message in messages)
