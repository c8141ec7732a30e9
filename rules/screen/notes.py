"""What never changes about a card, worked out once for each definition."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from rules import effects as fx
from rules.actions.playing import needs_user
from rules.cards import Card
from rules.plain_words import describe_play
from rules.terms import questions_on


class Way(NamedTuple):
    play: fx.Play
    words: str
    needs_user: bool
    needs_opponent: bool


class Notes(NamedTuple):
    questions: tuple[str, ...]
    ways: tuple[Way, ...]


def notes_on(card: Card) -> Notes:
    # A definition holds dicts, so it cannot be a key itself; and two games may define one id differently.
    return _notes(msgspec.msgpack.encode(card))


@lru_cache(maxsize=2048)
def _notes(definition: bytes) -> Notes:
    card = msgspec.msgpack.decode(definition, type=Card)
    ways = (
        Way(play, describe_play(play), needs_user(play), any(effect.who == "opponent" for effect in play.effects))
        for play in card.plays
    )
    return Notes(tuple(questions_on(card)), tuple(ways))
