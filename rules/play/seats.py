"""What each seat may see when cards are hidden (U7)."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.screen.telling import tell
from rules.state.events import Event
from rules.state.game import Game


def secrets(game: Game, seats: Collection[str]) -> set[str]:
    """The ids of the pieces hidden from somebody who holds these seats. All is shown once the game is over."""
    if game.over:
        return set()
    return {piece.id for piece in game.pieces.values() if piece.hidden and piece.owner not in seats}


def as_seen_by(game: Game, seats: Collection[str]) -> Game:
    """The game without other players' hidden cards. Whatever is worked out from it can give none of them away."""
    hidden = secrets(game, seats)
    if not game.options.hidden_cards or game.over:
        return game
    pieces = {
        name: replace(piece, boosts=tuple(boost for boost in piece.boosts if boost.source not in hidden))
        if piece.boosts
        else piece
        for name, piece in game.pieces.items()
        if name not in hidden
    }
    players = {
        name: replace(player, ticks=tuple(tick for tick in player.ticks if tick[0] in pieces))
        for name, player in game.players.items()
    }
    cards = {piece.card: game.card(piece) for piece in pieces.values()}
    return replace(game, pieces=pieces, players=players, cards=cards, seed=0)


def hidden_counts(game: Game, seats: Collection[str]) -> Counter[str | None]:
    """How many cards each player is hiding from these seats."""
    return Counter(game.pieces[name].owner for name in secrets(game, seats))


def tellings(before: Game, events: Sequence[Event], after: Game) -> dict[str, str]:
    """A history line for everybody, under "", and one for each player who may know more of it."""
    public = tell(before, events, secrets(after, ()))
    lines = {
        name: tell(before, events, secrets(after, (name,))) for name in after.players if after.options.hidden_cards
    }
    return {"": public} | {name: line for name, line in lines.items() if line != public}
