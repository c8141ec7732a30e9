"""Find a way out: the cheapest ways to win a Scramble, or at least to live through it.

`deeds` and `exchanges` pick among the legal actions, `trial` tries them through the engine, `lines` says how each line
ends, `search` and `short_cuts` choose what to try, `finding` ranks the answers, and `ways` puts them into words.
"""

from rules.players.way_out.finding import Verdict, WaysOut, ways_out
from rules.players.way_out.lines import Outcome
from rules.players.way_out.ways import Way

__all__ = ["Outcome", "Verdict", "Way", "WaysOut", "ways_out"]
