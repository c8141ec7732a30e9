"""Find a way out: the cheapest ways to win a Scramble, or at least to live through it.

`search` tries the legal actions through the engine, `ways` puts an answer into words, and `finding` ranks them.
"""

from rules.players.way_out.finding import Verdict, WaysOut, ways_out
from rules.players.way_out.ways import Outcome, Way

__all__ = ["Outcome", "Verdict", "Way", "WaysOut", "ways_out"]
