"""What a hand brings to a game, read from its cards alone, so that thousands can be weighed for one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import Condition
from rules.cards.plays import Play
from rules.cards.profiles import Profile
from rules.cards.requirements import Party, unqualified
from rules.cards.stats import Stats

_RESCUES = (fx.Heal, fx.Shield, fx.Revive, fx.CheatDeath, fx.FirstStrike, fx.Control)
_RIDDANCES = (fx.Defeat, fx.Destroy)
_A_DISASTER = Profile(Card("", "", CardType.MINOR_DISASTER, (Stats(attack=3, defense=3),)))
_HOSTILE = ("opponent", "rivals", "disasters")
_AIMED = ("opponent", "target")
_USUAL_DEFENSE = 3  # Of the Character who would wear a suit that has stats of its own.
_MOST_DEFENSE, _MOST_PACE = 7, 3  # More than this makes little difference.


class Assets(NamedTuple):
    """What a hand brings to a game. Attack, Charm and skills are left out, since they decide next to nothing."""

    toughest: int  # One Character takes each blow, so this is the best Defense, with all the gear that it can wear.
    at_a_pinch: int  # The same, with the best card that can be played on it.
    second: int  # The next best Defense, for when the toughest is gone.
    pace: int  # The slowest Character's Movement, or a vehicle's if everybody fits.
    rescues: int
    travel: int  # Kinds of access.


class _Help(NamedTuple):
    """What one card does for one Character."""

    worn: int = 0  # Defense.
    played: int = 0
    rescues: bool = False


def travels(card: Card) -> bool:
    """Whether it takes any party across holes (M5)."""
    return bool(_access(card))


def _access(card: Card) -> set[str]:
    if not card.fits_hand or card.requires or card.energy or card.turns or card.uses:
        return set()
    gifts = (each for each in card.effects if isinstance(each, fx.Access) and not each.denied)
    return {*card.realms, *(each.to for each in gifts if not each.conditional and each.form != 2)}


class Scales:
    """Made once for any number of deals."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], _Help] = {}

    def weigh(self, hand: Sequence[Card]) -> Assets:
        party = [card for card in hand if card.is_character]
        gear = [card for card in hand if not card.is_character]
        helps = [[self._help(card, user) for card in (user, *gear)] for user in party]
        *_, second, toughest = sorted([0, 0, *(sum(each.worn for each in own) for own in helps)])
        played = max((each.played for own in helps for each in own), default=0)
        on_foot = min((card.forms[0].movement or 0 for card in party), default=0)
        rides = [e.movement for c in hand for e in c.effects if isinstance(e, fx.Vehicle) and e.seats >= len(party)]
        return Assets(
            toughest=min(toughest, _MOST_DEFENSE),
            at_a_pinch=min(toughest + played, _MOST_DEFENSE),
            second=min(second, _MOST_DEFENSE),
            pace=min(max([on_foot, *rides]), _MOST_PACE),
            rescues=sum(any(each.rescues for each in by_user) for by_user in zip(*helps, strict=True)),
            travel=len({kind for card in hand for kind in _access(card)}),
        )

    def _help(self, card: Card, user: Card) -> _Help:
        if (key := (card.id, user.id)) not in self._known:
            self._known[key] = _help_from(card, Profile(user))
        return self._known[key]


def _help_from(card: Card, user: Profile) -> _Help:
    def can(requires: Condition, energy: int | None) -> bool:
        return not unqualified("", requires, energy, Party([user]), "")

    def at_hand(effects: Sequence[fx.Effect]) -> list[fx.Effect]:
        sure = (each for each in effects if not (each.against or each.when or each.ask or each.form == 2))
        return [each for each in sure if each.who in _AIMED or user.matches(each.only)]

    if not can(card.requires, card.energy):
        return _Help()
    worn = at_hand(card.effects)
    free = (play for play in card.plays if not (play.when or play.itself or play.costs or _is_narrow(play)))
    played = [each for play in free if can(play.requires, play.energy) for each in at_hand(play.effects)]
    forms = card.forms[:1] if "instead transformed" in card.awaiting else card.forms
    own = max(form.defense or 0 for form in forms) if card.is_character else 0
    return _Help(own + _defense(worn), max(_defense(played), _blunting(played)), any(map(_rescues, (*worn, *played))))


def _is_narrow(play: Play) -> bool:
    return bool(play.target) and not all(isinstance(each, _RIDDANCES) for each in play.effects)


def _rescues(effect: fx.Effect) -> bool:
    """A card that harms whoever it is played on is played on the Disaster."""
    if isinstance(effect, fx.Change):
        halves = min(effect.times.get("defense", 1), effect.times.get("attack", 1)) < 1
        return halves or (bool(effect.per) and effect.add.get("defense", 0) < 0)
    if isinstance(effect, fx.Hold):
        return effect.who in _AIMED and effect.stops in ("act", "attack")
    if isinstance(effect, _RIDDANCES):
        return effect.who in _AIMED and _A_DISASTER.matches(effect.only)
    return isinstance(effect, _RESCUES)


def _blunting(effects: Sequence[fx.Effect]) -> int:
    """Attack taken from a Disaster is as good as Defense."""
    changes = (each for each in effects if isinstance(each, fx.Change) and each.who in ("self", *_AIMED))
    return max([0, *(-each.add.get("attack", 0) for each in changes)])


def _defense(effects: Sequence[fx.Effect]) -> int:
    changes = [each for each in effects if isinstance(each, fx.Change) and each.who not in _HOSTILE]
    suits = ((each.at_least | each.set).get("defense", 0) - _USUAL_DEFENSE for each in changes)
    return max([0, *suits, *(each.add.get("defense", 0) for each in changes)])
