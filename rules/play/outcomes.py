"""Carrying out a play's effects: whom each reaches, and what happens to them."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.stats import clamp
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.state import events as ev
from rules.state.pieces import Lasts, Piece


class Aim(NamedTuple):
    """A play, pointed at its pieces."""

    source: Piece
    player: str
    play: fx.Play
    user: Piece | None = None  # Whom `self` means.
    target: Piece | None = None
    opponent: Piece | None = None


def candidates(sheets: Sheets, effect: fx.Effect, player: str, *, own: bool) -> list[Piece]:
    """The pieces that an effect could be aimed at: one player's, or anybody's."""
    kind = type(effect), effect.only
    if kind not in sheets.suited:
        any_zone = isinstance(effect, fx.Revive | fx.Recover | fx.Reload | fx.Destroy | fx.Defeat)
        pieces = sheets.game.pieces.values() if any_zone else (p for p in sheets.live if p.zone in ("party", "board"))
        sheets.suited[kind] = [p for p in pieces if suits(sheets, effect, p) and sheets[p].profile.matches(effect.only)]
    only_own = own or isinstance(effect, fx.Recover)
    return [piece for piece in sheets.suited[kind] if piece.owner == player or not (only_own or piece.hidden)]


def suits(sheets: Sheets, effect: fx.Effect, piece: Piece) -> bool:
    """Whether an effect means anything for a piece of this kind, where it is now."""
    card = sheets.game.card(piece)
    match effect:
        case fx.Revive():
            return piece.zone == "dead"
        case fx.Recover():
            return piece.zone == "discarded" and piece.owner is not None and card.fits_hand and not card.is_character
        case fx.Reload():
            return bool(card.uses) and piece.owner is not None and (not piece.gone or piece.uses == 0)
        case fx.Destroy():
            return piece.zone in ("attached", "in_play", "board") or (piece.zone == "stock" and card.is_item)
        case fx.Defeat():
            return card.is_disaster and piece.zone in ("board", "in_play")
        case fx.Opens():
            return card.is_location and piece.zone == "board"
        case fx.Bonk() | fx.Kill() | fx.Skill() | fx.Access() | fx.Free():
            return piece.zone == "party"
        case fx.Transform() if len(card.forms) < 2:
            return False
    return piece.zone == "party" or (piece.zone == "board" and not card.fits_hand)


def carry_out(ref: Referee, aim: Aim) -> None:
    """Every effect looks at the table as it stood before the play, so their order makes no difference."""
    sheets = ref.sheets
    drawn: dict[tuple[str, ...], Piece] = {}
    for effect in aim.play.effects:
        if effect.form not in (None, aim.source.form) or not sheets.allows(effect, aim.player, aim.source.id):
            continue
        # A bonus for one exchange can be judged against the present opponent; a longer one waits for each.
        if effect.against and aim.opponent and (aim.play.lasts in (None, "exchange") or isinstance(effect, fx.Instant)):
            if not sheets[aim.opponent].profile.matches(effect.against):
                continue
            effect = replace(effect, against="")
        if isinstance(effect, fx.MoveAgain):
            ref.record(ev.MoveGranted())
        elif effect.who == "opponent" and aim.opponent is None and aim.user and isinstance(effect, fx.Lasting):
            # Nobody is being fought yet, so it waits on its user for the next exchange.
            _leave_boost(ref, sheets, aim, aim.user, effect, waiting=True)
        else:
            reached = _reached(sheets, aim, effect)
            if effect.who == "random" and reached:
                reached = [drawn.setdefault(tuple(piece.id for piece in reached), ref.lot(reached))]
            for piece in reached:
                if isinstance(effect, fx.Lasting):
                    _leave_boost(ref, sheets, aim, piece, effect)
                elif suits(ref.sheets, effect, ref.game.pieces[piece.id]):
                    _happen(ref, aim.player, ref.game.pieces[piece.id], effect)


def _reached(sheets: Sheets, aim: Aim, effect: fx.Effect) -> list[Piece]:
    about_cards = isinstance(effect, fx.Destroy | fx.Reload | fx.Revive | fx.Recover)
    match effect.who:
        case "self" if isinstance(effect, fx.Defeat | fx.Destroy):
            pieces = [aim.source]
        case "self" | "target" | "opponent":
            chosen = {"self": aim.user, "target": aim.target, "opponent": aim.opponent}[effect.who]
            pieces = [chosen] if chosen else []
        case "their_party":
            pieces = sheets.crowd("party", [aim.target.owner] if aim.target and aim.target.owner else [])
        case "party" | "others" | "random" | "strongest" | "everyone" if about_cards:
            pieces = candidates(sheets, effect, aim.player, own=effect.who != "everyone")
        case who:
            pieces = sheets.crowd(who, [aim.player], but=aim.user)
    if not isinstance(effect, fx.Opens) or effect.who == "target":
        pieces = [piece for piece in pieces if sheets[piece].profile.matches(effect.only)]
    pieces = [piece for piece in pieces if not sheets[piece].immune_to(sheets[aim.source].profile)]
    if effect.who == "strongest" and pieces:
        return [max(pieces, key=lambda p: (sheets[p].stat("attack") or 0) + (sheets[p].stat("defense") or 0))]
    return pieces[:1] if isinstance(effect, fx.Skill) and effect.mode == "one_of" else pieces


def _leave_boost(
    ref: Referee, sheets: Sheets, aim: Aim, piece: Piece, effect: fx.Lasting, *, waiting: bool = False
) -> None:
    """The effect's conditions were judged as it was played, so the boost carries none."""
    if ref.game.pieces[piece.id].gone:
        return
    settled = replace(
        effect,
        who=effect.who if waiting or effect.who == "vehicles" else "self",
        only=effect.only if waiting or isinstance(effect, fx.Opens) else "",
        when="",
        unless="",
        ask="",
        form=None,
    )
    if isinstance(settled, fx.Change) and settled.per:
        times = sheets.count(settled.per, aim.user or piece, aim.player)
        settled = replace(settled, per="", add={stat: clamp(amount * times) for stat, amount in settled.add.items()})
    label = aim.play.name if aim.play.half else sheets[aim.source].name
    for part, usual in spans(settled, aimed_away=effect.who == "opponent" or piece.zone == "board"):
        ref.boost(piece, label, part, aim.play.lasts or usual, aim.player, aim.source.id)


