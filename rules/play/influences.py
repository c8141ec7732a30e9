"""Settling which lasting effects are in force, when each may depend on what the others give.

Effects without conditions are counted first. Then each card's conditional effects are judged against everything but
themselves, card by card in the order of their ids, until nothing changes. So a condition sees what other cards give, no
effect depends on itself, and the order in which the cards arrived plays no part.

Most cards look no further than their own party. Those are settled party by party, and a party that has not changed is
not settled again.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.play.reaching import Reach, boosts_on, reach
from rules.play.sheet import Sheet
from rules.play.sums import Influence
from rules.state.pieces import Piece

if TYPE_CHECKING:
    from rules.play.sheets import Sheets

MAX_PASSES = 4
_PARTIES_KEPT = 4
_BY_CARD = attrgetter("card", "id")
# All about a piece that can change whom a card's effects reach, but for what that card `watches`.
_STANDING = (
    "id", "card", "zone", "owner", "bearer", "at", "form", "boosts", "bonked", "hidden", "waived", "plays_as",
    "found_on", "seen_by",
)  # fmt: skip
_WATCHED = dict.fromkeys(("damage", "damaged", "down", "left", "wounds"), "damage") | {
    "turn": "age", "exchange": "exchanges", "counters": "counters", "uses": "uses", "charmed": "charmed_by",
    "physical": "played_this_turn",
}  # fmt: skip
# What these give can be seen by a condition.
_FELT = frozenset({fx.Change, fx.Attacks, fx.Amplify, fx.Skill, fx.CountsAs, fx.Access, fx.Waive, fx.Hold, fx.Away})


class SettledParty(NamedTuple):
    given: list[Any]  # With the standing of its pieces, all that the outcome depends on.
    pieces: list[Piece]
    reach: Reach
    idle: set[str]


Remembered = dict[str, tuple[SettledParty, ...]]


@lru_cache
def standing(watched: frozenset[str]) -> Callable[[Piece], object]:
    """Gives a reader of all about a piece that matters to cards which watch these states and measures."""
    return attrgetter(*_STANDING, *sorted({_WATCHED[word] for word in watched if word in _WATCHED}))


class Influences:
    """What reaches each piece. It is filled in by `settle`, and not changed afterwards."""

    def __init__(self, remembered: Remembered) -> None:
        self.reaching: dict[str, list[Influence]] = {}
        self.kinds: set[type] = set()
        self.idle: set[str] = set()  # Cards whose bearer or party no longer has what they require.
        self.reactors: dict[str, list[str]] = {}  # By event. Their triggers are only looked at when it comes.
        self.boosts_await: set[str] = set()
        self.situational = False
        self.watched: frozenset[str] = frozenset()
        self.local = True  # No card in force looks beyond its party, so it makes no difference where anybody stands.
        self.remembered = remembered

    def settle(self, sheets: "Sheets", in_force: list[Piece], cancelled: frozenset[str]) -> None:
        self._sheets = sheets
        local: dict[str, list[Piece]] = {}
        wider: list[Piece] = []
        for source in self._counted(sheets, in_force, cancelled):
            if source.owner and sheets.game.card(source).keeps_to_party:
                local.setdefault(source.owner, []).append(source)
            else:
                wider.append(source)
        for piece in sheets.live:
            if piece.boosts:
                self._add([(piece.id, each) for each in boosts_on(sheets, piece)])
                self.boosts_await.update(b.effect.awaits for b in piece.boosts if isinstance(b.effect, fx.Reaction))
        self.local = not wider
        judged = self._add_plain(sheets, wider) if wider else []
        held: dict[str, Reach] = {}
        settled: dict[str, Reach] = {}
        stale, quiet = set(local), 0
        for _ in range(MAX_PASSES):
            for player, sources in local.items():
                if player in stale:
                    before, idle = settled.get(player), self.idle.copy()
                    if before:
                        self._remove(before)
                    settled[player] = self._settle_party(sheets, player, sources)
                    quiet = quiet if settled[player] == before and idle == self.idle else 0
            stale.clear()
            for source in judged:
                if quiet == len(judged):
                    break
                before = held.get(source.id, [])
                if self._judge(sheets, source, held):
                    # No card depends on itself, so this one is right until another changes.
                    quiet, reached = 0, {source.id, *(name for name, _ in (*before, *held[source.id]))}
                    stale.update(name for name in local if any(piece.id in reached for piece in sheets.owned[name]))
                quiet += 1
            if quiet >= len(judged) and not stale:
                break
        del self._sheets

    def _counted(self, sheets: "Sheets", in_force: list[Piece], cancelled: frozenset[str]) -> list[Piece]:
        found = []
        copies: dict[tuple[str, str | None], int] = {}
        for source in in_force:
            card = sheets.game.card(source)
            if card.stacks:
                holder = card.id, source.bearer or source.owner
                copies[holder] = copies.get(holder, 0) + 1
            if source.id in cancelled or (card.stacks and copies[holder] > card.stacks):
                continue
            if card.reactions:
                for event, waiting in card.awaiting.items():
                    self.reactors.setdefault(event, []).append(source.id)
                    self.kinds.add(type(waiting[0][1]))
            if card.plain_effects or card.conditional_effects or _has_to_qualify(card, source):
                if card.watches:
                    self.watched |= card.watches
                found.append(source)
        return found

    def _settle_party(self, sheets: "Sheets", player: str, sources: list[Piece]) -> Reach:
        game, pieces, reaching = sheets.game, sheets.owned[player], self.reaching
        names = [source.id for source in sources]
        if self.idle:
            self.idle.difference_update(names)
            sheets.forget([])
        outside = [(piece.id, *reaching[piece.id]) for piece in pieces if reaching.get(piece.id)] if reaching else []
        idle = [piece.id for piece in pieces if piece.id in self.idle] if self.idle else []
        given = [names, outside, idle, sheets.away, [game.cards[piece.card] for piece in pieces]]
        stands = standing(self.watched and frozenset().union(*[game.card(source).watches for source in sources]))
        earlier = self.remembered.get(player, ())
        for party in earlier:
            if party.given == given and _stand_alike(party.pieces, pieces, stands):
                self._add(party.reach)
                if party.idle:
                    self.idle |= party.idle
                    sheets.forget([])
                return party.reach
        held: dict[str, Reach] = {}
        judged = self._add_plain(sheets, sources, held.setdefault("", []))
        for _ in range(MAX_PASSES):
            # The first card cannot have misled one before it.
            if not any([self._judge(sheets, source, held) for source in judged][1:]):
                break
        found = [each for reached in held.values() for each in reached]
        party = SettledParty(given, pieces, found, self.idle.intersection(names))
        self.remembered[player] = (party, *earlier[: _PARTIES_KEPT - 1])
        return found

    def _add_plain(self, sheets: "Sheets", sources: list[Piece], added: Reach | None = None) -> list[Piece]:
        """Adds what needs no judging, and lists the cards that do need it."""
        judged = []
        for source in sources:
            qualifying = _has_to_qualify(card := sheets.game.card(source), source)
            if card.plain_effects and not qualifying:
                self._add(found := reach(sheets, source, card.plain_effects))
                if added is not None:
                    added += found
            if qualifying or card.conditional_effects:
                judged.append(source)
        judged.sort(key=_BY_CARD)
        return judged

    def _judge(self, sheets: "Sheets", source: Piece, held: dict[str, Reach]) -> bool:
        """Judges one card afresh, and says whether that has changed anything that a condition could see."""
        card, before, was_idle = sheets.game.card(source), held.get(source.id, []), source.id in self.idle
        if before:
            self._remove(before)
        if was_idle:
            self.idle.discard(source.id)
            sheets.forget([])
        found: Reach = []
        if _has_to_qualify(card, source):
            # D4 holds for as long as a card is used, and not only as it is put on.
            user = sheets[source.bearer] if source.bearer else None
            if sheets.unqualified(source, card.requires, card.energy, user, source.owner or sheets.game.active):
                self.idle.add(source.id)
                sheets.forget([])
            else:
                self._add(found := reach(sheets, source, card.plain_effects))
        if card.conditional_effects and source.id not in self.idle:
            self._add(more := reach(sheets, source, card.conditional_effects))
            found = found + more
        held[source.id] = found
        felt = found != before and any(type(each.effect) in _FELT for _, each in (*found, *before))
        return felt or was_idle != (source.id in self.idle)

    def _add(self, reached: Reach) -> None:
        for name, influence in reached:
            self.reaching.setdefault(name, []).append(influence)
            self.kinds.add(type(influence.effect))
            self.situational |= influence.effect.situational
        if reached:
            self._sheets.forget(reached)

    def _remove(self, reached: Reach) -> None:
        going = {id(influence) for _, influence in reached}
        for name in {name for name, _ in reached}:
            self.reaching[name] = [each for each in self.reaching[name] if id(each) not in going]
        self._sheets.forget(reached)

    def keep_off_immunities(self, sheets: "Sheets") -> None:
        for name, influences in self.reaching.items():
            if fx.Shield in sheets[name].kinds and any(map(_gives_immunity, influences)):
                self.reaching[name] = [each for each in influences if is_felt(sheets, sheets[name], each)]
                sheets.forget([(name, each) for each in influences])


def _stand_alike(then: list[Piece], now: list[Piece], stands: Callable[[Piece], object]) -> bool:
    return then == now or all(a is b or stands(a) == stands(b) for a, b in zip(then, now, strict=True))


def is_felt(sheets: "Sheets", sheet: Sheet, influence: Influence) -> bool:
    return _gives_immunity(influence) or not (influence.card and sheet.immune_to(sheets[influence.source]))


def _gives_immunity(influence: Influence) -> bool:
    return type(influence.effect) is fx.Shield and influence.effect.immune


def _has_to_qualify(card: Card, piece: Piece) -> bool:
    in_use = piece.zone in ("attached", "in_play") and piece.owner is not None and not piece.waived
    return in_use and bool(card.requires or card.energy) and card.fits_hand
