"""Find a way out: the cheapest ways to win a Scramble, or at least to live through it.

`deeds` and `exchanges` pick among the legal actions, `search` tries them through the engine, `lines` says how each
ends, `finding` ranks the answers, and `ways` puts them into words.
"""

from rules.players.way_out.finding import Verdict, WaysOut, ways_out
from rules.players.way_out.lines import Outcome
from rules.players.way_out.ways import Way

__all__ = ["Outcome", "Verdict", "Way", "WaysOut", "ways_out"]
