"""A game read from end to end, for its host: the entries that stand, each step, and its game file."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied

from companion.games.entries import stack
from companion.games.models import Entry, Game, as_text
from rules.cards.card import Card
from rules.play.commands import cards_named, read_command
from rules.state import game as rules
from rules.state.applying import apply_all


class StillHidden(PermissionDenied):
    """Pages and the API answer it with a 403 in these words."""

    def __init__(self) -> None:
        super().__init__("This game's hands are hidden on the players' phones until it ends.")


def is_open(game: Game) -> bool:
    """Whether the host may see all of it: it is over, or no phone has a hand to hide."""
    if game.ended_at or not game.file.options.hidden_cards:
        return True
    return not any(phone.seats for phone in game.phones.all())


def standing(game: Game) -> list[Entry]:
    """The actions that have not been undone, in order. `str(entry)` is what everybody may read of one."""
    last = game.entries.filter(revision=game.revision).first()
    return list(stack(game.pk, last.top_action, batch=2000))[::-1] if last else []


def steps(game: Game) -> Iterator[tuple[Entry, rules.Game]]:
    """Each standing action with the game that it left. Raises StillHidden."""
    if not is_open(game):
        raise StillHidden
    state = game.file.opening()
    for entry in standing(game):
        state = apply_all(state, entry.happenings)
        yield entry, state


def game_file(game: Game) -> dict[str, Any]:
    """A file that plays the same anywhere, since it carries its cards. Raises StillHidden."""
    commands: list[Any] = []
    cards: dict[str, Card] = {}
    for entry, state in steps(game):
        commands.append(msgspec.json.decode(entry.command))
        cards |= {card: state.cards[card] for card in sorted(cards_named(read_command(commands[-1])))}
    file: dict[str, Any] = msgspec.json.decode(game.opening)
    return file | {
        "format": game.file.format,
        "cards": msgspec.json.decode(as_text(list(cards.values()))),
        "commands": commands,
    }
