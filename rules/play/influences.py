"""Settling which lasting effects are in force, when each may depend on what the others give.

Effects without conditions are counted first. Then each card's conditional effects are judged against everything but
themselves, card by card in the order of their ids, until nothing changes. So a condition sees what other cards give, no
effect depends on itself, and the order in which the cards arrived plays no part.

Most cards look no further than their own party. Those are settled party by party, and a party that has not changed is
not settled again.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.cards import effects as fx
from rules.play.reaching import Reach, boosts_on, reach
from rules.play.sheet import Sheet
from rules.play.sums import Influence
from rules.state.pieces import Piece

if TYPE_CHECKING:
    from rules.play.sheets import Sheets

MAX_PASSES = 4
_PARTIES_KEPT = 4
# All about a piece that can change whom a steady card's effects reach.
STANDING = attrgetter(
    "id", "card", "zone", "owner", "bearer", "at", "form", "boosts", "bonked", "faced", "hidden", "waived", "plays_as",
    "found_on", "seen_by",
)  # fmt: skip
# What these give can be seen by a condition.
_FELT = frozenset({fx.Change, fx.Attacks, fx.Amplify, fx.Skill, fx.CountsAs, fx.Access, fx.Waive, fx.Hold, fx.Away})


class SettledParty(NamedTuple):
    given: list[Any]  # All that the outcome depends on.
    reach: Reach
    idle: set[str]


Remembered = dict[str, tuple[SettledParty, ...]]


class Influences:
    """What reaches each piece. It is filled in by `settle`, and not changed afterwards."""

    def __init__(self, remembered: Remembered) -> None:
        self.reaching: dict[str, list[Influence]] = {}
        self.kinds: set[type] = set()
        self.idle: set[str] = set()  # Cards whose bearer or party no longer has what they require.
        self.reactors: list[str] = []  # Cards with triggers or replacements, which are only looked at when needed.
        self.steady = True
        self.local = True  # No card in force looks beyond its party, so it makes no difference where anybody stands.
        self.remembered = remembered

    def settle(self, sheets: "Sheets", made: dict[str, Sheet], cancelled: frozenset[str]) -> None:
        """`made` are the sheets' own, from which each is dropped as it goes out of date."""
        self._made = made
        local: dict[str, list[Piece]] = {}
        wider: list[Piece] = []
        for source in self._counted(sheets, cancelled):
            if source.owner and sheets.game.card(source).keeps_to_party:
                local.setdefault(source.owner, []).append(source)
            else:
                wider.append(source)
        for piece in sheets.live:
            if piece.boosts:
                self._add([(piece.id, each) for each in boosts_on(sheets, piece)])
        self.local = not wider
        judged = self._add_plain(sheets, wider)
        held: dict[str, Reach] = {}
        settled: dict[str, Reach] = {}
        for _ in range(MAX_PASSES):
            for player, sources in local.items():
                self._remove(settled.get(player, []))
                settled[player] = self._settle_party(sheets, player, sources)
            changes = [self._judge(sheets, source, held) for source in judged]
            if not any(changes):
                break

    def _counted(self, sheets: "Sheets", cancelled: frozenset[str]) -> list[Piece]:
        found, copies = [], dict[tuple[str, str | None], int]()
        for source in sheets.sources:
            card = sheets.game.card(source)
            if card.stacks:
                holder = card.id, source.bearer or source.owner
                copies[holder] = copies.get(holder, 0) + 1
            if source.id in cancelled or (card.stacks and copies[holder] > card.stacks):
                continue
            if card.reactions:
                self.reactors.append(source.id)
                self.kinds.update(type(effect) for _, effect in card.reactions)
            if card.plain_effects or card.conditional_effects or _has_to_qualify(sheets, source):
                self.steady = self.steady and card.is_steady
                found.append(source)
        return found

    def _settle_party(self, sheets: "Sheets", player: str, sources: list[Piece]) -> Reach:
        game = sheets.game
        pieces = [piece for piece in sheets.live if piece.owner == player]
        steady = self.steady or all(game.card(source).is_steady for source in sources)
        given: list[Any] = [list(map(STANDING, pieces)) if steady else pieces, [source.id for source in sources]]
        given += [sheets.away, [game.card(piece) for piece in pieces], [[*self.reaching.get(p.id, ())] for p in pieces]]
        earlier = self.remembered.get(player, ())
        self.idle -= {source.id for source in sources}
        for party in earlier:
            if party.given == given:
                self._add(party.reach)
                self.idle |= party.idle
                return party.reach
        held: dict[str, Reach] = {}
        judged = self._add_plain(sheets, sources, held.setdefault("", []))
        for _ in range(MAX_PASSES):
            # The first card cannot have misled one before it.
            if not any([self._judge(sheets, source, held) for source in judged][1:]):
                break
        found = [each for reached in held.values() for each in reached]
        party = SettledParty(given, found, self.idle & {source.id for source in sources})
        self.remembered[player] = (party, *earlier[: _PARTIES_KEPT - 1])
        return found

    def _add_plain(self, sheets: "Sheets", sources: list[Piece], added: Reach | None = None) -> list[Piece]:
        """Adds what needs no judging, and lists the cards that do need it."""
        judged = []
        for source in sources:
            card, qualifying = sheets.game.card(source), _has_to_qualify(sheets, source)
            if card.plain_effects and not qualifying:
                self._add(found := reach(sheets, source, card.plain_effects))
                if added is not None:
                    added += found
            if qualifying or card.conditional_effects:
                judged.append(source)
        return sorted(judged, key=attrgetter("card", "id"))

    def _judge(self, sheets: "Sheets", source: Piece, held: dict[str, Reach]) -> bool:
        """Judges one card afresh, and says whether that has changed anything that a condition could see."""
        card, before, was_idle = sheets.game.card(source), held.get(source.id, []), source.id in self.idle
        self._remove(before)
        self.idle.discard(source.id)
        found: Reach = []
        if _has_to_qualify(sheets, source):
            # D4 holds for as long as a card is used, and not only as it is put on.
            user = sheets[source.bearer] if source.bearer else None
            if sheets.unqualified(source, card.requires, card.energy, user, source.owner or sheets.game.active):
                self.idle.add(source.id)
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
            self._made.pop(name, None)
            self.kinds.add(type(influence.effect))

    def _remove(self, reached: Reach) -> None:
        going = {id(influence) for _, influence in reached}
        for name in {name for name, _ in reached}:
            self.reaching[name] = [each for each in self.reaching[name] if id(each) not in going]
            self._made.pop(name, None)

    def keep_off_immunities(self, sheets: "Sheets") -> None:
        for name, influences in self.reaching.items():
            if any(map(_gives_immunity, influences)):
                self.reaching[name] = [each for each in influences if is_felt(sheets, sheets[name], each)]
                del self._made[name]


def is_felt(sheets: "Sheets", sheet: Sheet, influence: Influence) -> bool:
    return _gives_immunity(influence) or not (influence.card and sheet.immune_to(sheets[influence.source]))


def _gives_immunity(influence: Influence) -> bool:
    return type(influence.effect) is fx.Shield and influence.effect.immune


def _has_to_qualify(sheets: "Sheets", piece: Piece) -> bool:
    card = sheets.game.card(piece)
    in_use = piece.owner is not None and piece.zone in ("attached", "in_play") and not piece.waived
    return bool(card.requires or card.energy) and card.fits_hand and in_use
