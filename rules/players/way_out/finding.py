"""The search as a whole: wins first, then ways to survive, then the least bad exchange."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.befalling import choices
from rules.play.deciding import decide
from rules.play.gates import on_haven
from rules.play.sheets import Sheets
from rules.players.way_out.effort import EFFORT, FOR_VARIETY, Effort, OutOfEffortError
from rules.players.way_out.knapsack import NEVER
from rules.players.way_out.moves import POINT, Deed, Move, Moves
from rules.players.way_out.picking import Pick, Picker
from rules.players.way_out.plans import WINS, Goal, Plan, Planner
from rules.players.way_out.scene import Scene, beaten
from rules.players.way_out.tallies import changed
from rules.players.way_out.ways import Standing, Way, try_way
from rules.refusal import Refusal
from rules.state.game import Game

MOST_WAYS = 4
Verdict = Literal["win", "survive", "none", "unknown"]
_HEADLINES: dict[tuple[Verdict, bool], str] = {
    ("win", True): "You can win with nobody down.",
    ("win", False): "You can win with nobody down. Not every combination was tried, so there may be a cheaper way.",
    ("survive", True): "No one exchange wins with nobody down, but everybody can live through it.",
    ("survive", False): "Everybody can live through it. No win was found, but not every combination was tried.",
    ("none", True): "There is no way out with these cards.",
    ("unknown", False): "No way out was found, but not every combination was tried.",
}


class WaysOut(Struct, frozen=True):
    verdict: Verdict
    complete: bool  # Nothing was left untried that could beat the first way.
    text: str
    ways: tuple[Way, ...]  # The best first. With no way out, the least bad exchange, which is not `safe`.


def ways_out(sheets: Sheets, target: str, player: str, *, effort: int = EFFORT) -> WaysOut | Refusal:
    """The cheapest ways past `target` in one exchange at most: fewest points lost, then fewest cards."""
    if refusal := _no_question(sheets, target, player):
        return refusal
    search = _Search(sheets, target, player, Effort(effort))
    search.run()
    ranked = sorted(search.found, key=lambda way: way.rank)
    verdict: Verdict = ranked[0].standing if ranked else "none"
    if verdict == "none" and not search.complete:
        verdict = "unknown"
    text = _HEADLINES[verdict, search.complete]
    if ranked and not ranked[0].safe:
        text += " This is the least bad exchange found."
    return WaysOut(verdict, search.complete, text, tuple(_different(ranked))[:MOST_WAYS])


def _no_question(sheets: Sheets, target: str, player: str) -> Refusal | None:
    game, piece = sheets.game, sheets.game.pieces.get(target)
    if player not in game.players:
        return Refusal("T2", f"Nobody called {player} is in this game.", forcible=False)
    if piece is None:
        return Refusal("C3", f"There is no piece “{target}” in this game.", forcible=False)
    name, on_board = game.name(piece), piece.zone == "board" and not game.card(piece).fits_hand
    provoked = player in game.this_turn.attacked and piece.owner == game.active
    objections = [
        (game.over, "E2", "The game is over."),
        (not on_board and (piece.zone != "party" or piece.owner == player), "X2", f"{name} is no threat to {player}."),
        (player != game.active and not provoked, "T2", f"It is {game.active}'s turn."),
        (on_board and bool(game.piles) and piece not in game.here(player), "V2", f"{name} is not on {player}'s pile."),
        (not on_board and not game.together(player, piece.owner or player), "X6", f"{name} is not on {player}'s pile."),
        (not on_board and on_haven(sheets, player), "V4", "A Haven is safe from attacks and charms."),
    ]
    if refusal := next((Refusal(rule, words, forcible=False) for holds, rule, words in objections if holds), None):
        return refusal
    won = beaten(sheets, target, player)
    return Refusal("X2", f"{name} is already {'open' if won == 'opened' else won}.", forcible=False) if won else None


def _different(ranked: list[Way]) -> Iterator[Way]:
    """Leaves out a way that only adds cards to a better one, and survival that costs as much as winning."""
    kept: list[Way] = []
    for way in ranked:
        same = any(way.outcome == old.outcome and set(old.pieces) <= set(way.pieces) for old in kept)
        worse = any(way.standing != old.standing and _price(way) >= _price(old) for old in kept)
        if not kept or (way.safe and not same and not worse):
            kept.append(way)
            yield way


def _price(way: Way) -> int:
    return way.points * POINT + way.cards


class _Start:
    """A place to search from: the game as it is, or as it is after some openers."""

    def __init__(self, scene: Scene, done: tuple[Deed, ...], price: int, effort: Effort) -> None:
        self.scene, self.done, self.price, self._effort = scene, done, price, effort

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.scene, self.done, self._effort)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.scene, self.moves.choices, self._effort)

    @cached_property
    def bare(self) -> Planner:
        """For playing nothing more, which needs no card rehearsed and so is nearly free."""
        return Planner(self.scene, [], self._effort)


class _Search:
    def __init__(self, sheets: Sheets, threat: str, player: str, effort: Effort) -> None:
        self.game, self.threat, self.player, self.effort = sheets.game, threat, player, effort
        self.root = _Start(Scene(Sheets(_close_up(self.game, threat, player)), threat, player), (), 0, effort)
        self.found: list[Way] = []
        self.complete = True
        self._tried: dict[tuple[cmd.Step, ...], Way | None] = {}

    def run(self) -> None:
        try:
            for start in self._starts():
                self._explore(start)
        except OutOfEffortError:
            self.complete = False
            self._settle_for_survival()
        # The rest only adds variety, or softens a loss. It has a little effort of its own.
        self.effort.left = FOR_VARIETY
        complete = self.complete
        with suppress(OutOfEffortError):
            if any(way.safe for way in self.found):
                self._vary()
            else:
                self._least_bad()
        self.complete = complete

    def _settle_for_survival(self) -> None:
        """Looking for a win may have taken all the effort."""
        root, self.effort.left = self.root, FOR_VARIETY
        if not any(way.safe for way in self.found):
            with suppress(OutOfEffortError):
                self._pick(root, "survive", root.planner.plans("survive"), NEVER, root.moves.choices)

    def _cheapest(self, *standings: Standing) -> int:
        return min((_price(way) for way in self.found if way.standing in standings), default=NEVER)

    def _starts(self) -> Iterator[_Start]:
        """The game as it is, then after each set of openers that could still lead to a cheaper win, cheapest first."""
        start, waiting, seen = self.root, list[tuple[int, int, _Start, Move]](), set[frozenset[Deed]]()
        while True:
            yield start
            for opener in start.moves.openers if start.price + 1 < self._cheapest("win") else ():
                if (deeds := frozenset([*start.done, opener.step])) not in seen:
                    seen.add(deeds)
                    heapq.heappush(waiting, (start.price + opener.price, len(seen), start, opener))
            while True:
                if not waiting or waiting[0][0] >= self._cheapest("win"):
                    return
                price, _, before, opener = heapq.heappop(waiting)
                self.effort.spend(100 * len(before.scene.sheets.live))
                if not isinstance(decision := decide(before.scene.game, opener.step, {}), Refusal):
                    scene = Scene(decision.sheets, self.threat, self.player)
                    start = _Start(scene, (*before.done, opener.step), price, self.effort)
                    break

    def _explore(self, start: _Start) -> None:
        if start.done and beaten(start.scene.sheets, self.threat, self.player):
            way = self._check(start.done)
            if way and way.standing == "win":
                return
        for goal in WINS:
            self._pick(start, goal, start.bare.plans(goal), self._cheapest("win"), cards=[])
        if self._cheapest("win") == NEVER:
            self._pick(start, "survive", start.bare.plans("survive"), self._cheapest("survive"), cards=[])
        self.complete &= start.bare.understood
        if start.price + 1 >= self._cheapest("win") or self._past_saving(start):
            return
        for goal in WINS:
            self._pick(start, goal, start.planner.plans(goal), self._cheapest("win"), start.moves.choices)
        if self._cheapest("win") == NEVER:
            self._pick(start, "survive", start.planner.plans("survive"), self._cheapest("survive"), start.moves.choices)
            self._face(start)

    def _past_saving(self, start: _Start) -> bool:
        """Whether somebody who is down already would stay down with the whole hand to themselves, and no blow."""
        scene = start.scene
        for name in [sheet.piece.id for sheet in scene.sheets.party(self.player) if sheet.down]:
            met = changed(scene.tallies, scene.meeting(scene.able, name)[0])
            picker = Picker("survive", self.threat, start.moves.choices, self.effort)
            picker.search(Plan("survive", self.threat, tallies, (name,)) for tallies in (scene.tallies, met))
            if not picker.best:
                return True
        return False

    def _face(self, start: _Start) -> None:
        """A Disaster that does not fight is simply faced, by each of those whom it lets the player choose."""
        scene = start.scene
        if scene.befalls and not start.planner.can_fight and not scene.enemy.piece.gone:
            victims: list[str | None] = [piece.id for piece in choices(scene.sheets, scene.enemy.piece, self.player)]
            for victim in victims or [None]:
                self._check((*start.done, cmd.Scramble(against=self.threat, victim=victim)))
            self.complete &= any(way.safe for way in self.found) or not start.moves.choices

    def _pick(self, start: _Start, goal: Goal, plans: Iterable[Plan], limit: int, cards: list[list[Move]]) -> None:
        if start.price >= limit:
            return
        picker = Picker(goal, self.threat, cards, self.effort)
        try:
            picker.search(plans, limit - start.price if limit < NEVER else NEVER)
        finally:
            if picker.best:
                way = self._check(_steps(start.done, picker.best))
                # If the engine disagrees with the tallies, the search has passed over ways that it should have tried.
                self.complete &= bool(
                    way
                    and way.standing in ("win", "survive" if goal == "survive" else "win")
                    and _price(way) <= start.price + picker.best.price
                )

    def _check(self, steps: tuple[cmd.Step, ...]) -> Way | None:
        if steps and steps not in self._tried:
            self.effort.left -= 60 * (len(steps) + 1) * len(self.root.scene.sheets.live)
            way = self._tried[steps] = try_way(self.game, self.threat, self.player, steps)
            self.found += [way] if way else []
        return self._tried.get(steps)

    def _vary(self) -> None:
        """The best of each kind, then the best without each of the cards that the very best uses."""
        root, best = self.root, min(self.found, key=lambda way: way.rank)
        goals: tuple[Goal, ...] = WINS if best.standing == "win" else ("survive",)
        for goal in goals:
            self._pick(root, goal, root.bare.plans(goal), NEVER, cards=[])
        if not best.cards and any(way.standing == best.standing and way.outcome != "charmed" for way in self.found):
            return  # No card could better it, and rehearsing them is the slow part.
        for goal in goals:
            self._pick(root, goal, root.planner.plans(goal), NEVER, root.moves.choices)
        if best.standing == "win" and best.cards:
            self._pick(root, "survive", root.planner.plans("survive"), _price(best), root.moves.choices)
        for piece in best.pieces:
            others = [moves for moves in root.moves.choices if moves[0].step.piece != piece]
            for goal in goals:
                self._pick(root, goal, root.planner.plans(goal), _price(best) + POINT + 3, others)

    def _least_bad(self) -> None:
        """Each victim with no cards; then wins that give up on those who are down, on the victim, or on everybody."""
        root, everybody = self.root, frozenset(self.root.scene.party)
        for plan in root.bare.plans("survive", everybody):
            self._check(_steps((), Pick(0, plan, (), plan.start)))
        self.effort.left = FOR_VARIETY
        fallen, cards = frozenset(name for name in everybody if root.scene.party[name].down), root.moves.choices
        for goal in (*WINS, "survive") if fallen else ():
            self._pick(root, goal, root.planner.plans(goal, fallen), NEVER, cards)
        cheapest = min(self.found, key=lambda way: way.rank, default=None)
        for goal in ("attack", "charm"):
            plans = root.planner.plans(goal, fallen, sacrifice=True)
            self._pick(root, goal, [p for p in plans if cheapest and p.victim == cheapest.victim], NEVER, cards)
            self._pick(root, goal, root.planner.plans(goal, everybody), NEVER, cards)


def _steps(done: tuple[Deed, ...], pick: Pick) -> tuple[cmd.Step, ...]:
    """Dress-up, then the plays, the exchange and the heals."""
    before = sorted((move.step for move in pick.moves if not move.after), key=lambda s: isinstance(s, cmd.PlayCard))
    exchange = pick.plan.exchange(pick.tallies)
    return (*done, *before, *([exchange] if exchange else []), *(move.step for move in pick.moves if move.after))


def _close_up(game: Game, threat: str, player: str) -> Game:
    """The game without the other parties, which slow every sum, unless their cards reach this fight."""
    reaching = {
        piece.owner
        for piece in game.pieces.values()
        if not piece.gone and any(effect.who in ("everyone", "disasters") for effect in game.card(piece).effects)
    }
    charmed = {piece.owner for piece in game.pieces.values() if piece.charmed_by == player}
    owners = {None, player, game.pieces[threat].owner, *reaching, *charmed}
    return replace(game, pieces={name: piece for name, piece in game.pieces.items() if piece.owner in owners})
