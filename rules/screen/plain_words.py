"""A card's effects in plain words, made from its data."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import TYPE_WORDS, Condition
from rules.cards.skills import ANY_SKILL
from rules.cards.stats import STATS, Stat
from rules.words import fold, listed, plural

Number = TypeVar("Number", int, Fraction)
_WHO: dict[object, str] = {
    "self": "",
    "party": "the party",
    "others": "the rest of the party",
    "everyone": "every Character",
    "opponent": "the opponent",
    "target": "a chosen card",
    "their_party": "a chosen party",
    "random": "a random Character",
    "strongest": "the strongest Character",
    "disasters": "every Disaster",
    "vehicles": "the party's vehicles",
}
_DESTROYED: dict[object, str] = {
    "party": "all the party's cards",
    "everyone": "all cards in play",
    "random": "a random card of the party's",
}
_MOMENTS = {None: "When turned up", "blow": "After a blow that hurts", "defeat": "When defeated"}
_KIND = re.compile(r"((Minor |Major |Combat |Non-combat )?Disaster|Character|Item|Tool|Location)($| with )")
_SPENT = {
    "attack": ", one for each attack",
    "exchange": ", one for each exchange",
    "move": ", one for each move",
    "gate": ", one for each Location it gets the party into",
    "play": "",
}


def describe(card: Card) -> list[str]:
    """A line for what the card asks, one for what it always does, and one for each way to play it."""
    lines = [_needs(card)]
    if card.effects:
        lines.append(("Even in stock: " if card.works_in_stock else "") + _joined(card.effects))
    lines += [f"{_MOMENTS[play.after]}: {describe_play(play)}" for play in card.befalls]
    for play in card.plays:
        given_up = card.type not in (CardType.FLASH, CardType.COMBAT) and card.fits_hand and not card.is_character
        title = play.name or ("Discard it" if given_up and not (play.keeps or card.uses) else "")
        title += f" ({play.half})" if play.half else ""
        lines.append(f"{title.strip()}: {describe_play(play)}" if title else describe_play(play))
    limits = [
        card.uses and plural(card.uses, "use") + _SPENT[card.spent_by],
        card.turns and f"lasts {plural(card.turns, 'turn')}",
        card.stays and "stays and blocks its pile",
        card.stacks and ("a second copy adds nothing" if card.stacks == 1 else f"up to {card.stacks} copies count"),
    ]
    lines.append("; ".join(limit for limit in limits if limit))
    return [_capital(line) for line in lines if line]


def _capital(words: str) -> str:
    return words if words.startswith("total ") else words[:1].upper() + words[1:]


def describe_play(play: fx.Play) -> str:
    lasts = {
        "exchange": "for one exchange",
        "fight": "for the next fight",
        "combat": "for this fight",
        "card": "while it is in play",
        "turn": "for this turn",
        "game": "for good",
    }
    extras = [
        play.lasts and (f"for {plural(play.lasts, 'turn')}" if isinstance(play.lasts, int) else lasts[play.lasts]),
        play.requires and f"needs {_condition(play.requires)}",
        play.energy and f"needs Energy {play.energy}",
        play.costs and f"costs a card: {_condition(play.costs)}",
        play.once and f"once a {play.once}",
        play.note,
    ]
    return "; ".join(part for part in (_joined(play.effects), *extras) if part) or "read the card"


def describe_effect(effect: fx.Effect) -> str:
    conditions = [
        effect.against and f"against {_condition(effect.against)}",
        effect.when and f"if the party has {_condition(effect.when)}",
        effect.unless and f"unless the party has {_condition(effect.unless)}",
        effect.form and f"in its {'first' if effect.form == 1 else 'second'} form",
        effect.ask and f"if ticked: “{effect.ask}”",
    ]
    return " ".join(part for part in (_deed(effect), *conditions) if part)


def _needs(card: Card) -> str:
    if card.storm_only:
        return "Can only be stormed"
    needs = [card.requires and _condition(card.requires), card.energy and f"Energy {card.energy}"]
    wanted = "; ".join(need for need in needs if need)
    return wanted and f"{'Needs' if card.fits_hand else 'Opens with'} {wanted}"


def _joined(effects: tuple[fx.Effect, ...]) -> str:
    pairs = zip((None, *effects), effects, strict=False)
    return "; ".join(_in_all(before, effect) or describe_effect(effect) for before, effect in pairs)


def _in_all(before: fx.Effect | None, effect: fx.Effect) -> str:
    """A bonus on top of the one before is told as their sum: "+1 Attack and Defense; +2 for Priss"."""
    if not (isinstance(before, fx.Change) and isinstance(effect, fx.Change) and effect.only):
        return ""
    plain = before == fx.Change(add=before.add) and effect == fx.Change(add=effect.add, only=effect.only)
    if not plain or before.stats != effect.stats:
        return ""
    sums = {stat: before.add[stat] + effect.add[stat] for stat in before.add}
    amounts = f"{max(sums.values()):+}" if len(set(sums.values())) == 1 else _change(fx.Change(add=sums))
    return f"{amounts} for {_whom(effect)}"


def _condition(condition: Condition) -> str:
    words = str(condition)
    alternatives = [" and ".join(map(_term, terms.split(" & "))) for terms in words.split(" or ")]
    return (", or " if " & " in words else " or ").join(alternatives)


def _term(words: str) -> str:
    """Puts a card's traits in their spoken order: "Tool with Music" is a Music Tool."""
    if words.startswith("ask "):
        return f"a yes to “{words[4:]}”"
    first, *others = words.replace("named ", "").replace("category ", "").split(" with ")
    lacking = [trait for trait in others if trait.startswith("not ")]
    measured = [trait for trait in others if trait not in lacking and re.search(r"\d", trait)]
    traits = [first, *(trait for trait in others if trait not in lacking + measured)]
    noun = " ".join(sorted(traits, key=lambda trait: (trait != "Two-form", fold(trait) in TYPE_WORDS)))
    return " but ".join([" with ".join([noun, *measured]), *lacking])


