"""Rates a deal by playing it with the board reshuffled, and finds deals by their rating."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import mean, median, median_low, quantiles
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.dealing.dealer import reshuffled
from rules.dealing.deals import Deal
from rules.players.batches import Job, Workers
from rules.players.luck import Luck, chances
from rules.players.simulation import Table
from rules.players.tallies import interval
from rules.state.game import Options

Difficulty = Literal["easy", "normal", "hard"]
AIMS: dict[Difficulty, float] = {"easy": 0.85, "normal": 0.6, "hard": 0.3}
NEAR = 0.07  # A rating this close to an aim has that difficulty.

GAMES = 100  # A chance is then about 4 points from the true one.
PAR_GAMES = 15
MAX_CANDIDATES = 40  # Most are dropped after a dozen games.
_BEYOND_REACH = 999  # A target that keeps a lone player going to the last card.
# These put a middling game on ten piles at Jennifer's 20 to 30 minutes.
_MINUTES_A_TURN, _MINUTES_A_FIGHT = 1.25, 2


class Rating(Struct, frozen=True):
    """How `plain` players fare under Jennifer's rules. It says nothing of where any card lies."""

    wins: tuple[float, ...]  # For each seat. Tied seats share a win.
    rounds: float  # The median, without the idle rounds that end a stalemate.
    fights: float  # The median number of Disasters fought.
    wipe_out: float  # The share of parties that die to the last Character.
    minutes: tuple[int, int]  # The middle half of the games take this long.
    games: int


class Outcome(NamedTuple):
    scores: tuple[int, ...]
    wins: tuple[float, ...]
    rounds: int
    fights: int
    wiped_out: int
    luck: tuple[float, ...]


def outcome_of(deal: Deal, levels: Sequence[str], options: Options, seed: int) -> Outcome:
    """Keeps only what a rating needs, so that little passes between processes."""
    table, luck = Table(deal, options, seed), Luck(deal)
    while not (game := table.sheets.game).over:
        luck.note(list(game.players).index(game.active), table.step(levels).events)
    result = table.result()
    wins = tuple(1 / len(result.winners) if seat in result.winners else 0.0 for seat in range(len(levels)))
    rounds = max(result.rounds - result.idle_rounds, 1)
    return Outcome(result.scores, wins, rounds, result.fights, len(result.wiped_out), tuple(luck.of_seats))


def rating_of(outcomes: Sequence[Outcome]) -> Rating:
    seats = len(outcomes[0].wins)
    lengths = [_MINUTES_A_TURN * seats * each.rounds + _MINUTES_A_FIGHT * each.fights for each in outcomes]
    least, _, most = (max(5 * round(minutes / 5), 5) for minutes in quantiles(lengths))
    shares = chances([each.wins for each in outcomes], [each.luck for each in outcomes])
    return Rating(
        wins=tuple(round(each, 3) for each in shares),
        rounds=median(each.rounds for each in outcomes),
        fights=median(each.fights for each in outcomes),
        wipe_out=round(mean(each.wiped_out for each in outcomes) / seats, 3),
        minutes=(least, max(most, least + 5)),
        games=len(outcomes),
    )


class Trials:
    """Plays deals. The same `rng` gives the same answers on any number of cores."""

    def __init__(self, target: int, rng: Random, workers: Workers, on_game: Callable[[], object] = tuple) -> None:
        self.target, self.rng, self.workers, self.on_game = target, rng, workers, on_game

    def play(self, deal: Deal, games: int, level: str = "plain", target: int | None = None) -> list[Outcome]:
        levels, options = (level,) * len(deal.hands), Options(target=target or self.target)
        jobs = [Job(reshuffled(deal, self.rng), levels, options, self.rng.getrandbits(48)) for _ in range(games)]
        outcomes = []
        for outcome in self.workers.run(outcome_of, jobs):
            outcomes.append(outcome)
            self.on_game()
        return outcomes

    def rate(self, deal: Deal) -> Rating:
        return rating_of(self.play(deal, GAMES))

    def par(self, deal: Deal) -> int:
        """Gives the middle score of the `strong` player, who plays the whole board alone."""
        return median_low(each.scores[0] for each in self.play(deal, PAR_GAMES, "strong", _BEYOND_REACH))

    def of_difficulty(self, difficulty: Difficulty, rungs: Sequence[Callable[[], Deal]]) -> tuple[Deal, Rating]:
        """Gives the first solitaire deal whose rating is near the aim, or else the nearest that was tried.

        `rungs` deal ever harder games. A deal that proves too easy sends the search up one, and too hard down one.
        """
        aim = AIMS[difficulty]
        rung = round((len(rungs) - 1) * (1 - aim))
        tried: list[tuple[Deal, list[Outcome]]] = []
        for _ in range(MAX_CANDIDATES):
            deal, outcomes = rungs[rung](), list[Outcome]()
            while len(outcomes) < GAMES and _may_be(aim, outcomes):
                outcomes += self.play(deal, min(max(len(outcomes), GAMES // 8, 1), GAMES - len(outcomes)))
            if abs(_share(outcomes) - aim) <= NEAR and len(outcomes) == GAMES:
                return deal, rating_of(outcomes)
            tried.append((deal, outcomes))
            rung = min(rung + 1, len(rungs) - 1) if _share(outcomes) > aim else max(rung - 1, 0)
        deal, outcomes = min(tried, key=lambda each: abs(_share(each[1]) - aim))
        return deal, rating_of(outcomes + self.play(deal, GAMES - len(outcomes)))

    def closest(self, candidates: Sequence[Deal]) -> tuple[Deal, Rating]:
        """Halves the field by how far apart the seats' mean scores are, which shows sooner than their wins do.

        The winner is rated on fresh games, since the ones that chose it flatter it.
        """
        field = [(deal, list[Outcome]()) for deal in candidates]
        while len(field) > 1:
            for deal, outcomes in field:
                outcomes += self.play(deal, max(GAMES // 6, 1))
            field = sorted(field, key=lambda each: _lead(each[1]))[: len(field) // 2]
        return field[0][0], self.rate(field[0][0])


def _share(outcomes: Sequence[Outcome]) -> float:
    return mean(each.wins[0] for each in outcomes)


def _may_be(aim: float, outcomes: Sequence[Outcome]) -> bool:
    """Asks for the middle of the 95% interval, since a new deal costs less than a doubtful one."""
    if not outcomes:
        return True
    share = _share(outcomes)
    low, high = interval(share * len(outcomes), len(outcomes))
    return share - 0.7 * (share - low) <= aim <= share + 0.7 * (high - share)


def _lead(outcomes: Sequence[Outcome]) -> float:
    means = [mean(scores) for scores in zip(*(each.scores for each in outcomes), strict=True)]
    return float(max(means) - min(means))
