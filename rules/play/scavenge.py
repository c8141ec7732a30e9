"""Turning up cards and taking them (V1 to V5, M5)."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.befalling import befall, choices
from rules.play.gates import first_shut, gate, gates_above, on_haven
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.pieces import Piece, home


def bars_turning_up(sheets: Sheets) -> Refusal | None:
    """Why the active party cannot turn up a card now."""
    game = sheets.game
    pile = game.pile(game.players[game.active].at)
    if game.piles and pile is None:
        return Refusal("U6", "The token is still beside the board: move onto a pile first.")
    if shut := first_shut(sheets, game.active):
        return Refusal(shut.rule, f"{shut.words}.")
    if pile and not pile.face_down:
        return Refusal("V1", "This pile has no face-down card left.")
    holds = [sheet.stopped("scavenge") for sheet in sheets.party(game.active)]
    return Refusal("C4", f"{holds[0]} keeps the party from scavenging.") if holds and all(holds) else None


def reveal(ref: Referee, command: cmd.Reveal) -> None:
    player, card = ref.game.active, ref.meet(command, command.piece)
    new = ref.new_piece(command.piece, card, "board")
    ref.object(bars_turning_up(ref.sheets))
    ref.enter("scavenge", player)
    _spend_keys(ref)
    at = ref.game.players[player].at if ref.game.piles else None
    ref.record(ev.TurnedUp(replace(new, at=at, finder=player, found_on=ref.game.turn)))
    if card.is_disaster:
        meet_disaster(ref, ref.piece(new.id), wait=command.wait and not card.fights)


def meet_disaster(ref: Referee, disaster: Piece, *, wait: bool) -> None:
    player, card = ref.game.active, ref.game.card(disaster)
    if on_haven(ref.sheets, player):
        ref.discard(disaster, "haven")
        return
    if (
        not wait
        and len(choices(ref.sheets, disaster, player)) < 2
        and (any(not play.after for play in card.befalls) or not card.fights)
    ):
        befall(ref, disaster, player, None)
    if ref.game.pieces[disaster.id].zone == "board":
        ref.enter("scramble", player)


def _spend_keys(ref: Referee) -> None:
    """A card with few uses pays one only for a Location that would be shut without it, which then stays open a turn."""
    player = ref.game.active
    for key in ref.game.held(player, "attached", "in_play", "stock"):
        if key.uses and ref.game.card(key).spent_by == "gate":
            without = Sheets(apply(ref.game, ev.Discarded(key.id)))
            for location in gates_above(ref.sheets, player):
                if gate(ref.sheets, location, player).open and not gate(without, location, player).open:
                    ref.show(key)
                    ref.boost(location, ref.game.name(key), fx.Opens(), "turn", player, key.id)
                    ref.spend(key)


def take(ref: Referee, command: cmd.Take) -> None:
    piece = _within_reach(ref, command.piece)
    card = ref.game.card(piece)
    ref.require(card.fits_hand, "V1", f"{card.name} cannot be taken: a Disaster or Location stays on its pile.")
    if shut := first_shut(ref.sheets, ref.game.active, piece):
        ref.object(Refusal(shut.rule, f"{shut.words}."))
    ref.enter("scavenge", ref.game.active)
    ref.record(ev.Taken(piece.id, ref.game.active, home(card)))


def leave(ref: Referee, command: cmd.Leave) -> None:
    piece = _within_reach(ref, command.piece)
    pile = ref.game.pile(piece.at)
    ref.require(ref.game.card(piece).fits_hand, "M5", "A Disaster or a Location stays face up.")
    ref.require(pile is None or not pile.face_down, "M5", "Only a pile's last card may be left.")
    ref.record(ev.Left(piece.id, command.face_down))


def _within_reach(ref: Referee, name: str) -> Piece:
    game, piece = ref.game, ref.piece(name, "board", rule="V1")
    near = not game.piles or piece.at == game.players[game.active].at
    ref.require(near, "V1", f"{game.name(piece)} is not on {game.active}'s pile.")
    return piece