def _whom(effect: fx.Effect) -> str:
    whom = (_DESTROYED.get(effect.who) if isinstance(effect, fx.Destroy) else None) or _WHO.get(
        effect.who, "chosen cards"
    )
    only = _condition(effect.only)
    if effect.who == "their_party" and only == "Character":
        return whom
    if only and effect.who == "self":
        return only if not only.startswith("not ") else f"anyone but {only[4:]}"
    if only and effect.who == "party" and not isinstance(effect, fx.Destroy):
        whom = "those in the party"
    if effect.who == "target" and " or " not in only and _KIND.match(str(effect.only)):
        return f"a chosen {only}"
    return f"{whom} ({only})" if only else whom


def _by_number(values: Mapping[Stat, Number], words: Callable[[Number, str], str]) -> list[str]:
    """Groups stats that share a number: "+1 Attack, Defense and Movement"."""
    numbers = dict.fromkeys(values[stat] for stat in STATS if stat in values)
    return [words(n, listed(stat.capitalize() for stat in STATS if values.get(stat) == n)) for n in numbers]


def _change(change: fx.Change) -> str:
    per = change.per and (
        " for each Character"
        if change.per == "Character"
        else f" for each point of {_capital(change.per if isinstance(change.per, str) else change.per.measure)}"
    )
    return ", ".join(
        _by_number(change.set, lambda n, stats: f"{stats} set to {n}")
        + _by_number(change.at_least, lambda n, stats: f"{stats} raised to {n}")
        + _by_number(change.add, lambda n, stats: f"{n:+} {stats}{per}")
        + _by_number({stat: change.factor(stat) for stat in change.times}, _multiplied)
    )


def _multiplied(factor: Fraction, stats: str) -> str:
    if factor.numerator == 1 < factor.denominator:
        return f"{stats} ÷{factor.denominator}"
    return f"{stats} ×{round(float(factor), 2):g}"


def _skill(effect: fx.Skill) -> str:
    if effect.skills == (ANY_SKILL,):
        return "any one skill, as needed"
    if effect.mode == "one_of":
        return f"one of {listed(effect.skills, 'or')}, as needed"
    words = f"{'no ' if effect.mode == 'remove' else ''}{listed(effect.skills)} skill{'s' * (len(effect.skills) > 1)}"
    return f"{words} (if new)" if effect.mode == "if_new" else words


def _deed(effect: fx.Effect) -> str:
    whom = _whom(effect)
    for_whom, them = whom and f" for {whom}", whom or "itself"
    match effect:
        case fx.Change():
            return _change(effect) + for_whom
        case fx.Skill():
            return _skill(effect) + for_whom
        case fx.CountsAs():
            return f"counts as {listed(effect.categories)}{' in requirements' * effect.requirements_only}{for_whom}"
        case fx.Access():
            return f"{effect.to} access"
        case fx.Vehicle():
            speed = f"+{effect.movement} Movement" if effect.adds else f"Movement {effect.movement}"
            return f"seats {effect.seats} at {speed}"
        case fx.Opens():
            places = f"Locations: {_condition(effect.only)}" if effect.only else "a Location"
            return f"waives {plural(effect.ignoring, 'term')} of {places}" if effect.ignoring else f"opens {places}"
        case fx.Points():
            return f"worth {plural(effect.points, 'point')}"
        case fx.Shield():
            harm = "no harm" if effect.immune else "no damage"
            return (f"{effect.soaks} less damage" if effect.soaks else harm) + for_whom
        case fx.Overlooked():
            return f"is struck only when alone{for_whom}"
        case fx.Hold():
            return f"{whom} cannot {effect.stops}".strip()
        case fx.Strikes():
            return "strikes the whole party" if effect.everyone else f"strikes {_condition(effect.prefers)} first"
        case fx.FirstStrike():
            return f"strikes first{for_whom}"
        case fx.CheatDeath():
            return f"Bonked instead of slain{for_whom}"
        case fx.Heal():
            return " ".join(filter(None, ("heals", whom, f"by {effect.amount}" if effect.amount else "to full")))
        case fx.Damage():
            return f"{effect.amount} damage to {whom or 'its user'}"
        case fx.Defeat():
            return f"defeats {whom or 'it'}"
        case fx.Destroy():
            return f"discards {them}"
        case fx.Bonk() | fx.Kill() | fx.Revive():
            return f"{effect.kind}s {whom or 'its user'}"
        case fx.Recover():
            return f"takes back {whom or 'a card'} from the discards"
        case fx.Free():
            return f"frees {whom or 'its user'} from holds"
        case fx.Control():
            return f"charms {them}"
        case fx.Transform():
            return f"transforms {whom or 'its user'}" + (f" to form {effect.to}" if effect.to else "")
        case fx.Reload():
            return f"reloads {them}"
        case fx.MoveAgain():
            return "the party may move again"
    return effect.kind.replace("_", " ") + for_whom
