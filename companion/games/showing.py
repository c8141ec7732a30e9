"""What one viewer is sent of a game. The costly part is worked out once for all who see the same."""

from typing import Any, Literal

import msgspec

from companion.computers.wording import status
from companion.games.models import Entry, Notice
from companion.games.positions import Position, Sight
from companion.games.viewers import Viewer, holders
from rules.play.seats import hidden_counts
from rules.play.sheets import Sheets
from rules.screen import screen_of
from rules.screen.kept import Kept
from rules.screen.moments import chores, moments
from rules.screen.state import state_of
from rules.state.events import Parleyed
from rules.state.game import FORMAT

Show = Literal["state", "screen"]
HISTORY_PAGE = 100


def view_of(position: Position, viewer: Viewer, show: Show, **more: object) -> bytes:
    """As JSON, on one line."""
    sight = position.sight(viewer.seats)
    if (show, sight) not in position.worked_out:
        position.worked_out[show, sight] = msgspec.json.encode(_shared(position, sight, show))
    shared: bytes = position.worked_out[show, sight]
    asking = [phone for phone in position.phones if phone.asks] if viewer.owner else []
    own: dict[str, object] = {
        "you": {"host": viewer.host, "name": viewer.name, "seats": viewer.seats},
        "asks": [{"phone": phone.pk, "name": phone.name, "seats": phone.asks} for phone in asking],
    }
    return b"%b,%b" % (shared[:-1], msgspec.json.encode(own | more)[1:])


def drawn(sheets: Sheets, show: Show, kept: Kept | None = None) -> dict[str, object]:
    return {show: screen_of(sheets, kept) if show == "screen" else state_of(sheets)}


def history_of(position: Position, viewer: Viewer, before: int | None) -> dict[str, Any]:
    """A page of the whole history, latest first."""
    last = min(before - 1, position.tip.revision) if before else position.tip.revision
    entries = Entry.objects.filter(game=position.game.pk, revision__lte=last, revision__gt=last - HISTORY_PAGE)
    sight = position.sight(viewer.seats)
    lines = [_line(entry, sight) for entry in entries.defer("command", "events").order_by("-revision")]
    notices = position.game.notices.filter(revision__lte=last, revision__gte=last - HISTORY_PAGE).reverse()
    return {"lines": lines, "notices": [_notice(each) for each in notices[:HISTORY_PAGE]], "more": last > HISTORY_PAGE}


def _shared(position: Position, sight: Sight, show: Show) -> dict[str, Any]:
    hidden = hidden_counts(position.state, sight) if position.secretive else {}
    return {
        "revision": position.tip.revision,
        "version": position.version,
        "turn": position.state.turn,
        "title": str(position.game),
        "seats": {name: phone and phone.name for name, phone in holders(position).items()},
        "hidden": {name: hidden.get(name, 0) for name in position.state.players},
        "history": [
            _line(entry, sight) | (_staged(position, sight, entry) if show == "screen" else {})
            for entry in position.recent
        ],
        "notices": [_notice(each) for each in position.notices],
        "on_screen": position.game.on_screen,
        "computers": status(position, sight) if position.computers else None,
        "undo": _offer(position.undoable, sight),
        "redo": _offer(position.tip.undo, sight),
        **drawn(position.seen_from(sight), show, position.kept_views),
    }


def _line(entry: Entry, sight: Sight) -> dict[str, Any]:
    # A script may well name a command after its card.
    discreet = any(name and name not in sight for name in entry.tellings)
    return {
        "revision": entry.revision,
        "kind": str(entry.kind),
        "text": entry.told_to(sight),
        "by": entry.by,
        "turn": entry.turn,
        "at": entry.at,
        "id": None if discreet else entry.command_id,
    }


def _staged(position: Position, sight: Sight, entry: Entry) -> dict[str, object]:
    """Gives what a screen needs of a line besides its words."""
    game, latest = position.state, entry.revision == position.tip.revision
    settling = game.this_turn.parlay and entry.turn == game.turn - 1
    if entry.kind != Entry.Kind.ACTION or entry.format != FORMAT or not (latest or settling):
        return {}
    events = entry.happenings(game)  # Only an earlier format would need the game as it was before.
    seen = position.seen_from(sight)
    staged: dict[str, object] = (
        {"moments": moments(seen, events), "chores": chores(seen.game, events)} if latest else {}
    )
    parlay = next((event for event in events if isinstance(event, Parleyed)), None)
    return staged | {"demands": parlay.demands} if parlay else staged


def _notice(notice: Notice) -> dict[str, Any]:
    return {"revision": notice.revision, "turn": notice.turn, "text": notice.text, "at": notice.at}


def _offer(entry: Entry | None, sight: Sight) -> dict[str, Any] | None:
    return {"entry": entry.action, "text": entry.told_to(sight), "by": entry.by} if entry else None
