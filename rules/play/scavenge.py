"""Turning up cards and taking them (V1 to V5, M5)."""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.play import choices, piles
from rules.play import commands as cmd
from rules.play.checks import Objections, against_party, against_phase, allowed
from rules.play.gates import first_shut, gate, gates_above, on_haven
from rules.play.reactions import notice
from rules.play.referee import Referee, new_piece
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.agenda import Aim, Stage
from rules.state.applying import apply
from rules.state.game import Game
from rules.state.pieces import Piece, home


def scavenges(sheets: Sheets) -> Iterator[cmd.Reveal | cmd.Take | cmd.Leave]:
    game = sheets.game
    if allowed(against_turning_up(sheets)):
        yield cmd.Reveal()
    for piece in sheets.here(game.active) if game.piles else sheets.board:
        if game.card(piece).fits_hand:
            if allowed(against_taking(sheets, piece)):
                yield cmd.Take(piece=piece.id)
            if allowed(against_leaving(game, piece)):
                yield from (cmd.Leave(piece=piece.id), cmd.Leave(piece=piece.id, face_down=True))


def against_turning_up(sheets: Sheets) -> Objections:
    game = sheets.game
    pile = game.pile(game.players[game.active].at)
    if game.piles and pile is None:
        yield Refusal("U6", "The token is still beside the board: move onto a pile first.")
    if pile and not pile.cards:
        yield Refusal("V1", "This pile has no face-down card left.")
    if shut := first_shut(sheets, game.active):
        yield Refusal(shut.rule, f"{shut.words}.")
    yield from against_party(sheets, game.active, "scavenge")
    yield from against_phase(game, "scavenge", game.active)


def reveal(ref: Referee, command: cmd.Reveal) -> None:
    player, name = ref.game.active, ref.new_id(command.piece)
    card = ref.meet(command, name) if command.names_card else None
    ref.heed(against_turning_up(ref.view(player)))
    if card:
        _turn_up(ref, name, card, wait=command.wait)
    else:
        ref.then(Stage("turn up", Aim("", player, it=name), way=int(command.wait)))


def ask_and_turn_up(ref: Referee, stage: Stage) -> None:
    player = stage.aim.player
    pile = ref.game.pile(ref.game.players[player].at)
    known = pile and piles.top_card(ref, pile.at)
    if card := known or choices.named_card(ref, player, "Which card is it?", none="Leave it face down"):
        _turn_up(ref, ref.new_id(stage.aim.it), ref.card(card), wait=bool(stage.way))


def _turn_up(ref: Referee, name: str, card: Card, *, wait: bool) -> None:
    player = ref.game.active
    ref.enter("scavenge", player)
    _spend_keys(ref)
    at, above = ref.game.players[player].at if ref.game.piles else None, gates_above(ref.sheets, player)
    if at and ref.game.pile(at):
        piles.correct_top(ref, at, card.id)
    piece = new_piece(name, card, "board", at=at, finder=player, found_on=ref.game.turn)
    ref.record(ev.TurnedUp(piece))
    for location in above:
        notice(ref, "scavenges", location, [piece], player)
    meet(ref, piece, player, wait=wait)


def meet(ref: Referee, piece: Piece, player: str, *, wait: bool = False) -> None:
    """With `wait`, a Disaster that does not fight befalls only at a scramble against it."""
    card = ref.game.card(piece)
    if card.is_disaster and ref.game.stands_on(player, piece) and on_haven(ref.sheets, player):
        ref.discard(piece, "haven")
        return
    notice(ref, "turned_up", piece, player=player)
    if card.is_disaster and wait and not card.fights:
        ref.enter("scramble", player)
    elif card.is_disaster:
        ref.then(Stage("befall", Aim(piece.id, player, depth=ref.depth + 1)))


def _spend_keys(ref: Referee) -> None:
    """A card with few uses pays one only for a Location that would be shut without it, which then stays open a turn."""
    player = ref.game.active
    for key in ref.sheets.live:
        if key.uses and key.owner == player and ref.game.card(key).spent_by == "gate":
            without = Sheets(apply(ref.game, ev.Discarded(key.id)), ref.sheets)
            for location in gates_above(ref.sheets, player):
                if gate(ref.sheets, location, player).open and not gate(without, location, player).open:
                    ref.show(key.id)
                    ref.boost(location, ref.game.name(key), fx.Opens(), "turn", player, key.id)
                    ref.spend(key)


def against_taking(sheets: Sheets, piece: Piece) -> Objections:
    game, card = sheets.game, sheets.game.card(piece)
    yield from _against_reaching(game, piece)
    if not card.fits_hand:
        yield Refusal("V1", f"{card.name} cannot be taken: a Disaster or Location stays on its pile.")
    if shut := first_shut(sheets, game.active, piece):
        yield Refusal(shut.rule, f"{shut.words}.")
    yield from against_party(sheets, game.active, "scavenge", sheets[piece.id])
    yield from against_phase(game, "scavenge", game.active)


def take(ref: Referee, command: cmd.Take) -> None:
    piece, player = ref.piece(command.piece, "board", rule="V1"), ref.game.active
    ref.heed(against_taking(ref.view(player), piece))
    ref.enter("scavenge", player)
    zone = home(ref.game.card(piece))
    ref.record(ev.Relocated(piece.id, zone, player) if ref.sheets.gear(piece.id) else ev.Taken(piece.id, player, zone))
    notice(ref, "gained", piece)


def against_leaving(game: Game, piece: Piece) -> Objections:
    pile = game.pile(piece.at)
    yield from _against_reaching(game, piece)
    if not game.card(piece).fits_hand:
        yield Refusal("M5", "A Disaster or a Location stays face up.")
    if pile and pile.cards:
        yield Refusal("M5", "Only a pile's last card may be left.")


def leave(ref: Referee, command: cmd.Leave) -> None:
    piece = ref.piece(command.piece, "board", rule="V1")
    ref.heed(against_leaving(ref.game, piece))
    if command.face_down:
        ref.lose_gear(piece)
    ref.record(ev.Left(piece.id, command.face_down))


def _against_reaching(game: Game, piece: Piece) -> Objections:
    if game.piles and not game.stands_on(game.active, piece):
        yield Refusal("V1", f"{game.name(piece)} is not on {game.active}'s pile.")
