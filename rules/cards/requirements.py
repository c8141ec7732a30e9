"""Whether a party, pooling its skills, meets a requirement (V3), and if not, what is missing."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.cards.conditions import COMPARISONS, Alternative, Condition, Scope, Term, parse
from rules.cards.profiles import Profile
from rules.cards.skills import ELEMENTS
from rules.refusal import Refusal
from rules.words import listed


class Party(NamedTuple):
    """All that a requirement is judged against."""

    members: Sequence[Profile]  # The Characters, and the cards that they have in use.
    ticked: Collection[str] = ()  # The questions answered yes, and the game's options that conditions can name.
    around: Callable[[Scope], Sequence[Profile]] = lambda scope: ()  # The cards that a term's scope looks at.


class _Attempt(NamedTuple):
    met: list[tuple[Term, list[Profile]]]
    supplied: list[tuple[Term, Profile]]  # By a wild skill.
    short: list[tuple[Term, int]]


@dataclass
class Verdict:
    """Its words are only put together when they are asked for."""

    met: bool
    attempts: list[_Attempt]  # The one that succeeded, or else one for each alternative.

    @cached_property
    def reason(self) -> str:
        """Says why it is met: "Nabiki has Investigation"."""
        met, supplied, short = self.attempts[0] if self.attempts else ([], [], [])
        return "; ".join(
            [_reason(term, holders) for term, holders in met]
            + [f"{member.card.name} can supply {term.words}" for term, member in supplied]
            + [f"{term.words} is waived" for term, _ in short]
        )

    @cached_property
    def missing(self) -> tuple[tuple[str, ...], ...]:
        """Says what each alternative lacks."""
        ways = (tuple(_shortfall(*each) for each in tried.short) for tried in self.attempts)
        return () if self.met else tuple(dict.fromkeys(ways))

    @cached_property
    def lacking(self) -> str:
        return ", or ".join(listed(terms) for terms in self.missing)

    @cached_property
    def questions(self) -> tuple[str, ...]:
        """Lists the questions to the table whose "yes" could still meet it."""
        hopeful = [tried.short for tried in self.attempts if all(term.question for term, _ in tried.short)]
        return () if self.met else tuple(term.words for short in hopeful for term, _ in short)


def judge(requirement: Condition, party: Party, ignoring: int = 0) -> Verdict:
    attempts = []
    for alternative in parse(requirement) if requirement else ():
        tried = _try(alternative, party)
        if not tried.short or (len(tried.short) <= ignoring and _has_a_start(tried)):
            return Verdict(True, [tried])
        attempts.append(tried)
    return Verdict(not attempts, attempts)


def _has_a_start(tried: _Attempt) -> bool:
    """However much is waived, the party must have some of what is asked."""
    return bool(tried.met or tried.supplied) or any(have and not term.negated for term, have in tried.short)


def unqualified(
    card: str,
    requires: Condition,
    energy: int | None,
    user: Party,
    who: str,
    judging: Callable[[Condition, Party], Verdict] = judge,
) -> Refusal | None:
    """D4: why this Character, or this party, cannot use a card. Energy is a minimum and is never spent (C5)."""
    if energy:
        most = max([0] + [each.stats.get("energy", 0) for each in user.members if each.card.is_character])
        if most < energy:
            return Refusal("D4", f"{card} needs Energy {energy}, and {who} has {most}.")
    if requires and not (verdict := judging(requires, user)).met:
        return Refusal("D4", f"To use {card}, {who} needs {verdict.lacking}.")
    return None


def _try(alternative: Alternative, party: Party) -> _Attempt:
    tried = met, supplied, short = _Attempt([], [], [])
    for term in alternative:
        have, holders = _count(term, party)
        if (have >= term.count) == term.negated:
            short.append((term, have))
        else:
            met.append((term, holders))
    if not (short and (wilds := [(each, skills) for each in party.members if each.wilds for skills in each.wilds])):
        return tried
    # The choosiest wild skills go first, so that "any skill" is kept for what nothing else covers.
    for member, skills in sorted(wilds, key=lambda wild: (len(wild[1]) or 99, sorted(wild[1]))):
        for place, (term, have) in enumerate(short):
            if wild_fits(term, skills):
                short[place : place + 1] = [(term, have + 1)] if have + 1 < term.count else []
                supplied.append((term, member))
                break
    return tried


def wild_fits(term: Term, skills: frozenset[str]) -> bool:
    if (
        term.negated
        or term.scope not in ("", "here")
        or term.lone is None
        or term.lone.sort not in ("skill", "element")
    ):
        return False
    return not skills or not skills.isdisjoint(ELEMENTS if term.lone.sort == "element" else (term.lone.word,))


def _count(term: Term, party: Party) -> tuple[int, list[Profile]]:
    """How much of a term the party has, and who has it."""
    trait = term.lone
    if trait and trait.sort in ("question", "option"):
        return int(trait.word in party.ticked), []
    cards = party.members if term.scope in ("", "each", "for most") else party.around(term.scope)
    if term.scope in ("each", "for most"):
        fits = [member.fits(term) for member in cards if member.card.is_character]
        return term.count * (all(fits) if term.scope == "each" else 2 * sum(fits) > len(fits)), []
    if trait and trait.sort in ("skill", "element"):
        have, holders = 0, []
        for member in cards:
            if member.skills and member.card.is_character and (level := member.level(trait)):
                have += level
                holders += [member] * (level > 0)
        return have, holders
    if trait and trait.sort == "threshold" and (trait.scope == "total" or (trait.word, trait.scope) == ("energy", "")):
        characters = [member for member in cards if member.card.is_character]
        total = sum(member.measure(trait.word) or 0 for member in characters)
        return int(COMPARISONS[trait.sign](total, trait.number)), [m for m in characters if m.measure(trait.word)]
    if not (holders := [member for member in cards if member.fits(term)]):
        return 0, holders
    if not term.scope and any(each.sort in ("skill", "gender") for each in term.traits):
        holders = [member for member in holders if member.card.is_character]
    return sum(max(member.level(trait), 1) if trait else 1 for member in holders), holders


def _reason(term: Term, holders: list[Profile]) -> str:
    if term.question:
        return f"the table says “{term.words}”"
    if term.negated or term.scope or not holders:
        return term.words
    first = term.traits[0]
    if term.count == 1 and first.sort != "threshold":
        holders = holders[:1]
    names = listed(member.card.name for member in holders)
    if first.sort in ("skill", "element", "threshold") or holders[0].level(first):
        return f"{names} {'has' if len(holders) == 1 else 'have'} {term.words}"
    return f"{names} {'is' if len(holders) == 1 else 'are'} here" + ("" if term.words in names else f" ({term.words})")


def _shortfall(term: Term, have: int) -> str:
    if term.question:
        return f"a yes to “{term.words}”"
    return f"{term.words} (you have {have})" if have and not term.negated else term.words
