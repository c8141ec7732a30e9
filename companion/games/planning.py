"""Working out a Scramble while it is being planned, from what one viewer may see."""

from typing import Any

from msgspec.structs import replace

from companion.games import judging
from companion.games.positions import Position
from companion.games.showing import drawn
from companion.games.viewers import Viewer
from rules.play import commands as cmd
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.screen.planning import draft_of, offers, still_to_fight


def plan(position: Position, viewer: Viewer, sketch: cmd.Command, player: str) -> dict[str, Any]:
    """Gives a sketch's `command`, its `outcome` or `refusal`, and the `offers`. Raises MalformedError."""
    if isinstance(sketch, cmd.Undo | cmd.Redo) or not (draft := draft_of(sketch)).exchanges:
        raise cmd.MalformedError("Send a `scramble`, or a `together` that holds one")
    now = ready = position.seen_from(viewer.seats)
    player = player if player in now.game.players else now.game.active
    if draft.before:
        played = judging.foreseen(position, viewer, cmd.Together(commands=draft.before, force=True))
        if not isinstance(played, Refusal):
            ready = Sheets(as_seen_by(played.game, position.sight(viewer.seats)), played.sheets)
    exchanges = still_to_fight(now, ready, draft, player)
    steps = (*draft.before, *exchanges, *draft.after)
    command = replace(steps[0], turn=sketch.turn) if len(steps) == 1 else cmd.Together(commands=steps, turn=sketch.turn)
    targets = [exchange.against for exchange in draft.exchanges]
    decision = judging.foreseen(position, viewer, command)
    if isinstance(decision, Refusal):
        told: dict[str, Any] = {"refusal": decision}
    else:
        told = judging.foretold(position, viewer, decision, targets, player)
    return {
        "command": command,
        "fighting": bool(exchanges),
        "offers": list(offers(now, ready, (*exchanges, *draft.exchanges)[0], player)),
        **told,
        **({} if ready is now else drawn(ready, "screen")),
    }
