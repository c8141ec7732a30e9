"""Who may fight whom, and in which role (X1 to X6, X8, V3, V4)."""

from itertools import combinations

from rules.cards import effects as fx
from rules.play.blows import Exchange, possible_victims
from rules.play.checks import Objections, against_acting, allowed
from rules.play.gates import on_haven
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets, once
from rules.refusal import Refusal
from rules.state.pieces import Piece
from rules.words import listed, plural

MAX_PROTECTORS = 2
_ANY_NUMBER = 999
ROLES: tuple[fx.Activity, ...] = ("attack", "charm", "protect")


@once
def targets(sheets: Sheets, player: str) -> list[Piece]:
    """Lists what a player may start an exchange against now."""
    game = sheets.game
    found = (sheets.here(player) if game.piles else sheets.board) if player == game.active else []
    found = [piece for piece in found if not game.card(piece).fits_hand]
    if len(game.players) > 1 and (beside := sheets.beside(player)):
        found += [piece for piece in sheets.characters if piece.owner in beside]
    return [piece for piece in found if allowed(against_target(sheets, piece, player))]


def abilities(sheets: Sheets, target: Piece, player: str) -> dict[str, tuple[fx.Activity, ...]]:
    """Gives the roles that each fighter may take against a target."""
    enemy, every = sheets[target.id], ROLES if sheets.game.options.protect else ROLES[:2]
    able = {}
    for sheet in _fighters(sheets, player):
        may = tuple([role for role in every if sheet.can(role, enemy)]) if sheet.hindered else every
        if may and sheet is not enemy:
            able[sheet.piece.id] = may
    return able


@once
def _fighters(sheets: Sheets, player: str) -> list[Sheet]:
    """A Disaster that has been charmed fights for its charmer."""
    pieces = (*sheets.characters, *sheets.board)
    return [sheets[piece.id] for piece in pieces if (piece.charmed_by or piece.owner) == player and not piece.bonked]


def kept_apart(sheets: Sheets, fighters: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    return _kept_apart(sheets, fighters) if sheets.has(fx.Hold) else ()


@once
def _kept_apart(sheets: Sheets, fighters: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    team = [sheets[name] for name in fighters]
    pairs = combinations(team, 2) if any(sheet.hindered for sheet in team) else ()
    return tuple([(one.piece.id, other.piece.id) for one, other in pairs if one.shuns(other)])


def waits_to_befall(sheet: Sheet) -> bool:
    return sheet.card.is_disaster and not sheet.card.fights and not sheet.piece.faced


def most_fighters(target: Sheet) -> int:
    if fx.Strikes not in target.kinds:
        return _ANY_NUMBER
    return min((effect.faces for effect, _ in target.under(fx.Strikes) if effect.faces), default=_ANY_NUMBER)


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
    elif defender not in sheets.beside(player):
        yield Refusal("X6", f"{player} and {defender} must be on one pile to fight.")
    if player != game.active and not (player in game.this_turn.attacked and defender == game.active):
        yield Refusal("X6", f"Out of turn, {player} may only strike back, once for each attack.")
    if not target.kinds:
        return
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
            if (piece.charmed_by or piece.owner) != exchange.player:
                yield Refusal("X2", f"{game.name(piece)} is not in {exchange.player}'s party.")
            yield from against_acting(sheets[piece.id], role, enemy)
    if exchange.charmers and any(piece in exchange.charmers for piece in exchange.attackers):
        yield Refusal("X5", "Each Character attacks or charms, not both.")
    yield from against_team(sheets, enemy, exchange.attackers + exchange.charmers)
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


def against_team(sheets: Sheets, enemy: Sheet, fighters: list[Piece]) -> Objections:
    """Says why these, who could each attack or charm alone, cannot all do so at once."""
    found = []
    if len(fighters) > (most := most_fighters(enemy)):
        found.append(Refusal("C4", f"Only {plural(most, 'Character')} may fight {enemy.name} at a time."))
    for one, other in kept_apart(sheets, tuple([piece.id for piece in fighters])):
        found.append(Refusal("C4", f"{sheets[one].name} and {sheets[other].name} cannot fight side by side now."))
    return found
