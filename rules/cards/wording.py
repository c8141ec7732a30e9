"""Conditions as a player would say them, for refusals and questions as well as for a card's plain words."""

import re
from functools import lru_cache
from itertools import groupby

from rules.cards import effects as fx
from rules.cards.conditions import Condition, Term, parse
from rules.cards.nouns import many, measure, nouns_of, one, skill, time, trait_of
from rules.cards.plays import Play
from rules.cards.skills import counted
from rules.words import listed

# What a card does, or has done to it, at each moment. Its opponent or the cause follows the word after "|".
_MOMENTS: dict[fx.Moment, str] = {
    "turned_up": "is turned up",
    "gained": "is gained",
    "attached": "is attached|to",
    "played": "is played|on",
    "arrives": "meets an arriving party|with",
    "scavenges": "is scavenged|for",
    "fight": "starts an exchange|with",
    "exchange": "ends an exchange|with",
    "hurt": "is hurt|by",
    "hits": "deals damage|to",
    "repels": "survives an attack|by",
    "down": "goes down",
    "fells": "fells|",
    "bonked": "is Bonked|by",
    "slain": "is slain|by",
    "defeated": "is defeated|by",
    "destroyed": "is destroyed|by",
    "charmed": "is charmed|by",
    "turn_start": "starts a turn",
    "turn_end": "ends a turn",
    "time_up": "runs out of time",
    "attacked": "is attacked|by",
    "wooed": "faces a charm|from",
    "round": "sees the party end an exchange|with",
    "struck": "is struck|by",
    "resists": "resists a charm|from",
}
MOMENTS = {moment: words.split("|")[0].replace("fells", "fells an opponent") for moment, words in _MOMENTS.items()}
_PLACES = {"": "in the party", "in play": "in play", "here": "here", "defeated": "already defeated", "dead": "dead"}


def happens(moment: fx.Moment, against: Condition = "") -> str:
    """Gives "is hurt", or "is hurt by a Robot"."""
    if not against:
        return MOMENTS[moment]
    verb, _, link = _MOMENTS[moment].partition("|")
    return " ".join(filter(None, (verb, link if "|" in _MOMENTS[moment] else "against", one(against, "opponent"))))


def only_if(play: Play, subject: str) -> str:
    """Gives the conditions on which a play can be made: "if Priss is here"."""
    pooled = [f"if {holds(play.when)}"] if play.when else []
    return listed(pooled + ([of_itself(play.itself, subject)] if play.itself else []))


@lru_cache(maxsize=4096)
def needed(condition: Condition) -> str:
    """Gives what a requirement asks for: "Police and Driving, or 3 female Characters"."""
    alternatives = [listed(map(_thing, terms)) for terms in parse(condition)]
    return (
        ", or ".join(alternatives)
        if any(" and " in each or " or " in each for each in alternatives)
        else listed(alternatives, "or")
    )


def _thing(term: Term) -> str:
    if term.question:
        return f"a yes to “{term.words}”"
    place = f" {_PLACES[term.scope]}" if term.scope not in ("", "each", "for most") else ""
    return f"{_denial(term)}{_bare(term)}{place}"


def _denial(term: Term) -> str:
    fewer = "less than " if term.traits[0].sort in ("skill", "element") else "fewer than "
    return ("no " if term.count == 1 else fewer) * term.negated


def _bare(term: Term) -> str:
    """Gives a term without its place and its "not"."""
    words, count = counted(term.words.removesuffix(term.scope).strip().removeprefix("not " * term.negated))
    trait = term.lone
    if term.scope == "each":
        return f"only {many(words)}"
    if term.scope == "for most":
        return f"mostly {many(words)}"
    if trait and trait.sort == "option":
        return "draw pile" if term.negated else "a draw pile"
    if term.traits[0].sort in ("skill", "element") and " with " not in words:
        return (trait.word if trait and trait.sort == "skill" else skill(words)) + f" x{count}" * (count > 1)
    if trait and trait.sort == "threshold" and not term.scope and count == 1:
        return measure(trait)
    personal = any(each.sort in ("gender", "state", "threshold", "skill", "carrying") for each in term.traits)
    kind = "Character" if personal else "card"
    if count > 1:
        return many(words, kind, f"{count}") if not nouns_of(words, kind)[0].is_name else f"{count} × {one(words)}"
    return listed((noun.words() for noun in nouns_of(words, kind)), "or") if term.negated else one(words, kind)


