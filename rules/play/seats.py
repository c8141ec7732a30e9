"""What each seat may see: no card that is hidden from it (U7), and no face-down card that it has not looked at."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from rules.state.agenda import Choice
from rules.state.game import Game, Pile
from rules.state.pieces import FaceDown


def secrets(game: Game, seats: Collection[str]) -> set[str]:
    """Gives the ids of the pieces hidden from somebody who holds these seats. Hands are shown once the game is over."""
    if game.over or not game.options.hidden_cards:
        return set()
    hidden = (piece for piece in game.pieces.values() if piece.hidden and piece.owner not in seats)
    return {piece.id for piece in hidden if not any(name in seats for name in piece.seen_by)}


def as_seen_by(game: Game, seats: Collection[str]) -> Game:
    """Gives the game without what these seats may not see. Nothing worked out from it can give that away."""
    piles = {name: Pile(pile.at, _seen(pile.cards, seats)) for name, pile in game.piles.items()}
    game = replace(game, piles=piles, draw_pile=_seen(game.draw_pile, seats))
    hiding = game.options.hidden_cards and not game.over
    if game.pending and game.pending.player not in seats and (hiding or game.pending.private):
        waiting = Choice(game.pending.player, f"{game.pending.player} is choosing.", (), "", private=True)
        game = replace(game, pending=waiting, agenda=())
    if not hiding:
        return game
    hidden = secrets(game, seats) | {piece.id for piece in game.pieces.values() if piece.zone == "face_down"}
    unshown = secrets(game, seats)
    pieces = {
        name: replace(piece, boosts=tuple(boost for boost in piece.boosts if boost.source not in unshown))
        if any(boost.source in unshown for boost in piece.boosts)
        else piece
        for name, piece in game.pieces.items()
        if name not in hidden
    }
    players = {
        name: replace(player, ticks=tuple(tick for tick in player.ticks if tick[0] in pieces))
        for name, player in game.players.items()
    }
    looked_at = (each.card for pile in (*piles.values(), Pile((0, 0), game.draw_pile)) for each in pile.cards)
    known = [piece.card for piece in pieces.values()] + [card for card in looked_at if card in game.cards]
    return replace(game, pieces=pieces, players=players, cards={card: game.cards[card] for card in known}, seed=0)


def _seen(cards: tuple[FaceDown, ...], seats: Collection[str]) -> tuple[FaceDown, ...]:
    return tuple(
        FaceDown(None, each.seen_by, withheld=True) if each.card and set(each.seen_by).isdisjoint(seats) else each
        for each in cards
    )


def hidden_counts(game: Game, seats: Collection[str]) -> Counter[str | None]:
    """Counts the cards that each player is hiding from these seats."""
    return Counter(game.pieces[name].owner for name in secrets(game, seats))
