"""The big moments of one tap, which the screens show large: a find, a blow, a defeat, a death, a win."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from rules.cards.card import Family
from rules.cards.stats import Value
from rules.play.gates import gate
from rules.play.sheets import Sheets
from rules.screen.plain_words import describe
from rules.screen.telling import tell
from rules.state import events as ev
from rules.state.game import Game
from rules.state.pieces import Piece
from rules.words import listed

Kind = Literal["win", "death", "defeat", "charm", "bonk", "blow", "find"]  # The greatest first.


class Moment(Value, frozen=True):
    kind: Kind
    title: str
    words: str  # A whole sentence.
    card: str = ""
    family: Family | None = None


def moments(sheets: Sheets, events: Sequence[ev.Event]) -> list[Moment]:
    """`sheets` is the game after the events as one viewer sees it, so a card hidden from them has no moment."""
    if any(isinstance(event, ev.Slain) for event in events):  # What the dead take along would crowd them out.
        events = [event for event in events if not (isinstance(event, ev.Discarded) and event.why == "lost")]
    found = [moment for event in events for moment in _moments(sheets, event)]
    # What a find has done comes after the find. A fight leads with its result.
    return (
        found if found and found[0].kind == "find" else sorted(found, key=lambda each: get_args(Kind).index(each.kind))
    )


def chores(game: Game, events: Sequence[ev.Event]) -> list[str]:
    """Gives what the table has to do with its real cards after these events, such as putting one under a pile."""
    return [tell(game, [event]) for event in events if isinstance(event, ev.Told) or _is_put_down(game, event)]


def _is_put_down(game: Game, event: ev.Event) -> bool:
    return isinstance(event, ev.Relocated) and event.zone in ("face_down", "board") and event.piece in game.pieces


def _moments(sheets: Sheets, event: ev.Event) -> Iterator[Moment]:
    game = sheets.game
    if isinstance(event, ev.GameEnded) and event.winners:
        words = f"{listed(event.winners)} {'wins' if len(event.winners) == 1 else 'share the win'}"
        hero = next(iter(game.held(event.winners[0], "party") or game.held(event.winners[0], "dead")), None)
        yield Moment(
            "win",
            "Victory!",
            f"{words}, with {event.scores[event.winners[0]]}.",
            hero.card if hero else "",
            "character",
        )
    name = event.new.id if isinstance(event, ev.TurnedUp) else event.piece if isinstance(event, ev.PieceEvent) else ""
    if (piece := game.pieces.get(name)) and (told := _told(sheets, piece, event)):
        yield Moment(*told, piece.card, game.card(piece).type.family)


def _told(sheets: Sheets, piece: Piece, event: ev.Event) -> tuple[Kind, str, str] | None:
    name = sheets.game.name(piece)
    match event:
        case ev.TurnedUp():
            return "find", name, _found(sheets, piece)
        case ev.Damaged(amount=amount, left=left) if amount and not piece.gone:
            return "blow", f"−{amount}", f"{name} has {left} left." if left > 0 else f"{name} is down."
        case ev.Discarded(why="defeated" | "destroyed" as why) if not piece.owner:
            return "defeat", f"{why.capitalize()}!", f"{name} is {why}."
        case ev.Discarded(why="lost" | "destroyed") if piece.owner:
            return "blow", "Lost", f"{piece.owner} loses {name}."
        case ev.Charmed(player=str(player)):
            return "charm", "Charmed!", f"{name} is charmed by {player}."
        case ev.Bonked(turns=turns) if turns:
            return "bonk", "Bonk!", f"{name} is Bonked."
        case ev.Slain():
            return "death", "Slain", f"{name} is slain."
    return None


def _found(sheets: Sheets, piece: Piece) -> str:
    card = sheets.game.card(piece)
    if piece.owner and card.fits_hand:
        return f"Joins {piece.owner}'s party." if card.is_character else f"{card.type.word}, for {piece.owner}."
    if card.is_location and piece.zone == "board":
        return f"{gate(sheets, piece, sheets.game.active).briefly(card.name)}."
    if card.is_disaster and not card.fights:
        return " ".join(f"{line}." for line in describe(card)[:1]) or f"{card.type.word}!"
    return f"{card.type.word}{'!' if card.is_disaster else '.'}"