@lru_cache(maxsize=4096)
def holds(condition: Condition) -> str:
    """Gives a condition on the party as a clause: "the party has Police", "Full Moon or False Moon is in play"."""
    alternatives = parse(condition)
    if all(len(terms) == 1 for terms in alternatives):
        return _clauses([terms[0] for terms in alternatives], "or")
    if len({_frame(term) for terms in alternatives for term in terms} | {"the party has {}"}) == 1:
        return f"the party has {needed(condition)}"
    return ", or ".join(_clauses(list(terms), "and") for terms in alternatives)


def _clauses(terms: list[Term], joiner: str) -> str:
    clauses = []
    for frame, alike in groupby(terms, _frame):
        things = [_filling(term) for term in alike]
        is_plural = (len(things) > 1 and joiner == "and") or things[-1][0].isdigit()
        clauses.append((frame.replace("{} is", "{} are") if is_plural else frame).format(listed(things, joiner)))
    return f", {joiner} ".join(clauses) if any(f" {joiner} " in each for each in clauses) else listed(clauses, joiner)


def _frame(term: Term) -> str:
    trait = term.traits[0]
    if term.question:
        return "the table says yes to {}"
    if trait.sort == "option":
        return "there is {}"
    if trait.sort == "threshold" and trait.word in ("turn", "exchange") and term.lone:
        return "it is {}"
    if term.scope in ("", "each", "for most"):
        return "the party has {}"
    return f"those {_PLACES[term.scope]} have {{}}" if _is_had(term) else f"{{}} is {_PLACES[term.scope]}"


def _is_had(term: Term) -> bool:
    return term.lone is not None and term.lone.sort in ("skill", "element")


def _filling(term: Term) -> str:
    if term.question:
        return f"“{term.words}”"
    return time(term.traits[0], "the") if _frame(term) == "it is {}" else _denial(term) + _bare(term)


@lru_cache(maxsize=4096)
def of_itself(condition: Condition, subject: str = "it") -> str:
    """Gives a condition on one card as a clause, with its own "if" or "in": "if it has 3 or more counters"."""
    alternatives = [
        [part for term in terms.split(" & ") for part in term.split(" with ")] for terms in str(condition).split(" or ")
    ]
    trait = trait_of(alternatives[0][0])[0]
    if sum(map(len, alternatives)) == 1 and trait.word in ("turn", "exchange") and not trait.negated:
        return f"in {time(trait, 'its')}"
    clauses = []
    for parts in alternatives:
        verbs = groupby(map(_predicate, parts), lambda each: each[0])
        said = [(verb, [rest for _, rest in alike]) for verb, alike in verbs]
        clauses.append(
            listed(f"{verb} {listed(rest, 'and' if verb in ('is', 'has') else 'or')}" for verb, rest in said)
        )
    words = f"if {subject} {listed(clauses, 'or')}"
    return re.sub(
        r"any (Defense left)(?:,| and) under (\d+) \1", lambda found: f"1 to {int(found[2]) - 1} {found[1]}", words
    )


def _predicate(part: str) -> tuple[str, str]:
    trait, words = trait_of(part)
    if trait.sort == "threshold" and trait.word in ("turn", "exchange", "form"):
        return "is not in" if trait.negated else "is in", time(trait, "its")
    if trait.sort in ("threshold", "skill", "element"):
        return "lacks" if trait.negated else "has", measure(trait) if trait.sort == "threshold" else skill(words)
    verb = "is not" if trait.negated else "is"
    if trait.sort in ("state", "gender"):
        return verb, "Bonked" if words == "bonked" else words.lower()
    return verb, f"carrying {one(words[9:], 'card')}" if trait.sort == "carrying" else one(words, "card")
