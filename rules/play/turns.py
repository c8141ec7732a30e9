"""Ending a turn (T2), giving it up for a Parlay (X7), and ending the game (E2)."""

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.referee import Referee
from rules.play.score import leaders, score
from rules.play.sheets import Sheets
from rules.state import events as ev
from rules.state.pieces import Piece


def doomed(sheets: Sheets) -> list[Piece]:
    """Who would be slain if the turn ended now (X4)."""
    down = (sheets[piece] for piece in sheets.live if piece.zone == "party" and sheets[piece].down)
    return [sheet.piece for sheet in down if not sheet.under(fx.CheatDeath)]


def end_turn(ref: Referee, command: cmd.EndTurn) -> None:
    pass_turn(ref)


def pass_turn(ref: Referee, parlay: tuple[str, ...] = ()) -> None:
    sheets, player = ref.sheets, ref.game.active
    dying = doomed(sheets)
    saved = [
        piece
        for piece in sheets.live
        if piece.zone == "party"
        and piece not in dying
        and (sheets[piece].down or (piece.went_down and ref.game.options.bonk))
    ]
    for piece in dying:
        ref.slay(piece)
    for piece in list(ref.game.pieces.values()):
        counting = piece.zone in ("party", "attached", "in_play", "board") and (piece.owner or piece.finder) == player
        if piece.turns and counting and not (piece.zone == "board" and ref.game.card(piece).fits_hand):
            ref.record(ev.TurnsCounted(piece.id, piece.turns - 1))
            if piece.turns == 1:
                ref.discard(piece, "expired")
    names = list(ref.game.players)
    after = names[names.index(player) + 1 :] + names[: names.index(player) + 1]
    ref.record(ev.TurnEnded(player, next((name for name in after if not ref.game.is_out(name)), after[0]), parlay))
    ref.record(*(ev.Bonked(piece.id, 1) for piece in saved if not ref.piece(piece.id).gone))


def require_whole_turn(ref: Referee, rule: str, what: str) -> None:
    """Sorting out one's cards first is let pass, unless phases are strict."""
    begun = set(ref.game.this_turn.phases) - (set() if ref.game.options.strict_phases else {"dress-up"})
    ref.require(not begun, rule, f"{what} takes a whole turn, and this one has already begun.")


def parlay(ref: Referee, command: cmd.Parlay) -> None:
    game, caller = ref.game, ref.game.active
    for name in (*command.guests, *command.demands):
        if name not in game.players:
            ref.impossible("X7", f"Nobody called {name} is in this game.")
    guests = tuple(dict.fromkeys(name for name in command.guests if name != caller))
    ref.require(guests == command.guests, "X7", "A Parlay invites other players, once each.")
    ref.require(len(game.players) > 1, "X7", "There is nobody to invite.")
    require_whole_turn(ref, "X7", "A Parlay")
    for guest in guests:
        ref.require(not game.is_out(guest), "X7", f"{guest} is out of the game.")
    place = game.players[caller].at
    ref.require(place or not game.piles, "U6", "The token is still beside the board: move onto a pile first.")
    ref.record(ev.Parleyed(caller, guests, {name: text for name, text in command.demands.items() if text}))
    if place:
        ref.record(*(ev.Moved(guest, place, free=True) for guest in guests))
    pass_turn(ref, (caller, *guests))


def end_game(ref: Referee, command: cmd.EndGame) -> None:
    game = ref.game
    ref.record(ev.GameEnded({name: score(game, name).total for name in game.players}, leaders(game)))
