"""What the conditions on the cards at hand look at. A move that changes any of it may change what other cards do."""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import parse
from rules.cards.stats import STATS
from rules.players.way_out.scene import Scene

_NOT_FOR_FIGHTS = (fx.Vehicle, fx.Access, fx.Points, fx.MoveAgain)


class Watch:
    def __init__(self, scene: Scene) -> None:
        game, player = scene.game, scene.player
        ours = game.held(player, "party", "stock", "attached", "in_play")
        theirs = [piece for piece in scene.sheets.live if piece.id == scene.threat or piece in game.here(player)]
        cards = [game.card(piece) for piece in (*ours, *theirs)]
        asking = [game.card(piece) for piece in ours if piece.zone == "stock"] + [scene.enemy.profile.card]
        conditions = [card.requires for card in asking] + [words for card in cards for words in _conditions(card)]
        terms = (term for words in set(conditions) for alternative in parse(words) for term in alternative)
        self.traits = list({trait for term in terms for trait in term.traits})
        self.pers = list({per for card in cards for effect in _effects(card) if (per := getattr(effect, "per", ""))})
        needs = [card.energy for card in asking] + [play.energy for card in cards for play in card.plays]
        self.energy = max(filter(None, needs), default=0)
        self.stats = {trait.stat for trait in self.traits if trait.sort == "threshold" and trait.scope != "base"}
        self.stats |= {
            stat for stat in STATS if stat in map(str.lower, self.pers) or (stat == "energy" and self.energy)
        }

    def view(self, scene: Scene) -> list[object]:
        """Equal for two scenes if every condition is judged the same in both, whatever else is played."""
        sheets = scene.sheets
        seen: list[object] = []
        for sheet in scene.party.values():
            seen.append(min(sheet.stat("energy") or 0, self.energy))
            seen += [sheets.count(per, sheet.piece, scene.player) for per in self.pers]
            if self.traits:
                gear = sheets.with_gear(sheet)
                seen.append(len(sheet.profile.wilds))
                for trait in self.traits:
                    if trait.sort == "threshold" and trait.scope != "base":
                        seen.append(sheet.profile.stats.get(trait.stat))
                    else:
                        seen.append(
                            (sheet.profile.level(trait), sum(each.has(trait) != trait.negated for each in gear))
                        )
        return seen


def _effects(card: Card) -> Iterator[fx.Effect]:
    for effect in (*card.effects, *(effect for play in card.plays for effect in play.effects)):
        if not isinstance(effect, _NOT_FOR_FIGHTS) and not (
            isinstance(effect, fx.Change) and effect.stats == {"movement"}
        ):
            yield effect


def _conditions(card: Card) -> Iterator[str]:
    """The conditions on a card that look at the party."""
    yield from (play.requires for play in card.plays)
    for effect in _effects(card):
        yield from (effect.when, effect.unless)
        if not card.fits_hand:
            yield effect.against
        about_other_cards = (
            isinstance(effect, fx.Defeat | fx.Destroy | fx.Reload | fx.Opens) or effect.who == "disasters"
        )
        if not about_other_cards and not (card.fits_hand and effect.who == "opponent"):
            yield effect.only
