"""Whether a party, pooling its skills, meets a requirement (V3), and if not, what is missing."""

from collections.abc import Collection, Sequence

from rules.cards.conditions import COMPARISONS, Alternative, Term, parse
from rules.cards.profiles import Profile
from rules.cards.stats import Value
from rules.refusal import Refusal
from rules.words import ELEMENTS, listed


class Verdict(Value, frozen=True):
    met: bool
    reason: str = ""  # When met: "Nabiki has Investigation".
    missing: tuple[tuple[str, ...], ...] = ()  # Otherwise: what each alternative lacks.
    questions: tuple[str, ...] = ()  # Questions to the table whose "yes" could still meet it.

    @property
    def lacking(self) -> str:
        return ", or ".join(listed(terms) for terms in self.missing)


def judge(requirement: str, party: Sequence[Profile], ticked: Collection[str] = (), ignoring: int = 0) -> Verdict:
    """`party` holds the Characters and the cards they have in use. `ticked` are the questions answered yes."""
    missing: list[tuple[str, ...]] = []
    asked: list[str] = []
    for alternative in parse(requirement):
        reasons, short = _try(alternative, party, ticked)
        if not short or (len(alternative) > 1 and len(short) <= min(ignoring, len(alternative) - 1)):
            return Verdict(True, "; ".join(reasons + [f"{term.words} is waived" for term, _ in short]))
        missing.append(tuple(_shortfall(term, have) for term, have in short))
        if all(term.question for term, _ in short):
            asked += [term.words for term, _ in short]
    return Verdict(not missing, missing=tuple(missing), questions=tuple(asked))


def unqualified(
    card: str, requires: str, energy: int | None, user: Sequence[Profile], ticked: Collection[str], who: str
) -> Refusal | None:
    """D4: why this Character, or this party, cannot use a card. Energy is a minimum and is never spent (C5)."""
    most = max((each.stats.get("energy", 0) for each in user if each.card.is_character), default=0)
    if energy and most < energy:
        return Refusal("D4", f"{card} needs Energy {energy}, and {who} has {most}.")
    verdict = judge(requires, user, ticked)
    return None if verdict.met else Refusal("D4", f"To use {card}, {who} needs {verdict.lacking}.")


def _try(
    alternative: Alternative, party: Sequence[Profile], ticked: Collection[str]
) -> tuple[list[str], list[tuple[Term, int]]]:
    reasons: list[str] = []
    short: list[tuple[Term, int]] = []
    for term in alternative:
        have, holders = (int(term.question in ticked), []) if term.question else _count(term, party)
        if (have >= term.count) == term.negated:
            short.append((term, have))
        elif holders and not term.negated:
            reasons.append(_reason(term, holders))
        else:
            reasons.append(f"the table says “{term.words}”" if term.question else term.words)
    wilds = [(member.card.name, skills) for member in party for skills in member.wilds]
    # The choosiest wild skills go first, so that "any skill" is kept for what nothing else covers.
    for name, skills in sorted(wilds, key=lambda wild: len(wild[1]) or 99):
        for place, (term, have) in enumerate(short):
            if wild_fits(term, skills):
                short[place : place + 1] = [(term, have + 1)] if have + 1 < term.count else []
                reasons.append(f"{name} can supply {term.words}")
                break
    return reasons, short


def wild_fits(term: Term, skills: frozenset[str]) -> bool:
    if term.negated or term.lone is None or term.lone.sort not in ("skill", "element"):
        return False
    return not skills or not skills.isdisjoint(ELEMENTS if term.lone.sort == "element" else (term.lone.word,))


def _count(term: Term, party: Sequence[Profile]) -> tuple[int, list[Profile]]:
    """How much of a term the party has, and who has it."""
    trait = term.lone
    characters = [member for member in party if member.card.is_character]
    if trait and trait.sort in ("skill", "element"):
        return sum(member.level(trait) for member in characters), [m for m in characters if m.level(trait) > 0]
    if trait and trait.sort == "threshold" and (trait.scope == "total" or (trait.word, trait.scope) == ("energy", "")):
        total = sum(member.stats.get(trait.stat, 0) for member in characters)
        return int(COMPARISONS[trait.sign](total, trait.number)), [m for m in characters if m.stats.get(trait.stat)]
    personal = any(each.sort in ("skill", "gender") for each in term.traits)
    holders = [member for member in (characters if personal else party) if all(map(member.passes_for, term.traits))]
    return sum(max(member.level(trait), 1) if trait else 1 for member in holders), holders


def _reason(term: Term, holders: list[Profile]) -> str:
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
