"""`random` picks a kind of action by lot, and then one legal action of that kind."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

from rules.play import commands as cmd
from rules.play import roles
from rules.play.ending import reason_to_end
from rules.play.legal import actions_but_exchanges, skips_a_strike
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players import bargains
from rules.players.policy import Advice, Policy

_REASON = "It was picked at random."
_EXCHANGES_SEEN = 300  # Against each target.
_NEVER = (cmd.Give, cmd.Parlay, cmd.EndGame)  # The first two need somebody else's consent.


class RandomPlayer(Policy):
    name = "random"

    def answer(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        assert sheets.game.pending
        return Advice(cmd.Choose(option=rng.choice(sheets.game.pending.options).id), _REASON)

    def take_turn(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        owing = skips_a_strike(sheets, cmd.EndTurn())
        if not owing and not doomed(sheets) and (reason := reason_to_end(sheets)):
            return Advice(cmd.EndGame(), reason)
        kinds: dict[type, list[cmd.Step]] = {cmd.Scramble: []} if next(_every_exchange(sheets, seat), None) else {}
        for action in actions_but_exchanges(sheets, seat):
            if not isinstance(action, _NEVER) and not (owing and skips_a_strike(sheets, action)):
                kinds.setdefault(type(action), []).append(action)
        actions = rng.choice(list(kinds.values())) if kinds else [cmd.EndTurn()]
        return Advice(rng.choice(actions or _exchanges(sheets, seat)), _REASON)

    def strike_back(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        exchanges = _exchanges(sheets, seat)
        return Advice(rng.choice(exchanges), _REASON) if exchanges else None

    def accepts_trade(self, sheets: Sheets, seat: str, gifts: Sequence[cmd.Give], rng: Random) -> bool:
        return rng.random() < 0.5

    def accepts_parlay(self, sheets: Sheets, seat: str, caller: str, rng: Random) -> bool:
        return rng.random() < 0.5

    def demand(self, sheets: Sheets, seat: str, other: str, rng: Random) -> Advice | None:
        demands = bargains.demands(sheets, seat, other)
        return Advice(rng.choice(demands), _REASON) if demands else None


def _exchanges(sheets: Sheets, seat: str) -> list[cmd.Step]:
    return [each for group in roles.scrambles(sheets, seat) for each in islice(group, _EXCHANGES_SEEN)]


def _every_exchange(sheets: Sheets, seat: str) -> Iterator[cmd.Step]:
    return chain.from_iterable(roles.scrambles(sheets, seat))
