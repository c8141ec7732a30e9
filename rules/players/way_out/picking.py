"""The cheapest cards that carry a plan through: a branch-and-bound search over the tallies.

The few moves that multiply, replace or have a drawback are tried first, in every combination. What is left only adds,
so a knapsack tells at once the least that the rest could cost, and the search goes nearly straight to the answer.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from rules.players.way_out import tallies as tl
from rules.players.way_out.effort import Effort
from rules.players.way_out.knapsack import NEVER, Gain, Knapsack
from rules.players.way_out.moves import Move
from rules.players.way_out.plans import FAR, Goal, Plan
from rules.players.way_out.tallies import BLANK, BLANK_LINE, Line, Tallies, Tally, best_of, changed


class Pick(NamedTuple):
    price: int
    plan: Plan
    moves: tuple[Move, ...]
    tallies: Tallies


class Card(NamedTuple):
    """The moves that one card offers towards a goal."""

    twists: list[Move]  # They multiply, replace or have a drawback.
    wide: list[Move]  # They add to the threat's tally, or to several.
    alike: list[dict[str, Move]]  # Each adds the same to any one of these Characters.


Options = list[list[tuple[Gain, Move]]]


class Picker:
    def __init__(self, goal: Goal, threat: str, choices: list[list[Move]], effort: Effort) -> None:
        self._effort, self._empty = effort, Knapsack(effort)
        effort.spend(5 * sum(map(len, choices)))
        self._cards = [card for moves in choices if any(card := _sort(moves, goal, threat))]
        self._cards.sort(key=lambda card: not card.twists)
        self._twisted = sum(bool(card.twists) for card in self._cards)
        self._hopes = [_hope(card.twists, threat) for card in self._cards[: self._twisted]]
        self._sums: dict[object, tuple[Options, Knapsack]] = {}
        self.best: Pick | None = None
        self._limit = NEVER

    def search(self, plans: Iterable[Plan], limit: int = NEVER) -> None:
        """Leaves in `best` the cheapest pick under the limit, and of equals the first. It stands if effort runs out."""
        self._limit, listed = limit, list(plans)
        self._effort.spend(15 * len(listed))
        for plan in listed:
            self._finish(Pick(plan.price, plan, (), plan.start), frozenset())
        for plan in listed:
            self._twist(Pick(plan.price, plan, (), plan.start), 0, frozenset())

    def _twist(self, pick: Pick, first: int, used: frozenset[int]) -> None:
        """Tries each further twist, from the cards after those already decided."""
        if first >= self._twisted or pick.price + 1 >= self._limit or not self._hopeful(pick, first, used):
            return
        plan = pick.plan
        at_risk = {*plan.struck, *plan.protectors, *plan.falling(pick.tallies)}
        for at in range(first, self._twisted):
            for move in self._cards[at].twists:
                if pick.price + move.price < self._limit and self._matters(move, pick, at_risk):
                    further = _with(pick, move)
                    self._finish(further, used | {at})
                    self._twist(further, at + 1, used | {at})

    def _matters(self, move: Move, pick: Pick, at_risk: set[str]) -> bool:
        plan = pick.plan
        self._effort.spend(2)
        return any(
            name == plan.threat
            or name in at_risk
            or (
                name in plan.fighters
                and plan.goal != "survive"
                and (change.marks or plan.offense(change) != BLANK_LINE)
            )
            or (change.defense != BLANK_LINE and len(self._hopes) > 1 and pick.tallies[name].left <= 2)
            for name, change in move.changes.items()
        )

    def _hopeful(self, pick: Pick, first: int, used: frozenset[int]) -> bool:
        """Whether it could be done if every twist still open did its best for everybody at once."""
        tallies = pick.tallies
        for hope in self._hopes[first:]:
            self._effort.spend(4 * len(hope))
            tallies = tallies | {
                name: _hoped(tallies[name], each, ours=name != pick.plan.threat) for name, each in hope.items()
            }
        lacking, falling = pick.plan.lacking(tallies), pick.plan.falling(tallies)
        _, knapsack = self._options(pick.plan, tallies, falling, used)
        return pick.price + 1 + knapsack.price(lacking, sum(falling.values())) < self._limit

    def _finish(self, pick: Pick, used: frozenset[int]) -> None:
        if pick.price >= self._limit:
            return
        self._effort.spend(25)
        lacking, falling = pick.plan.lacking(pick.tallies), pick.plan.falling(pick.tallies)
        if not lacking and not falling:
            self.best, self._limit = pick, pick.price
        elif pick.price + 1 < self._limit:
            options, knapsack = self._options(pick.plan, pick.tallies, falling, used)
            self._add(pick, options, knapsack, lacking, falling, {})

    def _add(
        self,
        pick: Pick,
        options: Options,
        knapsack: Knapsack,
        lacking: int,
        falling: dict[str, int],
        seen: dict[object, int],
    ) -> None:
        """Decides on each adding card in turn, the most promising choice first."""
        if not lacking and not falling:
            self.best, self._limit = pick, pick.price
            return
        short = sum(falling.values())
        if pick.price + knapsack.price(lacking, short) >= self._limit:
            return
        self._effort.spend(25)
        plan, rest = pick.plan, knapsack.rest
        uneven = [
            t
            for name, t in pick.tallies.items()
            if name == plan.threat or not (plan.offense(t).even and t.defense.even)
        ]
        state = (len(options), lacking, *falling.items(), *uneven)
        if seen.get(state, NEVER) <= pick.price:
            return
        seen[state] = pick.price
        guesses: list[tuple[int, Move | None]] = [(rest.price(lacking, short), None)]
        for (price, fight, safety), move in options[0]:
            if (fight and lacking) or (safety and short):
                guesses.append((price + rest.price(max(lacking - fight, 0), max(short - safety, 0)), move))
        for guess, choice in sorted(guesses, key=lambda each: each[0]):
            if pick.price + guess >= self._limit:
                break
            if choice is None:
                self._add(pick, options[1:], rest, lacking, falling, seen)
            else:
                self._effort.spend(25)
                on = _with(pick, choice)
                self._add(on, options[1:], rest, plan.lacking(on.tallies), plan.falling(on.tallies), seen)

    def _options(
        self, plan: Plan, tallies: Tallies, falling: dict[str, int], used: frozenset[int]
    ) -> tuple[Options, Knapsack]:
        """What each card that is left could add here, at the very most."""
        self._effort.spend(25)
        fighters = [name for name in plan.fighters if plan.goal != "survive" and not tallies[name].marks & plan.idle]
        lines = {name: plan.offense(tallies[name]) for name in fighters}
        fighters.sort(key=lambda name: (-lines[name].times, not lines[name].even))
        guards = [*falling, *(plan.protectors if plan.victim in falling else ())]
        threat = tallies[plan.threat]
        key = (
            used,
            len(falling),
            plan.victim if plan.protectors else None,
            (threat.attack.times, threat.defense.times),
            *((name, lines[name].times, lines[name].even) for name in fighters),
            *((name, tallies[name].defense.times) for name in guards),
        )
        if key not in self._sums:
            options = []
            for at, card in enumerate(self._cards):
                if at not in used:
                    moves = card.wide + [
                        move for alike in card.alike for move in _worth_trying(alike, fighters, lines, guards, plan)
                    ]
                    self._effort.spend(2 + 4 * len(moves))
                    gains = ((_gain(move, plan, tallies, lines, falling), move) for move in moves)
                    if useful := [(gain, move) for gain, move in gains if gain[1] or gain[2]]:
                        options.append(useful)
            knapsack = self._empty
            for useful in reversed(options):
                knapsack = knapsack.with_card(frozenset([gain for gain, _ in useful]))
            self._sums[key] = options, knapsack
        return self._sums[key]


def _with(pick: Pick, move: Move) -> Pick:
    return Pick(pick.price + move.price, pick.plan, (*pick.moves, move), changed(pick.tallies, move.changes))


def _sort(moves: list[Move], goal: Goal, threat: str) -> Card:
    twists, wide = [], []
    alike: defaultdict[tuple[int, Tally], dict[str, Move]] = defaultdict(dict)
    for move in moves:
        changes = {name: _for_goal(change, goal, ours=name != threat) for name, change in move.changes.items()}
        good = {name: best_of(change, ours=name != threat) for name, change in changes.items()}
        if all(change == BLANK for change in good.values()):
            continue
        if good != changes or not all(
            c.attack.only_adds and c.charm.only_adds and c.defense.only_adds for c in good.values()
        ):
            twists.append(move)
        elif len(changes) > 1 or threat in changes:
            wide.append(move)
        else:
            [(name, change)] = changes.items()
            alike[move.price, change].setdefault(name, move)
    return Card(twists, wide, list(alike.values()))


def _for_goal(change: Tally, goal: Goal, *, ours: bool) -> Tally:
    """The part of a change that has a bearing on a goal."""
    attack = change.attack if (goal == "attack" if ours else goal != "cards") else BLANK_LINE
    charm = change.charm if ours and goal == "charm" else BLANK_LINE
    return Tally(attack, charm, *change[2:6], change.marks if ours or goal == "cards" else 0)


def _worth_trying(
    alike: dict[str, Move], fighters: list[str], lines: dict[str, Line], guards: list[str], plan: Plan
) -> list[Move]:
    """On those in danger and their protectors, and on the fighter who makes the most of it."""
    change = next(iter(next(iter(alike.values())).changes.values()))
    fights = change.marks or plan.offense(change).add
    guarding = change.defense.add or change.healed or change.soaks or change.marks or change.damage
    names = [name for name in guards if name in alike] if guarding else []
    for name in fighters if fights else ():
        if name in alike:
            names += [name] * (name not in names)
            if lines[name].even:
                break
    return [alike[name] for name in names]


def _gain(move: Move, plan: Plan, tallies: Tallies, fighters: dict[str, Line], falling: dict[str, int]) -> Gain:
    """Never less than what the move does, so that the knapsack never rules out a way that works."""
    fight = safety = 0
    for name, change in move.changes.items():
        tally = tallies[name]
        if name == plan.threat:
            fight += change.damage - change.soaks + ceil(-change.defense.add * tally.defense.times)
            fight += FAR if change.marks and plan.goal == "cards" else 0
            safety += ceil(-change.attack.add * tally.attack.times) * len(falling)
            continue
        if name in fighters:
            fight += ceil(plan.offense(change).add * fighters[name].times)
        if change.marks & tl.STRIKES_FIRST and plan.goal == "attack":
            safety += FAR
        if name in falling:
            safety += change.soaks + change.healed - change.damage
            safety += FAR if change.marks & (tl.UNTOUCHED | tl.CHEATS_DEATH) else 0
        if change.defense.add:
            roles = (name in falling) + (name in plan.protectors and plan.victim in falling)
            safety += ceil(change.defense.add * tally.defense.times) * roles
    return move.price, max(fight, 0), max(safety, 0)


def _hope(twists: list[Move], threat: str) -> dict[str, set[Tally]]:
    """The good parts of a card's twists, for each piece that one of them reaches."""
    hope: defaultdict[str, set[Tally]] = defaultdict(set)
    for move in twists:
        for name, change in move.changes.items():
            hope[name].add(best_of(change, ours=name != threat))
    return hope


def _hoped(tally: Tally, changes: set[Tally], *, ours: bool) -> Tally:
    """A tally with all these changes, except where a replacement would make a stat worse."""
    pick = max if ours else min
    for change in changes:
        new = tally.plus(change)
        attack, charm, defense = (
            now if now[:3] == was[:3] else _better(was, now, pick(was.base or 0, now.base or 0, now.printed or 0))
            for was, now in ((tally.attack, new.attack), (tally.charm, new.charm), (tally.defense, new.defense))
        )
        tally = Tally(attack, charm, defense, *new[3:])
    return tally


def _better(was: Line, now: Line, base: int) -> Line:
    return Line(base, None, None, *now[3:]) if was.base is not None or now.base is not None else now
