"""A Sheet is one piece with all that acts on it."""

from collections.abc import Sequence
from typing import TypeVar

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import Condition, Term, is_steady
from rules.cards.profiles import Profile
from rules.cards.stats import Stat
from rules.play.sums import Influence, add_up
from rules.state.pieces import Piece

Kind = TypeVar("Kind", bound=fx.BaseEffect)
_TEACHING = frozenset({fx.Skill, fx.CountsAs, fx.Access})


class Sheet(Profile):
    __slots__ = ("changes", "defense_left", "down", "gear", "hindered", "influences", "kinds", "piece", "steady")

    def __init__(self, piece: Piece, card: Card, influences: list[Influence], gear: list[Card]) -> None:
        super().__init__(card, piece.form)
        self.influences, self.gear = influences, gear
        self.kinds = {type(each.effect) for each in influences}
        self.hindered = fx.Hold in self.kinds or fx.Away in self.kinds
        self.steady: dict[Condition | Term, bool] = {}  # What it matches, of that which looks at no passing state.
        felt = [(each.effect, each) for each in influences if not each.effect.situational]
        self.changes = [(e, by) for e, by in felt if type(e) is fx.Change and e.who != "vehicles"]
        if not self.kinds.isdisjoint(_TEACHING):
            self.learn([effect for effect, _ in felt])
        self.stats = {stat: max(value, 0) for stat, value in self.stats.items()}
        for stat in self.changed:
            if (value := self._add_up(stat)) is not None:
                self.stats[stat] = value
        self._take(piece)

    def of(self, piece: Piece) -> "Sheet":
        """Gives the same sheet for the piece after a change, such as damage, that leaves its totals alone."""
        sheet = Sheet.__new__(Sheet)
        sheet.card, sheet.form, sheet.stats, sheet.hindered = self.card, self.form, self.stats, self.hindered
        sheet.skills, sheet.wilds, sheet.categories = self.skills, self.wilds, self.categories
        sheet.access, sheet.passes_as, sheet.steady = self.access, self.passes_as, self.steady
        sheet.influences, sheet.gear, sheet.kinds, sheet.changes = self.influences, self.gear, self.kinds, self.changes
        sheet._take(piece)
        return sheet

    def _take(self, piece: Piece) -> None:
        self.piece, defense = piece, self.stats.get("defense")
        self.defense_left = None if defense is None else defense - piece.damage  # X3. It may be below 0.
        self.down = defense is not None and defense <= piece.damage

    def _add_up(self, stat: Stat, parts: list[str] | None = None) -> int | None:
        scaled = fx.Attacks in self.kinds or fx.Amplify in self.kinds
        others = [each for each in self.influences if not each.effect.situational] if scaled else ()
        return add_up(stat, getattr(self.card.forms[self.form - 1], stat), self.changes, others, parts)

    @property
    def changed(self) -> set[Stat]:
        """The stats that something acts on."""
        stats = {stat for change, _ in self.changes for stat in change.stats}
        return stats | {"attack"} if fx.Attacks in self.kinds else stats

    @property
    def name(self) -> str:
        return self.card.name

    def stat(self, stat: Stat) -> int | None:
        return self.stats.get(stat)

    @property
    def away(self) -> bool:
        return fx.Away in self.kinds

    def explain(self, stat: Stat) -> str:
        """Gives the sum in words: "Defense 6 = 3 + Armor 2 + Training 1"."""
        parts: list[str] = []
        value = self._add_up(stat, parts)
        total = f"{stat.capitalize()} {'?' if value is None else value}"
        return f"{total} = {' '.join(parts)}" if value is not None and stat in self.changed else total

    def under(self, kind: type[Kind], against: Profile | None = None) -> list[tuple[Kind, Influence]]:
        """Lists its effects of one kind. Those that name an opponent count only against one that matches."""
        if kind not in self.kinds:
            return []
        return [
            (effect, each)
            for each in self.influences
            if type(effect := each.effect) is kind
            and effect.who != "opponent"
            and (not effect.against or (against is not None and against.matches(effect.against)))
        ]

    @property
    def strikes_everyone(self) -> bool:
        return any(effect.everyone for effect, _ in self.under(fx.Strikes))

    def immune_to(self, source: Profile) -> bool:
        return fx.Shield in self.kinds and any(shield.immune for shield, _ in self.under(fx.Shield, source))

    def stopped(self, activity: fx.Activity, other: Profile | None = None) -> str | None:
        """Names the card that stops it from doing this, to that opponent or with that card."""
        if fx.Away in self.kinds:
            return next(each.label for each in self.influences if isinstance(each.effect, fx.Away))
        for hold, by in self.under(fx.Hold, other) if fx.Hold in self.kinds else ():
            if hold.stops == "protect" and hold.cards:
                continue  # That depends on the victim.
            if hold.stops in ("act", activity) and (not hold.cards or (other and other.matches(hold.cards))):
                return by.label
        return None

    def will_protect(self, victim: Profile) -> bool:
        holds = (hold for hold, _ in self.under(fx.Hold) if hold.stops == "protect" and hold.cards)
        return not any(victim.matches(hold.cards) for hold in holds)

    def can(self, activity: fx.Activity, other: Profile | None = None) -> bool:
        """C6."""
        return not self.piece.bonked and not (self.hindered and self.stopped(activity, other))

    def shuns(self, other: "Sheet") -> bool:
        """Whether the two cannot work together."""
        return (
            (self.hindered or other.hindered)
            and other is not self
            and any(
                hold.stops == "join" and second.matches(hold.cards)
                for first, second in ((self, other), (other, self))
                for hold, _ in first.under(fx.Hold)
            )
        )

    def matches(self, condition: Condition) -> bool:
        if not condition:
            return True
        if (known := self.steady.get(condition)) is None:
            known = super().matches(condition)
            if is_steady(condition):
                self.steady[condition] = known
        return known

    def fits(self, term: Term) -> bool:
        if (known := self.steady.get(term)) is None:
            known = super().fits(term)
            if not term.watches:
                self.steady[term] = known
        return known

    def measure(self, word: str) -> int | None:
        piece = self.piece
        match word:
            case "left":
                return self.defense_left
            case "turn":
                return piece.age + 1
            case "exchange":
                return piece.exchanges + 1
            case "damage":
                return piece.damage
            case "wounds":  # How many times its Defense it has taken.
                return piece.damage // max(self.stats.get("defense", 1), 1)
            case "counters":
                return piece.counters
            case "uses":
                return piece.uses
        return super().measure(word)

    def is_in_state(self, word: str) -> bool:
        piece = self.piece
        match word:
            case "down":
                return self.down
            case "away":
                return self.away
            case "held":
                return self.hindered
            case "physical":  # A Combat card that is being played for that half.
                return any(
                    self.card.plays[way].half == "physical"
                    for way in piece.played_this_turn
                    if way >= 0 and self.card.plays
                )
            case "armed":
                return "Weapon" in self.categories or any("Weapon" in card.categories for card in self.gear)
        marks = {"bonked": piece.bonked, "damaged": piece.damage, "charmed": piece.charmed_by, "attached": piece.bearer}
        return bool(marks.get(word))

    def carried(self) -> Sequence[Profile]:
        return [Profile(card) for card in self.gear]
