"""Find a way out: the cheapest ways to win a Scramble, or at least to live through it.

Asking the engine about every combination would take years for a full hand, so the search runs on a summary of it.
In the order in which to read them:

- `tallies`: the few numbers that matter about a piece in one exchange. `scene` reads them from the engine.
- `moves`: each card is rehearsed once through the engine, and what it does to the tallies is noted. `watching` spots
  the moves that change what other cards do, after which the search starts anew.
- `plans`: the choices of victim and roles.
- `picking`: the cheapest moves that carry a plan through, with `knapsack` as its lower bound.
- `ways`: the engine plays each answer for real, and the words and figures come from that.
- `finding` ties these together, within the limit in `effort`.

So a way that is offered always works. That none cheaper was missed is checked against brute force in the tests.
"""

from rules.players.way_out.finding import Verdict, WaysOut, ways_out
from rules.players.way_out.ways import Outcome, Way

__all__ = ["Outcome", "Verdict", "Way", "WaysOut", "ways_out"]
