"""Playing again: the same players, options and board."""

from typing import Any

import msgspec
from django.db import transaction

from collection.shelf import Member
from companion.games import seating, starting
from companion.games.models import Game
from companion.history.models import Result
from companion.setups.starting import rematch_of


def rematch(game: Game) -> Game:
    again = _started_like(game)
    seating.keep_seats(game, again)
    return again


def _started_like(game: Game) -> Game:
    """A game from a setup that is still saved gets the same hands, and the same board cards in a new order."""
    file = game.file
    options = msgspec.structs.asdict(file.options)
    if file.options.goal == "last_score":
        del options["target"]  # So that it is the newest score that has to be beaten.
    table: dict[str, Any] = {"players": file.players, "options": options, "start": file.start}
    if game.setup_id:
        with transaction.atomic():
            return starting.start_from(game.owner, rematch_of(game.owner, game.setup_id), table, game.title).game
    table |= {"board": file.board, "pile_size": file.pile_size, "seed": starting.new_seed(), "title": game.title}
    return starting.start(game.owner, table).game


def rematch_of_logged(owner: Member, result: Result) -> Game:
    """Only the players are known. Alone, the last score is the one to beat."""
    options = {"goal": "last_score"} if result.alone else {}
    table = {"players": result.players, "options": options, "seed": starting.new_seed(), "title": result.title}
    return starting.start(owner, table).game
