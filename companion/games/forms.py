"""The New game form, which writes a game file."""

from random import Random
from typing import Any

from django import forms

from collection.shelf import Member
from companion.computers.levels import LEVELS, by_name, named
from companion.games.models import TITLE_LENGTH
from companion.games.starting import new_seed
from companion.setups.dealing import seat_names
from companion.setups.models import Shape
from rules.cards.stats import MOST
from rules.dealing.shapes import FEWEST_PILES, MAX_PILES, PILE_SIZES, SHAPES, BadShape, Board, lay_out, own_shape
from rules.state.board import Place, key
from rules.state.game import MAX_PLAYERS, PRESETS, Options

RULES = dict(zip(("jennifer", "gentler"), PRESETS.values(), strict=True))
OPTIONS = {
    "bonk": ("Bonk", "A Character who went down and was saved sits out a turn."),
    "protect": ("Protecting", "Up to two Characters may soften the blow instead of attacking."),
    "charm_stops_blow": ("Charm stops the blow", "A Disaster that is charmed does not strike."),
    "draw_pile": ("Draw pile", "A player may give up a turn to draw a card."),
    "known_places": ("Known places", "Locations met while dealing hands join the board face up."),
    "locations_block": ("Locations block the way", "Only a party that could open a Location may pass over it."),
    "strict_phases": ("Strict phases", "No going back to a phase that is over."),
}
GOALS = {"target": "Reach a score", "last_score": "Beat my last score", "survive": "Survive"}
GRID = [[(x, y) for x in range(12)] for y in range(8)]
_SQUARES: dict[str, Place] = {key(place): place for row in GRID for place in row}


def preset_options(name: str) -> dict[str, bool]:
    preset = RULES.get(name, Options())
    return {option: True for option in OPTIONS if getattr(preset, option)}


class NewGameForm(forms.Form):
    title = forms.CharField(label="Name of the game", max_length=TITLE_LENGTH, required=False)
    count = forms.IntegerField(min_value=1, max_value=MAX_PLAYERS, initial=2)
    rules = forms.ChoiceField(choices=[(name, name) for name in RULES], initial="jennifer", required=False)
    options = forms.MultipleChoiceField(choices=[(name, name) for name in OPTIONS], required=False)
    hidden_cards = forms.BooleanField(required=False)
    goal = forms.ChoiceField(choices=GOALS.items(), initial="target", required=False, widget=forms.RadioSelect)
    target = forms.IntegerField(label="Score to reach", min_value=1, max_value=MOST, initial=10, required=False)
    piles = forms.IntegerField(min_value=FEWEST_PILES, max_value=MAX_PILES, initial=10, required=False)
    pile_size = forms.TypedChoiceField(choices=[(n, n) for n in PILE_SIZES], coerce=int, initial=3, required=False)
    places = forms.MultipleChoiceField(choices=[(name, name) for name in _SQUARES], required=False)

    def __init__(self, owner: Member, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.saved_shapes = {f"saved-{shape.pk}": shape for shape in Shape.objects.of(owner)}
        boards = ["none", "own", *SHAPES, *self.saved_shapes]
        self.fields["board"] = forms.ChoiceField(choices=[(b, b) for b in boards], initial="none", required=False)
        for seat in range(1, MAX_PLAYERS + 1):
            placeholder = forms.TextInput({"placeholder": f"Player {seat}", "autocomplete": "off"})
            name = forms.CharField(label=f"Player {seat}", max_length=40, required=False, widget=placeholder)
            self.fields[f"player{seat}"] = name
            self.fields[f"level{seat}"] = forms.ChoiceField(choices=LEVELS.items(), required=False)

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"player{seat}"] for seat in range(1, MAX_PLAYERS + 1)]

    @property
    def seats_with_levels(self) -> list[tuple[forms.BoundField, str]]:
        return [(name, self[f"level{seat}"].value()) for seat, name in enumerate(self.seats, start=1)]

    def clean(self) -> dict[str, Any]:
        try:
            self.cleaned_data["laid_out"] = self._board()
        except BadShape as fault:
            self.add_error("places", str(fault))
        return self.cleaned_data

    def table(self) -> dict[str, Any]:
        """The players and the options: the part of a game file that a setup leaves open."""
        given = self.cleaned_data
        options: dict[str, Any] = dict.fromkeys(given["options"], True) | preset_options(given["rules"])
        if given["count"] > 1:
            options["hidden_cards"] = given["hidden_cards"]
        else:
            options["goal"] = given["goal"] or "target"
            if options["goal"] == "target" and given["target"]:
                options["target"] = given["target"]
        levels = [given[f"level{seat}"] for seat in range(1, given["count"] + 1)]
        players = seat_names(named([given[seat.name] for seat in self.seats], levels), given["count"])
        return {"players": players, "computers": by_name(players, levels), "options": options}

    def game_file(self) -> dict[str, Any]:
        given = self.cleaned_data
        return self.table() | {"board": given["laid_out"], "pile_size": given["pile_size"] or 3, "seed": new_seed()}

    def _board(self) -> Board | None:
        board = self.cleaned_data.get("board")
        if board == "own":
            return own_shape(_SQUARES[name] for name in self.cleaned_data.get("places", []))
        if board in self.saved_shapes:
            return self.saved_shapes[board].board
        return lay_out(board, self.cleaned_data.get("piles") or 10, Random()) if board in SHAPES else None
