"""Hint: what the strong player would do in a person's place, seeing only what that seat sees."""

from typing import Any

from companion.computers.moving import lots_for
from companion.computers.wording import advised
from companion.games.access import Visit
from rules.players.foresight import view_of
from rules.players.levels import advise
from rules.refusal import Refusal


def hint(visit: Visit) -> dict[str, Any] | Refusal:
    position, game = visit.position, visit.position.state
    if game.over:
        return Refusal("E2", "The game is over.", forcible=False)
    if not game.piles:
        return Refusal("M1", "A hint needs a game with a board.", forcible=False)
    if game.pending and game.pending.names_card:
        return Refusal("V1", "Say which card it is first.", forcible=False)
    # Where no hand is hidden, the host may play for anybody, and so may ask for anybody.
    seats = position.sight(visit.viewer.seats) if visit.viewer.host else visit.viewer.seats
    for seat in (game.pending.player,) if game.pending else (game.active, *game.this_turn.attacked):
        if seat not in seats or seat in position.computers:
            continue
        if not game.players[seat].had_character:
            return Refusal("U2", f"Add {seat}'s cards first.", forcible=False)
        if advice := advise(position.sheets, seat, "strong", lots_for(position)):
            text = advised(view_of(position.sheets, seat).game, advice.action)
            told = {"text": text, "reason": advice.reason, "command": advice.action}
            return {"revision": position.tip.revision, "seat": seat} | told
    return Refusal("U7", f"It is {game.to_move}'s move, so there is nothing to hint at.", forcible=False)
