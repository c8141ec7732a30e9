"""Words for the effects that hold for as long as their card or play does."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from rules.cards import effects as fx
from rules.cards.nouns import a, many, one, thing_or_sort
from rules.cards.selectors import Select
from rules.cards.skills import ANY_SKILL, counted
from rules.cards.stats import STATS, Stat
from rules.cards.wording import holds
from rules.screen.plain_words.voice import Voice
from rules.words import listed, plural

Number = TypeVar("Number", int, Fraction)
_WITH_CARDS = {"act": "use", "join": "fight or pool skills with", "scavenge": "take"}
_ALONE = {"act": "do anything", "join": "fight or pool skills with the others", "play": "play cards", "equip": "equip"}
_PASSAGES = {"cross": "cross", "stop": "stop on", "land": "land a vehicle on", "leave": "leave", "scavenge": "scavenge"}


def state(effect: fx.Effect, voice: Voice) -> str:
    """Gives the words for any lasting effect that holds no steps."""
    match effect:
        case fx.Opens():
            return _opens(effect, voice)
        case fx.Vehicle():
            speed = f"+{effect.movement} Movement" if effect.adds else f"Movement {effect.movement}"
            speed = "the party's own Movement" if effect.adds and not effect.movement else speed
            return f"seats {'any party' if effect.seats >= 99 else effect.seats} at {speed}"
        case fx.Points():
            return f"worth {plural(effect.points, 'point')}" + ", and wins a tie" * effect.ties
        case fx.Strikes():
            return _strikes(effect)
        case fx.Bar():
            place = (
                "this pile"
                if effect.who in ("self", "card")
                else voice.whom(effect.who, effect.only, "card", any_one=True)
            )
            unless = f" unless {holds(effect.requires).replace('the party has', 'it has')}" if effect.requires else ""
            return f"no party can {listed((_PASSAGES[each] for each in effect.stops), 'or')} {place}{unless}"
        case fx.Hold():
            return held([effect], voice)
        case fx.Cancel():
            return f"{voice.whom(effect.who, effect.only, 'card')} loses its lasting effects"
    # What a card plainly does for its own bearer needs no subject.
    whom = "" if effect.who == "self" and not effect.only else voice.whom(effect.who, effect.only)
    if isinstance(effect, fx.Change):
        if effect.who != "self" and effect.stats == effect.add.keys() and not (effect.set or effect.times):
            return f"{whom} gets {change(effect, voice)}"
        return change(effect, voice) + f" for {whom}" * bool(whom)
    if isinstance(effect, fx.Skill):
        return _skill(effect, whom, voice)
    if isinstance(effect, fx.Access):
        access = "a jump over holes and barred piles" if effect.to == "Jump" else f"{effect.to} access"
        return f"{'no ' * effect.denied}{access}" + f" for {whom}" * bool(whom)
    if whom == "the party" and isinstance(effect, fx.CheatDeath | fx.Away | fx.Attacks | fx.Overlooked | fx.Shield):
        whom = "each of your Characters"
    return f"{whom or voice.me} {_predicate(effect, voice)}"


def negative(whom: str, verbs: str) -> str:
    """Gives "no Robot can move" for every Robot, and "Priss cannot move" for Priss."""
    for start, none in (("every ", "no "), ("each of ", "none of ")):
        if whom.startswith(start):
            return f"{none}{whom.removeprefix(start)} can {verbs}"
    return f"{whom} cannot {verbs}"


def _predicate(effect: fx.Effect, voice: Voice) -> str:
    match effect:
        case fx.Attacks():
            return f"attacks {'once' if effect.extra == 1 else f'{effect.extra} times'} more in each exchange"
        case fx.Amplify():
            source = many(effect.cards, "card")
            none = [stat.capitalize() for stat, factor in effect.times.items() if not factor]
            parts = _by_number({s: fx.fraction(f) for s, f in effect.times.items() if f}, _times_the_bonus)
            parts += _by_number(
                effect.add,
                lambda n, stats: f"{abs(n)} {'more' if n > 0 else 'less'} {stats}".replace(
                    "to every stat", "in each bonus"
                ),
            )
            parts += [f"no {listed(none, 'or')}"] * bool(none)
            return f"gets {listed(parts)} from {source}"
        case fx.CountsAs():
            sorts = listed(
                each.lower() if each in ("Male", "Female") else thing_or_sort(each) for each in effect.categories
            )
            return f"counts as {sorts}" + " for requirements" * effect.requirements_only
        case fx.Waive():
            need = {"energy": "the Energy that they need", "requirement": "their requirements"}.get(effect.just or "")
            return f"may use {many(effect.cards, 'card')} without {need or 'their requirements or Energy'}"
        case fx.Shield():
            return _shield(effect, voice)
        case fx.Overlooked():
            return (
                f"is struck by {one(effect.against, 'Disaster')} only when nobody else can be"
                + ", and no rival may start a fight with them" * effect.by_rivals
            )
        case fx.Away():
            return "is away from the party"
        case fx.FirstStrike():
            return "strikes first"
    return "is Bonked instead of slain"


def held(run: Sequence[fx.Hold], voice: Voice) -> str:
    """Gives the words for holds that differ only in what they stop."""
    first = run[0]
    verbs = listed(((_WITH_CARDS if first.cards else _ALONE).get(hold.stops, hold.stops) for hold in run), "or")
    if first.cards:
        verbs += f" {many(first.cards, 'Character' if first.stops in ('join', 'protect') else 'card', joiner='or')}"
    if first.against:
        verbs += f"{'' if verbs.endswith(('attack', 'charm')) else ' against'} {one(first.against, 'opponent')}"
    return negative(voice.whom(first.who, first.only), verbs)


def _by_number(values: Mapping[Stat, Number], words: Callable[[Number, str], str]) -> list[str]:
    """Groups stats that share a number: "+1 Attack, Defense and Movement"."""
    numbers = dict.fromkeys(values[stat] for stat in STATS if stat in values)
    groups = {n: [stat.capitalize() for stat in STATS if values.get(stat) == n] for n in numbers}
    return [words(n, "to every stat" if len(stats) == len(STATS) else listed(stats)) for n, stats in groups.items()]


def change(effect: fx.Change, voice: Voice) -> str:
    per = f" for each {voice.unit(effect.per)}" if effect.per else ""
    if per and effect.set == dict.fromkeys(effect.add, 0) and not (effect.at_least or effect.times):
        if set(effect.add.values()) == {1} and (equal := voice.equal(effect.per)):
            return f"{listed(stat.capitalize() for stat in effect.add)} equal to {equal}"
        return ", ".join(_by_number(effect.add, _becomes)) + per
    first, *others = _by_number(effect.set, _becomes) or [""]
    parts = (
        [first] * bool(first)
        + [re.sub(" becomes?", "", each) for each in others]
        + _by_number(effect.at_least, lambda n, stats: f"{stats.removeprefix('to ')} raised to {n}")
        + _by_number(effect.add, lambda n, stats: f"{n:+} {stats}{per}")
        + _by_number({stat: effect.factor(stat) for stat in effect.times}, _multiplied)
    )
    return ", ".join(parts) + f" (to no less than {effect.floor})" * bool(effect.floor)


def _becomes(number: int, stats: str) -> str:
    return f"{stats.removeprefix('to ')} {'become' if ' and ' in stats else 'becomes'} {number}"


def _multiplied(factor: Fraction, stats: str) -> str:
    if not factor:
        return _becomes(0, stats)
    stats = stats.removeprefix("to ")
    if word := {Fraction(2): "doubled", Fraction(3): "tripled", Fraction(1, 2): "halved"}.get(factor):
        return f"{stats} {word}"
    if factor.numerator == 1 < factor.denominator:
        return f"{stats} divided by {factor.denominator}"
    return f"{stats} ×{round(float(factor), 2):g}"


def _share(factor: Fraction) -> str:
    return {Fraction(2): "double", Fraction(1, 2): "half"}.get(factor, f"{factor} times the")


def _times_the_bonus(factor: Fraction, stats: str) -> str:
    return f"{_share(factor)} {'bonuses' if stats.startswith('to ') else stats}"


def _skill(effect: fx.Skill, whom: str, voice: Voice) -> str:
    if effect.mode == "double":
        return f"doubles the skills of {whom or voice.me}"
    skills = listed(effect.skills, "or" if effect.mode == "one_of" else "and")
    if effect.like:
        skills = f"{'one of ' * (effect.mode == 'one_of')}the skills of {voice.whom(effect.like)}"
    if effect.mode == "remove":
        return f"{whom or voice.me} loses {skills}"
    if effect.skills and all(counted(each)[1] < 0 for each in effect.skills):
        return f"{whom or voice.me} gets {listed(f'{count} {name}' for name, count in map(counted, effect.skills))}"
    as_needed = effect.mode == "one_of" or effect.skills == (ANY_SKILL,)
    skills = "any one skill" if effect.skills == (ANY_SKILL,) else skills
    ending = ", as needed" if as_needed else " (unless they have it)" * (effect.mode == "if_new")
    return f"gives {skills}" + f" to {whom}" * bool(whom) + ending


def _shield(effect: fx.Shield, voice: Voice) -> str:
    source = f" from {one(effect.against, 'opponent')}" if effect.against else ""
    parts = []
    if effect.blocks:
        parts.append(
            f"blocks {'one attack' if effect.blocks == 1 else f'{effect.blocks} attacks'}{source} in an exchange"
        )
    if effect.soaks is not None or effect.per:
        per = f" for each {voice.unit(effect.per)}" if effect.per else ""
        parts.append(f"takes {effect.soaks or 1} less damage{source}{' in each attack' * effect.each}{per}")
    if effect.times is not None:
        parts.append(f"takes {_share(fx.fraction(effect.times))} damage{source}")
    if not parts:
        parts.append(f"is immune to {many(effect.against, 'card')}" if effect.immune else f"takes no damage{source}")
    return listed(parts) + ", and the attacker takes what is stopped" * effect.reflects


def _strikes(effect: fx.Strikes) -> str:
    parts = [
        "strikes the whole party" * effect.everyone,
        f"strikes {effect.victims} Characters at once" * (effect.victims > 1),
        f"goes for {one(effect.prefers)} first" * bool(effect.prefers),
        f"can be fought by only {plural(effect.faces or 0, 'Character')} at a time" * bool(effect.faces),
    ]
    return listed(filter(None, parts)) or "strikes one Character"


def _opens(effect: fx.Opens, voice: Voice) -> str:
    if voice.card == "this Disaster" and effect == fx.Opens():
        return "does not block the cards under it"
    if effect.who == "target" or isinstance(effect.who, Select):
        place = voice.whom(effect.who, effect.only, "Location")
    else:
        place = one(effect.only, "Location", "any") if effect.only else a("Location")
    if not effect.ignoring:
        return f"opens {place}"
    if effect.ignoring > 4:
        return f"any one part of its requirement opens {place}"
    return f"opens {place} with {plural(effect.ignoring, 'part')} of its requirement missing"
