"""Joins effects into sentences, with their conditions, their durations and the steps inside them."""

import dataclasses
import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.nouns import nouns_of, one
from rules.cards.selectors import Select
from rules.cards.wording import happens, holds, of_itself
from rules.screen.plain_words import lasting
from rules.screen.plain_words.steps import deed
from rules.screen.plain_words.voice import Voice
from rules.words import listed, plural

_LASTS = {
    "exchange": "for one exchange",
    "fight": "for the next exchange",
    "combat": "for this fight",
    "turn": "for this turn",
    "card": "while this card is in play",
    "game": "for good",
}
_HARMS = {
    "bonked": "be Bonked",
    "seen": "be looked at",
    "befalls": "befall its finder",
    "parted": "be parted from the party",
}
_TIMES = {"turn_start": "at the start of {} turn", "turn_end": "at the end of {} turn"}
_VARIES: dict[type, str] = {fx.Hold: "stops", fx.Trigger: "event", fx.Replacement: "of"}


def duration(lasts: fx.Lasts | None) -> str:
    return f"for {plural(lasts, 'turn')}" if isinstance(lasts, int) else _LASTS.get(lasts or "", "")


def runs(effects: Sequence[fx.Effect]) -> list[list[fx.Effect]]:
    """Groups neighbours that can be told as one: "cannot attack or charm", "when it is slain or destroyed"."""
    found: list[list[fx.Effect]] = []
    for effect in effects:
        key, last = _VARIES.get(type(effect)), found[-1][-1] if found else None
        timed = any(getattr(each, "event", "") in (*_TIMES, "time_up") for each in (effect, last))
        if key and type(last) is type(effect) and not timed and replace(effect, **{key: getattr(last, key)}) == last:
            found[-1].append(effect)
        else:
            found.append([effect])
    return found


def joined(effects: Sequence[fx.Effect], voice: Voice) -> str:
    """A condition that neighbouring lasting effects share is said once, before them."""
    parts: list[str] = []
    for shared, alike in groupby(effects, lambda each: _shareable(each, voice)):
        group = list(alike)
        if shared and len(runs(group)) > 1:
            bare = [replace(each, form=None, itself="", when="", unless="", ask="") for each in group]
            parts.append(f"{shared}, {', and '.join(sentence(run, voice) for run in runs(bare))}")
        else:
            parts.append("failing that, " * (bool(parts) and group[0].otherwise) + _in_order(group, voice))
    return (", and " if voice.nested else "; ").join(parts)


def _shareable(effect: fx.Effect, voice: Voice) -> str:
    is_plain = isinstance(effect, fx.Lasting) and not (isinstance(effect, fx.Reaction) or effect.otherwise)
    return _conditions(effect, voice) if is_plain else ""


def _in_order(effects: Sequence[fx.Effect], voice: Voice) -> str:
    words, before = "", None
    for run in runs(effects):
        effect = run[0]
        if before is not None:
            in_order = isinstance(effect, fx.Instant) and isinstance(before, fx.Instant) and not _holds_steps(before)
            if effect.otherwise:
                words += ", or failing that " if voice.nested else "; failing that, "
            else:
                words += (
                    ", then " if in_order and not _conditions(before, voice) else ", and " if voice.nested else "; "
                )
        words += _in_all(before, effect, voice) or sentence(run, voice)
        before = effect
        if effect.who != "them":
            voice.them = _pronoun(effect, voice)
    return words


def _holds_steps(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Either) or bool(getattr(effect, "effects", ()))


def _pronoun(effect: fx.Effect, voice: Voice) -> str:
    """Gives what the next step calls the cards that this one reached."""
    if isinstance(effect, fx.Fetch):
        return "it" if effect.count == 1 else "each of them"
    who = effect.who
    if who in ("self", "card", "it", "opponent", "target"):
        return voice.whom(who)
    is_one = (who.pick != "all" and who.count == 1) if isinstance(who, Select) else who in ("random", "strongest")
    return _that(effect) if is_one else "each of them"


def _that(effect: fx.Effect) -> str:
    who = effect.who
    among = who.among if isinstance(who, Select) else ()
    kind = "Disaster" if who == "disasters" else "card" if set(among) - {"party", "dead"} else "Character"
    if isinstance(who, Select) and who.via == "attached":
        kind = "card"
    nouns = nouns_of(str(effect.only or getattr(who, "only", "")), kind)
    if len(nouns) == 1 and nouns[0].is_name:
        return nouns[0].head
    return f"that {nouns[0].head if len({noun.head for noun in nouns}) == 1 else kind}".replace("dead ", "")


