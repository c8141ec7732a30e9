"""The score (E1), and who wins (E2, E3)."""

from rules.cards.effects import Points
from rules.cards.stats import Value
from rules.state.game import Adjustment, Game
from rules.words import plural


class Score(Value, frozen=True):
    living: int
    items: int
    dead: int
    extra: tuple[Adjustment, ...] = ()  # Cards worth other than 1, and points given by hand.

    @property
    def total(self) -> int:
        return self.living + self.items - self.dead + sum(each.amount for each in self.extra)

    def explain(self) -> str:
        """The sum in words: "4 = 2 living + 3 Items − 1 dead"."""
        parts = [f"{self.living} living", f"+ {plural(self.items, 'Item')}", f"− {self.dead} dead"]
        parts += [f"{'+' if each.amount > 0 else '−'} {abs(each.amount)} {each.label}" for each in self.extra]
        return f"{self.total} = {' '.join(parts)}"


def score(game: Game, player: str) -> Score:
    """The score if the game ended now. An Item counts in stock or carried (D5); a Character who is down lives."""
    living = items = dead = 0
    extra = []
    for piece in game.held(player, "party", "stock", "attached", "in_play", "dead"):
        if piece.zone == "dead":
            dead += 1
            continue
        card, alive = game.card(piece), piece.zone == "party"
        living, items = living + alive, items + card.is_item
        if more := card.points - (alive or card.is_item or card.is_character):
            extra.append(Adjustment(f"for {card.name}", more))
    return Score(living, items, dead, (*extra, *game.players[player].adjustments))


def goal_met(game: Game) -> bool:
    """E3, for a solitaire game."""
    total, options = score(game, game.active).total, game.options
    if options.goal == "survive":
        return not game.is_out(game.active)
    return total > options.target if options.goal == "last_score" else total >= options.target


def leaders(game: Game) -> tuple[str, ...]:
    """Who would win now: the highest score, dead or alive, with ties shared; in solitaire, whoever meets the goal."""
    if len(game.players) == 1:
        return tuple(game.players) if goal_met(game) else ()
    totals = {name: score(game, name).total for name, player in game.players.items() if not player.left}
    best = [name for name, total in totals.items() if total == max(totals.values())]
    return tuple([name for name in best if _wins_ties(game, name)] or best)


def _wins_ties(game: Game, player: str) -> bool:
    cards = (game.card(piece) for piece in game.held(player, "party", "attached", "in_play"))
    return any(isinstance(effect, Points) and effect.ties for card in cards for effect in card.effects)
