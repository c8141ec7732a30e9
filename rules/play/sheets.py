"""Every piece's present stats and skills: the printed card plus all that acts on it (D3, D6)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.cards import effects as fx
from rules.cards.conditions import DRAW_PILE, Condition, Scope, is_about_party
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, Verdict, judge, unqualified
from rules.play import selecting
from rules.play.influences import STANDING, Influences, is_felt
from rules.play.layout import NOTHING, Layout
from rules.play.reaching import reach
from rules.play.sheet import Sheet
from rules.play.sums import Influence
from rules.refusal import Refusal
from rules.state.agenda import Aim
from rules.state.game import Game
from rules.state.pieces import Piece

_VARIANTS_KEPT = 6
_VERDICTS_KEPT = 256


class Sheets(Layout):
    """The sheets of one game state."""

    _influences: Influences
    _sheets: dict[str, Sheet]

    def __init__(self, game: Game, earlier: "Sheets | None" = None) -> None:
        """Whatever still holds of `earlier` is used again, which only saves time."""
        if earlier and (touched := _only_scratched(earlier, game)) is not None:
            self.__dict__.update(earlier.__dict__, game=game)
            if touched:
                self.sort_out(self.away)
                made = self._sheets
                self._sheets = made | {piece.id: made[piece.id].of(piece) for piece in touched if piece.id in made}
            return
        self.game = game
        self._verdicts: dict[object, tuple[Any, object]] = earlier._verdicts if earlier else {}
        self._known: dict[str, tuple[Sheet, ...]] = earlier._known if earlier else {}
        self._influences = earlier._influences if earlier else Influences({})
        self._work_out(frozenset(), frozenset())
        if self.has(fx.Cancel) or self.has(fx.Away):
            reached = [self[name] for name in self._influences.reaching]
            cancelled = frozenset(sheet.piece.id for sheet in reached if fx.Cancel in sheet.kinds)
            self._work_out(cancelled, frozenset(sheet.piece.id for sheet in reached if sheet.away))
        if self.has(fx.Shield):
            self._influences.keep_off_immunities(self)

    def _work_out(self, cancelled: frozenset[str], away: frozenset[str]) -> None:
        self.sort_out(away)
        self._sheets = {}
        self._influences = Influences(self._influences.remembered)
        self.idle = self._influences.idle
        self._influences.settle(self, self._sheets, cancelled)

    def __getitem__(self, piece: Piece | str) -> Sheet:
        name = piece if isinstance(piece, str) else piece.id
        return self._sheets.get(name) or self._sheet(name)

    def has(self, kind: type[fx.BaseEffect]) -> bool:
        """Whether such an effect may be in force anywhere. It is a quick way to skip a search."""
        return kind in self._influences.kinds

    def party(self, player: str) -> list[Sheet]:
        """Lists a player's living Characters, without those who are away."""
        return [self[piece.id] for piece in self._parties[player]]

    def helpers(self, player: str) -> list[Sheet]:
        """Lists the Characters who can act for a player now: its own and those it has charmed (C6)."""
        mine = (self[piece.id] for piece in self.characters if (piece.charmed_by or piece.owner) == player)
        return [sheet for sheet in mine if sheet.can("act")]

    def with_gear(self, *characters: Sheet) -> list[Profile]:
        """Lists the Characters and the cards that they carry and can use."""
        carried, idle = self._gear, self.idle
        gear = [self[p.id] for sheet in characters for p in carried.get(sheet.piece.id, NOTHING) if p.id not in idle]
        return [*characters, *gear]

    def pool(self, player: str, characters: list[Sheet] | None = None, source: str = "") -> Party:
        """Gives all that a party can set against a requirement: Characters, their cards, Global Effects and Items."""
        members = self.with_gear(*(self.helpers(player) if characters is None else characters))
        for piece in self.loose[player]:
            card = self.game.card(piece)
            if card.is_item or (piece.zone == "in_play" and card.fits_hand):
                members.append(self[piece.id])
        return self._judged(members, player, source)

    def _judged(self, members: Sequence[Profile], player: str, source: str) -> Party:
        ticks = self.game.players[player].ticks
        ticked = (self.game.players[player].ticked(source) if ticks else []) + [DRAW_PILE] * self.game.options.draw_pile
        return Party(members, ticked, partial(self._around, player, source))

    def _around(self, player: str, source: str, scope: Scope) -> list[Sheet]:
        game = self.game
        if scope == "defeated":
            return [self[piece] for piece in game.pieces.values() if piece.defeated_by == player]
        if scope == "dead":
            return [self[piece] for piece in game.held(player, "dead")]
        found = [p for p in self.live if (p.zone != "stock" or game.card(p).is_item) and _sees(player, p)]
        if scope == "here":
            found = [piece for piece in found if piece.id not in self.away and piece.bearer not in self.away]
        if scope == "here" and game.piles:
            place = selecting.place_of(self, Aim(source, player), source)
            found = [piece for piece in found if place and game.place_of(piece) == place]
        return [self[piece] for piece in found]

    def allows(self, effect: fx.BaseEffect | fx.Play, player: str | None, source: str) -> bool:
        """Whether the `itself`, `when` and `unless` of an effect or a play hold for this player."""
        if effect.itself and not (source in self.game.pieces and self[source].matches(effect.itself)):
            return False
        unless = getattr(effect, "unless", "")
        if not (effect.when or unless):
            return True
        player = player or self.game.active
        party = self.pool(player, self.party(player), source)
        return self.judge(effect.when, party).met and not (unless and self.judge(unless, party).met)

    def judge(self, requirement: Condition, party: Party, ignoring: int = 0) -> Verdict:
        """Judges a requirement, or remembers how it went for a party with the very same totals."""
        if not (requirement and is_about_party(requirement)):
            return judge(requirement, party, ignoring)
        totals = [member.steady for member in party.members]  # type: ignore[attr-defined]
        key = (requirement, ignoring, *map(id, totals))
        if (known := self._verdicts.get(key)) is None:
            if len(self._verdicts) > _VERDICTS_KEPT:
                self._verdicts.clear()
            # The totals are kept with it, so that their ids stay theirs.
            known = self._verdicts[key] = judge(requirement, party, ignoring), totals
        verdict: Verdict = known[0]
        return verdict

    def unqualified(
        self, piece: Piece, requires: Condition, energy: int | None, user: Sheet | None, player: str
    ) -> Refusal | None:
        """D4: why a Character, or with none the party, cannot use a card."""
        if not (requires or energy):
            return None
        users = [user] if user else self.helpers(player)
        for waive, _ in (found for sheet in users for found in sheet.under(fx.Waive)):
            if self[piece].matches(waive.cards):
                requires = requires if waive.just == "energy" else ""
                energy = energy if waive.just == "requirement" else None
        party = self._judged(self.with_gear(user), player, piece.id) if user else self.pool(player, users, piece.id)
        return unqualified(
            self.game.name(piece), requires, energy, party, user.name if user else "the party", self.judge
        )

    def reactions(self, piece: Piece, event: str) -> list[Influence]:
        """Lists the triggers and replacements that wait for this moment or harm to come to a piece."""
        game, sheet = self.game, self[piece.id]
        found = [by for by in sheet.influences if isinstance(by.effect, fx.Reaction) and by.effect.awaits == event]
        for name in self._influences.reactors:
            card = game.card(source := game.pieces[name])
            if event in card.reacts_to and name not in self.idle:
                waiting = [(number, effect) for number, effect in card.reactions if effect.awaits == event]
                reached = (by for other, by in reach(self, source, waiting) if other == piece.id)
                found += [by for by in reached if is_felt(self, sheet, by)]
        return found

    def _sheet(self, name: str) -> Sheet:
        game = self.game
        piece = game.pieces[name]
        card, influences = piece.plays_as or game.cards[piece.card], self._influences.reaching.get(name, NOTHING)
        gear = [game.card(each) for each in self._gear[name]] if name in self._gear else NOTHING
        variants = self._known.get(name, ())
        for sheet in variants:
            if (
                sheet.card is card
                and sheet.form == piece.form
                and sheet.influences == influences
                and sheet.gear == gear
            ):
                sheet = sheet if sheet.piece is piece else sheet.of(piece)
                break
        else:
            sheet = Sheet(piece, card, influences.copy(), gear)
            self._known[name] = (sheet, *variants[: _VARIANTS_KEPT - 1])
        self._sheets[name] = sheet
        return sheet


def _only_scratched(earlier: Sheets, game: Game) -> list[Piece] | None:
    """Lists the pieces that have changed, unless a change could alter which effects reach whom."""
    before = earlier.game
    same_turn = before.active == game.active and (before.turn == game.turn or bool(game.piles))
    unmoved = before.players is game.players and same_turn and len(before.piles) == len(game.piles)
    if not (unmoved or (earlier._influences.local and before.players.keys() == game.players.keys())):
        return None
    if before.pieces is game.pieces:
        return []
    if len(before.pieces) != len(game.pieces) or not earlier._influences.steady:
        return None
    pairs = [
        (old, new) for old, new in zip(before.pieces.values(), game.pieces.values(), strict=True) if old is not new
    ]
    return [new for _, new in pairs] if all(STANDING(old) == STANDING(new) for old, new in pairs) else None


def _sees(player: str, piece: Piece) -> bool:
    return not piece.hidden or piece.owner == player
