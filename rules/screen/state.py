"""A game as scripts see it: the `state` of `replay` and of the REST API."""

from typing import Any

from rules.cards.stats import STATS
from rules.play.gates import gate
from rules.play.routes import on_foot
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.state.agenda import Choice
from rules.state.board import Place
from rules.state.game import Pile
from rules.state.pieces import Piece


def state_of(sheets: Sheets) -> dict[str, Any]:
    game, holes = sheets.game, sheets.game.holes()
    return {
        "turn": game.turn,
        "active": game.active,
        "phase": game.this_turn.phase,
        "over": game.over,
        "winners": list(game.winners),
        "players": {name: _player(sheets, name) for name in game.players},
        "pieces": {name: _piece(sheets, piece) for name, piece in game.pieces.items() if piece.zone != "face_down"},
        "piles": {name: _pile(pile, holes) for name, pile in game.piles.items()},
        "draw": len(game.draw_pile) if game.draw_pile_known else None,
        "pending": game.pending and _choice(game.pending),
    }


def _pile(pile: Pile, holes: set[Place]) -> dict[str, Any]:
    seen_by = sorted({name for card in pile.cards for name in card.seen_by})
    known = [card.card if card.seen_by else None for card in pile.cards]
    return {"face_down": pile.face_down, "hole": pile.at in holes} | (
        {"seen_by": seen_by, "seen": known} if seen_by else {}
    )


def _choice(choice: Choice) -> dict[str, Any]:
    options = [{"id": option.id, "label": option.label} for option in choice.options]
    return {"player": choice.player, "question": choice.question, "options": options, "default": choice.default}


def _player(sheets: Sheets, name: str) -> dict[str, Any]:
    points, at = score(sheets.game, name), sheets.game.players[name].at
    return {
        "score": points.total,
        "living": points.living,
        "items": points.items,
        "dead": points.dead,
        "movement": on_foot(sheets, name),
        "at": at and list(at),
        "out": sheets.game.is_out(name),
    }


def _piece(sheets: Sheets, piece: Piece) -> dict[str, Any]:
    sheet = sheets[piece]
    state: dict[str, Any] = {
        "card": piece.card,
        "zone": piece.zone,
        "owner": piece.owner,
        "controller": piece.controller,
        "bonked": piece.bonked > 0,
        **{str(stat): sheet.stat(stat) for stat in STATS},
        "defense_left": sheet.defense_left,
        "form": piece.form,
        "bearer": piece.bearer,
        "at": piece.at and list(piece.at),
        "uses": piece.uses,
        "turns": piece.turns,
        "type": sheet.card.type.value,
        "held": bool(sheet.stopped("act")),
        "away": sheet.away,
        "hidden": piece.hidden,
        "seen_by": list(piece.seen_by),
        "skills": {skill: level for skill, level in sheet.skills.items() if level},
        "access": sorted(sheet.access.union(*(each.access for each in sheets.with_gear(sheet)))),
    }
    if piece.zone == "board" and sheet.card.is_location:
        state["open"] = gate(sheets, piece, sheets.game.active).open
    return state
