"""`decide` judges a command: it gives the events that follow, or a refusal. It changes nothing."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.play import (
    by_hand,
    digging,
    dress_up,
    hands,
    movement,
    playing,
    resolving,
    roster,
    scavenge,
    scramble,
    turns,
)
from rules.play import commands as cmd
from rules.play.checks import impossible
from rules.play.gates import on_haven
from rules.play.referee import Lots, Referee, seeded_lot
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.refusal import Refusal, RefusedError
from rules.state import events as ev
from rules.state.agenda import Aim, Stage
from rules.state.game import Game

_COMMANDS: dict[type[cmd.Step], Callable[[Referee, Any], None]] = {
    cmd.Gain: hands.gain,
    cmd.Draw: hands.draw,
    cmd.Show: hands.show,
    cmd.Discard: hands.discard,
    cmd.Give: hands.give,
    cmd.Attach: dress_up.attach,
    cmd.Detach: dress_up.detach,
    cmd.Transform: dress_up.transform,
    cmd.PlayCard: playing.play,
    cmd.Choose: resolving.choose,
    cmd.Move: movement.move,
    cmd.Lay: movement.lay,
    cmd.Reveal: scavenge.reveal,
    cmd.Take: scavenge.take,
    cmd.Leave: scavenge.leave,
    cmd.Scramble: scramble.scramble,
    cmd.Parlay: turns.parlay,
    cmd.EndTurn: turns.end_turn,
    cmd.EndGame: turns.end_game,
    cmd.Answer: by_hand.answer,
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
    cmd.KeepCounter: by_hand.keep_counter,
    cmd.Rename: roster.rename,
    cmd.Join: roster.join,
    cmd.Retire: roster.retire,
}
_SAVING = (fx.Change, fx.CheatDeath, fx.Replacement)
_SETTLE = Stage("settle", Aim("", ""))


class Decision(NamedTuple):
    events: tuple[ev.Event, ...]
    sheets: Sheets  # Of the game after the events.

    @property
    def game(self) -> Game:
        return self.sheets.game


def decide(
    game: Game,
    command: cmd.Action,
    catalogue: Mapping[str, Card],
    sheets: Sheets | None = None,
    lots: Lots = seeded_lot,
) -> Decision | Refusal:
    """`catalogue` needs the cards that the command names, and those face down. Raises MalformedError if it lacks one.

    The game's `sheets`, if they are at hand, save working them out again.
    """
    ref = Referee(game, catalogue, resolving.run, sheets, lots)
    try:
        for number, step in enumerate(digging.spelt_out(ref, command)):
            before, ref.force = ref.game, step.force or command.force
            answered = ref.game.pending and _settle_choices(ref, step)
            for each in (step, command) if number == 0 else (step,):
                _require_timely(ref.game, each)
            if ref.game.over:
                ref.require(False, "E2", "The game is over.")
                ref.record(ev.GameResumed())
            if not answered:
                _COMMANDS[type(step)](ref, step)
            if not ref.game.pending:
                resolving.resolve(ref, ref.queued or [_SETTLE])
            _take_note(ref, before)
    except RefusedError as refused:
        return refused.refusal
    return Decision(tuple(ref.events), ref.sheets)


def _settle_choices(ref: Referee, step: cmd.Step) -> bool:
    """Settles what is waiting by its default, unless told `choose`. Says if the command was itself the answer."""
    while (choice := ref.game.pending) and not isinstance(step, cmd.Choose):
        if not ref.game.agenda:
            impossible("U7", f"{choice.player} has to choose first.")
        if option := scramble.answers(ref, step):
            resolving.answer(ref, option)
            if not ref.game.card(ref.game.pieces[choice.source]).fights:
                return True
        else:
            resolving.answer(ref, choice.default, by_default=True)
    return False


def _require_timely(game: Game, command: cmd.Action) -> None:
    if command.turn is not None and command.turn != game.turn:
        impossible("T2", f"That was meant for turn {command.turn}; it is now turn {game.turn}, {game.active}'s.")


def _take_note(ref: Referee, before: Game) -> None:
    """Records what a command has come to: a hole underfoot (M5), a party's Haven (C8), and cards to be shown (U7)."""
    game = ref.game
    here = game.players[game.active].at
    if game.turn == before.turn and game.is_hole(here) and not before.is_hole(here):
        ref.record(ev.Floated())
    changed = game.pieces is not before.pieces or game.players is not before.players or game.turn != before.turn
    for name, player in game.players.items() if changed else ():
        if player.at and player.at != player.haven and on_haven(ref.sheets, name):
            ref.record(ev.Sheltered(name, player.at))
    if game.options.hidden_cards:
        _show_what_matters(ref)


def _show_what_matters(ref: Referee) -> None:
    """One Character of each party is face up, and so is a card without which the others would think somebody down."""
    for name in ref.game.players:
        if (party := ref.game.party(name)) and all(piece.hidden for piece in party):
            ref.show(party[0].id)
    sheets = ref.sheets
    hurt = [piece for piece in sheets.characters if piece.damage and not piece.hidden]
    public = Sheets(as_seen_by(ref.game, ()), sheets) if hurt else sheets
    for piece in hurt:
        seeming, real = ((view[piece].down, turns.is_doomed(view, piece)) for view in (public, sheets))
        if seeming != real:
            savers = [*sheets[piece].influences, *sheets.reactions(piece, "instead slain")]
            ref.show(*(each.source for each in savers if type(each.effect) in _SAVING))