def _in_all(before: fx.Effect | None, effect: fx.Effect, voice: Voice) -> str:
    """A bonus on top of the one before is told as their sum: "+1 Attack and Defense; +2 for Priss"."""
    if not (isinstance(before, fx.Change) and isinstance(effect, fx.Change) and effect.only):
        return ""
    plain = before == fx.Change(add=before.add) and effect == fx.Change(add=effect.add, only=effect.only)
    if not plain or before.stats != effect.stats:
        return ""
    sums = {stat: before.add[stat] + effect.add[stat] for stat in before.add}
    amounts = f"{max(sums.values()):+}" if len(set(sums.values())) == 1 else lasting.change(fx.Change(add=sums), voice)
    return f"{amounts} for {voice.whom(effect.who, effect.only)}"


def sentence(run: Sequence[fx.Effect], voice: Voice) -> str:
    effect = run[0]
    if isinstance(effect, fx.Reaction):
        return _reaction(run, voice)
    if effect.who == "opponent" and effect.against and not effect.only:
        return sentence([replace(each, only=each.against, against="") for each in run], voice)
    conditions = _conditions(effect, voice)
    if isinstance(effect, fx.Each | fx.Either):
        return f"{conditions}, " * bool(conditions) + _branch(effect, voice)
    if isinstance(effect, fx.Hold):
        words = lasting.held([each for each in run if isinstance(each, fx.Hold)], voice)
    else:
        words = lasting.state(effect, voice) if isinstance(effect, fx.Lasting) else deed(effect, voice)
    if isinstance(effect, fx.Become) and effect.effects:
        gained = joined(effect.effects, voice_inside(effect, voice))
        is_all = effect == fx.Become(who=effect.who, effects=effect.effects) and effect.who in ("self", "card")
        words = f"from then on, {gained}" if is_all else f"{words} (from then on, {gained})"
    against = (
        effect.against
        and not isinstance(effect, fx.Shield | fx.Hold | fx.Overlooked)
        and f"against {one(effect.against, 'opponent')}"
    )
    return " ".join(part for part in (words, against, duration(effect.lasts), conditions) if part)


def _conditions(effect: fx.Effect, voice: Voice) -> str:
    parts = [
        effect.form and f"while in {'first' if effect.form == 1 else 'second'} form",
        effect.itself and of_itself(effect.itself, voice.itself),
        effect.when and f"if {holds(effect.when)}",
        effect.ask and f"if the table says yes to “{effect.ask}”",
        effect.unless and f"unless {holds(effect.unless)}",
    ]
    before, word, after = ", ".join(part for part in parts if part).partition("if ")
    return before + word + after.replace(", if ", " and ")


def voice_inside(effect: fx.Effect, voice: Voice) -> Voice:
    """Gives the voice of the steps that an effect holds."""
    if isinstance(effect, fx.Become):
        return Voice("it", "it")
    is_named = effect.who in ("self", "card", "it", "opponent", "target", "them") and not effect.only
    it = voice.whom(effect.who) if is_named else _that(effect)
    inside = dataclasses.replace(voice, it="that card" if it == "each of them" else it, in_steps=True, nested=True)
    if isinstance(effect, fx.Replacement) and effect.against:
        inside.opponent = _that(fx.Cancel(only=effect.against))
    if not isinstance(effect, fx.Reaction):
        return dataclasses.replace(inside, it=voice.it) if effect.who == "self" else inside
    if voice.on_board and it == voice.card and getattr(effect, "event", "") != "arrives":
        return dataclasses.replace(inside, me="it" if voice.me == it else voice.me, card="it", it="it")
    return dataclasses.replace(inside, me=it) if voice.in_steps else inside


def _branch(effect: fx.Each | fx.Either, voice: Voice) -> str:
    if isinstance(effect, fx.Each) and not effect.effects:
        is_picked = isinstance(effect.who, Select) and effect.who.pick != "all"
        return f"{'pick' if is_picked else 'look for'} {voice.whom(effect.who, effect.only, any_one=True)}"
    whom = "" if effect.who in ("self", "card") and not effect.only else voice.whom(effect.who, effect.only)
    whom = "each of your Characters" if whom == "the party" else whom
    inside = voice_inside(effect, voice)
    if isinstance(effect, fx.Each):
        steps = joined(effect.effects, inside)
        if effect.for_owner:
            steps = steps.replace(" your ", " the party's ")
            steps = (
                steps.replace("the party", "its party") if "the party" in steps else f"{steps} (its player does this)"
            )
        return f"for {whom}: {steps}" if whom else steps
    chooser = {"player": "choose one", "owner": "its player chooses", "chance": "by an even chance"}[effect.by]
    options = [f"{option.name} ({joined(option.effects, inside) or 'nothing happens'})" for option in effect.options]
    return f"for {whom}, " * bool(whom) + f"{chooser}: {listed(options, 'or')}"


