"""A player's name is their key throughout a game, so a new one has to be written everywhere."""

from msgspec.structs import replace

from rules.state.game import Game, Pile
from rules.state.pieces import FaceDown, Piece


def renamed(game: Game, was: str, name: str) -> Game:
    """No choice may be waiting, since its tasks name players too."""

    def new(each: str) -> str:
        return name if each == was else each

    def maybe(each: str | None) -> str | None:
        return each and new(each)

    def every(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(new, names))

    def face_down(cards: tuple[FaceDown, ...]) -> tuple[FaceDown, ...]:
        return tuple(replace(card, seen_by=every(card.seen_by)) for card in cards)

    def piece(old: Piece) -> Piece:
        fields = {
            field: maybe(getattr(old, field))
            for field in ("owner", "finder", "charmed_by", "last_owner", "defeated_by")
        }
        boosts = tuple(replace(boost, player=maybe(boost.player)) for boost in old.boosts)
        return replace(old, **fields, boosts=boosts, seen_by=every(old.seen_by))

    player, turn = game.players[was], game.this_turn
    player = replace(player, name=name, former_names=(*player.former_names, was))
    return replace(
        game,
        players={new(each): player if each == was else other for each, other in game.players.items()},
        active=new(game.active),
        winners=every(game.winners),
        this_turn=replace(turn, attacked=every(turn.attacked), parlay=every(turn.parlay)),
        pieces={key: piece(each) for key, each in game.pieces.items()},
        piles={key: Pile(pile.at, face_down(pile.cards)) for key, pile in game.piles.items()},
        draw_pile=face_down(game.draw_pile),
    )
