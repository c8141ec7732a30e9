"""The whole screen, put together."""

from copy import copy

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.play import commands as cmd
from rules.play.ending import GOAL_REACHED, reason_to_end
from rules.play.sheets import Sheets
from rules.play.turns import doomed, has_begun
from rules.screen.actions import Action, action
from rules.screen.board import BoardView, board_view
from rules.screen.dressing import Outfit, outfit
from rules.screen.kept import Kept, piece_views
from rules.screen.next_step import Find, Next, finds, next_step
from rules.screen.parties import PartyView, party_view
from rules.screen.pieces import PieceView
from rules.state.agenda import Choice
from rules.state.game import Game, Phase
from rules.state.pieces import Piece

DISCARDS_SHOWN = 30


class Screen(Struct, frozen=True):
    turn: int
    active: str
    phase: Phase | None
    begun: bool  # The turn can no longer be given up for a draw or a Parlay.
    over: bool
    winners: tuple[str, ...]
    ending: str | None  # Why the game could end now.
    goal: str | None
    options: dict[str, bool | int | str]
    parlay: tuple[str, ...]  # Who is settling the demands of the last turn's Parlay.
    players: list[PartyView]
    board: BoardView | None
    here: list[Find]
    pending: Choice | None
    next: Next
    outfit: Outfit | None
    end_turn: Action
    doomed: list[str]
    pieces: dict[str, PieceView]


def screen_of(sheets: Sheets, kept: Kept | None = None) -> Screen:
    """Gives one viewer's screen, from a game with the cards hidden from that viewer already taken out.

    Passing the same `kept` for each of a game's screens only saves time.
    """
    board, dress = board_view(sheets), outfit(sheets)
    sheets = _without_old_discards(sheets)
    game, here = sheets.game, finds(sheets)
    held: dict[str | None, list[Piece]] = {}
    attached: dict[str, tuple[str, ...]] = {}
    for piece in game.pieces.values():
        held.setdefault(piece.owner, []).append(piece)
        if piece.bearer and not piece.gone:
            attached[piece.bearer] = (*attached.get(piece.bearer, ()), piece.id)
    ending = None if game.over else reason_to_end(sheets)
    can_move = bool(board and any(pile.move for pile in board.piles))
    return Screen(
        turn=game.turn,
        active=game.active,
        phase=game.this_turn.phase,
        begun=has_begun(game),
        over=game.over,
        winners=game.winners,
        ending=ending,
        goal=_goal(game),
        options=asdict(game.options),
        parlay=game.this_turn.parlay,
        players=[party_view(sheets, name, n, held.get(name, [])) for n, name in enumerate(game.players, 1)],
        board=board,
        here=here,
        pending=game.pending,
        next=next_step(sheets, here, can_move=can_move, played_out=ending not in (None, GOAL_REACHED)),
        outfit=dress,
        end_turn=action(sheets, "End turn", cmd.EndTurn(turn=game.turn)),
        doomed=[piece.id for piece in doomed(sheets)],
        pieces=piece_views(sheets, attached, {} if kept is None else kept),
    )


def _without_old_discards(sheets: Sheets) -> Sheets:
    """The same sheets over fewer pieces, so that all later work costs the same however long the game has run."""
    game = sheets.game
    discards = [piece for piece in game.pieces.values() if piece.zone == "discarded"]
    if len(discards) <= DISCARDS_SHOWN:
        return sheets
    # A player's own can be brought back, and this turn's finds may be on somebody's screen.
    wanted = [piece.id for piece in discards if piece.owner or piece.found_on == game.turn]
    kept = set(wanted[-DISCARDS_SHOWN:])
    shorter = copy(sheets)
    shorter.answers = {}
    shorter.game = replace(game, pieces={n: p for n, p in game.pieces.items() if p.zone != "discarded" or n in kept})
    return shorter


def _goal(game: Game) -> str | None:
    """E3."""
    if len(game.players) > 1:
        return None
    target = game.options.target
    return {"target": f"Reach {target}", "last_score": f"Beat {target}", "survive": "Survive"}[game.options.goal]
