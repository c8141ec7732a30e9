"""Whom the lasting effects of one card in force reach, given the sheets as they stand."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.cards import effects as fx
from rules.cards.selectors import Select
from rules.play import selecting
from rules.play.sums import Influence
from rules.state.agenda import Aim
from rules.state.pieces import Piece

if TYPE_CHECKING:
    from rules.play.sheets import Sheets

Reach = list[tuple[str, Influence]]  # Each with the id of the piece that it reaches.
_ABOUT_ITS_HOLDER = frozenset({"self", "opponent", "target", "random", "strongest"})


def reach(sheets: "Sheets", source: Piece, effects: Iterable[tuple[int, fx.Lasting]]) -> Reach:
    """`effects` are some of the card's, each with its number."""
    game, found = sheets.game, []
    card = game.card(source)
    holder = source.id if source.zone in ("party", "board") else source.bearer
    players = [source.owner] if source.owner else _guests(sheets, game.pieces[holder or source.id])
    facing = players[0] if players and game.active not in players else game.active
    for number, effect in effects:
        if effect.form and effect.form != source.form:
            continue
        # A hidden card acts only on its player's cards. One that is optional is still offered, and shown if it is used.
        unseen = source.hidden and not (isinstance(effect, fx.Reaction) and effect.optional)
        influences: dict[str, Influence | None] = {}
        for piece in _reached(sheets, source, effect, holder, players, facing):
            if (unseen and piece.owner != source.owner) or (holder in sheets.away and piece.id != holder):
                continue
            if effect.only and not _is_about_others(effect) and not sheets[piece.id].matches(effect.only):
                continue
            player = piece.owner if piece.owner and piece.owner in players else facing
            if player not in influences:
                holds = not effect.conditional or _holds(sheets, effect, player, source)
                influences[player] = Influence(effect, card.name, source.id, player, card, number) if holds else None
            if influence := influences[player]:
                measures = effect.conditional and selecting.needs_measuring(effect)
                found.append((piece.id, _measured(sheets, influence, piece, holder) if measures else influence))
    return found


def boosts_on(sheets: "Sheets", piece: Piece) -> list[Influence]:
    game, found = sheets.game, []
    for boost in piece.boosts:
        card = game.card(game.pieces[boost.source]) if boost.source in game.pieces else None
        found.append(Influence(boost.effect, boost.label, boost.source, boost.player, card, 0, boost))
    return found


def _guests(sheets: "Sheets", piece: Piece) -> list[str]:
    return [name for name in sheets.game.players if sheets.game.is_served_by(name, piece)]


def _reached(
    sheets: "Sheets", source: Piece, effect: fx.Lasting, holder: str | None, players: list[str], facing: str
) -> list[Piece]:
    who = effect.who
    if isinstance(who, Select):
        askers = players if sheets.game.card(source).shelters else [facing]
        found = (selecting.select(sheets, Aim(source.id, player, user=holder), who) for player in askers)
        return list({piece.id: piece for each in found for piece in each}.values())
    if who == "card" or type(effect) in (fx.Vehicle, fx.Points):
        return [source]
    # A Location or a Haven has no use for skills or access itself: they are for whoever stands on it.
    if holder and who in _ABOUT_ITS_HOLDER and not (source.zone == "board" and type(effect) in (fx.Skill, fx.Access)):
        return [sheets.game.pieces[holder]]
    return selecting.one_for_all(effect, sheets.crowd(who, players, but=holder))


def _holds(sheets: "Sheets", effect: fx.Lasting, player: str, source: Piece) -> bool:
    ticked = not effect.ask or effect.ask in sheets.game.players[player].ticked(source.id)
    return ticked and sheets.allows(effect, player, source.id)


def _measured(sheets: "Sheets", influence: Influence, piece: Piece, holder: str | None) -> Influence:
    aim = Aim(influence.source, influence.player or sheets.game.active, user=piece.id, it=holder)
    effect = selecting.measured(sheets, aim, influence.effect)
    return Influence(effect, influence.label, influence.source, influence.player, influence.card, influence.number)


def _is_about_others(effect: fx.Lasting) -> bool:
    """Whether its `only` picks Locations or opponents, and not the card that has it."""
    return isinstance(effect, fx.Opens) or effect.who == "opponent"
