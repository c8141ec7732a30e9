"""Noticing that the game is over (E2). The app only says so: the players confirm."""

from rules.cards.prospects import could_open, pool
from rules.play.gates import gate
from rules.play.routes import Routes
from rules.play.score import goal_met
from rules.play.sheets import Sheets
from rules.state.board import Place

GOAL_REACHED = "You have reached your goal."  # The one reason that leaves something to play for.


def reason_to_end(sheets: Sheets) -> str | None:
    game = sheets.game
    playing = [name for name in game.players if not game.is_out(name)]
    if not playing:
        return "Everybody is dead."
    if game.piles:
        worth_a_visit = {pile.at for pile in game.piles.values() if pile.face_down}
        worth_a_visit |= {p.at for p in sheets.live if p.zone == "board" and p.at and game.card(p).fits_hand}
        if not worth_a_visit:
            return "Nothing is left to scavenge."
        if not any(_can_go_on(sheets, name, worth_a_visit) for name in playing):
            return "Nobody can reach or open any pile that still has cards."
    if len(game.players) == 1 and game.options.goal != "survive" and goal_met(game):
        return GOAL_REACHED
    return None


def _can_go_on(sheets: Sheets, player: str, piles: set[Place]) -> bool:
    """Errs towards playing on: a Disaster may yet be beaten, a Location stormed, and a card in stock equipped."""
    game, routes = sheets.game, Routes(sheets, player)
    held = [game.card(piece) for piece in game.held(player, "party", "stock", "attached", "in_play")]
    travels = any(member.access for member in pool(held))
    for place in piles if travels else piles & routes.steps.keys():
        shut = [
            (game.card(piece), found)
            for piece in routes.locations
            if piece.at == place and not (found := gate(sheets, piece, player)).open
        ]
        if all(
            found.questions or (found.rule != "M3" and card.forms[0].defense) or could_open(card, held)
            for card, found in shut
        ):
            return True
    return False
