"""One game of the soak: how it is set up from its number, and what is checked. The tests play a slice of the same."""

import json
import traceback
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.cards.card import Card
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Deal, Order
from rules.dealing.shapes import SHAPES
from rules.play import commands as cmd
from rules.play.game_file import read_game_file
from rules.play.legal import skips_a_strike
from rules.play.log import replay
from rules.players.batches import Job
from rules.players.simulation import Table
from rules.state import events as ev
from rules.state.game import MAX_PLAYERS, PRESETS, Options

SWITCHES = ("hidden_cards", "strict_phases", "locations_block", "bonk", "charm_stops_blow", "protect")
_GAMES_PER_DEALER = 5
# Every size of table in turn, and then more of the small ones, which are played most and cost least.
_TABLES = (*range(1, MAX_PLAYERS + 1), 1, 2, 3, 1, 2, 4, 1, 2, 3, 1, 2, 1, 2, 1)


class Soaked(NamedTuple):
    number: int
    fault: str  # Empty if there was none.
    met: frozenset[str]  # The cards that came into a hand or were turned up.
    used: frozenset[str]  # Those that were played, attached or put in play.


def jobs(cards: Sequence[Card], numbers: Iterable[int]) -> Iterator[Job]:
    """A game depends on its number alone, so one that fails can be played again by itself."""
    dealer, made_for = None, -1
    for number in numbers:
        if not dealer or made_for != number // _GAMES_PER_DEALER:
            made_for = number // _GAMES_PER_DEALER
            dealer = Dealer([(card, 1) for card in cards], _order(made_for))
        rng = Random(number)
        switched = Options(**{name: rng.random() < 0.5 for name in SWITCHES})  # type: ignore[arg-type]
        options = rng.choice([*PRESETS.values(), switched, switched])
        options = replace(options, goal=rng.choice(("target", "last_score", "survive")), target=rng.randint(5, 14))
        levels = rng.choices(("plain", "random", "strong"), (12, 7, 1), k=dealer.order.players)
        yield Job(dealer.deal(rng), tuple(levels), options, number)


def _order(number: int) -> Order:
    rng = Random(f"order/{number}")
    return Order(
        mode=rng.choice(("fair", "fistful", "fistful")),
        players=_TABLES[number % len(_TABLES)],
        piles=rng.choice((4, 5, 6, 8, 10)),
        pile_size=rng.choice((3, 3, 3, 4, 5)),
        shape=rng.choice(list(SHAPES)),
        disasters=rng.choice(("gentle", "normal", "harsh")),
        draw_pile=rng.random() < 0.3,
        known_places=rng.random() < 0.3,
    )


def soak(deal: Deal, levels: Sequence[str], options: Options, seed: int) -> Soaked:
    met: set[str] = set()
    used: set[str] = set()
    try:
        fault = _play(Table(deal, options, seed), levels, met, used)
    except Exception:
        fault = traceback.format_exc()
    return Soaked(seed, fault, frozenset(met), frozenset(used))


def _play(table: Table, levels: Sequence[str], met: set[str], used: set[str]) -> str:
    while not (before := table.sheets).game.over:
        events, after = table.step(levels)
        if skips_a_strike(before, cmd.steps(table.commands[-1])[0]):
            return f"{table.commands[-1]} skips a Disaster's first blow."
        uses = (event.piece for event in events if isinstance(event, ev.Played | ev.Attached | ev.PutInPlay))
        used |= {after.game.pieces[piece].card for piece in uses}
    met |= table.sheets.game.cards.keys() & {piece.card for piece in table.sheets.game.pieces.values()}
    result = table.result()
    if not result.ending:
        return "The game was ended before the app had announced its end."
    steps = list(replay(read_game_file(json.loads(json.dumps(result.as_json()["file"]))), table.cards))
    if any(step.refusal for step in steps) or steps[-1].log.game != table.sheets.game:
        return "Its file replays to another result."
    return ""
