"""The few choices of a game on screen. The page and the API share them."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from collection.shelf import Member
from companion.computers.levels import LEVELS, by_name, named
from companion.computers.on_screen import CARDS, PILES, kinds_owned, start_on_screen
from companion.games.forms import RULES, preset_options
from companion.games.models import Game
from companion.setups.dealing import seat_names
from rules.dealing.shapes import FEWEST_PILES, MAX_PILES
from rules.state.game import MAX_PLAYERS


class OnScreenForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=30, required=False)
    computers = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS - 1, initial=1)
    level = forms.ChoiceField(choices=LEVELS.items(), initial="plain")
    friends = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS - 1, initial=0)
    cards = forms.ChoiceField(choices=CARDS.items())
    rules = forms.ChoiceField(choices=[(name, name) for name in RULES], initial="gentler")
    piles = forms.IntegerField(min_value=FEWEST_PILES, max_value=MAX_PILES, initial=PILES)
    draw_pile = forms.BooleanField(required=False)

    def __init__(self, owner: Member, data: dict[str, Any] | None = None) -> None:
        """Whatever `data` leaves out takes its usual value."""
        self.owner, self.kinds = owner, kinds_owned(owner)
        usual = {name: field.initial for name, field in self.base_fields.items()}
        usual |= {"name": capfirst(owner.get_username())[:30], "cards": next(iter(self.kinds), "demo")}
        super().__init__(None if data is None else usual | data, initial=usual)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("computers", 0) + given.get("friends", 0) >= MAX_PLAYERS:
            self.add_error(None, f"A game has {MAX_PLAYERS} seats, and one is yours. Ask fewer to play.")
        if "cards" in given and given["cards"] not in self.kinds:
            self.add_error(None, "You have none of those cards. Add the ones you own, or try the demo first.")
        return given

    def start(self) -> Game:
        """Raises SetupRefused when there are too few cards."""
        given = self.cleaned_data
        levels = [""] * (1 + given["friends"]) + [given["level"]] * given["computers"]
        players = seat_names(named([given["name"], *[""] * (len(levels) - 1)], levels), len(levels))
        options = preset_options(given["rules"]) | {"hidden_cards": len(players) > 1, "draw_pile": given["draw_pile"]}
        table = {"players": players, "options": options, "computers": by_name(players, levels)}
        return start_on_screen(self.owner, table, given["cards"], given["piles"])
