"""The luck of the draw, which averages to nothing, and so can be taken out of a count of wins without tilting it."""

from collections.abc import Iterable, Sequence
from statistics import covariance, fmean, variance

from rules.cards.card import Card
from rules.dealing.deals import Deal
from rules.state import events as ev

_A_DISASTER = -0.5  # In points. A poor guess here would only take less of the luck out.


class Luck:
    """For each seat, how much better the cards that it turned up were than those that it might have."""

    def __init__(self, deal: Deal) -> None:
        self.of_seats = [0.0] * len(deal.hands)
        self._face_down = list(deal.board)

    def note(self, seat: int, events: Iterable[ev.Event]) -> None:
        for found in (event.new.card for event in events if isinstance(event, ev.TurnedUp)):
            if card := next((each for each in self._face_down if each.id == found), None):
                self.of_seats[seat] += _worth(card) - fmean(map(_worth, self._face_down))
                self._face_down.remove(card)


def _worth(card: Card) -> float:
    return card.points + _A_DISASTER * card.is_disaster


def chances(wins: Sequence[Sequence[float]], luck: Sequence[Sequence[float]]) -> list[float]:
    """Each seat's share of the wins, less what it owes to drawing better than its rivals. Both have a row a game."""
    won = list(zip(*wins, strict=True))
    edges = list(zip(*([each - fmean(game) for each in game] for game in luck), strict=True))
    spread = sum(map(variance, edges))
    wins_a_point = sum(map(covariance, edges, won)) / spread if spread else 0
    shares = [max(fmean(own) - wins_a_point * fmean(edge), 0) for own, edge in zip(won, edges, strict=True)]
    # Shares that were cut off at 0 would add up to too much.
    return [share / max(sum(shares), 1) for share in shares]
