"""The forms of the pages. The command checks its options with the same ones."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from collection.shelf import ChangedElsewhere, merged
from companion.setups import choices as chosen
from companion.setups.choices import Choices, Seat, SetupRefused
from companion.setups.models import Named
from rules.dealing.shapes import FEWEST_PILES, MAX_PILES, PILE_SIZES, shape_named
from rules.state.board import Place
from rules.state.game import MAX_PLAYERS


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
        if len(value or ()) > chosen.MAX_LISTED:
            raise ValidationError(f"Choose at most {chosen.MAX_LISTED} sets, series, places or cards to ban.")
        return [self.each.clean(text) for text in value or ()]


def _texts() -> ListOf:
    return ListOf(forms.CharField(max_length=chosen.TEXT_LENGTH))


class DealForm(forms.Form):
    mode = _one_of(chosen.MODES.items())
    players = _between(1, MAX_PLAYERS, "The number of players")
    piles = _between(FEWEST_PILES, MAX_PILES, "The number of piles")
    pile_size = _between(PILE_SIZES[0], PILE_SIZES[-1], "The number of cards in a pile")
    shape = forms.CharField(max_length=chosen.NAME_LENGTH, required=False)
    disasters = _one_of(chosen.HARSHNESS.items())
    target = _between(1, chosen.MAX_TARGET, "The target", label="Solitaire target", label_suffix="")
    draw_pile = forms.BooleanField(
        required=False, label="Keep a draw pile", help_text="A player may give up a turn to draw a card (U4)."
    )
    known_places = forms.BooleanField(
        required=False, label="Known places", help_text="A few Locations start face up beside the board (U5)."
    )
    method = _one_of(chosen.METHODS.items())
    sets = _texts()
    series = _texts()
    places = ListOf(forms.IntegerField(min_value=1, max_value=chosen.MAX_ID))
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
    even = forms.BooleanField(
        required=False,
        label="Even the parties",
        help_text="If they are uneven, swap a few cards, even chosen ones. The list shows each swap, with Undo.",
    )
    difficulty = _one_of(chosen.DIFFICULTIES.items())
    # A field named "closest" would hide the form's method of that name from scripts.
    closest_match = forms.BooleanField(
        required=False,
        label="Find the closest match",
        help_text="The computer plays a few deals and keeps the most even. It takes a minute or so.",
    )

    @property
    def choices(self) -> Choices:
        """What was valid, with defaults for the rest."""
        return Choices.read(self.cleaned_data)


class DealPageForm(DealForm):
    """Adds what only the page has. A field that the page hides, because it does not apply, cannot be at fault.

    A seat is `seatN`: empty, `party:ID`, `cards:ID,ID`, `series:NAME`, or `search`, whose words are in `themeN`.
    """

    seed = _between(
        0, chosen.MAX_SEED, "The seed", label_suffix="", help_text="The same seed, choices and cards deal the same."
    )
    preset_name = forms.CharField(max_length=chosen.NAME_LENGTH, required=False, label="Name", label_suffix="")

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for seat in range(MAX_PLAYERS):
            self.fields[f"seat{seat}"] = forms.CharField(max_length=2 * chosen.TEXT_LENGTH, required=False)
            self.fields[f"theme{seat}"] = forms.CharField(max_length=chosen.TEXT_LENGTH, required=False)

    @classmethod
    def showing(cls, choices: Choices, **more: str) -> Self:
        data = choices.written() | more
        for number, seat in enumerate(choices.seats):
            data |= {f"seat{number}": seat_value(seat), f"theme{number}": seat.theme}
        return cls(data)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        players = cleaned.get("players") or 1
        idle = [f"{name}{seat}" for name in ("seat", "theme") for seat in range(players, MAX_PLAYERS)]
        idle += [f"theme{seat}" for seat in range(players) if cleaned.get(f"seat{seat}") != "search"]
        idle += ["target", "difficulty"] if players > 1 else []
        idle += ["piles"] if cleaned.get("shape") and not shape_named(cleaned["shape"]) else []
        for name in idle:
            self.errors.pop(name, None)
        seats = [self._seat(number) for number in range(players)]
        cleaned.pop("difficulty" if players > 1 else "closest_match", None)
        return cleaned | {"seats": seats if any(seat.chooses for seat in seats) else []}

    def _seat(self, number: int) -> Seat:
        kind, _, value = self.cleaned_data.get(f"seat{number}", "").partition(":")
        if kind == "party" and re.fullmatch("[1-9][0-9]{0,8}", value):
            return Seat(party=int(value))
        if kind == "cards":
            return Seat(cards=tuple(value.split(",")))
        theme = {"series": value, "search": self.cleaned_data.get(f"theme{number}", "")}.get(kind, "")
        if kind and not theme and f"theme{number}" not in self.errors:
            self.add_error(None, f"Type a search for seat {number + 1}, or give it a party or a random hand.")
        return Seat(theme=theme)


def seat_value(seat: Seat) -> str:
    if seat.party:
        return f"party:{seat.party}"
    return f"cards:{','.join(seat.cards)}" if seat.cards else "search" if seat.theme else ""


class PartyForm(forms.Form):
    name = forms.CharField(
        max_length=chosen.NAME_LENGTH, label_suffix="", error_messages={"required": "Give the party a name."}
    )
    cards = _texts()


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


def edits_to(row: Named, sent: QueryDict, name: str, now: list[str], typed: list[str]) -> tuple[str, list[str]]:
    """The name and contents to save from an editor. Whichever was left alone stays as it is now."""
    shown = sent.getlist("initial-contents") if "initial-name" in sent else now
    try:
        return merged(sent.get("initial-name", row.name), name, row.name), merged(shown, typed, now)
    except ChangedElsewhere:
        raise SetupRefused(
            f"“{row}” was changed after you opened this page, so nothing was saved. Save again to replace it."
        ) from None
