"""A computer's steps and a hint's, in words."""

from itertools import islice, takewhile
from typing import Any

from companion.computers.waiting import Wait, wait_of
from companion.games.models import Entry
from companion.games.positions import Position, Sight
from rules.play import commands as cmd
from rules.play.scramble import LATER
from rules.players.way_out.ways import in_words
from rules.state.board import labels
from rules.state.game import Game

STEPS_TOLD = 40


def status(position: Position, sight: Sight) -> dict[str, Any]:
    """What a screen shows of the computers: whose move it is, and their steps since a person last acted."""
    seen, wait = position.seen_from(sight).game, wait_of(position) or _about_to_strike(position)
    entries = list(islice(takewhile(lambda entry: entry.by_computer, position.standing()), STEPS_TOLD))[::-1]
    entries = [entry for entry in entries if not _only_puts_off(entry.sent)]
    steps: list[str] = []
    for before, entry in zip([None, *entries], entries, strict=False):
        told = entry.told_to(sight)
        if position.game.on_screen:
            steps.append(told)
        elif before and isinstance(before.sent, cmd.Move) and isinstance(entry.sent, cmd.Reveal):
            steps[-1] = f"{steps[-1].removesuffix('.')} and turn up the top card.{_outcome(position, entry, told)}"
        else:
            steps.append(_direction(position, seen, entry, told))
    return {"levels": position.computers, "wait": wait and wait._asdict(), "steps": [step for step in steps if step]}


def _about_to_strike(position: Position) -> Wait | None:
    """Otherwise the attacker would be offered the next move while the computer's blow is on its way."""
    latest = position.tip.action
    coming = latest and latest.by_computer and latest.by in position.state.this_turn.attacked
    return Wait(latest.by) if latest and coming and _only_puts_off(latest.sent) else None


def _only_puts_off(step: cmd.Command) -> bool:
    """It answers "Not yet" in order to choose its own way of striking back, and that is the step worth telling."""
    return isinstance(step, cmd.Choose) and step.option == LATER


def _direction(position: Position, seen: Game, entry: Entry, told: str) -> str:
    """What to do with the computer's token and cards. Where the history's own line says it, that is given."""
    match step := entry.sent:
        case cmd.Move():
            return f"Move {entry.by}'s party to {_label(seen, step)}."
        case cmd.Reveal():
            return f"Turn up the top card for {entry.by}.{_outcome(position, entry, told)}"
        case cmd.Draw():
            return f"Draw a card for {entry.by}.{_outcome(position, entry, told)}"
        case cmd.Take() if step.piece in seen.pieces:
            return f"Put {_name(seen, step.piece)} with {entry.by}'s cards."
        case cmd.Attach() if {step.piece, step.to} <= seen.pieces.keys():
            return f"Put {entry.by}'s {_name(seen, step.piece)} on {_name(seen, step.to)}."
    return told


def _outcome(position: Position, entry: Entry, told: str) -> str:
    choice = position.state.pending
    return "" if choice and choice.names_card and entry == position.tip.action else f" {told}"


def advised(seen: Game, step: cmd.Step) -> str:
    """Words a step for the player who is to take it."""
    match step:
        case cmd.Move():
            return f"Move to {_label(seen, step)}{f', riding {_name(seen, step.ride)}' if step.ride else ''}."
        case cmd.Take():
            return f"Take {_name(seen, step.piece)}."
        case cmd.Leave():
            return f"Leave {_name(seen, step.piece)} face {'down' if step.face_down else 'up'}."
        case cmd.Detach():
            return f"Take {_name(seen, step.piece)} off."
        case cmd.Give():
            return f"Have {_name(seen, step.piece)} handed to {step.player}."
        case cmd.Choose() if seen.pending:
            return f"Choose “{next(each.label for each in seen.pending.options if each.id == step.option)}”."
        case cmd.Scramble():
            fights = step.attack or step.charm or step.protect
            return f"Face {_name(seen, step.against)}. {in_words(seen, step) if fights else ''}".strip()
        case cmd.Attach() | cmd.Transform() | cmd.PlayCard():
            return in_words(seen, step)
    plain = {"reveal": "Turn up the top card.", "draw": "Draw a card.", "end_turn": "End your turn."}
    return plain.get(step.do) or f"{step.do.replace('_', ' the ').capitalize()}."


def _label(game: Game, move: cmd.Move) -> str:
    return labels([pile.at for pile in game.piles.values()]).get(move.to, "its pile")


def _name(game: Game, piece: str) -> str:
    return game.name(game.pieces[piece])
