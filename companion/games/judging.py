"""Judging a viewer's command, so that no answer says anything of cards hidden from them (U7)."""

from collections.abc import Iterator, Sequence
from typing import Any

from collection.shelf import definitions
from companion.computers.consent import objection, seats_lent
from companion.computers.face_down import NO_EXTRA_LOOK, forces_a_look
from companion.games.positions import Position
from companion.games.showing import Show, drawn
from companion.games.viewers import Viewer
from rules.cards.card import Card
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.permissions import out_of_place
from rules.play.seats import as_seen_by, secrets
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.screen.outcome import outcome
from rules.screen.telling import tell
from rules.state.game import Game

_NEW_PIECE = (cmd.Gain, cmd.Draw, cmd.Reveal, cmd.Dig, cmd.Lay)
_PIECE_FIELDS = ("piece", "on", "target", "paying", "ride", "against", "victim")


def judge(position: Position, viewer: Viewer, command: cmd.Action) -> Decision | Refusal:
    """Raises MalformedError for a card that the host's catalogue lacks."""
    seen = position.seen_from(viewer.seats).game
    if refusal := barred(position, viewer, command):
        return refusal
    cards = _cards_for(position, seen, command)
    decision = decide(position.state, command, cards, position.sheets)
    if isinstance(decision, Decision):
        return NO_EXTRA_LOOK if position.game.on_screen and forces_a_look(decision) else decision
    if not (position.secretive or position.game.on_screen):
        return decision
    # The rule's own words may name a hidden card, so they are taken from the game without it.
    visible = decide(seen, command, cards)
    if isinstance(visible, Refusal):
        return Refusal(visible.rule, visible.message, visible.forcible and decision.forcible)
    return Refusal(decision.rule, "A card that this seat cannot see stands in the way.", decision.forcible)


def preview(
    position: Position, viewer: Viewer, command: cmd.Command, show: Show, against: Sequence[str] = (), player: str = ""
) -> dict[str, Any] | Refusal:
    """What a command would do, as far as this viewer can tell. Nothing is stored.

    With the targets that a player is `against`, it also says what their Scramble would come to.
    """
    if isinstance(command, cmd.Undo | cmd.Redo):
        raise cmd.MalformedError("An undo or a redo has no preview: the game's `undo` and `redo` say what each does")
    decision = foreseen(position, viewer, command)
    if isinstance(decision, Refusal):
        return decision
    after = Sheets(as_seen_by(decision.game, position.sight(viewer.seats)), decision.sheets)
    return {"events": decision.events} | foretold(position, viewer, decision, against, player) | drawn(after, show)


def foreseen(position: Position, viewer: Viewer, command: cmd.Action) -> Decision | Refusal:
    """The decision on the game as this viewer sees it."""
    seen = position.seen_from(viewer.seats).game
    return barred(position, viewer, command) or decide(seen, command, _cards_for(position, seen, command))


def foretold(
    position: Position, viewer: Viewer, decision: Decision, against: Sequence[str], player: str
) -> dict[str, Any]:
    """A foreseen decision in words."""
    seen = position.seen_from(viewer.seats)
    text = tell(seen.game, decision.events, secrets(decision.game, position.sight(viewer.seats)))
    fighter = player if player in seen.game.players else seen.game.active
    return {"text": text} | ({"outcome": outcome(seen, decision, against, fighter)} if against else {})


def barred(position: Position, viewer: Viewer, command: cmd.Command) -> Refusal | None:
    """What this viewer may not send, whatever the rules say of it."""
    seen = position.seen_from(viewer.seats).game
    seats = viewer.seats and (*viewer.seats, *seats_lent(position, command, host=False))
    refusal = None if viewer.host else out_of_place(seen, seats, command)
    if position.secretive and not refusal:
        for name in _unknown_pieces(seen, command):
            return no_such_piece(name)
    return refusal or objection(position, command, host=viewer.host)


def no_such_piece(name: str) -> Refusal:
    return Refusal("C3", f"There is no piece “{name}” in this game.", forcible=False)


def _unknown_pieces(seen: Game, command: cmd.Command) -> Iterator[str]:
    """A hidden piece is as unknown as one that never was."""
    known = set(seen.pieces)
    for step in cmd.steps(command):
        if isinstance(step, _NEW_PIECE) and step.piece:
            known.add(step.piece)
        named = [getattr(step, field, None) for field in _PIECE_FIELDS]
        if isinstance(step, cmd.Attach):
            named.append(step.to)
        if isinstance(step, cmd.Scramble):
            named += [*step.attack, *step.charm, *step.protect]
        yield from (name for name in named if name and name not in known)


def _cards_for(position: Position, seen: Game, command: cmd.Command) -> dict[str, Card]:
    own = position.game.own_cards
    wanted = cmd.cards_named(command) - seen.cards.keys() - own.keys()
    return own | definitions(position.game.owner, wanted) if wanted else own
