"""The way back to the Deal page. Its links to the editors carry the form's choices, as a query under `choices`."""

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from companion.setups.models import Party
from rules.state.game import MAX_PLAYERS

USUAL_PLAYERS = 2


def choices_left(request: HttpRequest) -> QueryDict:
    choices = QueryDict(request.GET.get("choices", ""), mutable=True)
    choices.setdefault("players", str(USUAL_PLAYERS))
    return choices


def deal_address(request: HttpRequest, **changes: str) -> str:
    choices = choices_left(request)
    for name, value in changes.items():
        choices[name] = value
    return reverse("setups:deal", query=choices)


def with_party(request: HttpRequest, party: Party) -> str:
    """The party takes the first seat with a random hand, unless it has a seat already."""
    choices, value = choices_left(request), f"party:{party.pk}"
    seats = [f"seat{seat}" for seat in range(MAX_PLAYERS)]
    players = next((count for count in range(1, MAX_PLAYERS + 1) if str(count) == choices["players"]), 1)
    free = [seat for seat in seats[:players] if not choices.get(seat)]
    seated = any(choices.get(seat) == value for seat in seats[:players])
    return deal_address(request, **({} if seated or not free else {free[0]: value}))