def _reaction(run: Sequence[fx.Effect], voice: Voice) -> str:
    effect = run[0]
    assert isinstance(effect, fx.Trigger | fx.Replacement)
    is_played = getattr(effect, "event", getattr(effect, "of", "")) in ("played", "gained")

    def whom(*, any_one: bool) -> str:
        words = voice.whom(effect.who, effect.only, any_one=any_one)
        words = words.replace("face-up card", "Disaster") if getattr(effect, "of", "") == "befalls" else words
        return words.replace(" in stock", "") if is_played else words

    if isinstance(effect, fx.Replacement) and not (effect.effects or effect.optional or effect.spends or effect.once):
        barred = lasting.negative(whom(any_one=False), _harm(run))
        return " ".join(filter(None, (barred, duration(effect.lasts), _conditions(effect, voice))))
    subject = whom(any_one=True)
    steps = joined(effect.effects, voice_inside(effect, voice))
    cost = f"{'spend a use of' if voice.has_uses else 'discard'} this card"
    conditions, lasts = _conditions(effect, voice), duration(effect.lasts)
    if isinstance(effect, fx.Replacement):
        start = f"should {subject} {_harm(run)}" if voice.nested else f"when {subject} would {_harm(run)}"
        outcome = _in_its_place(effect, steps, cost)
    else:
        start, outcome = _occasion(run, subject, voice), steps or "nothing happens"
        if effect.spends:
            outcome = f"{'you may ' * effect.optional}{cost}: {outcome}"
        elif effect.optional:
            outcome = f"if you wish, {outcome}"
        if effect.event in _TIMES and (timed := re.match(r"in ((?:its|every) \w+ turn)(?:$|, )", conditions)):
            start, conditions = _TIMES[effect.event].format(timed[1]).removesuffix(" turn"), conditions[timed.end() :]
        if "an exchange" in start and (timed := re.match(r"in (its \w+ exchange(?: or \w+)?)(?:$|, )", conditions)):
            start, conditions = start.replace("an exchange", timed[1]), conditions[timed.end() :]
        if effect.event == "time_up" and (isinstance(effect.lasts, int) or effect.lasts == "turn"):
            start, lasts = "at the end of this turn" if effect.lasts == "turn" else lasts.replace("for", "after"), ""
    if effect.once and voice.in_steps:
        start = re.sub("^when", "the next time", start).replace("your turn", "your next turn")
        lasts = "" if effect.lasts == "game" or "next turn" in start else lasts
    elif effect.once:
        start += f" (once a {effect.once})"
    return ", ".join(filter(None, (lasts, start, conditions, outcome)))


def _in_its_place(effect: fx.Replacement, steps: str, cost: str) -> str:
    if steps and not (effect.optional or effect.spends):
        return f"instead {steps}"
    stop = "cancel it" if effect.of in ("played", "befalls") else "prevent that"
    return "you may " * effect.optional + f"{cost} to " * effect.spends + stop + f", and {steps}" * bool(steps)


def _harm(run: Sequence[fx.Effect]) -> str:
    harms = [_HARMS.get(each.of, f"be {each.of}") for each in run if isinstance(each, fx.Replacement)]
    cause = f" by {one(run[0].against, 'card')}" if run[0].against else ""
    return _said_once("be ", harms) + cause


def _said_once(verb: str, phrases: list[str]) -> str:
    """Gives "be slain or destroyed"."""
    shared = all(phrase.startswith(verb) for phrase in phrases)
    return listed([phrases[0], *(phrase.removeprefix(verb * shared) for phrase in phrases[1:])], "or")


def _occasion(run: Sequence[fx.Effect], subject: str, voice: Voice) -> str:
    triggers = [each for each in run if isinstance(each, fx.Trigger)]
    first = triggers[0]
    is_own = first.who in ("self", "card", "party") and not first.only
    if first.event in _TIMES:
        whose = "its finder's" if voice.on_board and first.who != "party" else "your"
        return _TIMES[first.event].format(whose) if is_own else f"{_TIMES[first.event].format('the')} of {subject}"
    if first.event == "arrives" and len(triggers) == 1:
        if voice.on_board and subject == voice.card:
            return f"when {one(first.against) if first.against else 'a party'} arrives here"
        return f"when {subject} arrives at a pile"
    if first.event == "round" and is_own and len(triggers) == 1 and not first.against:
        return "after each of the party's exchanges"
    if first.event == "time_up" and is_own:
        return "when its time is up"
    return f"when {subject} {_said_once('is ', [happens(each.event, each.against) for each in triggers])}"
