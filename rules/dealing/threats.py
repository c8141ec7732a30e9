"""How dire a Disaster is, and whether it would be as hard on one hand as on another."""

from collections.abc import Sequence

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.pinning import conditions_in
from rules.cards.prospects import pool
from rules.cards.requirements import Party, judge
from rules.dealing.assets import Scales
from rules.dealing.helps import ANY_DEFENSE, Help

_A_PARTY = 3  # Characters.
_ENOUGH_CARDS = 2  # A party seldom needs saving more often.
_NEEDS_NONE = _ENOUGH_CARDS + 1


def menace(card: Card) -> tuple[bool, int]:
    """Sorts Disasters from mild to dire."""
    return card.type is CardType.MAJOR_DISASTER, 2 * _blow(card) * _victims(card) + (card.forms[0].defense or 0)


def _blow(disaster: Card) -> int:
    """Its Attack, with what it gains from the size of the party."""
    own = (each for each in disaster.effects if isinstance(each, fx.Change) and each.who == "self")
    gains = (each.add.get("attack", 0) for each in own if each.per and not (each.when or each.itself or each.against))
    return (disaster.forms[0].attack or 0) + _A_PARTY * sum(gains)


def _victims(disaster: Card) -> int:
    strikes = (each for each in disaster.effects if isinstance(each, fx.Strikes))
    return max((_A_PARTY if each.everyone else each.victims for each in strikes), default=1)


class Rivals:
    """The hands of one deal."""

    def __init__(self, scales: Scales, hands: Sequence[Sequence[Card]]) -> None:
        self._helps = [scales.helps(hand) for hand in hands]
        self._parties = [_party(hand) for hand in hands]

    def fare_alike(self, disaster: Card) -> bool:
        """Whether they can all take its blow equally well, and its text singles none of them out."""
        if len({_shelter(disaster, helps) for helps in self._helps}) > 1:
            return False
        conditions = conditions_in((disaster.effects, disaster.befalls, disaster.plays))
        return all(len({judge(each, party).met for party in self._parties}) == 1 for each in conditions)

    def need_a_card(self, disaster: Card) -> bool:
        """Whether each has to play a card to live through its blow, and has one. That makes the best fight."""
        return all(0 < min(_shelter(disaster, helps), default=0) < _NEEDS_NONE for helps in self._helps)


def _party(hand: Sequence[Card]) -> Party:
    members = pool(hand)
    return Party(members, around=lambda _: members)


def _shelter(disaster: Card, helps: Sequence[Sequence[Help]]) -> tuple[int, ...]:
    """For each victim, the best sheltered first, how many cards would save her."""
    blow, defense = _blow(disaster), disaster.forms[0].defense or ANY_DEFENSE
    shelter = []
    for hers in helps if blow else ():
        worn = sum(each.worn for each in hers)
        saving = sum(each.stops >= defense or worn + each.played > blow for each in hers)
        shelter.append(_NEEDS_NONE if worn > blow else min(saving, _ENOUGH_CARDS))
    return tuple(sorted(shelter, reverse=True)[: _victims(disaster)])
