"""The choices of victim and roles, and how far each falls short of its goal."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from rules.play import commands as cmd
from rules.play.blows import possible_victims, strikes
from rules.play.gates import on_haven
from rules.players.way_out import tallies as tl
from rules.players.way_out.effort import Effort
from rules.players.way_out.moves import POINT, Move
from rules.players.way_out.scene import Scene
from rules.players.way_out.tallies import BLANK, Line, Tallies, Tally, changed, value

Goal = Literal["cards", "attack", "charm", "survive"]  # "cards" wins with no exchange at all.
WINS: tuple[Goal, ...] = ("cards", "attack", "charm")
FAR = 10**6  # More than any sum of stats.


class Plan(NamedTuple):
    goal: Goal
    threat: str
    start: Tallies
    guarded: tuple[str, ...]  # Who must be standing at the end.
    struck: tuple[str, ...] = ()
    victim: str | None = None
    fighters: tuple[str, ...] = ()
    protectors: tuple[str, ...] = ()
    price: int = 0  # Of the Items that the exchange itself uses up.

    @property
    def idle(self) -> int:
        """The marks that make a fighter no use."""
        return tl.NO_CHARM if self.goal == "charm" else tl.NO_ATTACK | tl.HARMLESS

    def offense(self, tally: Tally) -> Line:
        return tally.charm if self.goal == "charm" else tally.attack

    def lacking(self, tallies: Tallies) -> int:
        """How much more it would take to win."""
        threat = tallies[self.threat]
        if self.goal == "survive" or (self.goal == "cards" and threat.marks & tl.BEATEN):
            return 0
        if not threat.can_fall:
            return FAR
        idle, charming = self.idle, self.goal == "charm"
        fighters = [tally for name in self.fighters if not (tally := tallies[name]).marks & idle]
        total = sum([value(tally.charm if charming else tally.attack) for tally in fighters])
        return max(threat.left - total + (threat.soaks if self.goal == "attack" else 0), 0)

    def falling(self, tallies: Tallies) -> dict[str, int]:
        """How much more Defense each Character who would be down needs."""
        blow = value(tallies[self.threat].attack) if self.struck else 0
        if self.goal == "attack" and tl.STRIKES_FIRST in [tallies[name].marks & _FIRST for name in self.fighters]:
            blow = 0
        short = {}
        for name in self.guarded:
            tally = tallies[name]
            damage = tally.damage
            if blow and name in self.struck and not tally.marks & tl.UNTOUCHED:
                hit = blow - tally.soaks
                if name == self.victim:
                    hit -= sum([value(tallies[each].defense) for each in self._protecting(tallies)])
                damage += max(hit, 0)
            left = value(tally.defense) - (damage - tally.healed if damage > tally.healed else 0)
            if left <= 0 and tally.can_fall and not (self.goal == "survive" and tally.marks & tl.CHEATS_DEATH):
                short[name] = 1 - left
        return short

    def _protecting(self, tallies: Tallies) -> tuple[str, ...]:
        return tuple(name for name in self.protectors if not tallies[name].marks & tl.NO_PROTECT)

    def exchange(self, tallies: Tallies) -> cmd.Scramble | None:
        if self.goal == "cards":
            return None
        fighters = tuple(name for name in self.fighters if not tallies[name].marks & self.idle)
        attack, charm = ((), fighters) if self.goal == "charm" else (fighters, ())
        protect = self._protecting(tallies)
        return cmd.Scramble(against=self.threat, victim=self.victim, attack=attack, charm=charm, protect=protect)


_FIRST = tl.STRIKES_FIRST | tl.NO_ATTACK


class Planner:
    """Attack and Charm never add up (X5), so all who fight do the same. They stay out only for a reason."""

    def __init__(self, scene: Scene, choices: list[list[Move]], effort: Effort) -> None:
        self.scene, self._effort = scene, effort
        self.understood = True  # False once the threat does something that the tallies miss.
        self._met: dict[tuple[frozenset[str], str | None], Tallies] = {}
        self._own = tuple(name for name, sheet in scene.party.items() if sheet.piece.owner == scene.player)
        victims = possible_victims(scene.sheets, scene.enemy.piece, scene.player) if strikes(scene.enemy) else []
        sturdiest = sorted((sheet.piece.id for sheet in victims), key=lambda name: -scene.tallies[name].left)
        self.victims: list[str | None] = [*sturdiest] or [None]
        self._everyone = scene.enemy.strikes_everyone
        self._within_reach = {
            name: [{move.changes[name] for move in moves if name in move.changes} for moves in choices]
            for name in scene.party
        }
        self._worn = [
            (piece.bearer, card.spent_by, card.points)
            for piece in scene.game.held(scene.player, "attached", "in_play")
            if piece.uses == 1 and (card := scene.game.card(piece)).spent_by in ("attack", "exchange")
        ]
        self._line_ups = list(self._find_line_ups())

    @property
    def can_fight(self) -> bool:
        scene, card = self.scene, self.scene.enemy.profile.card
        fights = card.fights or scene.tallies[scene.threat].can_fall
        return fights and not scene.enemy.piece.gone and not on_haven(scene.sheets, scene.player)

    def plans(self, goal: Goal, spared: frozenset[str] = frozenset(), *, sacrifice: bool = False) -> Iterator[Plan]:
        """`spared` need not be saved, and with `sacrifice` nor need the victim."""
        scene = self.scene
        guarded = tuple(name for name in self._own if name not in spared)
        if goal == "cards":
            yield Plan(goal, scene.threat, scene.tallies, guarded)
            return
        if not self.can_fight:
            return
        stopped = goal == "charm" and scene.game.options.charm_stops_blow and scene.enemy.profile.card.is_disaster
        for side in self._line_ups:
            for victim in self.victims:
                start = self._meet(frozenset([*side, victim] if victim else side), victim)
                struck = () if stopped or not victim else self._own if self._everyone else (victim,)
                kept = tuple(name for name in guarded if not (sacrifice and name == victim))
                plan = Plan(goal, scene.threat, start, kept, struck, victim, side)
                yield self._priced(plan)
                if struck and victim in kept and scene.game.options.protect:
                    for protectors in self._protectors(plan):
                        fighters = tuple(name for name in side if name not in protectors)
                        yield self._priced(plan._replace(fighters=fighters, protectors=protectors))
                if not struck and victim in side and not scene.befalls:
                    break

    def _meet(self, side: frozenset[str], victim: str | None) -> Tallies:
        scene, key = self.scene, (side, victim if self.scene.befalls else None)
        if key not in self._met:
            self._effort.spend(300)
            changes, understood = scene.meeting([name for name in scene.party if name in side], victim)
            self._met[key] = changed(scene.tallies, changes)
            self.understood &= understood
        return self._met[key]

    def _priced(self, plan: Plan) -> Plan:
        if not self._worn:
            return plan
        side = [*plan.fighters, *plan.protectors, *([plan.victim] if plan.victim else [])]
        users = {"attack": [*plan.fighters] if plan.goal != "charm" else [], "exchange": side}
        points = sum(n for bearer, by, n in self._worn if users[by] and (bearer is None or bearer in users[by]))
        return plan._replace(price=max(points, 0) * POINT)

    def _find_line_ups(self) -> Iterator[tuple[str, ...]]:
        """Everybody; then without each group who would strengthen the threat, fall by joining in, or use a card up."""
        scene = self.scene
        groups: defaultdict[object, set[str]] = defaultdict(set)
        for name in scene.able:
            changes, _ = ({}, True) if scene.befalls else scene.meeting([name], name)
            provoked = changes.get(scene.threat, BLANK)
            falls = name in changes and scene.tallies[name].plus(changes[name]).left <= 0
            if falls or any(bearer == name for bearer, _, _ in self._worn):
                groups[name].add(name)
            elif provoked != tl.best_of(provoked, ours=False):
                groups[provoked].add(name)
        for count in range(len(groups) + 1):
            for absent in combinations(groups.values(), count):
                self._effort.spend(10)
                yield tuple(name for name in scene.able if not any(name in group for group in absent))

    def _protectors(self, plan: Plan) -> Iterator[tuple[str, ...]]:
        """X8, leaving out each choice in which somebody would plainly do better than one of those chosen."""
        able = [name for name in plan.fighters if name != plan.victim and not plan.start[name].marks & tl.NO_PROTECT]
        self._effort.spend(2 * len(able) ** 2)
        better = {
            name: {
                other
                for at, other in enumerate(able)
                if other != name
                and self._outdoes(plan, other, name)
                and (at < place or not self._outdoes(plan, name, other))
            }
            for place, name in enumerate(able)
        }
        for count in (2, 1) if plan.goal == "survive" else (1, 2):
            for chosen in combinations(able, count):
                if all(better[name].issubset(chosen) for name in chosen):
                    yield chosen

    def _outdoes(self, plan: Plan, one: str, other: str) -> bool:
        """Whether `one` protects at least as well as `other` and is missed no more in the fight, whatever is played."""
        first, second = plan.start[one], plan.start[other]
        return (
            first.marks == second.marks
            and _at_least(first.defense, second.defense)
            and (plan.goal == "survive" or _at_least(plan.offense(second), plan.offense(first)))
            and not self._worn
            and self._within_reach[one] == self._within_reach[other]
        )


def _at_least(one: Line, other: Line) -> bool:
    return (
        (one.base or 0) >= (other.base or 0) and one.add >= other.add and one[1:3] + one[4:] == other[1:3] + other[4:]
    )
