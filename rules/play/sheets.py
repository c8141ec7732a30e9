"""Every piece's present stats and skills: the printed card plus all that acts on it (D3, D6)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeVar, cast

from msgspec import Struct

from rules.cards import effects as fx
from rules.cards.profiles import Profile
from rules.cards.requirements import judge
from rules.cards.stats import STATS, Stat
from rules.play.sums import Applied, add_up
from rules.state.game import Game
from rules.state.pieces import Boost, Piece
from rules.words import known_skill

Kind = TypeVar("Kind", bound=fx.BaseEffect)
_SKILL_ORDER = {"if_new": -1, "remove": 1}


class Influence(NamedTuple):
    """One effect reaching one piece."""

    effect: fx.Lasting
    label: str
    source: str  # The piece it comes from; none for an adjustment by hand.
    player: str | None  # Whose party its conditions look at.
    boost: Boost | None = None

    @property
    def situational(self) -> bool:
        """Whether it waits for an exchange to learn who the opponent is."""
        return bool(self.effect.against) or self.effect.who == "opponent"

    @property
    def conditional(self) -> bool:
        effect = self.effect
        return bool(effect.only or effect.when or effect.unless or effect.ask or getattr(effect, "per", ""))


class Sheet(Struct):
    piece: Piece
    profile: Profile
    influences: list[Influence]
    sums: dict[Stat, list[str]]

    @property
    def name(self) -> str:
        return self.profile.card.name

    def stat(self, stat: Stat) -> int | None:
        return self.profile.stats.get(stat)

    @property
    def defense_left(self) -> int | None:
        """X3: the present Defense less this turn's damage. It may be below 0."""
        defense = self.stat("defense")
        return None if defense is None else defense - self.piece.damage

    @property
    def down(self) -> bool:
        return (left := self.defense_left) is not None and left <= 0

    def explain(self, stat: Stat) -> str:
        """The sum in words: "Defense 6 = 3 + Armor 2 + Training 1"."""
        value = self.stat(stat)
        total = f"{stat.capitalize()} {'?' if value is None else value}"
        return f"{total} = {' '.join(self.sums[stat])}" if stat in self.sums else total

    def under(self, kind: type[Kind], against: Profile | None = None) -> list[tuple[Kind, Influence]]:
        """Its effects of one kind. Those that name an opponent count only against one that matches."""
        return [
            (each.effect, each)
            for each in self.influences
            if isinstance(each.effect, kind)
            and each.effect.who != "opponent"
            and (not each.effect.against or (against is not None and against.matches(each.effect.against)))
        ]

    @property
    def strikes_everyone(self) -> bool:
        return any(effect.everyone for effect, _ in self.under(fx.Strikes))

    def immune_to(self, source: Profile) -> bool:
        return any(shield.immune for shield, _ in self.under(fx.Shield, source))

    def stopped(self, activity: fx.Activity, against: Profile | None = None) -> str | None:
        """The name of the card that stops it from doing this, if any does."""
        return next((by.label for hold, by in self.under(fx.Hold, against) if hold.stops in ("act", activity)), None)


