"""The Referee follows one command through: it keeps the events, the game they lead to, and what is left to do."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from rules.cards.card import Card
from rules.cards.effects import Lasting, Lasts
from rules.cards.kinds import Zone
from rules.play import checks
from rules.play.commands import MalformedError, NamesCard
from rules.play.seats import as_seen_by, secrets
from rules.play.sheets import Sheets
from rules.refusal import Refusal, RefusedError
from rules.state import events as ev
from rules.state.agenda import Choice, Task
from rules.state.applying import apply
from rules.state.game import MAX_PIECES, Game, Phase
from rules.state.pieces import Boost, Piece, home

Thing = TypeVar("Thing")
Lots = Callable[[Game, Sequence[Any]], Any]


def seeded_lot(game: Game, options: Sequence[Thing]) -> Thing:
    """Undo and replay repeat the pick, so that nobody can fish for a better one."""
    return dice(game).choice(options)


def dice(game: Game) -> random.Random:
    return random.Random(f"{game.seed}/{game.lots_drawn}")


class Waiting(Exception):
    """Somebody has to choose before the task can go on."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice


class Referee:
    def __init__(
        self,
        game: Game,
        catalogue: Mapping[str, Card],
        run: "Callable[[Referee, Task], None]",
        sheets: Sheets | None = None,
        lots: Lots = seeded_lot,
    ) -> None:
        self.game, self.catalogue = game, catalogue
        self.events: list[ev.Event] = []
        self.force = False
        self.queued: list[Task] = []  # They come next, before the rest of the agenda.
        self.answers: list[str] = []  # Those that the running task has been given so far.
        self.declined: set[tuple[str, str]] = set()  # Offers that it need not make again.
        self.settled: Game | None = None  # The game as it was when all that follows from a change had last been done.
        self.depth = 0
        self.tasks_run = 0
        self._run, self._sheets, self._lots = run, sheets, lots

    @property
    def sheets(self) -> Sheets:
        if self._sheets is None or self._sheets.game is not self.game:
            self._sheets = Sheets(self.game, self._sheets)
        return self._sheets

    def may_react(self, event: str) -> bool:
        """Whether any card could be waiting for such a moment or harm. If none ever does, no sheets are needed."""
        sheets = self._sheets
        if sheets and sheets.game.cards is self.game.cards and event not in sheets.awaited:
            return False
        return self.sheets.may_react(event)

    def view(self, player: str, *named: str | None) -> Sheets:
        """A player's action is judged on what that player can see, so no refusal gives a hidden card away (U7)."""
        if not self.game.options.hidden_cards:
            return self.sheets
        if not secrets(self.game, [player]).isdisjoint(named):
            self.require(False, "U7", f"That card is hidden from {player}.")
            return self.sheets
        return Sheets(as_seen_by(self.game, [player]), self.sheets)

    def record(self, *events: ev.Event) -> None:
        for event in events:
            self.events.append(event)
            self.game = apply(self.game, event)

    def then(self, *tasks: Task) -> None:
        self.queued += tasks

    def at_once(self, task: Task) -> None:
        """Runs a task, and those that it leads to, as part of the present one."""
        later, self.queued, depth = self.queued, [], self.depth
        self._run(self, task)
        following, self.queued = self.queued, []
        for each in following:
            self.at_once(each)
        self.queued, self.depth = later, depth

    def ask(self, choice: Choice) -> str:
        """Gives the id of the option that was chosen. Until somebody has chosen, it raises Waiting."""
        if len(choice.options) == 1 and not choice.names_card:
            return choice.default
        if not self.answers:
            raise Waiting(choice)
        answer = self.answers.pop(0)
        return answer if choice.names_card or any(each.id == answer for each in choice.options) else choice.default

    def lot(self, options: Sequence[Thing], words: Callable[[Thing], str] = lambda _: "") -> Thing:
        picked: Thing = self._lots(self.game, options)
        self.record(ev.LotDrawn(words(picked)))
        return picked

    def require(self, holds: object, rule: str, message: str) -> None:
        """Checks a rule that the table may overrule."""
        if not holds:
            self.heed([Refusal(rule, message)])

    def heed(self, objections: Iterable[Refusal]) -> set[str]:
        """Refuses the command for the first objection, unless it is forced. Gives the rules that were overruled."""
        overruled = set()
        for refusal in objections:
            if not (self.force and refusal.forcible):
                raise RefusedError(refusal)
            overruled.add(refusal.rule)
            self.overrule(refusal.rule)
        return overruled

    def overrule(self, rule: str) -> None:
        if ev.Overruled(rule) not in self.events:
            self.record(ev.Overruled(rule))

    def piece(self, name: str, *zones: Zone, rule: str = "C3") -> Piece:
        return checks.piece_in(self.game, name, *zones, rule=rule)

    def owner(self, piece: Piece) -> str:
        """Whose card it is. A card on the board is the active player's concern."""
        return piece.owner or self.game.active

    def meet(self, command: NamesCard, piece: str) -> Card:
        """Gives the card that a command names."""
        if not (typed := command.typed):
            return self.card(command.card or "")
        # Numbered within the piece alone: a count of all cards would say something of hidden hands.
        card_id = next(each for n in count() if (each := f"typed:{n}:{piece}") not in self.game.cards)
        card = Card(card_id, typed.name.strip() or typed.type.word, typed.type, (typed.stats,), automation="full")
        self.record(ev.CardMet(card))
        return card

    def card(self, card_id: str) -> Card:
        """The game keeps the definition that it first saw."""
        if card_id not in self.game.cards:
            self.record(ev.CardMet(self.look_up(card_id)))
        return self.game.cards[card_id]

    def look_up(self, card_id: str) -> Card:
        """Gives a definition without bringing it into the game. Raises MalformedError."""
        if card := self.game.cards.get(card_id):
            return card
        if card := self.catalogue.get(card_id):
            return card.pinned
        raise MalformedError(f"There is no card “{card_id}” in the catalogue")

    def new_id(self, name: str | None = None) -> str:
        """Checks the id that a command gives to a new piece, or makes one that says nothing of its card."""
        pieces = self.game.pieces
        if len(pieces) >= MAX_PIECES:
            checks.impossible("C3", f"A game holds at most {MAX_PIECES} pieces.")
        if name in pieces and pieces[name].zone != "face_down":
            checks.impossible("C3", f"A piece “{name}” is already in this game; each copy needs its own id.")
        return name or next(each for n in count(self.game.arrivals + 1) if (each := f"p{n}") not in pieces)

    def enter(self, phase: Phase, player: str) -> None:
        if player == self.game.active and self.game.this_turn.phase != phase:
            self.record(ev.PhaseEntered(phase))

    def show(self, *names: str | None) -> None:
        """U7: a hidden card that takes part in anything is seen by all."""
        for name in names:
            if name and self.game.pieces[name].hidden:
                self.record(ev.Shown(name))

    def boost(self, piece: Piece, label: str, effect: Lasting, lasts: Lasts, player: str, source: str = "") -> None:
        self.record(ev.Boosted(piece.id, Boost(self.game.boosts_made + 1, label, effect, lasts, player, source)))

    def end_boosts(self, piece: Piece, ending: Callable[[Boost], object]) -> None:
        boosts = self.game.pieces[piece.id].boosts
        if boosts and (ended := tuple(boost.id for boost in boosts if ending(boost))):
            self.record(ev.BoostsEnded(piece.id, ended))

    def discard(self, piece: Piece, why: ev.Why, player: str | None = None) -> None:
        if not self.game.pieces[piece.id].gone:
            self.record(ev.Discarded(piece.id, why, player))
            self.lose_gear(piece)

    def lose_gear(self, bearer: Piece) -> None:
        for piece in self.game.attached(bearer):
            self.discard(piece, "lost")

    def bring_back(self, piece: Piece) -> None:
        """A dead or discarded card returns to its player, as good as new."""
        card = self.game.card(piece)
        self.record(ev.Returned(piece.id, home(card)))
        if card.uses and piece.uses != card.uses:
            self.record(ev.UsesCounted(piece.id, card.uses))
        if card.turns and piece.turns != card.turns:
            self.record(ev.TurnsCounted(piece.id, card.turns))

    def heal(self, piece: Piece, amount: int | None) -> None:
        """X3: never above full."""
        sheet = self.sheets[piece]
        if sheet.defense_left is not None:
            healed = sheet.piece.damage if amount is None else min(amount, sheet.piece.damage)
            self.record(ev.Healed(piece.id, healed, sheet.defense_left + healed))

    def spend(self, piece: Piece) -> None:
        """Counts one use off a card, and discards it after its last."""
        piece = self.game.pieces[piece.id]
        if piece.uses and not piece.gone:
            self.record(ev.UsesCounted(piece.id, piece.uses - 1))
            if piece.uses == 1 and piece.zone not in ("party", "board"):
                self.discard(piece, "used up")


def new_piece(name: str, card: Card, zone: Zone, **fields: Any) -> Piece:
    return Piece(name, card.id, zone, uses=card.uses, turns=card.turns, **fields)
