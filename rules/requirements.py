"""Whether a party, pooling its skills, meets a requirement (V3), and if not, what is missing."""

from collections.abc import Collection, Iterable, Sequence

from rules.cards import ATTACHABLE, Card, CardType
from rules.effects import Change, Lasting, Opens
from rules.profiles import Profile
from rules.stats import Value
from rules.terms import COMPARISONS, Alternative, Term, parse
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
            if _wild_fits(term, skills):
                short[place : place + 1] = [(term, have + 1)] if have + 1 < term.count else []
                reasons.append(f"{name} can supply {term.words}")
                break
    return reasons, short


def _wild_fits(term: Term, skills: frozenset[str]) -> bool:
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


def pool(cards: Iterable[Card]) -> list[Profile]:
    """The party that these cards could make, for planning before a game.

    Each card's unconditional gifts go to the first Character who can use it. The estimate errs low, never high.
    """
    held = [card for card in cards if card.fits_hand]
    characters = [Profile.printed(card) for card in held if card.is_character]
    party = list(characters)
    for card in held:
        if card.is_character or card.type not in (*ATTACHABLE, CardType.GLOBAL_EFFECT) or card.turns:
            continue
        if bearer := next((member for member in characters if can_use(card.requires, card.energy, [member])), None):
            party.append(Profile.printed(card))
            for effect in card.effects:
                if _always_helps(effect) and bearer.matches(effect.only):
                    bearer.learn(effect)
    for member in characters:
        for effect in member.card.effects:
            if _always_helps(effect) and effect.who == "self" and effect.form != 2:
                member.learn(effect)
                if isinstance(effect, Change):
                    member.stats |= effect.set
    return party


def _always_helps(effect: Lasting) -> bool:
    return effect.who in ("self", "party") and not (effect.against or effect.when or effect.unless or effect.ask)


def can_use(requires: str, energy: int | None, user: Sequence[Profile], ticked: Collection[str] = ()) -> bool:
    """D4. `user` is a Character with its attached cards, or a whole party."""
    enough = not energy or any(member.card.is_character and member.stats.get("energy", 0) >= energy for member in user)
    return enough and judge(requires, user, ticked).met


def opens_for(location: Card, party: Sequence[Profile], *, storming: bool = True) -> bool:
    """Whether a pooled party could scavenge under a Location: access (M3), then its requirement or a storming (V3)."""
    characters = [member for member in party if member.card.is_character]
    if not characters or not location.realms <= {realm for member in party for realm in member.access}:
        return False
    if not location.storm_only and judge(location.requires, party).met:
        return True
    place = Profile.printed(location)
    if any(_is_key(effect, place) for member in party for effect in member.card.effects):
        return True
    attack = sum(member.stats.get("attack", 0) for member in characters)
    return storming and "defense" in place.stats and attack >= place.stats["defense"]


def could_open(location: Card, cards: Iterable[Card]) -> bool:
    """Whether a party holding all these cards could scavenge under a Location. Storming counts if one blow does it."""
    return opens_for(location, pool(cards))


def _is_key(effect: object, place: Profile) -> bool:
    return isinstance(effect, Opens) and not effect.ignoring and _always_helps(effect) and place.matches(effect.only)


def helps_open(location: Card, card: Card) -> bool:
    """Whether a card gives any part of what a Location asks for."""
    if not card.fits_hand:
        return False
    helper, place = Profile.printed(card), Profile.printed(location)
    effects = [*card.effects, *(effect for play in card.plays for effect in play.effects)]
    if any(isinstance(effect, Opens) and not effect.ignoring and place.matches(effect.only) for effect in effects):
        return True
    for effect in effects:
        if isinstance(effect, Lasting):
            helper.learn(effect)
    if location.realms & helper.access:
        return True
    return any(_contributes(helper, term) for alternative in parse(location.requires) for term in alternative)


def _contributes(helper: Profile, term: Term) -> bool:
    trait = term.lone
    if term.negated or term.question:
        return False
    if trait and trait.sort in ("skill", "element"):
        return helper.level(trait) > 0 or any(_wild_fits(term, skills) for skills in helper.wilds)
    if trait and trait.sort == "threshold" and trait.word == "energy":
        return helper.stats.get("energy", 0) > 0
    return all(map(helper.passes_for, term.traits))
