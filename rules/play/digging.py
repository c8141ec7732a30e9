"""`dig` is short for turning cards up and taking them, for as long as the player has nothing to decide (V1, M5)."""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.checks import allowed
from rules.play.piles import top_card
from rules.play.playing import plays
from rules.play.referee import Referee
from rules.play.scavenge import against_taking, against_turning_up
from rules.state import events as ev
from rules.state.board import Place
from rules.state.game import Game
from rules.state.pieces import Piece

_ELSEWHERE = (ev.Moved, ev.Told, ev.Restacked, ev.Placed, ev.TurnEnded)


def spelt_out(ref: Referee, command: cmd.Action) -> Iterator[cmd.Step]:
    """Gives a command's steps one by one, each after the one before has been played."""
    for step in cmd.steps(command):
        yield from _dig(ref, step) if isinstance(step, cmd.Dig) else (step,)


def _dig(ref: Referee, dig: cmd.Dig) -> Iterator[cmd.Step]:
    """A card that is named is one card. Otherwise it goes on while the game knows the next.

    A Disaster that does not fight befalls at once, unless a card could be played on it.
    """
    if dig.if_able and not _may_go_on(ref):
        return
    reveal = cmd.Reveal(card=dig.card, typed=dig.typed, piece=dig.piece, wait=True, force=dig.force, turn=dig.turn)
    while True:
        met = set(ref.game.pieces)
        told = len(ref.events)
        yield reveal
        game = ref.game
        found = next((piece for piece in game.here(game.active) if piece.id not in met), None)
        if game.pending or found is None:
            return
        card, place = game.card(found), found.at
        if card.fits_hand:
            if cuts_the_way(game, place) or not allowed(against_taking(ref.view(game.active), found)):
                return
            yield cmd.Take(piece=found.id)
        elif card.automation != "full" or card.fights:
            return
        elif card.is_disaster:
            if any(_bears_on(game, play, found) for play in plays(ref.view(game.active), game.active)):
                return
            yield cmd.Scramble(against=found.id)
            # What it has done to anything else may change the player's mind, or be a step to take on the table.
            if any(
                getattr(event, "piece", found.id) != found.id or isinstance(event, _ELSEWHERE)
                for event in ref.events[told:]
            ):
                return
        if dig.names_card or not (place and top_card(ref, place) and _may_go_on(ref)):
            return
        reveal = cmd.Reveal(wait=True)


def _bears_on(game: Game, play: cmd.PlayCard, trap: Piece) -> bool:
    """A card that only changes stats does nothing to a Disaster that does not fight."""
    if play.target != trap.id or play.way is None:
        return False
    effects = game.card(game.pieces[play.piece]).plays[play.way].effects
    return not all(isinstance(effect, fx.Change) for effect in effects)


def _may_go_on(ref: Referee) -> bool:
    return not ref.game.pending and allowed(against_turning_up(ref.view(ref.game.active)))


def cuts_the_way(game: Game, place: Place | None) -> bool:
    """Whether taking the card at this place would leave a hole that parts the remaining cards, or a party from them."""
    pile = game.pile(place)
    lying = [piece for piece in game.pieces.values() if piece.zone == "board"]
    if pile is None or pile.cards or sum(piece.at == place for piece in lying) > 1:
        return False
    wanted = {each.at for each in game.piles.values() if each.cards}
    wanted |= {piece.at for piece in lying if piece.at and piece.at != place and game.card(piece).fits_hand}
    if not wanted:
        return False
    wanted |= {player.at for player in game.players.values() if player.at and player.at != place}
    ground = set(game.places - game.holes()) | wanted
    return _islands(ground - {pile.at}, wanted) > _islands(ground, wanted)


def _islands(ground: set[Place], wanted: set[Place]) -> int:
    """Counts the separate stretches of ground that hold a wanted place (M2)."""
    left, count = set(ground), 0
    while starts := left & wanted:
        edge, count = {min(starts)}, count + 1
        while edge:
            left -= edge
            edge = left & {(x + dx, y + dy) for x, y in edge for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return count
