"""Playing a card outside a fight, for an effect that lasts."""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.play import commands as cmd
from rules.play.playing import plays
from rules.play.sheets import Sheets
from rules.players.foresight import foresee
from rules.players.policy import Advice
from rules.players.worth import FACE_DOWN_CARD, worth

_MAX_AIMS = 16
FRIENDLY = (fx.Revive, fx.Recover, fx.Free, fx.Fetch)
ANY = (*FRIENDLY, fx.Destroy, fx.Kill, fx.Bonk, fx.Put, fx.Damage, fx.Hold, fx.Away, fx.Become, fx.Each, fx.Either)


def play_for_good(sheets: Sheets, seat: str, kinds: tuple[type, ...]) -> Advice | None:
    """Plays a card with an effect of these kinds, if that gains more than the card is worth in hand."""
    options = list(_lasting_plays(sheets, seat, kinds))
    best, most = None, worth(sheets, seat) + 0.05 if options else 0
    for step in options[:_MAX_AIMS]:
        if after := foresee(sheets, step, seat):
            value = worth_once_answered(after.sheets, seat)
            if value > most and _still_ahead_next_turn(sheets, after.sheets, seat):
                best, most = step, value
    return Advice(best, "That gains more now than it would later.") if best else None


def _still_ahead_next_turn(before: Sheets, after: Sheets, seat: str) -> bool:
    """A rival who is weakened only until the turn ends is no gain."""
    if after.game.pending:
        return True
    without, with_it = (foresee(each, cmd.EndTurn(), seat) for each in (before, after))
    return not (without and with_it) or worth(with_it.sheets, seat) > worth(without.sheets, seat)


def worth_once_answered(sheets: Sheets, seat: str, depth: int = 2) -> float:
    """As `worth`, after the best answers to the choices that wait. A card that is yet to be named is a small gain."""
    choice = sheets.game.pending
    if choice and choice.names_card:
        return worth(sheets, seat) + 2 * FACE_DOWN_CARD
    answers = (
        (foresee(sheets, cmd.Choose(option=each.id), seat) for each in choice.options[:8]) if choice and depth else ()
    )
    values = [worth_once_answered(after.sheets, seat, depth - 1) for after in answers if after]
    return max(values) if values else worth(sheets, seat)


def _lasting_plays(sheets: Sheets, seat: str, kinds: tuple[type, ...]) -> Iterator[cmd.PlayCard]:
    game = sheets.game
    ways = {
        (piece.id, way)
        for piece in sheets.live
        if piece.owner == seat
        for way, play in enumerate(game.card(piece).plays)
        if way not in piece.played_this_turn
        and any(_outlasts_turn(play, effect, kinds) and _has_a_point(sheets, seat, effect) for effect in play.effects)
    }
    aimed = set()
    for step in plays(sheets, seat) if ways else ():
        # Who plays a card at a target makes no difference to what lasts.
        if (step.piece, step.way) in ways and (aim := (step.piece, step.way, step.target or step.on)) not in aimed:
            aimed.add(aim)
            yield step


def _has_a_point(sheets: Sheets, seat: str, effect: fx.Effect) -> bool:
    game = sheets.game
    match effect:
        case fx.Revive():
            return bool(game.held(seat, "dead"))
        case fx.Free():
            return any(piece.bonked or piece.boosts for piece in game.party(seat)) or sheets.has(fx.Hold)
        case fx.Fetch():
            return bool(effect.at) or game.options.draw_pile
    return effect.who != "self"


def _outlasts_turn(play: Play, effect: fx.Effect, kinds: tuple[type, ...]) -> bool:
    lasts = effect.lasts or play.lasts
    if isinstance(effect, fx.Instant):
        return isinstance(effect, kinds)
    return lasts == "game" or (isinstance(effect, kinds) and isinstance(lasts, int))
