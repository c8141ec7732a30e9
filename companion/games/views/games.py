"""A member's games: the list, and starting one."""

from contextlib import suppress
from random import Random
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.shelf import Member, member_of
from companion.computers.levels import by_name, named
from companion.games import starting
from companion.games.forms import GRID, OPTIONS, NewGameForm, preset_options
from companion.games.models import Game, TooNew
from companion.games.practice import start_practice
from companion.setups.choices import SetupRefused
from companion.setups.dealing import seat_names
from companion.setups.maps import map_of
from companion.setups.models import Setup
from companion.setups.starting import Start, start_of
from rules.dealing.shapes import PILE_SIZES, SHAPES, lay_out
from rules.play.commands import MalformedError
from rules.state.board import key, labels

PAGE = 24
FINISHED_SHOWN = 6


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    games = Game.objects.of(member_of(request)).defer("opening", "deal")
    page = Paginator(games.filter(ended_at=None), PAGE).get_page(request.GET.get("page"))
    finished = games.exclude(ended_at=None)[:FINISHED_SHOWN]
    return render(request, "games/list.html", {"page": page, "finished": finished})


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    owner = member_of(request)
    dealt = _setup_named(owner, request.GET["setup"], request.GET.get("method")) if "setup" in request.GET else None
    form = NewGameForm(owner, request.POST if request.method == "POST" else None, _usual(owner, dealt))
    if form.is_valid():
        title = starting.read_title(form.cleaned_data["title"])
        try:
            if dealt:
                return redirect(starting.start_from(owner, dealt, form.table(), title).game)
            return redirect(starting.start(owner, form.game_file() | {"title": title}).game)
        except MalformedError as fault:
            form.add_error(None, f"{fault}.")
    shapes = [(name, title, map_of(lay_out(name, 10, Random(1))), False) for name, title in SHAPES.items()]
    shapes += [(name, shape.name, map_of(shape.board), True) for name, shape in form.saved_shapes.items()]
    names = labels([place for row in GRID for place in row])
    context = {
        "form": form,
        "dealt": dealt,
        "map": dealt and map_of(dealt.board, dealt.pile_size, dealt.known_places),
        "options": OPTIONS,
        "gentler": preset_options("gentler"),
        "shapes": shapes,
        "pile_sizes": PILE_SIZES,
        "grid": [[(key(place), names[place]) for place in row] for row in GRID],
        "setups": () if dealt else Setup.objects.of(owner).defer("cards", "dealt")[:3],
    }
    return render(request, "games/new.html", context)


@require_POST
def from_setup(request: HttpRequest, setup_id: int) -> HttpResponse:
    owner = member_of(request)
    dealt = start_of(owner, setup_id, request.POST.get("method"))
    options = preset_options(request.POST.get("rules", "")) | {"hidden_cards": "hidden_cards" in request.POST}
    levels = [request.POST.get(f"level{seat}", "") for seat in range(1, len(dealt.players) + 1)]
    players = seat_names(named(request.POST.getlist("players") or dealt.players, levels), len(dealt.players))
    table = {"players": players, "computers": by_name(players, levels), "options": options}
    try:
        return redirect(starting.start_from(owner, dealt, table).game)
    except MalformedError as fault:
        messages.error(request, f"The game was not started. {fault}.")
        return redirect("setups:setup", setup_id)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    try:
        return redirect(start_practice(member_of(request)))
    except SetupRefused:
        messages.warning(request, "A practice game is dealt from the demo cards. Try the demo first.")
        return redirect("catalogue:welcome")


def _setup_named(owner: Member, given: str, method: str | None) -> Start:
    if not (given.isdecimal() and len(given) < 19):
        raise Http404
    return start_of(owner, int(given), method)


def _usual(owner: Member, dealt: Start | None) -> dict[str, Any]:
    """The setup's players and options, or else whoever played last."""
    last = Game.objects.of(owner).first()
    players = dealt.players if dealt else last.players if last else [capfirst(owner.get_username())[:40], ""]
    usual: dict[str, Any] = {f"player{seat}": name for seat, name in enumerate(players, start=1)}
    if last and not dealt:
        with suppress(TooNew):
            usual |= {f"level{seat}": level for seat, level in enumerate(last.levels, start=1)}
            usual |= {"board": "grid"} if any(last.levels) else {}
    if dealt:
        usual |= {"options": [name for name, on in dealt.options.items() if on], "target": dealt.target or 10}
    return usual | {"count": len(players)}
