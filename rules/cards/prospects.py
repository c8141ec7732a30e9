"""Which Locations some cards could open, judged from the cards alone and not from a game's state."""

from collections.abc import Iterable, Sequence
from typing import TypeGuard

from rules.cards.card import ATTACHABLE, Card, CardType
from rules.cards.conditions import Term, parse
from rules.cards.effects import Bar, Change, Hold, Lasting, Opens
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, judge, unqualified, wild_fits


def pool(cards: Iterable[Card]) -> list[Profile]:
    """The party that these cards could make, for planning before a game.

    Each card's unconditional gifts go to the first Character who can use it. The estimate errs low, never high.
    """
    held = [card for card in cards if card.fits_hand]
    characters = [Profile(card) for card in held if card.is_character]
    party = list(characters)
    for card in held:
        if card.is_character or card.type not in (*ATTACHABLE, CardType.GLOBAL_EFFECT) or card.turns:
            continue
        able = (
            each for each in characters if not unqualified(card.name, card.requires, card.energy, Party([each]), "")
        )
        if bearer := next(able, None):
            party.append(Profile(card))
            for effect in card.effects:
                if _always_helps(effect) and bearer.matches(effect.only):
                    bearer.learn([effect])
    for member in characters:
        for effect in member.card.effects:
            if _always_helps(effect) and effect.who == "self" and effect.form != 2:
                member.learn([effect])
                if isinstance(effect, Change):
                    member.stats |= effect.set
    return party


def _always_helps(effect: Lasting) -> bool:
    conditions = (effect.against, effect.when, effect.unless, effect.itself, effect.ask)
    return effect.who in ("self", "party") and not any(conditions)


def opens_for(location: Card, party: Sequence[Profile], *, storming: bool = True) -> bool:
    """Whether a pooled party could scavenge under a Location: access (M3), then its requirement or a storming (V3)."""
    characters = [member for member in party if member.card.is_character]
    if not characters or not location.realms <= {realm for member in party for realm in member.access}:
        return False
    if _is_barred(location, party):
        return False
    helpers = [member for member in party if not is_held_at(location, member)]
    if not location.storm_only and judge(location.requires, Party(helpers)).met:
        return True
    place = Profile(location)
    if any(_is_key(effect, place) for member in party for effect in member.card.effects):
        return True
    attack = sum(member.stats.get("attack", 0) for member in characters)
    return storming and "defense" in place.stats and attack >= place.stats["defense"]


def bars_digging(location: Card) -> bool:
    """Whether it may keep a party from scavenging even though its requirement is met."""
    return any(map(_stops_digging, location.effects))


def _stops_digging(effect: Lasting) -> TypeGuard[Bar]:
    return isinstance(effect, Bar) and not {"scavenge", "stop"}.isdisjoint(effect.stops)


def _is_barred(location: Card, party: Sequence[Profile]) -> bool:
    return any(
        judge(bar.when, Party(party)).met and not (bar.requires and judge(bar.requires, Party(party)).met)
        for bar in location.effects
        if _stops_digging(bar)
    )


def is_held_at(location: Card, member: Profile) -> bool:
    """Whether the Location keeps this Character from helping to open it."""
    holds = (effect for effect in location.effects if isinstance(effect, Hold) and effect.stops in ("scavenge", "act"))
    return member.card.is_character and any(member.matches(hold.only) for hold in holds)


def could_open(location: Card, cards: Iterable[Card]) -> bool:
    """Whether a party holding all these cards could scavenge under a Location. Storming counts if one blow does it."""
    return opens_for(location, pool(cards))


def _is_key(effect: object, place: Profile) -> bool:
    return isinstance(effect, Opens) and not effect.ignoring and _always_helps(effect) and place.matches(effect.only)


def helps_open(location: Card, card: Card) -> bool:
    """Whether a card gives any part of what a Location asks for."""
    if not card.fits_hand:
        return False
    helper, place = Profile(card), Profile(location)
    effects = [*card.effects, *(effect for play in card.plays for effect in play.effects)]
    if any(isinstance(effect, Opens) and not effect.ignoring and place.matches(effect.only) for effect in effects):
        return True
    helper.learn(effects)
    if location.realms & helper.access:
        return True
    return any(_contributes(helper, term) for alternative in parse(location.requires) for term in alternative)


def _contributes(helper: Profile, term: Term) -> bool:
    trait = term.lone
    if term.negated or term.question or term.scope not in ("", "each", "here"):
        return False
    if trait and trait.sort in ("skill", "element"):
        return helper.level(trait) > 0 or any(wild_fits(term, skills) for skills in helper.wilds)
    if trait and trait.sort == "threshold" and trait.word == "energy":
        return helper.stats.get("energy", 0) > 0
    return all(map(helper.passes_for, term.traits))
