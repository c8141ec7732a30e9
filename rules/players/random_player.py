"""`random` picks a kind of action by lot, and then one legal action of that kind."""

from collections.abc import Sequence
from random import Random

from rules.play import commands as cmd
from rules.play.ending import reason_to_end
from rules.play.exchanges import exchanges
from rules.play.legal import Actions, actions_but_exchanges, skips_a_strike
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players import bargains
from rules.players.policy import Advice, Policy

_REASON = "It was picked at random."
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
        fights = Actions(fights=exchanges(sheets, seat))
        kinds: dict[type, list[cmd.Step]] = {cmd.Scramble: []} if fights.size else {}
        for action in actions_but_exchanges(sheets, seat):
            if not isinstance(action, _NEVER) and not (owing and skips_a_strike(sheets, action)):
                kinds.setdefault(type(action), []).append(action)
        actions = rng.choice(list(kinds.values())) if kinds else [cmd.EndTurn()]
        return Advice(rng.choice(actions) if actions else fights.pick(rng), _REASON)

    def strike_back(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        fights = Actions(fights=exchanges(sheets, seat))
        return Advice(fights.pick(rng), _REASON) if fights.size else None

    def accepts_trade(self, sheets: Sheets, seat: str, gifts: Sequence[cmd.Give], rng: Random) -> bool:
        return rng.random() < 0.5

    def accepts_parlay(self, sheets: Sheets, seat: str, caller: str, rng: Random) -> bool:
        return rng.random() < 0.5

    def demand(self, sheets: Sheets, seat: str, other: str, rng: Random) -> Advice | None:
        demands = bargains.demands(sheets, seat, other)
        return Advice(rng.choice(demands), _REASON) if demands else None
