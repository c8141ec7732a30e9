"""Leaving a lasting effect on a piece, and for how long (X2, T3)."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import selecting
from rules.play.reactions import averted
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.state.agenda import Aim
from rules.state.pieces import Piece

_BY_STAT = ("set", "at_least", "add", "times")


def leave(ref: Referee, sheets: Sheets, aim: Aim, piece: Piece, effect: fx.Lasting, *, waiting: bool = False) -> bool:
    """The effect's conditions were judged as it was played, so the boost carries none.

    One that is `waiting` is aimed at an opponent who has not been met yet, and sits on its user until then.
    """
    if ref.game.pieces[piece.id].gone:
        return False
    binds = isinstance(effect, fx.Hold | fx.Away) and not waiting and _is_hostile(ref, aim, piece)
    if binds and averted(ref, "held", piece, aim.source, aim.player):
        return False
    if binds and isinstance(effect, fx.Away) and averted(ref, "parted", piece, aim.source, aim.player):
        return False
    keeps_only = waiting or (isinstance(effect, fx.Opens) and piece.zone != "board")
    who = effect.who if waiting or effect.who == "vehicles" else "self"
    settled = unconditional(selecting.measured(sheets, replace(aim, user=aim.user or piece.id), effect))
    settled = replace(settled, who=who, only=effect.only if keeps_only else "")
    for part, usual in spans(settled, aimed_away=effect.who == "opponent" or piece.zone == "board"):
        lasts = effect.lasts or aim.lasts or usual
        if binds and isinstance(lasts, int) and piece.owner == ref.game.active:
            lasts = min(lasts + 1, 99)  # T3: the rest of this turn does not count.
        ref.boost(piece, aim.label, part, lasts, aim.player, aim.source)
    return True


def _is_hostile(ref: Referee, aim: Aim, piece: Piece) -> bool:
    source = ref.game.pieces.get(aim.source)
    return piece.owner != aim.player or (source is not None and not ref.game.card(source).fits_hand)


def unconditional(effect: fx.Lasting) -> fx.Lasting:
    return replace(effect, when="", unless="", itself="", ask="", form=None, lasts=None)


def spans(effect: fx.Lasting, *, aimed_away: bool = False) -> list[tuple[fx.Lasting, fx.Lasts]]:
    """X2: Defense is changed for the rest of the turn; other stats, for a single exchange.

    Skills, access and the like are not bonuses, and are no use inside an exchange, so they too last the turn.
    """
    if not isinstance(effect, fx.Change):
        brief = isinstance(effect, fx.Shield | fx.FirstStrike | fx.Attacks)
        return [(effect, "exchange" if brief or (isinstance(effect, fx.Hold) and aimed_away) else "turn")]
    if "defense" not in effect.stats or len(effect.stats) == 1:
        return [(effect, "turn" if "defense" in effect.stats else "exchange")]

    def part(*, defense: bool) -> fx.Lasting:
        kept = {key: {s: n for s, n in getattr(effect, key).items() if (s == "defense") == defense} for key in _BY_STAT}
        return replace(effect, **kept)

    return [(part(defense=True), "turn"), (part(defense=False), "exchange")]
