"""Words for the cards, piles and numbers that an effect's selectors stand for."""

import re
from dataclasses import dataclass, field

from rules.cards.card import ATTACHABLE, Card, CardType
from rules.cards.conditions import Condition
from rules.cards.effects import Put, fraction
from rules.cards.kinds import Zone
from rules.cards.nouns import many, nouns_of, one, ordinal
from rules.cards.selectors import Per, Quantity, Select, Where, Who
from rules.cards.stats import STATS
from rules.cards.wording import of_itself
from rules.words import listed, plural

_KINDS = {"party": "Character", "dead": "dead Character"}
_PARTIES = {
    "every Character": "every party",
    "every rival Character": "every rival party",
    "a chosen Character": "a chosen party",
    "a chosen rival Character": "a rival party",
    "each of them": "their party",
}
_MOST = {"strongest": "strongest", "weakest": "weakest", "attack": "hardest-hitting", "nearest": "nearest"}
_MEASURES = {
    "counters": "counter on {}",
    "uses": "use left on {}",
    "damage": "point of damage on {}",
    "wounds": "time that {} has taken their Defense in damage",
    "left": "point of Defense left to {}",
    "turn": "turn that {} has been in play",
    "exchange": "exchange that {} has fought",
}


@dataclass
class Voice:
    """What the words for cards mean at one point of a sentence."""

    me: str = "its user"
    card: str = "this card"
    it: str = "that card"
    them: str = "them"
    opponent: str = "the opponent"
    has_uses: bool = False
    on_board: bool = False  # The card is a Disaster or a Location.
    in_steps: bool = False  # A lasting effect here is left on the cards that it reaches.
    nested: bool = False  # These are the steps inside another effect.
    target: Select | None = None
    named: list[str] = field(default_factory=list)  # What the target is called, once it has been introduced.

    @classmethod
    def of(cls, card: Card | None) -> "Voice":
        if card is None or card.type in (CardType.FLASH, CardType.COMBAT, CardType.GLOBAL_EFFECT):
            return cls(has_uses=bool(card and card.uses))
        if card.type in ATTACHABLE:
            return cls("its bearer", has_uses=bool(card.uses))
        if card.is_character:
            name = card.name.split(" (")[0]
            return cls(name, name, has_uses=bool(card.uses))
        itself = f"this {'Haven' if card.type is CardType.HAVEN else card.type.family.capitalize()}"
        clings = any(
            isinstance(each, Put) and (each.who, each.to) == ("card", "attached") for each in card.all_effects()
        )
        return cls("its bearer" if clings else itself, itself, has_uses=bool(card.uses), on_board=not card.fits_hand)

    def whom(self, who: Who, only: Condition = "", kind: str = "Character", *, any_one: bool = False) -> str:
        """Always gives a singular, such as "each of your Robots". With `any_one` it is "one of your Robots"."""
        if isinstance(who, Select):
            return self.selected(who, only, kind, any_one=any_one)
        each, every = ("one of", "") if any_one else ("each of", "every")
        match who:
            case "party" if not only and kind == "Character" and not any_one:
                return "the party"
            case "party" | "others":
                return many(only, kind, f"{each} your{' other' * (who == 'others')}")
            case "everyone" | "disasters":
                kind = "Disaster" if who == "disasters" else kind
                return one(_both(only, kind) if kind in ("Character", "Disaster") and only else only, kind, every)
            case "rivals":
                return one(only, kind, f"{every or 'a'} rival")
            case "vehicles":
                return many(only, "Vehicle", f"{each} your")
            case "random":
                return many(only, kind, "a random one of your")
            case "strongest":
                return one(only, kind, "your strongest")
            case "target":
                return self._target(only, kind)
            case "their_party":
                party = "that party" if self.named else "a rival party" if self._aims_at_rival else "a chosen party"
                self.named[:] = self.named or ["that Character"]
                return party if only in ("", "Character") else f"{one(only, kind, 'every')} in {party}"
            case "self" if only:
                return one(only, kind)
            case "opponent" if only:
                return one(
                    only, "opponent", "" if nouns_of(str(only), "opponent")[0].head == "opponent" else "an opposing"
                )
        words = {"self": self.me, "card": self.card, "it": self.it, "them": self.them, "opponent": self.opponent}[who]
        return f"{words} ({of_itself(only)})" if only else words

    @property
    def itself(self) -> str:
        """The subject of a condition on the card itself."""
        return "it" if self.on_board and not self.nested else self.card

    @property
    def _aims_at_rival(self) -> bool:
        return self.target is not None and self.target.whose == "rivals"

    def _target(self, only: Condition, kind: str) -> str:
        if self.named:
            return self.named[0]
        aim = self.target or Select(whose="anybody")
        kind = _kind_of(aim, kind) if self.target else kind
        nouns = nouns_of(_both(aim.only, only), kind)
        self.named.append(
            f"that {nouns[0].head.removeprefix('dead ')}" if len(nouns) == 1 and not nouns[0].is_name else "that card"
        )
        if not self.target:
            return one(only, kind, "a chosen")
        return self.selected(aim, only, kind, picked=True)

    def selected(
        self, wanted: Select, only: Condition, kind: str, *, any_one: bool = False, picked: bool = False
    ) -> str:
        only, kind, among = _both(wanted.only, only), _kind_of(wanted, kind), set(wanted.among)
        if wanted.of and not wanted.via:
            return self.whom(wanted.of, only, kind, any_one=any_one)
        if wanted.via == "bearer" and wanted.of:
            return f"{one(only, 'Character', 'the')} carrying {self.whom(wanted.of, any_one=True)}"
        placed = wanted.of or wanted.within is not None or wanted.reach or wanted.most == "nearest"
        whose = "anybody" if among == {"board"} else wanted.whose or ("anybody" if placed else "mine")
        mine = whose == "mine" and "board" not in among
        sorts = ["other"] * wanted.but_self + ["rival"] * (whose == "rivals" and "Disaster" not in only)
        sorts += ["discarded"] * (among == {"discarded"}) + ["face-up"] * (
            among == {"board"} and kind == "card" and not only
        )
        sorts += ["dead"] * (among == {"dead"} and bool(only))
        is_chosen = picked or wanted.pick == "choose"
        if wanted.most:
            most = _MOST.get(wanted.most) or f"{ordinal(wanted.skip + 1) + ' ' if wanted.skip else ''}latest"
            words = one(only, kind, " ".join(["your" if mine else "the", most, *sorts]))
        elif wanted.pick != "all" and wanted.count > 1:
            how = "chosen" if is_chosen else "random"
            words = many(only, kind, " ".join([str(wanted.count), *(["of your"] if mine else [how]), *sorts]))
            words += ", at random," * (mine and not is_chosen)
        elif mine:
            start = "a random one" if wanted.pick == "random" else "one" if is_chosen or any_one else "each"
            words = many(only, kind, " ".join([start, "of your", *sorts]))
        else:
            start = "a random" if wanted.pick == "random" else "a chosen" if is_chosen else "a" if any_one else "every"
            words = one(only, kind, " ".join([start, *sorts]))
        if whose == "rivals" and "Disaster" in only:
            words = words.replace("Character", "rival Character")
        return " ".join(filter(None, (words, *self._whereabouts(wanted, among, mine=mine))))

    def _whereabouts(self, wanted: Select, among: set[Zone], *, mine: bool) -> list[str]:
        anchor = self.whom(wanted.of, any_one=True) if wanted.of else ""
        steps = self._steps(wanted.reach or wanted.within or 0)
        if wanted.via == "near":
            place = (
                f"{steps} of {anchor}"
                if steps
                else "on a chosen party's pile"
                if anchor == "a chosen Character"
                else f"on the pile of {anchor}"
            )
        else:
            place = {
                "attached": f"{'carried by' if 'party' in anchor else 'on'} {anchor}",
                "player": f"in {party_of(anchor)}",
            }.get(wanted.via or "", "")
            place = " ".join(filter(None, (place, steps or "here" * (wanted.within == 0))))
        zone = (
            "in stock" if among == {"stock"} else "in use" if among == {"attached"} and wanted.via != "attached" else ""
        )
        left_out = f"(not counting {self.whom(wanted.but, kind='card', any_one=True)})" if wanted.but else ""
        if isinstance(wanted.but, Select) and (wanted.but.among, str(wanted.but.only)) == (("stock",), "not Item"):
            left_out = "in play"
        return [zone, place, left_out, "(its player picks)" * (wanted.by == "owner" and not mine)]

    def _steps(self, reach: int | Quantity) -> str:
        if isinstance(reach, Quantity):
            return f"within a step for each {self.unit(reach)}"
        return f"within {plural(reach, 'step')}" if reach else ""

    def pile(self, where: Where) -> str:
        anchor = "" if where.of == "card" else self.whom(where.of)
        if where.haven:
            return f"the own Haven of {anchor}" if anchor else "the party's own Haven"
        showing = [
            where.has and f"with {one(where.has, 'card')}",
            where.lacks and f"without {one(where.lacks, 'card')}",
        ]
        sort = "".join(f" {each}" for each in showing if each)
        if where.shift:
            east, south = where.shift
            ways = [(east, "east" if east > 0 else "west"), (south, "south" if south > 0 else "north")]
            steps = listed(f"{plural(abs(n), 'step') if abs(n) < 20 else 'farthest'} {way}" for n, way in ways if n)
            return f"the pile {steps}" + f" of {anchor}" * bool(anchor)
        anywhere = where.within >= 99 or not (where.within or where.reach)
        start = f" of {anchor}" * bool(anchor and not where.reach)
        near = "" if anywhere else f" {self._steps(where.reach or where.within)}{start}"
        if where.most:
            return f"the {where.most} {'other ' * where.elsewhere}pile{sort}{near}"
        if not (where.within or where.reach or where.has):
            return f"the pile of {anchor}" if anchor else "this pile"
        how = "chosen" if where.pick == "choose" else "random"
        if where.within == 1 and where.elsewhere:
            return f"a {how} neighbouring pile{sort}"
        return f"a {how} pile{sort}{near}" + " (not this one)" * (where.elsewhere and not near)

    def equal(self, per: Per) -> str:
        """Gives what follows "equal to", or nothing if the number is not simply a stat."""
        per = Quantity(per) if isinstance(per, str) else per
        if per.measure.lower().removeprefix("base ") not in STATS or per.at_most or per.times not in (1, 0.5):
            return ""
        stat = self.unit(Quantity(per.measure, per.of)).removeprefix("point of ")
        shift = f" {'plus' if per.plus > 0 else 'less'} {abs(per.plus)}" * bool(per.plus)
        return (
            "half " * (per.times != 1)
            + ("its " if self.me == "it" else f"{self.me}'s ") * (per.of == "self")
            + stat
            + shift
        )

    def unit(self, per: Per) -> str:
        """Gives what follows "for each"."""
        if isinstance(per, str):
            if per == "Character":
                return "Character in the party"
            total = per.lower().startswith("total ")
            per = Quantity(per[6:], "party") if total else Quantity(per)
        word = per.measure.lower().removeprefix("base ")
        whose = self.whom(per.of, kind="Character", any_one=per.measure == "cards")
        if per.measure == "cards":
            words = whose.removeprefix("any ").removeprefix("a ")
            words = {"the opponent": "opponent", "them": "of them"}.get(words, words.replace("one of ", "of ", 1))
        elif word in _MEASURES:
            words = _MEASURES[word].format("it" if per.of in ("self", "card") else whose)
        else:
            what = f"{'printed ' * (word != per.measure.lower())}{word.capitalize()}" if word in STATS else per.measure
            if per.of != "self":
                owning = "its" if whose == "it" else f"{whose}'s"
                what = f"{owning} {what}" if len(whose.split()) <= 2 else f"{what} that {whose} has"
            words = f"{'point' if word in STATS else 'level'} of {what}"
        scale = fraction(per.times)
        if scale.numerator == 1 < scale.denominator:
            words = f"{scale.denominator} " + (
                re.sub(r"^(point|level|counter|use|turn)\b", r"\1s", words) if per.measure != "cards" else f"× {words}"
            )
        notes = [
            "" if scale.numerator == 1 else f"times {scale}",
            f"plus {per.plus}" if per.plus > 0 else f"less {-per.plus}" if per.plus < -1 else "",
            f"at most {per.at_most}" if per.at_most else "",
        ]
        return words + " after the first" * (per.plus == -1) + f" ({', '.join(filter(None, notes))})" * any(notes)


def party_of(whom: str) -> str:
    """Gives "a rival party" for the party of a chosen rival Character, and so on."""
    for start, party in _PARTIES.items():
        if whom.startswith(start) and not whom.removeprefix(start).startswith((" with", " other", " carrying", " or")):
            return party + whom.removeprefix(start)
    return f"the party of {whom}"


def _kind_of(wanted: Select, kind: str) -> str:
    if not wanted.among:
        return "card" if wanted.via == "attached" else kind if wanted.of and not wanted.via else "Character"
    plain = _KINDS.get(wanted.among[0], "card") if len(wanted.among) == 1 else "card"
    if set(wanted.among) == {"party", "board"}:
        return "Character or Disaster"
    return "Character" if wanted.only and plain == "dead Character" else plain


def _both(first: Condition, second: Condition) -> str:
    """Gives the condition that a card matches both."""
    if not (first and second) or str(first) == str(second):
        return str(first or second)
    return " or ".join(f"{a} & {b}" for a in str(first).split(" or ") for b in str(second).split(" or "))
