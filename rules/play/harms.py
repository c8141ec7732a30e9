"""What can befall a piece. Each harm first lets a replacement step in, and then tells the triggers."""

from collections.abc import Sequence

from rules.cards import effects as fx
from rules.play.reactions import averted, notice
from rules.play.referee import Referee
from rules.state import events as ev
from rules.state.agenda import Aim, Steps
from rules.state.pieces import Piece, home


def hurt(ref: Referee, piece: Piece, amount: int, causes: Sequence[Piece] = (), player: str = "") -> None:
    if (left := ref.sheets[piece.id].defense_left) is None:
        return
    ref.show(piece.id)
    ref.record(ev.Damaged(piece.id, amount, left - amount))
    if not amount:
        return
    notice(ref, "hurt", piece, causes, player)
    for cause in causes:
        notice(ref, "hits", cause, [piece], player)
        if amount >= left > 0:
            notice(ref, "fells", cause, [piece], player)


def bonk(ref: Referee, character: Piece, cause: str = "") -> bool:
    if averted(ref, "bonked", character, cause):
        return False
    ref.show(character.id)
    sit_out(ref, character)
    notice(ref, "bonked", character, _causes(ref, cause))
    return True


def sit_out(ref: Referee, character: Piece) -> None:
    """C5: it sits out its player's next turn, and so also the rest of this one."""
    ref.record(ev.Bonked(character.id, 2 if character.owner == ref.game.active else 1))


def kill(ref: Referee, character: Piece, cause: str = "") -> bool:
    if dies := succumbs(ref, character, cause):
        slay(ref, [character], cause)
    return dies


def succumbs(ref: Referee, character: Piece, cause: str = "") -> bool:
    """Whether nothing saves a Character from being slain."""
    sheet = ref.sheets[character]
    if sheet.under(fx.CheatDeath):
        bonk(ref, character, cause)
        return False
    return not averted(ref, "slain", character, cause)


def slay(ref: Referee, characters: Sequence[Piece], cause: str = "") -> None:
    """X4: they die together, and their attached cards are lost with them."""
    for character in characters:
        notice(ref, "slain", character, _causes(ref, cause))
    for character in characters:
        if ref.game.pieces[character.id].zone == "party":
            ref.record(ev.Slain(character.id))
            ref.lose_gear(character)


def destroy(ref: Referee, piece: Piece, cause: str) -> bool:
    if averted(ref, "destroyed", piece, cause):
        return False
    notice(ref, "destroyed", piece, _causes(ref, cause))
    by = ref.game.pieces.get(cause)
    if ref.game.card(piece).is_disaster and by and by.owner and ref.game.card(by).fits_hand:
        _win_loot(ref, piece, by.owner)
    ref.discard(piece, "destroyed")
    return True


def defeat(ref: Referee, disaster: Piece, player: str, victors: Sequence[Piece] = ()) -> bool:
    if averted(ref, "defeated", disaster, victors[0].id if victors else "", player):
        return False
    notice(ref, "defeated", disaster, victors, player)
    _win_loot(ref, disaster, player)
    ref.discard(disaster, "defeated", player)
    end_combat(ref)
    unleash(ref, disaster, player, "defeat")
    return True


def _win_loot(ref: Referee, disaster: Piece, player: str) -> None:
    """What a Disaster had stolen goes to the player who gets rid of it."""
    for piece in ref.game.attached(disaster):
        if piece.last_owner and ref.game.card(piece).fits_hand:
            ref.record(ev.Relocated(piece.id, home(ref.game.card(piece)), player))


def charm(ref: Referee, piece: Piece, player: str, charmers: Sequence[Piece]) -> bool:
    if averted(ref, "charmed", piece, charmers[0].id if charmers else "", player):
        return False
    ref.record(ev.Charmed(piece.id, player))
    notice(ref, "charmed", piece, charmers, player)
    return True


def end_combat(ref: Referee) -> None:
    for piece in ref.sheets.live:
        if piece.boosts:
            ref.end_boosts(piece, lambda boost: boost.lasts == "combat")


def unleash(ref: Referee, disaster: Piece, player: str, after: str | None, target: str | None = None) -> None:
    """Queues what a Disaster does as it is turned up, after a blow that hurts `target`, or after its defeat."""
    card = ref.game.card(disaster)
    for play in card.befalls:
        if play.after == after and ref.sheets.allows(play, player, disaster.id):
            aim = Aim(disaster.id, player, card.name, disaster.id, target, lasts=play.lasts, depth=ref.depth + 1)
            ref.then(Steps(aim, play.effects))


def fell(ref: Referee) -> None:
    """X4: at 0 Defense a Disaster is defeated at once, and a Character is down."""
    sheets = ref.sheets
    for piece in sheets.characters + sheets.board:
        if not sheets[piece.id].down or ref.game.pieces[piece.id].zone != piece.zone:
            continue
        if piece.zone == "board":
            if sheets[piece.id].card.is_disaster:
                defeat(ref, piece, ref.game.active)
        elif not piece.went_down:
            ref.record(ev.WentDown(piece.id))
            notice(ref, "down", piece)


def _causes(ref: Referee, cause: str) -> list[Piece]:
    return [ref.game.pieces[cause]] if cause in ref.game.pieces else []