def spans(effect: fx.Lasting, *, aimed_away: bool = False) -> list[tuple[fx.Lasting, Lasts]]:
    """X2: Defense is changed for the rest of the turn; other stats, for a single exchange.

    Skills, access and the like are not bonuses, and are no use inside an exchange, so they too last the turn.
    """
    if not isinstance(effect, fx.Change):
        brief = isinstance(effect, fx.Shield | fx.FirstStrike) or (isinstance(effect, fx.Hold) and aimed_away)
        return [(effect, "exchange" if brief else "turn")]
    found: list[tuple[fx.Lasting, Lasts]] = []
    groups: dict[Lasts, set[str]] = {"turn": {"defense"}, "exchange": {"attack", "movement", "charm", "energy"}}
    for lasts, stats in groups.items():
        if effect.stats & stats:
            kept = {
                name: {stat: number for stat, number in getattr(effect, name).items() if stat in stats}
                for name in ("set", "at_least", "add", "times")
            }
            found.append((replace(effect, **kept), lasts))
    return found


def _happen(ref: Referee, player: str, piece: Piece, effect: fx.Instant) -> None:
    card = ref.game.card(piece)
    match effect:
        case fx.Heal() if piece.damage:
            ref.heal(piece, effect.amount)
        case fx.Damage():
            ref.hurt(piece, effect.amount)
        case fx.Defeat():
            ref.discard(piece, "defeated")
        case fx.Destroy():
            ref.discard(piece, "destroyed")
        case fx.Kill() if not ref.sheets[piece].under(fx.CheatDeath):
            ref.slay(piece)
        case fx.Bonk() | fx.Kill():
            ref.show(piece)
            ref.bonk(piece)
        case fx.Revive() | fx.Recover():
            ref.bring_back(piece)
        case fx.Free():
            if holds := tuple(boost.id for boost in piece.boosts if isinstance(boost.effect, fx.Hold)):
                ref.record(ev.BoostsEnded(piece.id, holds))
        case fx.Control() if piece.owner != player:
            ref.record(ev.Charmed(piece.id, player))
        case fx.Transform() if effect.to != piece.form:
            ref.record(ev.Transformed(piece.id, 3 - piece.form))
        case fx.Reload() if card.uses:
            if piece.gone:
                ref.bring_back(piece)
            else:
                ref.record(ev.UsesCounted(piece.id, card.uses))
