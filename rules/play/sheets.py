"""Every piece's present stats and skills: the printed card plus all that acts on it (D3, D6)."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, TypeVar, cast

from rules.cards import effects as fx
from rules.cards.conditions import DRAW_PILE, Condition, Scope, asks_party, steady_scopes
from rules.cards.plays import Play
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, Verdict, judge, unqualified
from rules.play import selecting
from rules.play.influences import Influences, is_felt, standing
from rules.play.layout import NOTHING, Layout
from rules.play.reaching import Reach, reach
from rules.play.sheet import Sheet
from rules.play.sums import Influence
from rules.refusal import Refusal
from rules.state.agenda import Aim
from rules.state.game import Game
from rules.state.pieces import Piece

_VARIANTS_KEPT = 6
_VERDICTS_KEPT = 256
_TABLE = attrgetter("players", "piles", "this_turn", "active", "turn")  # With the pieces, what `once` may ask about.
_STEADY = attrgetter("steady")
_UNASKED = object()
Finder = TypeVar("Finder", bound=Callable[..., Any])


def once(find: Finder) -> Finder:
    """Asks a question only once of the same sheets. The answer is shared, so nobody may change it."""

    def of_one(sheets: "Sheets", given: object) -> Any:
        if (answer := sheets.answers.get(key := (find, given), _UNASKED)) is _UNASKED:
            answer = sheets.answers[key] = find(sheets, given)
        return answer

    def of_several(sheets: "Sheets", *given: object) -> Any:
        if (answer := sheets.answers.get(key := (find, given), _UNASKED)) is _UNASKED:
            answer = sheets.answers[key] = find(sheets, *given)
        return answer

    # Most are asked of a player alone, and a call without a star is much the cheaper.
    return cast(Finder, wraps(find)(of_one if find.__code__.co_argcount == 2 else of_several))


class Sheets(Layout):
    """The sheets of one game state."""

    __slots__ = ("_influences", "_known", "_sheets", "_verdicts", "answers", "awaited", "idle")
    _influences: Influences
    _sheets: dict[str, Sheet]
    idle: set[str]

    def __init__(self, game: Game, earlier: "Sheets | None" = None) -> None:
        """Whatever still holds of `earlier` is used again, which only saves time."""
        self.game = game
        self.answers: dict[object, Any] = {}
        self._verdicts: dict[object, tuple[Any, object]] = earlier._verdicts if earlier else {}
        self._known: dict[str, tuple[Sheet, ...]] = earlier._known if earlier else {}
        self._influences = earlier._influences if earlier else Influences({})
        # The moments and harms that any card in the game waits for.
        self.awaited: frozenset[str] = (
            earlier.awaited
            if earlier and earlier.game.cards is game.cards
            else frozenset().union(*[card.reacts_to for card in game.cards.values()])
        )
        if earlier and (touched := _only_scratched(earlier, game)) is not None:
            self._follow(earlier, touched)
            return
        self._work_out(frozenset(), frozenset())
        if self.has(fx.Cancel) or self.has(fx.Away):
            reached = [self[name] for name in self._influences.reaching]
            cancelled = frozenset(sheet.piece.id for sheet in reached if fx.Cancel in sheet.kinds)
            self._work_out(cancelled, frozenset(sheet.piece.id for sheet in reached if sheet.away))
        if self.has(fx.Shield):
            self._influences.keep_off_immunities(self)

    def _follow(self, like: "Sheets", touched: list[Piece]) -> None:
        self.idle, made = like.idle, like._sheets
        self.lay_out_as(like, touched)
        self._sheets = made | {p.id: made[p.id].of(p) for p in touched if p.id in made} if touched else made
        if not touched and _TABLE(self.game) == _TABLE(like.game):
            self.answers = like.answers

    def _work_out(self, cancelled: frozenset[str], away: frozenset[str]) -> None:
        sources = self.sort_out(away)
        self._sheets, self.answers = {}, {}
        self._influences = Influences(self._influences.remembered)
        self.idle = self._influences.idle
        self._influences.settle(self, sources, cancelled)

    def forget(self, changed: Reach) -> None:
        """While the influences are being settled, drops what has gone out of date."""
        self.answers.clear()
        if self._sheets:
            for name, _ in changed:
                self._sheets.pop(name, None)

    def __getitem__(self, piece: Piece | str) -> Sheet:
        name = piece if isinstance(piece, str) else piece.id
        return self._sheets.get(name) or self._sheet(name)

    def has(self, kind: type[fx.BaseEffect]) -> bool:
        """Whether such an effect may be in force anywhere. It is a quick way to skip a search."""
        return kind in self._influences.kinds

    @once
    def here(self, player: str) -> list[Piece]:
        return self.game.here(player, self.board)

    @once
    def beside(self, player: str) -> list[str]:
        """Lists the other players on a party's pile."""
        return [other for other in self.game.players if other != player and self.game.together(player, other)]

    @once
    def party(self, player: str) -> list[Sheet]:
        return [self[piece.id] for piece in self.present(player)]

    @once
    def helpers(self, player: str) -> list[Sheet]:
        """Lists the Characters who can act for a player now: its own and those it has charmed (C6)."""
        mine = [self[piece.id] for piece in self.characters if (piece.charmed_by or piece.owner) == player]
        return [sheet for sheet in mine if sheet.can("act")]

    def with_gear(self, *characters: Sheet) -> list[Profile]:
        """Lists the Characters and the cards that they carry and can use."""
        found: list[Profile] = list(characters)
        for sheet in characters:
            if sheet.gear:
                found += [self[piece.id] for piece in self._gear[sheet.piece.id] if piece.id not in self.idle]
        return found

    def pool(self, player: str, characters: list[Sheet] | None = None, source: str = "") -> Party:
        """Gives all that a party can set against a requirement: Characters, their cards, Global Effects and Items."""
        members = self.with_gear(*characters) if characters is not None else self._helpers_with_gear(player)
        return self._judged(members + self._loose_in_use(player), player, source)

    @once
    def _helpers_with_gear(self, player: str) -> list[Profile]:
        return self.with_gear(*self.helpers(player))

    @once
    def _loose_in_use(self, player: str) -> list[Profile]:
        card = self.game.card
        return [
            self[p.id] for p in self.loose(player) if card(p).is_item or (p.zone == "in_play" and card(p).fits_hand)
        ]

    @once
    def _whole_party(self, player: str) -> list[Profile]:
        return self.with_gear(*self.party(player)) + self._loose_in_use(player)

    def _judged(self, members: Sequence[Profile], player: str, source: str) -> Party:
        seat = self.game.players[player]
        ticked = seat.ticked(source) if seat.ticks else []
        if self.game.options.draw_pile:
            ticked.append(DRAW_PILE)
        return Party(members, ticked, partial(self._around, player, source))

    @once
    def _around(self, player: str, source: str, scope: Scope) -> list[Sheet]:
        game = self.game
        if scope == "defeated":
            return [self[piece.id] for piece in game.pieces.values() if piece.defeated_by == player]
        if scope == "dead":
            return [self[piece.id] for piece in game.held(player, "dead")]
        found = [
            piece
            for piece in self.live
            if (piece.zone != "stock" or game.card(piece).is_item) and (not piece.hidden or piece.owner == player)
        ]
        if scope == "here" and self.away:
            found = [piece for piece in found if piece.id not in self.away and piece.bearer not in self.away]
        if scope == "here" and game.piles:
            place = selecting.place_of(self, Aim(source, player), source)
            found = [piece for piece in found if place and game.place_of(piece) == place]
        return [self[piece.id] for piece in found]

    def allows(self, effect: fx.BaseEffect | Play, player: str | None, source: str) -> bool:
        """Whether the `itself`, `when` and `unless` of an effect or a play hold for this player."""
        if effect.itself and not (source in self.game.pieces and self[source].matches(effect.itself)):
            return False
        unless = getattr(effect, "unless", "")
        if not (effect.when or unless):
            return True
        player = player or self.game.active
        members = self._whole_party(player) if asks_party(effect.when) or asks_party(unless) else NOTHING
        party = self._judged(members, player, source)
        return self.judge(effect.when, party).met and not (unless and self.judge(unless, party).met)

    def judge(self, requirement: Condition, party: Party, ignoring: int = 0) -> Verdict:
        """Judges a requirement, or remembers how it went among cards with the very same totals."""
        if (scopes := steady_scopes(requirement)) is None:
            return judge(requirement, party, ignoring)
        totals = list(map(_STEADY, party.members))
        for scope in scopes:
            totals += None, *map(_STEADY, party.around(scope))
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
        for sheet in ([user] if user else self.helpers(player)) if self.has(fx.Waive) else ():
            for waive, _ in sheet.under(fx.Waive):
                if self[piece].matches(waive.cards):
                    requires = requires if waive.just == "energy" else ""
                    energy = energy if waive.just == "requirement" else None
        party = self._judged(self.with_gear(user), player, piece.id) if user else self.pool(player, None, piece.id)
        return unqualified(
            self.game.name(piece), requires, energy, party, user.name if user else "the party", self.judge
        )

    @property
    def minds_opponents(self) -> bool:
        """Whether any effect in force waits to learn who the opponent is."""
        return self._influences.situational

    def may_react(self, event: str) -> bool:
        """Whether a card in force, or a boost, could be waiting for this. It is a quick way to skip a search."""
        return event in self._influences.reactors or event in self._influences.boosts_await

    def reactions(self, piece: Piece, event: str) -> list[Influence]:
        """Lists the triggers and replacements that wait for this moment or harm to come to a piece."""
        sheet, found = self[piece.id], []
        if fx.Trigger in sheet.kinds or fx.Replacement in sheet.kinds:
            found = [by for by in sheet.influences if isinstance(by.effect, fx.Reaction) and by.effect.awaits == event]
        for name in self._influences.reactors.get(event, ()):
            found += [by for other, by in self._awaiting(name, event) if other == piece.id and is_felt(self, sheet, by)]
        return found

    @once
    def _awaiting(self, source: str, event: str) -> Reach:
        piece = self.game.pieces[source]
        return [] if source in self.idle else reach(self, piece, self.game.card(piece).awaiting[event])

    def _sheet(self, name: str) -> Sheet:
        game = self.game
        piece = game.pieces[name]
        card, influences = piece.plays_as or game.cards[piece.card], self._influences.reaching.get(name, NOTHING)
        gear = list(map(game.card, self._gear[name])) if name in self._gear else NOTHING
        variants = self._known.get(name, ())
        for sheet in variants:
            if (
                sheet.influences == influences
                and sheet.gear == gear
                and sheet.card is card
                and sheet.form == piece.form
            ):
                if sheet.piece is not piece:
                    others = [each for each in variants if each is not sheet]
                    self._known[name] = (sheet := sheet.of(piece), *others)
                break
        else:
            sheet = Sheet(piece, card, influences.copy(), gear)
            self._known[name] = (sheet, *variants[: _VARIANTS_KEPT - 1])
        self._sheets[name] = sheet
        return sheet


def _only_scratched(earlier: Sheets, game: Game) -> list[Piece] | None:
    """Lists the pieces that have changed, unless a change could alter which effects reach whom."""
    before, influences = earlier.game, earlier._influences
    if len(before.pieces) != len(game.pieces):
        return None
    same_turn = before.active == game.active and (before.turn == game.turn or bool(game.piles))
    unmoved = same_turn and before.players == game.players and len(before.piles) == len(game.piles)
    if not (unmoved or (influences.local and before.players.keys() == game.players.keys())):
        return None
    if before.pieces is game.pieces:
        return []
    touched, stands = [], standing(influences.watched)
    then, now = before.pieces.values(), game.pieces.values()
    for old, new in compress(zip(then, now, strict=True), map(is_not, then, now)):
        # A Disaster that does not fight only acts once it has been faced.
        if stands(old) != stands(new) or (old.faced != new.faced and not game.card(new).fights):
            return None
        touched.append(new)
    return touched
