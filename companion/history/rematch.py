"""Playing again: the same players, options and board. A game has one rematch, however often it is asked for."""

from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction

from collection.shelf import Member
from companion.computers.on_screen import dealt_again
from companion.games import notices, records, seating, starting
from companion.games.changing import changing
from companion.games.models import Game
from companion.games.positions import position_of
from companion.history.models import Result
from companion.setups.starting import rematch_of


def rematch(game: Game) -> Game:
    """Raises StillHidden for a game in play whose hidden hands its rematch would show."""
    with changing(game.pk):  # Which also makes its screens look for the next game.
        if again := Game.objects.filter(follows=game).first():
            return again
        if game.dealt_until and notices.hides_hands(game):
            raise records.StillHidden(game)
        again = _started_like(game)
        again.follows = game
        again.save(update_fields=["follows"])
        seating.keep_seats(game, again)
    return again


def _started_like(game: Game) -> Game:
    """A game from a setup that is still saved gets the same hands, and the same board cards in a new order.

    The players are those who were there at the end, under the names that they had then.
    """
    file = game.file
    options = msgspec.structs.asdict(file.options)
    if file.options.goal == "last_score":
        del options["target"]  # So that it is the newest score that has to be beaten.
    seats = {seat: each.name for seat, each in enumerate(position_of(game.pk).state.players.values()) if not each.left}
    start = {
        seats[seat]: file.start[name] for seat, name in enumerate(file.players) if seat in seats and name in file.start
    }
    table: dict[str, Any] = {"players": list(seats.values()), "options": options, "start": start}
    table["computers"] = {
        name: level for name, level in position_of(game.pk).computers.items() if name in seats.values()
    }
    if game.on_screen:
        return dealt_again(game, table)
    if game.setup_id:
        dealt = rematch_of(game.owner, game.setup_id, game)
        # Whoever joined late enters a hand again.
        hands = [dealt.hands[seat] if seat < len(dealt.hands) else [] for seat in seats]
        dealt = replace(dealt, players=table["players"], hands=hands)
        if any(dealt.hands):
            options["hidden_cards"] = False  # The end of the game showed them to everybody.
        return starting.start_from(game.owner, dealt, table, game.title).game
    table |= {"board": file.board, "pile_size": file.pile_size, "seed": starting.new_seed(), "title": game.title}
    return starting.start(game.owner, table).game


@transaction.atomic
def rematch_of_logged(owner: Member, result: Result) -> Game:
    """Only the players are known. Alone, the last score is the one to beat."""
    result = Result.objects.select_for_update().get(pk=result.pk)
    if result.rematch is None:
        options = {"goal": "last_score"} if result.alone else {}
        table = {"players": result.players, "options": options, "seed": starting.new_seed(), "title": result.title}
        result.rematch = starting.start(owner, table).game
        result.save(update_fields=["rematch"])
    return result.rematch
