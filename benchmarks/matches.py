"""One timed game, for a worker process that has no Django."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.dealing.deals import Deal
from rules.players.simulation import Table
from rules.state.game import Options


class Timed(NamedTuple):
    winners: tuple[int, ...]
    turns: dict[str, list[float]]  # By level: the CPU seconds of each turn, the engine's own work included.

    @property
    def seconds(self) -> float:
        return sum(map(sum, self.turns.values()))


def timed(deal: Deal, levels: Sequence[str], options: Options, seed: int) -> Timed:
    table, turns = Table(deal, options, seed), defaultdict[str, list[float]](list)
    while not (game := table.sheets.game).over:
        start = time.process_time()
        while table.sheets.game.turn == game.turn and not table.sheets.game.over:
            table.step(levels)
        turns[levels[list(game.players).index(game.active)]].append(time.process_time() - start)
    return Timed(table.result().winners, dict(turns))
