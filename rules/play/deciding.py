"""`decide` judges a command: it gives the events that follow, or a refusal. It changes nothing."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.cards.card import Card
from rules.play import by_hand, dress_up, hands, movement, playing, scavenge, scramble, turns
from rules.play import commands as cmd
from rules.play.befalling import unleash
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.refusal import Refusal, RefusedError
from rules.state import events as ev
from rules.state.game import Game

_ACTIONS: dict[type[cmd.Step], Callable[[Referee, Any], None]] = {
    cmd.Gain: hands.gain,
    cmd.Draw: hands.draw,
    cmd.Show: hands.show,
    cmd.Discard: hands.discard,
    cmd.Give: hands.give,
    cmd.Attach: dress_up.attach,
    cmd.Detach: dress_up.detach,
    cmd.Transform: dress_up.transform,
    cmd.PlayCard: playing.play,
    cmd.Answer: playing.answer,
    cmd.Move: movement.move,
    cmd.Lay: movement.lay,
    cmd.Reveal: scavenge.reveal,
    cmd.Take: scavenge.take,
    cmd.Leave: scavenge.leave,
    cmd.Scramble: scramble.scramble,
    cmd.Parlay: turns.parlay,
    cmd.EndTurn: turns.end_turn,
    cmd.EndGame: turns.end_game,
    cmd.Damage: by_hand.damage,
    cmd.Heal: by_hand.heal,
    cmd.Adjust: by_hand.adjust,
    cmd.Unadjust: by_hand.unadjust,
    cmd.AdjustScore: by_hand.adjust_score,
    cmd.Revive: by_hand.revive,
    cmd.Slay: by_hand.slay,
    cmd.Bonk: by_hand.bonk,
    cmd.Recount: by_hand.recount,
    cmd.Restack: by_hand.restack,
    cmd.Send: by_hand.send,
    cmd.Swap: by_hand.swap,
}


class Decision(NamedTuple):
    events: tuple[ev.Event, ...]
    sheets: Sheets  # Of the game after the events.

    @property
    def game(self) -> Game:
        return self.sheets.game


def decide(
    game: Game, command: cmd.Action, catalogue: Mapping[str, Card], sheets: Sheets | None = None
) -> Decision | Refusal:
    """`catalogue` needs only the cards that the command names. Raises MalformedError for a card that it lacks.

    The game's `sheets`, if they are at hand, save working them out again.
    """
    ref = Referee(game, catalogue, sheets)
    try:
        _require_timely(ref, command)
        for step in cmd.steps(command):
            ref.force = step.force or command.force
            _require_timely(ref, step)
            if ref.game.over:
                ref.require(False, "E2", "The game is over.")
                ref.record(ev.GameResumed())
            before, known = ref.game, len(ref.events)
            _ACTIONS[type(step)](ref, step)
            _fell(ref)
            for event in ref.events[known:]:
                if isinstance(event, ev.Discarded) and event.why == "defeated":
                    unleash(ref, ref.piece(event.piece), before.active, "defeat")
            _settle(ref, before)
    except RefusedError as refused:
        return refused.refusal
    return Decision(tuple(ref.events), ref.sheets)


def _require_timely(ref: Referee, command: cmd.Action) -> None:
    game = ref.game
    if command.turn not in (None, game.turn):
        ref.impossible("T2", f"That was meant for turn {command.turn}; it is now turn {game.turn}, {game.active}'s.")


def _fell(ref: Referee) -> None:
    """X4: at 0 Defense a Disaster is defeated at once, and a Character is down."""
    sheets = ref.sheets
    for piece in sheets.live:
        if not sheets[piece].down:
            continue
        if piece.zone == "board" and ref.game.card(piece).is_disaster:
            ref.discard(piece, "defeated")
        elif piece.zone == "party" and not piece.went_down:
            ref.record(ev.WentDown(piece.id))


def _settle(ref: Referee, before: Game) -> None:
    """What follows from any change, whatever made it (X4, M5, U7)."""
    _fell(ref)
    game = ref.game
    here = game.players[game.active].at
    if game.turn == before.turn and here in game.holes() - before.holes():
        ref.record(ev.Floated())
    for name in game.players if game.options.hidden_cards else ():
        if (party := game.party(name)) and all(piece.hidden for piece in party):
            ref.show(party[0])
