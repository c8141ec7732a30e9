"""The search as a whole: wins first, then ways to survive, then the least bad exchange."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from rules.play.gates import on_haven
from rules.play.sheets import Sheets
from rules.players.way_out.lines import Ending, beaten
from rules.players.way_out.search import EFFORT, search
from rules.players.way_out.ways import Way, way_of
from rules.refusal import Refusal
from rules.state.game import Game

MAX_WAYS = 4
Verdict = Literal["win", "survive", "none", "unknown"]
_HEADLINES: dict[tuple[Verdict, bool], str] = {
    ("win", True): "You can win with nobody down.",
    ("win", False): "You can win with nobody down. Not every combination was tried, so there may be a cheaper way.",
    ("survive", True): "No one exchange wins with nobody down, but everybody can live through it.",
    ("survive", False): "Everybody can live through it. No win was found, but not every combination was tried.",
    ("none", True): "There is no way out with these cards.",
    ("unknown", False): "No way out was found, but not every combination was tried.",
}


class WaysOut(Struct, frozen=True):
    verdict: Verdict
    complete: bool  # Nothing was left untried that could beat the first way.
    text: str
    ways: tuple[Way, ...]  # The best first. With no way out, the least bad exchange, which is not `safe`.


def ways_out(sheets: Sheets, target: str, player: str, *, effort: int = EFFORT) -> WaysOut | Refusal:
    """The cheapest ways past `target` in one exchange at most: fewest points lost, then fewest cards."""
    if refusal := _no_question(sheets, target, player):
        return refusal
    ranked, complete = search(sheets, target, player, effort, enough=2 * MAX_WAYS)
    verdict: Verdict = ranked[0].standing if ranked else "none"
    if verdict == "none" and not complete:
        verdict = "unknown"
    text = _HEADLINES[verdict, complete]
    if ranked and ranked[0].dying:
        text += " This is the least bad exchange found."
    best = islice(_different(sheets.game, ranked), MAX_WAYS)
    return WaysOut(verdict, complete, text, tuple(way_of(sheets.game, each, target, player) for each in best))


def _no_question(sheets: Sheets, target: str, player: str) -> Refusal | None:
    game, piece = sheets.game, sheets.game.pieces.get(target)
    if player not in game.players:
        return Refusal("T2", f"Nobody called {player} is in this game.", forcible=False)
    if piece is None:
        return Refusal("C3", f"There is no piece “{target}” in this game.", forcible=False)
    name, on_board = game.name(piece), piece.zone == "board" and not game.card(piece).fits_hand
    provoked = player in game.this_turn.attacked and piece.owner == game.active
    objections = [
        (game.over, "E2", "The game is over."),
        (not on_board and (piece.zone != "party" or piece.owner == player), "X2", f"{name} is no threat to {player}."),
        (player != game.active and not provoked, "T2", f"It is {game.active}'s turn."),
        (on_board and bool(game.piles) and piece not in game.here(player), "V2", f"{name} is not on {player}'s pile."),
        (not on_board and not game.together(player, piece.owner or player), "X6", f"{name} is not on {player}'s pile."),
        (not on_board and on_haven(sheets, player), "V4", "A Haven is safe from attacks and charms."),
    ]
    if refusal := next((Refusal(rule, words, forcible=False) for holds, rule, words in objections if holds), None):
        return refusal
    won = beaten(sheets, target, player)
    return Refusal("X2", f"{name} is already {'open' if won == 'opened' else won}.", forcible=False) if won else None


def _different(game: Game, ranked: list[Ending]) -> Iterator[Ending]:
    """Leaves out a way that only adds cards to a better one, and survival that costs as much as winning."""
    kept: list[Ending] = []
    for way in ranked:
        same = any(way.outcome == old.outcome and _used(game, old) <= _used(game, way) for old in kept)
        worse = any(way.standing != old.standing and _price(way) >= _price(old) for old in kept)
        if not kept or not (way.dying or same or worse):
            kept.append(way)
            yield way


def _used(game: Game, way: Ending) -> set[str]:
    return {piece for step in way.line.steps if (piece := getattr(step, "piece", None)) in game.pieces}


def _price(way: Ending) -> tuple[int, int]:
    return way.points, way.line.cards
