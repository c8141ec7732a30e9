"""What one card does for one Character in a fight, read from the card alone.

This is an estimate, made to be quick. A test holds it against played fights, for each `ordinary` real card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import Condition, is_steady
from rules.cards.kinds import Zone
from rules.cards.plays import Play
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, unqualified
from rules.cards.selectors import Select
from rules.cards.stats import Stats

ANY_DEFENSE = 99
_RIDDANCES = (fx.Defeat, fx.Destroy, fx.Control)
_A_DISASTER = Profile(Card("", "", CardType.MINOR_DISASTER, (Stats(attack=3, defense=3),)))
_HOSTILE = ("opponent", "target", "disasters")
_FRIENDLY = ("self", "party", "others", "target")
_A_HARD_BLOW = 5  # A card that takes Defense for each point of something takes about this much.


class Help(NamedTuple):
    worn: int = 0  # Defense that lasts.
    played: int = 0  # Defense for one fight. Attack taken from the Disaster is as good.
    stops: int = 0  # It undoes the whole blow of a Disaster that has up to this much Defense.


def own_help(character: Profile) -> Help:
    """Her own Defense, with what her text adds. One whom Disasters overlook cannot take a blow for the others."""
    card = character.card
    if any(isinstance(each, fx.Overlooked) and _A_DISASTER.matches(each.against) for each in card.effects):
        return Help()
    forms = card.forms[:1] if "instead transformed" in card.awaiting else card.forms
    defense = max(form.defense or 0 for form in forms)
    text = _help(card, [each for each in card.effects if each.who != "others"], card.plays, character)
    return text._replace(worn=defense + text.worn)


def help_from(card: Card, user: Profile) -> Help:
    """`card` is another card of the same hand."""
    if card.is_character:
        shared = [each for each in card.effects if each.who in ("others", "party", "disasters")]
        return Help(_help(card, shared, (), user).worn)
    return _help(card, card.effects, card.plays, user) if _can(user, card.requires, card.energy) else Help()


def _help(card: Card, effects: Sequence[fx.Effect], plays: Sequence[Play], user: Profile) -> Help:
    ways = [_effect_of(card, play, user) for play in plays if _is_free(play) and _can(user, play.requires, play.energy)]
    lasting = _effect_of(card, Play(tuple(effects)), user)
    played = max([0, *(way.played for way in ways)]) * (card.uses or 1)
    return Help(worn=lasting.played, played=played, stops=max(way.stops for way in (lasting, *ways)))


def _is_free(play: Play) -> bool:
    costs = play.costs or any(isinstance(each, fx.Kill) for each in play.effects)
    return not (costs or play.when or play.itself or play.every)


def _can(user: Profile, requires: Condition, energy: int | None) -> bool:
    """What a card asks of her wounds is met by the time that it is needed."""
    return not unqualified("", requires if is_steady(requires) else "", energy, Party([user]), "")


def _effect_of(card: Card, play: Play, user: Profile) -> Help:
    sure = [each for each in play.effects if not (each.against or each.when or each.ask or each.form == 2)]
    ours = [each for each in sure if _reaches(play, each, user, "party", _FRIENDLY)]
    # Either fighter can be made to play a Combat card, so one that harms its player is played on the Disaster.
    hostile = (*_HOSTILE, "self") if card.type is CardType.COMBAT else _HOSTILE
    theirs = [each for each in sure if _reaches(play, each, _A_DISASTER, "board", hostile)]
    blunted = -sum(each.add.get("attack", 0) for each in theirs if isinstance(each, fx.Change))
    # Nobody plays a card that eggs the Disaster on, but a Character's text holds anyway.
    defense = sum(_defense(each, user) for each in ours) + (blunted if card.is_character else max(blunted, 0))
    stops = ANY_DEFENSE if any(map(_saves, ours)) else max([0, *map(_stops, theirs)])
    return Help(played=defense, stops=stops)


def _reaches(play: Play, effect: fx.Effect, whom: Profile, zone: Zone, words: Sequence[str]) -> bool:
    """`words` are the plain words for `who` that would reach it."""
    who = effect.who.of if isinstance(effect.who, Select) and effect.who.of else effect.who
    who = (play.target or who) if who == "target" else who
    if not isinstance(who, Select):
        return who in words and whom.matches(effect.only)
    there = zone in (who.among or ("party",)) and (zone, who.whose) != ("party", "rivals")
    return there and whom.matches(who.only if is_steady(who.only) else "") and whom.matches(effect.only)


def _defense(effect: fx.Effect, user: Profile) -> int:
    if isinstance(effect, fx.Heal):
        return effect.amount or 0
    if not isinstance(effect, fx.Change) or effect.itself:
        return 0
    own = user.stats.get("defense", 0)
    base = max(effect.set.get("defense", own), effect.at_least.get("defense", 0))
    return max(int((base + effect.add.get("defense", 0)) * effect.times.get("defense", 1)) - own, 0)


def _saves(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Replacement):
        return effect.of == "slain"
    if isinstance(effect, fx.Shield):
        return (effect.times or 0) < 1
    return not effect.amount if isinstance(effect, fx.Heal) else isinstance(effect, (fx.CheatDeath, fx.FirstStrike))


def _stops(effect: fx.Effect) -> int:
    if isinstance(effect, fx.Change):
        if effect.times.get("defense") == 0 or effect.times.get("attack", 1) < 1:
            return ANY_DEFENSE
        return -effect.add.get("defense", 0) * (_A_HARD_BLOW if effect.per else 1)
    if isinstance(effect, fx.Damage):
        return 0 if effect.per else effect.amount
    held = isinstance(effect, fx.Hold) and effect.stops in ("act", "attack")
    return ANY_DEFENSE if held or isinstance(effect, _RIDDANCES) else 0
