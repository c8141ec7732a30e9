"""The Referee follows one command through: it checks rules, and keeps the events and the game they lead to."""

import random
from collections.abc import Mapping
from itertools import count
from typing import NoReturn

from rules.cards.card import Card
from rules.cards.effects import Lasting
from rules.play.commands import MalformedError, NamesCard
from rules.play.sheets import Sheets
from rules.refusal import Refusal, RefusedError
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.game import MOST_PIECES, Game, Phase
from rules.state.pieces import Boost, Lasts, Piece, Zone, home

_WHERE: dict[Zone, str] = {
    "party": "in a party",
    "stock": "in stock",
    "attached": "attached to a Character",
    "in_play": "already in play",
    "board": "on the board",
    "dead": "dead",
    "discarded": "already discarded",
}


class Referee:
    def __init__(self, game: Game, catalogue: Mapping[str, Card], sheets: Sheets | None = None) -> None:
        self.game, self.catalogue = game, catalogue
        self.events: list[ev.Event] = []
        self.force = False
        self._sheets = sheets

    @property
    def sheets(self) -> Sheets:
        if self._sheets is None or self._sheets.game is not self.game:
            self._sheets = Sheets(self.game, self._sheets)
        return self._sheets

    def record(self, *events: ev.Event) -> None:
        for event in events:
            self.events.append(event)
            self.game = apply(self.game, event)

    def require(self, holds: object, rule: str, message: str) -> None:
        """A rule that the table may overrule."""
        if not holds:
            self.object(Refusal(rule, message))

    def object(self, refusal: Refusal | None) -> None:
        if refusal and not (self.force and refusal.forcible):
            raise RefusedError(refusal)
        if refusal and ev.Overruled(refusal.rule) not in self.events:
            self.record(ev.Overruled(refusal.rule))

    def impossible(self, rule: str, message: str) -> NoReturn:
        """Something that not even the table can ask for."""
        raise RefusedError(Refusal(rule, message, forcible=False))

    def player(self, name: str) -> str:
        if name not in self.game.players:
            self.impossible("T2", f"Nobody called {name} is in this game.")
        return name

    def piece(self, name: str, *zones: Zone, rule: str = "C3") -> Piece:
        """The piece as it is now, which must be in one of the zones if any are given."""
        piece = self.game.pieces.get(name)
        if piece is None:
            self.impossible("C3", f"There is no piece “{name}” in this game.")
        if zones and piece.zone not in zones:
            self.impossible(rule, f"{self.game.name(piece)} is {_WHERE[piece.zone]}.")
        return piece

    def owner(self, piece: Piece) -> str:
        """Whose card it is. A card on the board is the active player's concern."""
        return piece.owner or self.game.active

    def meet(self, command: NamesCard, piece: str) -> Card:
        """The card that a command names. The game keeps the definition that it first saw."""
        if typed := command.typed:
            name = typed.name.strip() or typed.type.word
            # Numbered within the piece alone: a count of all cards would say something of hidden hands.
            card_id = next(each for n in count() if (each := f"typed:{n}:{piece}") not in self.game.cards)
            card = Card(card_id, name, typed.type, (typed.stats,), automation="full")
        elif found := self.game.cards.get(command.card or "") or self.catalogue.get(command.card or ""):
            card = found
        else:
            raise MalformedError(f"There is no card “{command.card}” in the catalogue")
        if card.id not in self.game.cards:
            self.record(ev.CardMet(card))
        return card

    def new_piece(self, name: str, card: Card, zone: Zone) -> Piece:
        if name in self.game.pieces:
            self.impossible("C3", f"A piece “{name}” is already in this game; each copy needs its own id.")
        if len(self.game.pieces) >= MOST_PIECES:
            self.impossible("C3", f"A game holds at most {MOST_PIECES} pieces.")
        return Piece(name, card.id, zone, uses=card.uses, turns=card.turns)

    def enter(self, phase: Phase, player: str) -> None:
        """T1. Only the active player's deeds tell the phase, and a Scramble only interrupts Scavenge."""
        turn = self.game.this_turn
        if player != self.game.active or turn.phase == phase:
            return
        planned = [each for each in turn.phases if each != "scramble"]
        resumed = phase == "scavenge" and planned[-1:] == [phase]
        finished = self.game.options.strict_phases and phase in planned and not resumed
        self.require(not finished, "T1", f"The {phase.capitalize()} phase is over for this turn.")
        self.record(ev.PhaseEntered(phase))

    def show(self, *pieces: Piece) -> None:
        """U7: a hidden card that takes part in anything is seen by all."""
        self.record(*(ev.Shown(piece.id) for piece in pieces if self.game.pieces[piece.id].hidden))

    def boost(self, piece: Piece, label: str, effect: Lasting, lasts: Lasts, player: str, source: str = "") -> None:
        self.record(ev.Boosted(piece.id, Boost(self.game.boosts_made + 1, label, effect, lasts, player, source)))

    def discard(self, piece: Piece, why: ev.Why) -> None:
        if not self.game.pieces[piece.id].gone:
            self.record(ev.Discarded(piece.id, why), *(ev.Discarded(p.id, "lost") for p in self.game.attached(piece)))

    def slay(self, character: Piece) -> None:
        """X4: its attached cards are lost with it."""
        self.record(ev.Slain(character.id), *(ev.Discarded(p.id, "lost") for p in self.game.attached(character)))

    def bring_back(self, piece: Piece) -> None:
        """A dead or discarded card returns to its player, as good as new."""
        card = self.game.card(piece)
        self.record(ev.Returned(piece.id, home(card)))
        if card.uses and piece.uses != card.uses:
            self.record(ev.UsesCounted(piece.id, card.uses))
        if card.turns and piece.turns != card.turns:
            self.record(ev.TurnsCounted(piece.id, card.turns))

    def bonk(self, character: Piece) -> None:
        """C5: it sits out its player's next turn, and so also the rest of this one."""
        self.record(ev.Bonked(character.id, 2 if character.owner == self.game.active else 1))

    def hurt(self, piece: Piece, amount: int) -> None:
        if (left := self.sheets[piece].defense_left) is not None:
            self.show(piece)
            self.record(ev.Damaged(piece.id, amount, left - amount))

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

    def lot(self, pieces: list[Piece]) -> Piece:
        """A random pick that undo and replay repeat, so that nobody can fish for a better one."""
        game = self.game
        return random.Random(f"{game.seed}/{game.turn}/{len(game.pieces)}/{len(pieces)}").choice(pieces)
