"""The table outranks the app: changing any number or piece directly."""

from msgspec.structs import replace

from rules.cards.effects import Change
from rules.cards.stats import clamp
from rules.play import commands as cmd
from rules.play import harms
from rules.play.checks import impossible, player_in
from rules.play.reactions import notice
from rules.play.referee import Referee
from rules.play.scavenge import meet
from rules.state import events as ev
from rules.state.board import Place
from rules.state.game import Adjustment, Counter
from rules.state.pieces import Piece, home

MAX_COUNTERS = 30
_BY_HAND = "by hand"


def answer(ref: Referee, command: cmd.Answer) -> None:
    """An answer to what a card does not ask changes nothing, since a card may have learned to do without it."""
    piece = ref.piece(command.piece)
    player = player_in(ref.game, command.player or ref.owner(piece))
    ref.record(ev.Answered(piece.id, player, command.question, command.yes))


def damage(ref: Referee, command: cmd.Damage) -> None:
    harms.hurt(ref, _with_defense(ref, command.piece), command.amount)


def heal(ref: Referee, command: cmd.Heal) -> None:
    ref.heal(_with_defense(ref, command.piece), command.amount)


def _with_defense(ref: Referee, name: str) -> Piece:
    piece = ref.piece(name)
    if piece.gone:
        ref.piece(name, "party", "board", rule="X4")
    if ref.sheets[piece].defense_left is None:
        impossible("X3", f"{ref.game.name(piece)} has no Defense.")
    return piece


def adjust(ref: Referee, command: cmd.Adjust) -> None:
    """Adjustments with one label merge, so that three taps on + read as one +3."""
    piece, label = ref.piece(command.piece, "party", "board"), command.label.strip() or _BY_HAND
    amount = command.amount
    for boost in piece.boosts:
        same = not boost.source and (boost.label, boost.lasts) == (label, command.lasts)
        if same and isinstance(boost.effect, Change) and command.stat in boost.effect.add:
            amount += boost.effect.add[command.stat]
            ref.record(ev.BoostsEnded(piece.id, (boost.id,)))
    ref.boost(piece, label, Change(add={command.stat: clamp(amount)}), command.lasts, ref.owner(piece))


def unadjust(ref: Referee, command: cmd.Unadjust) -> None:
    piece = ref.piece(command.piece)
    if all(boost.id != command.boost for boost in piece.boosts):
        impossible("C3", f"That bonus is no longer on {ref.game.name(piece)}.")
    ref.record(ev.BoostsEnded(piece.id, (command.boost,), by_hand=True))


def adjust_score(ref: Referee, command: cmd.AdjustScore) -> None:
    adjustment = Adjustment(command.label.strip() or _BY_HAND, command.amount, command.lasts)
    ref.record(ev.ScoreAdjusted(player_in(ref.game, command.player), adjustment))


def keep_counter(ref: Referee, command: cmd.KeepCounter) -> None:
    player = player_in(ref.game, command.player)
    counters = {each.id: each for each in ref.game.players[player].counters}
    if command.counter not in counters and not command.defense:
        impossible("X3", f"{player} has no such counter. A new one needs a `defense`.")
    old = counters.get(command.counter) or Counter(command.counter, f"Counter {len(counters) + 1}", 0)
    defense = old.defense if command.defense is None else command.defense
    counters[old.id] = Counter(
        old.id, (command.name or "").strip() or old.name, defense, max(clamp(old.damage + command.damage), 0)
    )
    if len(counters) > MAX_COUNTERS:
        impossible("X3", f"A player keeps at most {MAX_COUNTERS} counters.")
    ref.record(ev.CountersSet(player, tuple(each for each in counters.values() if each.defense)))


def revive(ref: Referee, command: cmd.Revive) -> None:
    """Brings back a dead Character, or any card that a player has discarded."""
    piece = ref.piece(command.piece, "dead", "discarded", rule="X4")
    card = ref.game.card(piece)
    if piece.owner is None or not card.fits_hand:
        impossible("C3", f"{card.name} has no player to go back to; undo, or turn it up again.")
    ref.bring_back(piece)


def slay(ref: Referee, command: cmd.Slay) -> None:
    harms.slay(ref, [ref.piece(command.piece, "party", rule="X4")])


def bonk(ref: Referee, command: cmd.Bonk) -> None:
    piece = ref.piece(command.piece, "party", rule="C5")
    if command.bonked:
        harms.sit_out(ref, piece)
        notice(ref, "bonked", piece)
    else:
        ref.record(ev.Bonked(piece.id, 0))


def recount(ref: Referee, command: cmd.Recount) -> None:
    piece = ref.piece(command.piece, "party", "stock", "attached", "in_play", "board")
    if command.uses is None and command.turns is None:
        impossible("C4", "Say how many uses or turns are left.")
    if command.uses is not None:
        ref.record(ev.UsesCounted(piece.id, command.uses))
    if command.turns is not None:
        ref.record(ev.TurnsCounted(piece.id, command.turns))
    if 0 in (command.uses, command.turns) and piece.zone != "party":
        ref.discard(piece, "used up" if command.uses == 0 else "expired")


def restack(ref: Referee, command: cmd.Restack) -> None:
    ref.record(ev.PileCounted(_pile(ref, command.at), command.face_down))


def send(ref: Referee, command: cmd.Send) -> None:
    ref.record(ev.Moved(player_in(ref.game, command.player), _pile(ref, command.to), free=True))


def _pile(ref: Referee, place: Place) -> Place:
    if ref.game.pile(place) is None:
        impossible("M2", "There is no pile at that place.")
    return place


def _found_at(ref: Referee, piece: Piece, name: str) -> Place | None:
    """A card that cannot be held goes back face up to its pile, if the party that took it has not moved on."""
    game, phases = ref.game, [phase for phase in ref.game.this_turn.phases if phase in ("movement", "scavenge")]
    if not piece.found_on:
        impossible("U2", f"A hand holds no Disaster or Location, and {name} is one.")
    if piece.found_on != game.turn or (game.piles and phases[-1:] != ["scavenge"]):
        impossible("V1", f"{name} would have stayed on its pile. Undo back to where it came up, and name it there.")
    return game.players[game.active].at if game.piles else None


def swap(ref: Referee, command: cmd.Swap) -> None:
    """A wrongly named card becomes the right one. It keeps its place and its damage if it is the same kind of card."""
    old = ref.piece(command.piece, "party", "stock", "attached", "in_play", "board", "dead")
    was, card = ref.game.card(old), ref.meet(command, old.id)
    new = replace(old, card=card.id, form=1, uses=card.uses, turns=card.turns, played_this_turn=(), played_this_game=())
    new = replace(new, plays_as=None, counters=0, exchanges=0)
    if card.type is not was.type:
        if old.zone != "board" and not card.fits_hand:
            new = replace(new, owner=None, hidden=False, at=_found_at(ref, old, card.name))
        ref.record(*(ev.Detached(piece.id) for piece in ref.game.attached(old) if piece.owner))
        ref.lose_gear(old)
        zone = "board" if old.zone == "board" or not card.fits_hand else home(card)
        new = replace(new, zone=zone, bearer=None, damage=0, went_down=False, bonked=0, boosts=(), charmed_by=None)
    ref.record(ev.Swapped(replace(new, faced=False)))
    if card.is_disaster and ref.piece(new.id) in ref.game.here(ref.game.active):
        meet(ref, ref.piece(new.id), ref.game.active, wait=not card.fights)