class Sheets:
    """The sheets of one game state, worked out once.

    Conditions are judged against the totals without conditional effects, so no effect can depend on itself.
    """

    def __init__(self, game: Game, earlier: "Sheets | None" = None) -> None:
        """Any sheet of `earlier` that still holds is used again, which only saves time."""
        self.game = game
        self.suited: dict[tuple[type, str], list[Piece]] = {}  # What each kind of effect could be aimed at, once asked.
        self._earlier: dict[str, Sheet] = earlier._sheets if earlier else {}
        self.live = [piece for piece in game.pieces.values() if not piece.gone]
        self._parties = {name: [p for p in self.live if p.zone == "party" and p.owner == name] for name in game.players}
        reaching: dict[str, list[Influence]] = {piece.id: [] for piece in self.live}
        for piece, influence in self._influences():
            reaching[piece.id].append(influence)
        self._sheets: dict[str, Sheet] = {
            p.id: self._total(p, [i for i in reaching[p.id] if not i.conditional]) for p in self.live
        }
        self._sheets |= {
            piece.id: self._total(piece, [each for each in reaching[piece.id] if self._holds(each, piece)])
            for piece in self.live
            if any(each.conditional for each in reaching[piece.id])
        }
        for sheet in [sheet for sheet in self._sheets.values() if any(map(_gives_immunity, sheet.influences))]:
            felt = [
                i
                for i in sheet.influences
                if _gives_immunity(i) or not (i.source in game.pieces and sheet.immune_to(self[i.source].profile))
            ]
            self._sheets[sheet.piece.id] = self._total(sheet.piece, felt)

    def __getitem__(self, piece: Piece | str) -> Sheet:
        name = piece if isinstance(piece, str) else piece.id
        return self._sheets.get(name) or self._total(self.game.pieces[name], [])

    def party(self, player: str) -> list[Sheet]:
        return [self._sheets[piece.id] for piece in self._parties[player]]

    def helpers(self, player: str) -> list[Sheet]:
        """The Characters who can help a player now: its own and those it has charmed, unless sitting out."""
        mine = (self._sheets[p.id] for p in self.live if p.zone == "party" and p.controller == player and not p.bonked)
        return [sheet for sheet in mine if not sheet.stopped("act")]

    def with_gear(self, *characters: Sheet) -> list[Profile]:
        bearers = {sheet.piece.id for sheet in characters}
        return [sheet.profile for sheet in characters] + [self[p].profile for p in self.live if p.bearer in bearers]

    def pool(self, player: str, characters: list[Sheet] | None = None) -> list[Profile]:
        """All that a party can set against a requirement: Characters, their cards, Global Effects and Items."""
        loose = [self[piece] for piece in self.live if piece.owner == player and piece.zone in ("stock", "in_play")]
        others = [
            s.profile
            for s in loose
            if s.profile.card.is_item or (s.piece.zone == "in_play" and s.profile.card.fits_hand)
        ]
        return self.with_gear(*(self.helpers(player) if characters is None else characters)) + others

    def allows(self, effect: fx.BaseEffect, player: str | None, source: str) -> bool:
        """Whether an effect's `when`, `unless` and `ask` hold for this player."""
        if not (effect.when or effect.unless or effect.ask):
            return True
        player = player or self.game.active
        ticked = self.game.players[player].ticked(source)
        party = self.pool(player, self.party(player))
        return (
            (not effect.ask or effect.ask in ticked)
            and judge(effect.when, party, ticked).met
            and not (effect.unless and judge(effect.unless, party, ticked).met)
        )

    def count(self, per: str, piece: Piece, player: str | None) -> int:
        """What a stat change's `per` comes to."""
        if per == "Character":
            return len(self._parties[player or self.game.active])
        if (stat := per.lower().removeprefix("total ")) in STATS and stat != per.lower():
            return sum(sheet.stat(stat) or 0 for sheet in self.party(player or self.game.active))
        profile = self[piece].profile
        if per.lower() in STATS:
            return profile.stats.get(cast(Stat, per.lower()), 0)
        return max(profile.skills.get(known_skill(per) or per, 0), 0)

    def crowd(self, who: fx.Who, players: list[str], but: Piece | None = None) -> list[Piece]:
        """The pieces that a plural `who` reaches, for the parties of these players."""
        match who:
            case "everyone":
                return [piece for piece in self.live if piece.zone == "party"]
            case "disasters":
                return [piece for piece in self.live if piece.zone == "board" and self.game.card(piece).is_disaster]
            case "vehicles":
                mine = (piece for piece in self.live if piece.owner in players and piece.zone in ("party", "attached"))
                return [p for p in mine if any(isinstance(e, fx.Vehicle) for e in self.game.card(p).effects)]
        party = [piece for player in players for piece in self._parties[player]]
        return [piece for piece in party if who != "others" or but is None or piece.id != but.id]

    def _influences(self) -> Iterator[tuple[Piece, Influence]]:
        game = self.game
        copies: Counter[tuple[str, str | None]] = Counter()
        for source in self.live:
            card = game.card(source)
            if not card.effects or not in_force(game, source):
                continue
            copies[card.id, source.bearer or source.owner] += 1
            if card.stacks and copies[card.id, source.bearer or source.owner] > card.stacks:
                continue
            players = [source.owner] if source.owner else [name for name in game.players if source in game.here(name)]
            facing = game.active if game.active in players or not players else players[0]
            for effect in card.effects:
                if effect.form in (None, source.form):
                    for piece in self._reached(source, effect, players):
                        player = piece.owner if not source.owner and piece.owner in players else facing
                        yield piece, Influence(effect, card.name, source.id, player)
        for piece in self.live:
            for boost in piece.boosts:
                yield piece, Influence(boost.effect, boost.label, boost.source, boost.player, boost)

    def _reached(self, source: Piece, effect: fx.Lasting, players: list[str]) -> list[Piece]:
        if isinstance(effect, fx.Vehicle | fx.Points):
            return [source]
        alone = source if source.zone in ("party", "board") else self.game.pieces.get(source.bearer or "")
        # A Location or a Haven has no use for skills or access itself: they are for whoever stands on it.
        for_guests = source.zone == "board" and isinstance(effect, fx.Skill | fx.Access)
        if effect.who in ("self", "opponent", "target", "random", "strongest") and alone and not for_guests:
            return [alone]
        reached = self.crowd(effect.who, players, but=alone)
        # "One of these skills" is one for the party, not one for each member.
        return reached[:1] if isinstance(effect, fx.Skill) and effect.mode == "one_of" else reached

    def _holds(self, influence: Influence, piece: Piece) -> bool:
        effect = influence.effect
        about_others = isinstance(effect, fx.Opens) or effect.who == "opponent"
        fits = about_others or self[piece].profile.matches(effect.only)
        return fits and self.allows(effect, influence.player, influence.source)

    def _total(self, piece: Piece, influences: list[Influence]) -> Sheet:
        card, known = self.game.card(piece), self._earlier.get(piece.id)
        same = known and known.piece is piece and known.profile.card is card and known.influences == influences
        if known and same and not (influences and any(each.conditional for each in influences)):
            return known
        profile = Profile.printed(card, piece.form)
        changes = []
        # Skills are taken away last, so that the order in which cards were attached makes no difference.
        for each in sorted(influences, key=lambda each: _SKILL_ORDER.get(getattr(each.effect, "mode", ""), 0)):
            if each.situational or each.effect.who == "vehicles":
                continue
            if isinstance(each.effect, fx.Change):
                times = self.count(each.effect.per, piece, each.player) if each.effect.per else 1
                changes.append(Applied(each.effect, each.label, times, by_hand=not each.source))
            else:
                profile.learn(each.effect)
        sums: dict[Stat, list[str]] = {}
        for stat in {stat for applied in changes for stat in applied.change.stats}:
            value, parts = add_up(stat, profile.stats.get(stat), changes)
            if value is not None:
                profile.stats[stat], sums[stat] = value, parts
        profile.stats = {stat: max(value, 0) for stat, value in profile.stats.items()}
        return Sheet(piece, profile, influences, sums)


def _gives_immunity(influence: Influence) -> bool:
    return isinstance(influence.effect, fx.Shield) and influence.effect.immune


def in_force(game: Game, piece: Piece) -> bool:
    """Whether a piece's lasting effects hold where it is now."""
    card = game.card(piece)
    if piece.zone == "board":
        return card.is_location or card.fights or (card.is_disaster and piece.faced)
    return piece.zone in ("party", "attached", "in_play") or (piece.zone == "stock" and card.works_in_stock)
