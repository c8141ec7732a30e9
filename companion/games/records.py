"""A game read from end to end, for its host: the entries that stand, each step, and its game file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied

from companion.games.entries import stack
from companion.games.models import Entry, Game, as_text
from rules.play.commands import cards_named, read_command
from rules.state import game as rules
from rules.state.applying import apply_all
from rules.state.events import Event, Restacked
from rules.state.pieces import FaceDown


class StillHidden(PermissionDenied):
    """Pages and the API answer it with a 403 in these words."""

    def __init__(self, game: Game | None = None) -> None:
        sealed = "This game's face-down cards and hidden hands are shown to nobody until it ends."
        on_phones = "This game's hands are hidden on the players' phones until it ends."
        super().__init__(sealed if game and game.sealed else on_phones)


def is_open(game: Game) -> bool:
    """Whether the host may see all of it: it is over, or no phone has a hand to hide."""
    if game.sealed:
        return False
    if game.ended_at or not game.file.options.hidden_cards:
        return True
    return not any(phone.seats for phone in game.phones.all())


def standing(game: Game) -> list[Entry]:
    """The actions that have not been undone, in order. `str(entry)` is what everybody may read of one."""
    last = game.entries.filter(revision=game.revision).first()
    return list(stack(game.pk, last.top_action, batch=2000))[::-1] if last else []


class Step(NamedTuple):
    entry: Entry
    before: rules.Game
    events: tuple[Event, ...]
    after: rules.Game


def steps(game: Game) -> Iterator[Step]:
    """Each standing action with what came of it. Raises StillHidden."""
    if not is_open(game):
        raise StillHidden(game)
    state = game.file.opening()
    for entry in standing(game):
        before, events = state, entry.happenings(state)
        state = apply_all(before, events)
        yield Step(entry, before, events, state)


def _unspoiled(event: Event) -> Event:
    """While a game goes on, its file names no face-down card that nobody has seen."""
    if isinstance(event, Restacked):
        return Restacked(event.at, tuple(card if card.seen_by else FaceDown() for card in event.cards))
    return event


def game_file(game: Game) -> dict[str, Any]:
    """A file that reads the same in any release, since it carries its cards and events. Raises StillHidden."""
    commands: list[Any] = []
    cards = {card: game.own_cards[card] for card in sorted(game.file.face_down) if game.ended_at}
    for step in steps(game):
        command = msgspec.json.decode(step.entry.command)
        events = step.events if game.ended_at else [_unspoiled(event) for event in step.events]
        commands.append(command | {"events": msgspec.json.decode(as_text(events))})
        cards |= {
            card: step.after.cards[card]
            for card in sorted(cards_named(read_command(command)) & step.after.cards.keys())
        }
    file: dict[str, Any] = msgspec.json.decode(game.opening)
    if not game.ended_at:
        file = {key: value for key, value in file.items() if key not in ("stacks", "draw")}
    return file | {
        "format": rules.FORMAT,
        "cards": msgspec.json.decode(as_text(list(cards.values()))),
        "commands": commands,
    }
