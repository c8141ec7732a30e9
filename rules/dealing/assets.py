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
_AT_A_DISASTER = (*_RIDDANCES, fx.Hold, fx.Damage)
_WHIMS = (fx.Destroy, fx.Send, fx.Transform, fx.Trigger)
_A_DISASTER = Profile(Card("", "", CardType.MINOR_DISASTER, (Stats(attack=3, defense=3),)))
_HOSTILE = ("opponent", "rivals", "disasters")
_AIMED = ("opponent", "target")
_USUAL_DEFENSE = 3  # Of the Character who would wear a suit that has stats of its own.
_FELLS = 4  # Defense taken from a mild Disaster, which leaves it none.
_MOST_DEFENSE, _MOST_PACE = 7, 3  # More than this makes little difference.


class Assets(NamedTuple):
    """What a hand brings to a game. Attack, Charm and skills are left out, since they decide next to nothing."""

    # One Character takes each blow, so this is the best Defense, with all its gear and the best card to play on it.
    at_a_pinch: int
    again: int  # The same with the next best card, for the second such blow.
    second: int  # The next best Defense at a pinch, for when the toughest is gone.
    pace: int  # The slowest Character's Movement, or a vehicle's if everybody fits.
    rescues: int
    travel: int  # Kinds of access.
    wayward: int  # Characters who do things unasked, such as wander off, shrink or eat the Items.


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
        helps = [[self._help(card, user) for card in hand] for user in party]
        *_, second, toughest = sorted([0, 0, *(sum(each.worn for each in own) for own in helps)])
        by_card = list(zip(*helps, strict=True))
        *_, next_best, best = sorted([0, 0, *(max(each.played for each in by_user) for by_user in by_card)])
        on_foot = min((card.forms[0].movement or 0 for card in party), default=0)
        rides = [e.movement for c in hand for e in c.effects if isinstance(e, fx.Vehicle) and e.seats >= len(party)]
        return Assets(
            at_a_pinch=min(toughest + best, _MOST_DEFENSE),
            again=min(toughest + next_best, _MOST_DEFENSE - 1),
            second=min(second + best, _MOST_DEFENSE),
            pace=min(max([on_foot, *rides]), _MOST_PACE),
            rescues=sum(any(each.rescues for each in by_user) for by_user in by_card),
            travel=len({kind for card in hand for kind in _access(card)}),
            wayward=sum(any(map(_is_wayward, card.effects)) for card in party),
        )

    def _help(self, card: Card, user: Card) -> _Help:
        if (key := (card.id, user.id)) not in self._known:
            self._known[key] = _help_from(card, Profile(user))
        return self._known[key]


def _help_from(card: Card, user: Profile) -> _Help:
    def can(requires: Condition, energy: int | None) -> bool:
        return not unqualified("", requires, energy, Party([user]), "")

    def at_hand(effects: Sequence[fx.Effect]) -> list[fx.Effect]:
        sure = (
            each for each in effects if not (each.against or each.when or each.itself or each.ask or each.form == 2)
        )
        return [each for each in sure if _is_aimed(each) or user.matches(each.only)]

    if not can(card.requires, card.energy):
        return _Help()
    if card.is_character and card.id != user.card.id:
        return _Help(_defense([each for each in at_hand(card.effects) if each.who in ("others", "party")]))
    worn = [each for each in at_hand(card.effects) if not (card.is_character and each.who == "others")]
    free = (play for play in card.plays if not (play.when or play.itself or play.costs or _is_narrow(play)))
    played = [each for play in free if can(play.requires, play.energy) for each in at_hand(play.effects)]
    forms = card.forms[:1] if "instead transformed" in card.awaiting else card.forms
    own = max(form.defense or 0 for form in forms) if card.is_character else 0
    return _Help(own + _defense(worn), max(_defense(played), _blunting(played)), any(map(_rescues, (*worn, *played))))


def _is_aimed(effect: fx.Effect) -> bool:
    return effect.who in _AIMED or not isinstance(effect.who, str)


def _is_narrow(play: Play) -> bool:
    return bool(play.target) and not all(isinstance(each, _AT_A_DISASTER) for each in play.effects)


def _is_wayward(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Trigger) and any(isinstance(each, _WHIMS) for each in effect.effects)


def _rescues(effect: fx.Effect) -> bool:
    """A card that harms whoever it is played on is played on the Disaster."""
    if isinstance(effect, fx.Change):
        taken = -effect.add.get("defense", 0)
        fells = effect.times.get("defense") == 0 or taken >= (1 if effect.per else _FELLS)
        return fells or effect.times.get("attack", 1) < 1
    if isinstance(effect, fx.Hold):
        return _is_aimed(effect) and effect.stops in ("act", "attack")
    if isinstance(effect, (*_RIDDANCES, fx.Damage)):
        return effect.who in _AIMED and _A_DISASTER.matches(effect.only)
    return effect.of == "slain" if isinstance(effect, fx.Replacement) else isinstance(effect, _RESCUES)


def _blunting(effects: Sequence[fx.Effect]) -> int:
    """Attack taken from a Disaster is as good as Defense."""
    changes = (each for each in effects if isinstance(each, fx.Change) and each.who in ("self", *_AIMED))
    return max([0, *(-each.add.get("attack", 0) for each in changes)])


def _defense(effects: Sequence[fx.Effect]) -> int:
    changes = [each for each in effects if isinstance(each, fx.Change) and each.who not in _HOSTILE]
    suits = ((each.at_least | each.set).get("defense", 0) - _USUAL_DEFENSE for each in changes)
    return max([0, *suits, *(each.add.get("defense", 0) for each in changes)])
