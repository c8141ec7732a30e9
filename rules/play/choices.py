"""The questions that the rules put to a player."""

from rules.cards.selectors import Select, Where
from rules.play import selecting
from rules.play.referee import Referee
from rules.state.agenda import Aim, Choice, Option
from rules.state.board import Place, key, labels
from rules.state.game import Game
from rules.state.pieces import Piece

YES, NO, NONE = "yes", "no", "none"


def agrees(ref: Referee, player: str, question: str, source: str) -> bool:
    return ref.ask(Choice(player, question, (Option(YES, "Yes"), Option(NO, "No")), NO, source)) == YES


def one_piece(ref: Referee, player: str, question: str, pieces: list[Piece], source: str) -> Piece:
    game = ref.game
    options = tuple(Option(piece.id, _label(game, piece, player), piece.id, piece.card) for piece in pieces)
    return game.pieces[ref.ask(Choice(player, question, options, options[0].id, source))]


def _label(game: Game, piece: Piece, player: str) -> str:
    if piece.bearer:
        return f"{game.name(piece)}, on {game.name(game.pieces[piece.bearer])}"
    if piece.zone == "board" and piece.at:
        return f"{game.name(piece)}, on {pile_name(game, piece.at)}"
    return game.name(piece) + (f" ({piece.owner}'s)" if piece.owner not in (None, player) else "")


def some_pieces(ref: Referee, aim: Aim, wanted: Select, pieces: list[Piece]) -> list[Piece]:
    """Picks as many of these as the selector says, by choice or by lot."""
    if wanted.pick == "all" or len(pieces) <= wanted.count:
        return pieces
    picked: list[Piece] = []
    left = list(pieces)
    chooser = (left[0].owner if wanted.by == "owner" else None) or aim.player
    if wanted.by == "owner" and wanted.pick == "choose":
        left = [piece for piece in left if not piece.hidden or piece.owner == chooser]
    while left and len(picked) < wanted.count:
        kind = "Character" if all(piece.zone == "party" for piece in left) else "card"
        question = f"{aim.label}: pick {'another' if picked else 'a'} {kind}."
        picked.append(ref.lot(left) if wanted.pick == "random" else one_piece(ref, chooser, question, left, aim.source))
        left = [piece for piece in left if piece.id != picked[-1].id]
    return picked


def one_pile(ref: Referee, aim: Aim, where: Where, places: list[Place] | None = None) -> Place | None:
    places = selecting.piles(ref.sheets, aim, where) if places is None else places
    if len(places) < 2 or where.pick == "random":
        return ref.lot(places) if len(places) > 1 else next(iter(places), None)
    options = tuple(Option(key(place), f"Pile {pile_name(ref.game, place)}") for place in places)
    answer = ref.ask(Choice(aim.player, f"{aim.label}: pick a pile.", options, options[0].id, aim.source))
    return ref.game.piles[answer].at


def named_card(ref: Referee, player: str, question: str, source: str = "", none: str = "No card") -> str | None:
    """Asks the table which card it is. Any card's id is an answer, and so is "none"."""
    answer = ref.ask(Choice(player, question, (Option(NONE, none),), NONE, source, names_card=True))
    return None if answer == NONE else answer


def pile_name(game: Game, place: Place) -> str:
    return labels(game.places | {place})[place]


def pile_words(game: Game, place: Place | None) -> str:
    return f"pile {pile_name(game, place)}" if place else "the draw pile"
