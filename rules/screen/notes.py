"""What never changes about a card, worked out once for each definition."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import is_steady, looks_elsewhere
from rules.cards.pinning import conditions_in
from rules.cards.plays import Play
from rules.screen.plain_words import describe_play

_PEACEFUL = (fx.Opens, fx.MoveAgain, fx.Access, fx.Vehicle, fx.Peek, fx.Show)


class Way(NamedTuple):
    play: Play
    words: str
    helps: bool  # Whoever it is aimed at is the better for it.
    heals: bool
    saves: bool
    peaceful: bool  # Of no use in a Scramble.


class Notes(NamedTuple):
    questions: tuple[str, ...]
    ways: tuple[Way, ...]
    saves_worn: bool  # Attached or put in play, it could lift a Character who is down.
    looks_around: bool  # How it can be played depends on more than its own party and who its opponents are.
    minds_wounds: bool  # How it can be played could depend on somebody's damage.


def notes_on(card: Card) -> Notes:
    # A definition holds dicts, so it cannot be a key itself; and two games may define one id differently.
    return _notes(msgspec.msgpack.encode(card))


@lru_cache(maxsize=2048)
def _notes(definition: bytes) -> Notes:
    card = msgspec.msgpack.decode(definition, type=Card)
    around = any(play.needs_target or play.when or play.itself or play.takes_move for play in card.plays)
    around = around or any(map(looks_elsewhere, (card.requires, *(play.requires for play in card.plays))))
    wounds = not all(map(is_steady, conditions_in(card)))
    return Notes(
        card.questions, tuple(_way(play, card) for play in card.plays), any(map(_saves, card.effects)), around, wounds
    )


def _way(play: Play, card: Card) -> Way:
    aimed = play.aimed
    return Way(
        play,
        describe_play(play, card),
        helps=bool(aimed) and all(map(_is_welcome, aimed)),
        heals=bool(play.effects) and all(isinstance(effect, fx.Heal) for effect in play.effects),
        saves=any(map(_saves, play.effects)),
        peaceful=bool(play.effects) and all(isinstance(effect, _PEACEFUL) for effect in play.effects),
    )


def _saves(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Change) and effect.who != "opponent":
        raised = effect.add.get("defense", 0) > 0 or effect.times.get("defense", 1) > 1
        return raised or "defense" in (*effect.set, *effect.at_least)
    return isinstance(effect, fx.Heal | fx.CheatDeath)


def _is_welcome(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Change):
        return not effect.set and sum(effect.add.values()) >= 0 and min(effect.times.values(), default=1) >= 1
    return isinstance(effect, fx.Heal | fx.Free | fx.Shield | fx.FirstStrike | fx.Revive | fx.Reload | fx.Recover)
