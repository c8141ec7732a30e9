"""What a hand brings to a game, read from its cards alone, so that thousands can be weighed for one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.profiles import Profile
from rules.dealing.helps import Help, help_from, own_help

_MILD_DEFENSE = 4  # Of a Disaster.
_MOST_DEFENSE, _MOST_PACE = 7, 3  # More than this makes little difference.


class Assets(NamedTuple):
    """What a hand brings to a game. Attack, Charm and skills are left out, since they decide next to nothing."""

    # One Character takes each blow, so this is the best Defense, with all its gear and the best card to play on it.
    at_a_pinch: int
    again: int  # The same with the next best card, for the second such blow.
    second: int  # The next best Defense at a pinch, for when the toughest is gone.
    pace: int  # The slowest Character's Movement, or a vehicle's if everybody fits.
    rescues: int  # Cards that undo a mild Disaster's whole blow.
    answers: int  # Cards that can be played against a blow at all.
    carried: int  # Items that are worth carrying, and so are lost with their bearer.
    travel: int  # Kinds of access.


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
        self._known: dict[tuple[str, str, bool], Help] = {}

    def weigh(self, hand: Sequence[Card]) -> Assets:
        party = [card for card in hand if card.is_character]
        helps = self.helps(hand)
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
            rescues=sum(any(each.stops >= _MILD_DEFENSE for each in by_user) for by_user in by_card),
            answers=sum(any(each.played or each.stops > 1 for each in by_user) for by_user in by_card),
            carried=sum(card.is_item and bool(card.effects) for card in hand),
            travel=len({kind for card in hand for kind in _access(card)}),
        )

    def helps(self, hand: Sequence[Card]) -> list[list[Help]]:
        """For each Character, what each card does for her. Two copies of her are told apart by their places."""
        users = ((place, card) for place, card in enumerate(hand) if card.is_character)
        return [[self._help(card, user, own=n == place) for n, card in enumerate(hand)] for place, user in users]

    def _help(self, card: Card, user: Card, *, own: bool) -> Help:
        if (key := (card.id, user.id, own)) not in self._known:
            self._known[key] = own_help(Profile(user)) if own else help_from(card, Profile(user))
        return self._known[key]
