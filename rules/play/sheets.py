"""Every piece's present stats and skills: the printed card plus all that acts on it (D3, D6)."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import DRAW_PILE, Condition, Scope, is_about_party
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, Verdict, judge, unqualified
from rules.cards.selectors import Select, WhoWord
from rules.play import selecting
from rules.play.sheet import Sheet
from rules.play.sums import Influence
from rules.refusal import Refusal
from rules.state.agenda import Aim
from rules.state.game import Game
from rules.state.pieces import GONE, Piece

MAX_PASSES = 4
_VARIANTS_KEPT = 6
_VERDICTS_KEPT = 256
_STANDING = attrgetter(
    "id", "card", "zone", "owner", "bearer", "at", "form", "boosts", "bonked", "faced", "hidden", "waived", "plays_as",
    "found_on", "seen_by",
)  # fmt: skip
_NONE: list[Any] = []
Reach = list[tuple[str, Influence]]  # Each with the id of the piece that it reaches.


class Sheets:
    """The sheets of one game state.

    Effects without conditions are counted first. Then each card's conditional effects are judged against everything but
    themselves, card by card in the order of their ids, until nothing changes. So a condition sees what other cards give,
    no effect depends on itself, and the order in which the cards arrived plays no part.
    """

    game: Game

    def __init__(self, game: Game, earlier: "Sheets | None" = None) -> None:
        """Whatever still holds of `earlier` is used again, which only saves time."""
        if earlier and (touched := _only_scratched(earlier, game)) is not None:
            self.__dict__.update(earlier.__dict__, game=game)
            if touched:
                self._follow(touched)
            return
        self.game = game
        self._verdicts: dict[object, tuple[Any, object]] = earlier._verdicts if earlier else {}
        self._known: dict[str, tuple[Sheet, ...]] = earlier._known if earlier else {}
        self.live = [piece for piece in game.pieces.values() if piece.zone not in GONE]
        self._work_out(frozenset(), frozenset())
        if self._kinds & {fx.Cancel, fx.Away}:
            cancelled = frozenset(name for name in self._reaching if fx.Cancel in self[name].kinds)
            self._work_out(cancelled, frozenset(name for name in self._reaching if self[name].away))
        if fx.Shield in self._kinds:
            self._keep_off_immunities()

    def _follow(self, touched: list[Piece]) -> None:
        """Takes in pieces that have changed without changing what reaches whom."""
        pieces = self.game.pieces
        self.live = [pieces[piece.id] for piece in self.live]
        self._sort_out(self.away)
        self._sheets = self._sheets | {p.id: self._sheets[p.id].of(p) for p in touched if p.id in self._sheets}

    def __getitem__(self, piece: Piece | str) -> Sheet:
        name = piece if isinstance(piece, str) else piece.id
        return self._sheets.get(name) or self._sheet(name)

    def has(self, kind: type[fx.BaseEffect]) -> bool:
        """Whether such an effect may be in force anywhere. It is a quick way to skip a search."""
        return kind in self._kinds

    def party(self, player: str) -> list[Sheet]:
        """Lists a player's living Characters, without those who are away."""
        return [self[piece.id] for piece in self._parties[player]]

    def helpers(self, player: str) -> list[Sheet]:
        """Lists the Characters who can act for a player now: its own and those it has charmed (C6)."""
        mine = (self[piece.id] for piece in self.characters if (piece.charmed_by or piece.owner) == player)
        return [sheet for sheet in mine if sheet.can("act")]

    def gear(self, bearer: str) -> list[Piece]:
        return self._gear.get(bearer, _NONE)

    def with_gear(self, *characters: Sheet) -> list[Profile]:
        """Lists the Characters and the cards that they carry and can use."""
        carried, idle = self._gear, self.idle
        gear = [self[p.id] for sheet in characters for p in carried.get(sheet.piece.id, _NONE) if p.id not in idle]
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
        if scope == "here" and game.piles:
            place = selecting.place_of(self, Aim(source, player), source)
            found = [piece for piece in found if place and game.place_of(piece) == place]
        return [self[piece] for piece in found]

    def here(self, player: str) -> list[Piece]:
        return self.game.here(player, self.board)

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

    def crowd(self, who: WhoWord, players: Sequence[str], but: str | None = None) -> list[Piece]:
        """Lists the pieces that a plural `who` reaches, for the parties of these players."""
        match who:
            case "everyone" | "rivals":
                players = [name for name in self._parties if who == "everyone" or name not in players]
            case "disasters":
                return [piece for piece in self.board if self.game.card(piece).is_disaster]
            case "vehicles":
                riders = [piece for player in players for piece in self._parties[player]]
                owned = (*riders, *(piece for rider in riders for piece in self.gear(rider.id)))
                return [piece for piece in owned if self.game.card(piece).is_vehicle]
        return [piece for player in players for piece in self._parties[player] if who != "others" or piece.id != but]

    def _work_out(self, cancelled: frozenset[str], away: frozenset[str]) -> None:
        self.away = away
        sources = self._sort_out(away)
        self._sheets: dict[str, Sheet] = {}
        self._reaching: dict[str, list[Influence]] = {}
        self._kinds: set[type] = set()
        self.idle: set[str] = set()  # Cards whose bearer or party no longer has what they require.
        self._steady = all(self.game.card(source).is_steady for source in sources)
        conditional, copies = [], dict[tuple[str, str | None], int]()
        for source in sources:
            card = self.game.card(source)
            if card.stacks:
                holder = card.id, source.bearer or source.owner
                copies[holder] = copies.get(holder, 0) + 1
            if source.id in cancelled or (card.stacks and copies[holder] > card.stacks):
                continue
            if (card.requires or card.energy) and _has_to_qualify(source, card.fits_hand):
                conditional.append((source.card, source.id, True))
                continue
            self._add(self._reach(source, away, conditional=False))
            if card.has_conditions:
                conditional.append((source.card, source.id, False))
        for piece in self.live:
            if piece.boosts:
                self._add(list(self._boosts(piece)))
        if conditional:
            self._judge_conditions(sorted(conditional), away)

    def _sort_out(self, away: frozenset[str]) -> list[Piece]:
        """Indexes the pieces, and lists those whose cards are in force."""
        game, sources = self.game, []
        self.characters: list[Piece] = []
        self.board: list[Piece] = []
        self.loose: dict[str, list[Piece]] = {name: [] for name in game.players}  # In stock, or in play.
        self._parties: dict[str, list[Piece]] = {name: [] for name in game.players}
        self._gear: dict[str, list[Piece]] = {}
        for piece in self.live:
            zone, card = piece.zone, piece.plays_as or game.cards[piece.card]
            if zone == "party" and piece.owner:
                self.characters.append(piece)
                if piece.id not in away:
                    self._parties[piece.owner].append(piece)
            elif piece.bearer:
                self._gear.setdefault(piece.bearer, []).append(piece)
                if not piece.owner and _is_loot(card, game.cards[game.pieces[piece.bearer].card]):
                    continue
            elif zone == "board":
                self.board.append(piece)
                if not (card.is_location or card.fights or (card.is_disaster and piece.faced)):
                    continue
            elif piece.owner:
                self.loose[piece.owner].append(piece)
                if zone == "stock" and not card.works_in_stock:
                    continue
            if card.effects or (card.requires and piece.bearer):
                sources.append(piece)
        return sources

    def _judge_conditions(self, sources: list[tuple[str, str, bool]], away: frozenset[str]) -> None:
        held: dict[str, Reach] = {}
        for _ in range(MAX_PASSES if len(sources) > 1 else 1):
            before = dict(held), set(self.idle)
            for _, name, qualifying in sources:
                source = self.game.pieces[name]
                self._remove(held.get(name, _NONE))
                if qualifying and not self._qualifies(source):
                    held[name] = []
                    continue
                plain = self._reach(source, away, conditional=False) if qualifying else []
                self._add(plain)
                found = self._reach(source, away, conditional=True)
                self._add(found)
                held[name] = plain + found
            if (held, self.idle) == before:
                return

    def _qualifies(self, source: Piece) -> bool:
        """D4 holds for as long as a card is used, not only as it is put on."""
        card, user = self.game.card(source), self[source.bearer] if source.bearer else None
        self.idle.discard(source.id)
        if self.unqualified(source, card.requires, card.energy, user, source.owner or self.game.active):
            self.idle.add(source.id)
        return source.id not in self.idle

    def _reach(self, source: Piece, away: frozenset[str], *, conditional: bool) -> Reach:
        game, found = self.game, []
        card = game.card(source)
        holder = source.id if source.zone in ("party", "board") else source.bearer
        players = [source.owner] if source.owner else self._guests(game.pieces[holder or source.id])
        facing = players[0] if players and game.active not in players else game.active
        for number, effect in enumerate(card.effects):
            if effect.conditional != conditional or (effect.form and effect.form != source.form):
                continue
            # A hidden card is still offered to its player, who shows it by using it.
            unseen = source.hidden and not (isinstance(effect, fx.Reaction) and effect.optional)
            influences: dict[str, Influence | None] = {}
            for piece in self._reached(source, effect, holder, players, facing):
                if (unseen and piece.owner != source.owner) or (holder in away and piece.id != holder):
                    continue
                player = piece.owner if piece.owner and piece.owner in players else facing
                if conditional and not _is_about_others(effect) and not self[piece.id].matches(effect.only):
                    continue
                if player not in influences:
                    holds = not conditional or self._holds(effect, player, source)
                    influences[player] = (
                        Influence(effect, card.name, source.id, player, card, number) if holds else None
                    )
                if influence := influences[player]:
                    found.append((piece.id, self._measured(influence, piece, holder) if conditional else influence))
        return found

    def _guests(self, piece: Piece) -> list[str]:
        return [name for name in self.game.players if self.game.is_served_by(name, piece)]

    def _reached(
        self, source: Piece, effect: fx.Lasting, holder: str | None, players: list[str], facing: str
    ) -> list[Piece]:
        who = effect.who
        if isinstance(who, Select):
            askers = players if self.game.card(source).shelters else [facing]
            found = (selecting.select(self, Aim(source.id, player, user=holder), who) for player in askers)
            return list({piece.id: piece for each in found for piece in each}.values())
        if who == "card" or isinstance(effect, fx.Vehicle | fx.Points):
            return [source]
        # A Location or a Haven has no use for skills or access itself: they are for whoever stands on it.
        for_guests = source.zone == "board" and isinstance(effect, fx.Skill | fx.Access)
        if holder and who in ("self", "opponent", "target", "random", "strongest") and not for_guests:
            return [self.game.pieces[holder]]
        return selecting.one_for_all(effect, self.crowd(who, players, but=holder))

    def _holds(self, effect: fx.Lasting, player: str, source: Piece) -> bool:
        ticked = not effect.ask or effect.ask in self.game.players[player].ticked(source.id)
        return ticked and self.allows(effect, player, source.id)

    def _measured(self, influence: Influence, piece: Piece, holder: str | None) -> Influence:
        if not selecting.needs_measuring(influence.effect):
            return influence
        aim = Aim(influence.source, influence.player or self.game.active, user=piece.id, it=holder)
        effect = selecting.measured(self, aim, influence.effect)
        return Influence(effect, influence.label, influence.source, influence.player, influence.card, influence.number)

    def _boosts(self, piece: Piece) -> Iterator[tuple[str, Influence]]:
        for boost in piece.boosts:
            source = self.game.pieces.get(boost.source)
            card = self.game.card(source) if source else None
            yield piece.id, Influence(boost.effect, boost.label, boost.source, boost.player, card, 0, boost)

    def _add(self, reach: Reach) -> None:
        for name, influence in reach:
            self._reaching.setdefault(name, []).append(influence)
            self._sheets.pop(name, None)
            self._kinds.add(type(influence.effect))

    def _remove(self, reach: Reach) -> None:
        going = {id(influence) for _, influence in reach}
        for name in {name for name, _ in reach}:
            self._reaching[name] = [each for each in self._reaching[name] if id(each) not in going]
            self._sheets.pop(name, None)

    def _keep_off_immunities(self) -> None:
        for name, influences in self._reaching.items():
            sheet = self[name]
            if any(map(_gives_immunity, influences)):
                self._reaching[name] = [
                    each
                    for each in influences
                    if _gives_immunity(each) or not (each.card and sheet.immune_to(self[each.source]))
                ]
                del self._sheets[name]

    def _sheet(self, name: str) -> Sheet:
        game = self.game
        piece = game.pieces[name]
        card, influences = piece.plays_as or game.cards[piece.card], self._reaching.get(name, _NONE)
        gear = [game.card(each) for each in self._gear[name]] if name in self._gear else _NONE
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
    if before.players is not game.players or before.turn != game.turn or len(before.piles) != len(game.piles):
        return None
    if before.pieces is game.pieces:
        return []
    if len(before.pieces) != len(game.pieces) or not earlier._steady:
        return None
    pairs = [
        (old, new) for old, new in zip(before.pieces.values(), game.pieces.values(), strict=True) if old is not new
    ]
    return [new for _, new in pairs] if all(_STANDING(old) == _STANDING(new) for old, new in pairs) else None


def _has_to_qualify(piece: Piece, fits_hand: bool) -> bool:
    return fits_hand and piece.owner is not None and piece.zone in ("attached", "in_play") and not piece.waived


def _is_loot(card: Card, bearer: Card) -> bool:
    """The Items and Tools that a Disaster has stolen do nothing for it."""
    return card.is_item or (card.type is CardType.TOOL and bearer.is_disaster)


def _is_about_others(effect: fx.Lasting) -> bool:
    """Whether its `only` picks Locations or opponents, and not the card that has it."""
    return isinstance(effect, fx.Opens) or effect.who == "opponent"


def _gives_immunity(influence: Influence) -> bool:
    return isinstance(influence.effect, fx.Shield) and influence.effect.immune


def _sees(player: str, piece: Piece) -> bool:
    return not piece.hidden or piece.owner == player
