"""One party facing one threat, read from the engine's sheets and events into tallies."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.gates import gate
from rules.play.referee import Referee
from rules.play.scramble import scramble
from rules.play.sheets import Sheet, Sheets
from rules.players.way_out import tallies as tl
from rules.players.way_out.tallies import BLANK, FOUGHT_WITH, Line, Tallies, Tally
from rules.refusal import RefusedError
from rules.state import events as ev

Win = Literal["defeated", "charmed", "stormed", "opened"]
_STOPS = {"act": tl.SITS_OUT, "attack": tl.NO_ATTACK, "charm": tl.NO_CHARM}
_TALLIED = (fx.Change, fx.Shield, fx.Hold, fx.FirstStrike, fx.CheatDeath)
_BOOKKEEPING = (ev.Played, ev.Shown, ev.UsesCounted, ev.PhaseEntered, ev.Overruled, ev.Faced, ev.MoveGranted)


class Rehearsal(Referee):
    """Follows one step with the sheets as they stood before it, which is many times quicker than `decide`."""

    def __init__(self, sheets: Sheets) -> None:
        super().__init__(sheets.game, {})
        self._before = sheets

    @property
    def sheets(self) -> Sheets:
        return self._before


def beaten(sheets: Sheets, threat: str, player: str) -> Win | None:
    """How a threat has been dealt with, if it has."""
    piece = sheets.game.pieces[threat]
    card = sheets.game.card(piece)
    if piece.gone:
        return "defeated"
    if sheets[piece].down:
        return "stormed" if card.is_location else "defeated"
    if piece.charmed_by == player:
        return "charmed"
    # A Location that fights is stormed only for want of a key, so a key is a way out too.
    return "opened" if piece.zone == "board" and gate(sheets, piece, player).open else None


class Scene:
    def __init__(self, sheets: Sheets, threat: str, player: str) -> None:
        self.sheets, self.game, self.player = sheets, sheets.game, player
        self.threat, self.enemy = threat, sheets[threat]
        ours = (p for p in sheets.live if p.zone == "party" and player in (p.owner, p.controller) and p.id != threat)
        self.party = {piece.id: sheets[piece] for piece in ours}
        self.tallies = {name: _printed(sheet) for name, sheet in {**self.party, threat: self.enemy}.items()}
        for name, sheet in (*self.party.items(), (threat, self.enemy)):
            if name != threat and (sheet.piece.bonked or sheet.piece.controller != player):
                self._note(self.tallies, [(name, Tally(marks=tl.SITS_OUT))])
            for each in sheet.influences:
                per = getattr(each.effect, "per", "")
                count = sheets.count(per, sheet.piece, each.player) if per else 1
                self._note(self.tallies, self._changes(name, each.effect, count, by_hand=not each.source))
        if beaten(sheets, threat, player):
            self._note(self.tallies, [(threat, Tally(marks=tl.BEATEN))])
        self.able = [name for name in self.party if self.tallies[name].marks & tl.SITS_OUT != tl.SITS_OUT]

    @property
    def befalls(self) -> bool:
        """Whether the threat has yet to do something to the party as the exchange begins."""
        return bool(self.enemy.profile.card.befalls) and not self.enemy.piece.faced

    def meeting(self, side: Iterable[str], victim: str | None) -> tuple[Tallies, bool]:
        """What changes as these Characters meet the threat, and whether that is all of it."""
        sheets = (self.enemy, *self.party.values())
        if not self.befalls and not any(each.situational for sheet in sheets for each in sheet.influences):
            return {}, True
        ref = Rehearsal(self.sheets)
        ref.force = True
        try:
            scramble(ref, cmd.Scramble(against=self.threat, victim=victim, attack=tuple(side)))
        except RefusedError:
            return {}, True
        end = next((at for at, event in enumerate(ref.events) if isinstance(event, ev.Exchanged)), None)
        return self.read(ref.events[:end])

    def read(self, events: Iterable[ev.Event]) -> tuple[Tallies, bool]:
        """The changes that events make to the tallies, and whether they do nothing else."""
        changes: Tallies = {}
        understood = True
        for event in events:
            match event:
                case ev.Boosted(piece, boost):
                    effect = boost.effect
                    waits = effect.who == "opponent" or (isinstance(effect, fx.Change) and effect.against)
                    understood &= isinstance(effect, _TALLIED) and not waits
                    self._note(changes, self._changes(piece, effect, 1, by_hand=False))
                case ev.Damaged(piece, amount) if piece in self.tallies:
                    self._note(changes, [(piece, Tally(damage=amount))])
                case ev.Healed(piece, amount) if piece in self.party:
                    self._note(changes, [(piece, Tally(healed=amount))])
                case ev.Discarded(piece) | ev.Charmed(piece) if piece == self.threat:
                    self._note(changes, [(piece, Tally(marks=tl.BEATEN))])
                case ev.Discarded(piece):
                    card = self.game.pieces[piece]
                    understood &= card.zone == "stock" and not self.game.card(card).works_in_stock
                case ev.Bonked(piece) if piece in self.party:
                    self._note(changes, [(piece, Tally(marks=tl.SITS_OUT))])
                    understood = False
                case _:
                    understood &= isinstance(event, _BOOKKEEPING)
        return changes, understood

    def _changes(self, piece: str, effect: fx.Lasting, count: int, *, by_hand: bool) -> Iterator[tuple[str, Tally]]:
        """Effects that wait for the opponent are left out, since the engine pins them on as the exchange begins."""
        if piece not in self.tallies or effect.who in ("opponent", "vehicles"):
            return
        if isinstance(effect, fx.Change):
            if not effect.against:
                attack, charm, defense = (Line.of(effect, stat, count, by_hand=by_hand) for stat in FOUGHT_WITH)
                yield piece, Tally(attack, charm, defense)
        elif piece == self.threat:
            met = [name for name, sheet in self.party.items() if sheet.profile.matches(effect.against)]
            if isinstance(effect, fx.Shield) and effect.soaks and met:
                yield piece, Tally(soaks=effect.soaks)
            elif isinstance(effect, fx.Shield):
                yield from ((name, Tally(marks=tl.HARMLESS)) for name in met)
            elif isinstance(effect, fx.Hold) and effect.stops in ("act", "attack"):
                yield from ((name, Tally(marks=tl.UNTOUCHED)) for name in met)
        elif self.enemy.profile.matches(effect.against):
            yield piece, _guard(effect)

    @staticmethod
    def _note(tallies: Tallies, changes: Iterable[tuple[str, Tally]]) -> None:
        for piece, change in changes:
            if change != BLANK:
                tallies[piece] = tallies[piece].plus(change) if piece in tallies else change


def _printed(sheet: Sheet) -> Tally:
    stats = sheet.profile.card.forms[sheet.piece.form - 1]
    return Tally(Line(stats.attack), Line(stats.charm), Line(stats.defense), sheet.piece.damage)


def _guard(effect: fx.Lasting) -> Tally:
    """What an effect other than a stat change does for one of the party."""
    match effect:
        case fx.Shield():
            return Tally(soaks=effect.soaks) if effect.soaks else Tally(marks=tl.UNTOUCHED)
        case fx.Hold():
            return Tally(marks=_STOPS.get(effect.stops, 0))
        case fx.FirstStrike():
            return Tally(marks=tl.STRIKES_FIRST)
        case fx.CheatDeath():
            return Tally(marks=tl.CHEATS_DEATH)
    return BLANK
