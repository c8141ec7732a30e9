"""Noticing that the game is over (E2). The app only says so: the players confirm."""

from math import ceil

from rules.cards import effects as fx
from rules.cards.prospects import could_open, pool
from rules.play.checks import allowed
from rules.play.gates import gate
from rules.play.routes import Routes, on_foot, rides
from rules.play.score import goal_met, leaders
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.state.board import Place
from rules.state.game import Game

GOAL_REACHED = "You have reached your goal."  # The one reason that leaves something to play for.
IDLE_ROUNDS = 10  # Or one for each pile, on a larger board: the slowest party gets anywhere in that time.
_BLOCKED_ROUNDS = 2  # Beyond those that it takes to cross the board.
_WAYS_ROUND = (fx.Send, fx.Access, fx.Opens, fx.Fetch, fx.Destroy, fx.Put, fx.Skill, fx.Transform, fx.CountsAs)


def reason_to_end(sheets: Sheets) -> str | None:
    """Every seat is told the same, so it goes by no hidden card, and allows that one may be a key."""
    hiding = sheets.game.options.hidden_cards and len(sheets.game.players) > 1
    sheets = Sheets(as_seen_by(sheets.game, ()), sheets) if hiding else sheets
    game = sheets.game
    playing = [name for name in game.players if not game.is_out(name)]
    if not playing:
        return "Everybody is dead."
    piles = worth_a_visit(sheets)
    if game.piles and not piles:
        return "Nothing is left to scavenge."
    if game.piles and not (hiding or _can_draw(game)) and not any(_can_go_on(sheets, name, piles) for name in playing):
        return "Nobody can reach or open any pile that still has cards."
    if len(game.players) == 1 and game.options.goal != "survive" and goal_met(game):
        return GOAL_REACHED
    return _stalemate(sheets, playing, piles) if game.piles else None


def worth_a_visit(sheets: Sheets) -> set[Place]:
    """Gives the piles that still have a card to turn up or to take."""
    game = sheets.game
    face_up = {piece.at for piece in sheets.board if piece.at and game.card(piece).fits_hand}
    return {pile.at for pile in game.piles.values() if pile.cards} | face_up


def idle_rounds(game: Game) -> int:
    """Counts the whole rounds in which nobody has turned up a card, but for one that went back face down."""
    latest = max((piece.found_on for piece in game.pieces.values() if piece.zone != "face_down"), default=0)
    return max(game.turn - 1 - latest, 0) // max(sum(not game.is_out(name) for name in game.players), 1)


def speed(sheets: Sheets, player: str) -> int:
    """Gives how far a party goes in a turn, on foot or in its fastest vehicle."""
    size = len(sheets.party(player))
    return max([on_foot(sheets, player), *(ride.movement for ride in rides(sheets, player) if ride.seats >= size)])


def _can_draw(game: Game) -> bool:
    """A card that is drawn may be the key to any pile."""
    return game.options.draw_pile and bool(game.draw_pile or not game.draw_pile_known)


def _can_go_on(sheets: Sheets, player: str, piles: set[Place]) -> bool:
    """Errs towards playing on: a Disaster may yet be beaten, a Location stormed, and a card in stock equipped."""
    game, routes = sheets.game, Routes(sheets, player)
    if (piles & routes.steps.keys()) - {piece.at for piece in routes.locations}:
        return True
    gates = [(piece, found) for piece in routes.locations if not (found := gate(sheets, piece, player)).open]
    if (piles & routes.steps.keys()) - {piece.at for piece, _ in gates}:
        return True
    held = [game.card(piece) for piece in game.held(player, "party", "stock", "attached", "in_play")]
    if any(
        isinstance(effect, _WAYS_ROUND) for card in held for play in card.plays for effect in fx.nested(play.effects)
    ):
        return True
    travels = any(member.access for member in pool(held))
    for place in piles if travels else piles & routes.steps.keys():
        shut = [(game.card(piece), found) for piece, found in gates if piece.at == place]
        if all(
            found.questions or card.plays or (found.rule != "M3" and card.forms[0].defense) or could_open(card, held)
            for card, found in shut
        ):
            return True
    return False


def _stalemate(sheets: Sheets, playing: list[str], piles: set[Place]) -> str | None:
    """Whether anybody could still get past a Disaster is not known, so the app goes by whether anybody does."""
    game, idle = sheets.game, idle_rounds(sheets.game)
    if idle >= max(IDLE_ROUNDS, len(game.piles)):
        return f"Nobody has turned up a card for {idle} rounds."
    if (
        idle >= _BLOCKED_ROUNDS
        and len(playing) < len(game.players)
        and leaders(game) == tuple(playing) == (game.active,)
    ):
        return f"Only {game.active} is left, is ahead, and has turned up no card for {idle} rounds."
    if idle <= _BLOCKED_ROUNDS or _can_draw(game) or any(_has_clear_way(sheets, name, piles) for name in playing):
        return None
    farthest = (max(Routes(sheets, name).steps.values(), default=0) / max(speed(sheets, name), 1) for name in playing)
    if idle >= _BLOCKED_ROUNDS + ceil(max(farthest)):
        return f"Every pile that still has cards is blocked or out of reach, and nobody has got past for {idle} rounds."
    return None


def _has_clear_way(sheets: Sheets, player: str, piles: set[Place]) -> bool:
    game, routes = sheets.game, Routes(sheets, player)
    shut = {p.at for p in sheets.board if not game.card(p).fits_hand and not gate(sheets, p, player).open}
    return any(allowed(routes.against_stopping(place)) for place in (piles & routes.steps.keys()) - shut)
