"""Who may fight whom, and in which role (X1 to X6, X8, V3, V4)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.blows import Exchange, possible_victims, strikes
from rules.play.checks import Objections, against_acting, allowed
from rules.play.gates import on_haven
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state.pieces import Piece
from rules.words import listed, plural

MAX_PROTECTORS = 2
ROLES: tuple[fx.Activity, ...] = ("attack", "charm", "protect")
Cast = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]  # Who attacks, who charms and who protects.
Abilities = tuple[tuple[str, tuple[fx.Activity, ...]], ...]
_FEW_FIGHTERS = 6


def targets(sheets: Sheets, player: str) -> list[Piece]:
    """Lists what a player may start an exchange against now."""
    game = sheets.game
    found = sheets.here(player) if game.piles else list(sheets.board)
    found = [piece for piece in found if not game.card(piece).fits_hand] if player == game.active else []
    if beside := [other for other in game.players if other != player and game.together(player, other)]:
        found += [piece for piece in sheets.characters if piece.owner in beside]
    return [piece for piece in found if allowed(against_target(sheets, piece, player))]


def abilities(sheets: Sheets, target: Piece, player: str) -> Abilities:
    """Lists each fighter with the roles that it may take against a target."""
    enemy, roles = sheets[target.id], ROLES if sheets.game.options.protect else ROLES[:2]
    able = []
    for piece in (*sheets.characters, *sheets.board):
        if (piece.charmed_by or piece.owner) == player and piece.id != target.id:
            sheet = sheets[piece.id]
            if may := tuple([role for role in roles if sheet.can(role, enemy)]):
                able.append((piece.id, may))
    return tuple(able)


def scrambles(sheets: Sheets, player: str) -> Iterator[Iterable[cmd.Scramble]]:
    """Gives the exchanges against each target. There are 3 or 4 times as many for each further fighter."""
    for target in targets(sheets, player):
        enemy = sheets[target.id]
        if waits_to_befall(enemy):
            yield [cmd.Scramble(against=target.id)]
            continue
        victims = tuple(each.piece.id for each in possible_victims(sheets, target, player)) if strikes(enemy) else ()
        able, fighting = abilities(sheets, target, player), range(target.zone == "party", most_fighters(enemy) + 1)
        apart = tuple(_kept_apart(sheets, (name for name, _ in able)))
        every = (_few_exchanges if len(able) <= _FEW_FIGHTERS else _exchanges)(
            target.id, victims, able, fighting, apart
        )
        yield _with_willing_protectors(sheets, every) if sheets.game.options.protect and sheets.has(fx.Hold) else every


def _with_willing_protectors(sheets: Sheets, exchanges: Iterable[cmd.Scramble]) -> Iterator[cmd.Scramble]:
    for each in exchanges:
        if not each.victim or all(sheets[name].will_protect(sheets[each.victim]) for name in each.protect):
            yield each


def _kept_apart(sheets: Sheets, fighters: Iterable[str]) -> list[tuple[str, str]]:
    pairs = combinations(fighters, 2) if sheets.has(fx.Hold) else ()
    return [(one, other) for one, other in pairs if sheets[one].shuns(sheets[other])]


def _exchanges(
    target: str, victims: tuple[str, ...], able: Abilities, fighting: range, apart: tuple[tuple[str, str], ...]
) -> Iterable[cmd.Scramble]:
    casts: Iterable[Cast] = [((), (), ())]
    for name, roles in able:
        casts = _joined_by(name, roles, casts)
    for attack, charm, protect in casts:
        if len(attack) + len(charm) in fighting and not (apart and any({*pair} <= {*attack, *charm} for pair in apart)):
            for victim in victims or (None,):
                if victim not in protect:
                    yield cmd.Scramble(against=target, victim=victim, attack=attack, charm=charm, protect=protect)


def _joined_by(name: str, roles: tuple[fx.Activity, ...], casts: Iterable[Cast]) -> Iterator[Cast]:
    for attack, charm, protect in casts:
        yield attack, charm, protect
        if "attack" in roles:
            yield (*attack, name), charm, protect
        if "charm" in roles:
            yield attack, (*charm, name), protect
        if "protect" in roles and len(protect) < MAX_PROTECTORS:
            yield attack, charm, (*protect, name)


@lru_cache(maxsize=64)
def _few_exchanges(*fight: Any) -> Iterable[cmd.Scramble]:
    return tuple(_exchanges(*fight))


def waits_to_befall(sheet: Sheet) -> bool:
    return sheet.card.is_disaster and not sheet.card.fights and not sheet.piece.faced


def most_fighters(target: Sheet) -> int:
    return min((effect.faces for effect, _ in target.under(fx.Strikes) if effect.faces), default=999)


def against_target(sheets: Sheets, target: Piece, player: str) -> Objections:
    game, sheet = sheets.game, sheets[target.id]
    card = sheet.card
    if target.zone == "party":
        yield from _against_rival(sheets, sheet, player)
    elif game.piles and not game.stands_on(player, target):
        yield Refusal("V3" if card.is_location else "V2", f"{card.name} is not on {player}'s pile.")
    if on_haven(sheets, player):
        yield Refusal("V4", "A Haven is safe from attacks and charms.")
    if card.is_location and sheet.defense_left is None:
        yield Refusal("V3", f"{card.name} has no Defense, so it cannot be stormed.")
    if card.is_disaster and not card.fights and target.faced and sheet.defense_left is None:
        yield Refusal("V5", f"{card.name} does not fight.")


def _against_rival(sheets: Sheets, target: Sheet, player: str) -> Objections:
    game, defender = sheets.game, target.piece.owner or player
    if player == defender:
        yield Refusal("X6", "A party does not fight its own Characters.")
    if not game.together(player, defender):
        yield Refusal("X6", f"{player} and {defender} must be on one pile to fight.")
    if player != game.active and not (player in game.this_turn.attacked and defender == game.active):
        yield Refusal("X6", f"Out of turn, {player} may only strike back, once for each attack.")
    if target.away:
        yield Refusal("C4", f"{target.name} is away.")
    for effect, by in target.under(fx.Overlooked) if player == game.active else ():
        if effect.by_rivals:
            yield Refusal("C4", f"{by.label} lets no rival start a fight with {target.name}.")


def against_victim(sheets: Sheets, target: Piece, victim: Piece, player: str) -> Objections:
    game, options = sheets.game, [sheet.piece for sheet in possible_victims(sheets, target, player)]
    if victim.controller != player:
        yield Refusal("X1", f"{game.name(victim)} is not in {player}'s party.")
    elif victim not in options and victim.bonked:
        yield Refusal("X4", f"{game.name(victim)} is Bonked and sits this turn out.")
    elif victim not in options:
        names = listed((game.name(piece) for piece in options if not piece.hidden), "or") or "somebody else"
        yield Refusal("C4", f"{game.name(target)} strikes {names} first.")


def against_cast(sheets: Sheets, exchange: Exchange) -> Objections:
    game, enemy = sheets.game, sheets[exchange.target.id]
    for role, pieces in zip(ROLES, (exchange.attackers, exchange.charmers, exchange.protectors), strict=True):
        for piece in pieces:
            if piece.controller != exchange.player:
                yield Refusal("X2", f"{game.name(piece)} is not in {exchange.player}'s party.")
            yield from against_acting(sheets[piece.id], role, enemy)
    if any(piece in exchange.charmers for piece in exchange.attackers):
        yield Refusal("X5", "Each Character attacks or charms, not both.")
    if len(exchange.attackers) + len(exchange.charmers) > (most := most_fighters(enemy)):
        yield Refusal("C4", f"Only {plural(most, 'Character')} may fight {enemy.name} at a time.")
    for one, other in _kept_apart(sheets, (piece.id for piece in (*exchange.attackers, *exchange.charmers))):
        yield Refusal("C4", f"{sheets[one].name} and {sheets[other].name} cannot fight side by side now.")
    if exchange.protectors:
        if not game.options.protect:
            yield Refusal("X8", "This game is played without protecting.")
        if len(exchange.protectors) > MAX_PROTECTORS:
            yield Refusal("X8", "At most two Characters protect the victim.")
        for piece in exchange.protectors:
            if exchange.victim and not sheets[piece.id].will_protect(sheets[exchange.victim]):
                yield Refusal("C4", f"{game.name(piece)} will not protect {game.name(exchange.victim)}.")
        busy = {piece.id for piece in (*exchange.attackers, *exchange.charmers, exchange.victim) if piece}
        if any(piece.id in busy for piece in exchange.protectors):
            yield Refusal("X8", "A protector is not the victim, and neither attacks nor charms.")
