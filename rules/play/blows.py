"""The sums of one exchange, totalled at once (X1, X3, X5, X8)."""

from typing import NamedTuple

from rules.cards import effects as fx
from rules.play.sheets import Sheet, Sheets
from rules.state.pieces import Piece


class Exchange(NamedTuple):
    player: str
    target: Piece
    victim: Piece | None
    attackers: list[Piece]
    charmers: list[Piece]
    protectors: list[Piece]

    @property
    def side(self) -> list[Piece]:
        """Everybody who takes part for the player, once each."""
        pieces = (*self.attackers, *self.charmers, *self.protectors, self.victim)
        return list({piece.id: piece for piece in pieces if piece}.values())


class Result(NamedTuple):
    attack: int
    damage: int
    charm: int
    felled: bool
    charmed: bool
    blows: list[tuple[Piece, int]]


def strikes(threat: Sheet) -> bool:
    """Whether a target deals a blow. Another player's Character strikes back in an exchange of its own (X6)."""
    piece = threat.piece
    beaten = threat.down and threat.profile.card.is_location
    return piece.zone == "board" and bool(threat.stat("attack")) and not (piece.charmed_by or beaten)


def possible_victims(sheets: Sheets, threat: Piece, player: str) -> list[Sheet]:
    """Who may take the blow: not those sitting out while others stand, and those whom the threat goes for first."""
    party = [sheets[piece] for piece in sheets.live if piece.zone == "party" and piece.controller == player]
    party = [sheet for sheet in party if not sheet.piece.bonked] or party
    party = [sheet for sheet in party if not sheet.under(fx.Overlooked, sheets[threat].profile)] or party
    for effect, _ in sheets[threat].under(fx.Strikes):
        party = [sheet for sheet in party if sheet.profile.matches(effect.prefers)] or party
    return party


def weigh(sheets: Sheets, exchange: Exchange) -> Result:
    target = sheets[exchange.target]
    attackers = [sheets[piece] for piece in exchange.attackers]
    attack = sum(sheet.stat("attack") or 0 for sheet in attackers)
    charm = sum(sheets[piece].stat("charm") or 0 for piece in exchange.charmers)
    damage = _after_shields(target, attackers)
    left = target.defense_left
    felled = left is not None and damage >= left
    charmed = bool(exchange.charmers) and left is not None and charm >= left
    is_disaster = target.profile.card.is_disaster
    spared = (
        not strikes(target)
        or (charmed and is_disaster and sheets.game.options.charm_stops_blow)
        or (felled and any(sheet.under(fx.FirstStrike, target.profile) for sheet in attackers))
    )
    blows = [] if spared else _blows(sheets, exchange)
    return Result(attack, damage, charm, felled, charmed and not (felled and is_disaster), blows)


def _blows(sheets: Sheets, exchange: Exchange) -> list[tuple[Piece, int]]:
    threat = sheets[exchange.target]
    victims = [sheets[exchange.victim]] if exchange.victim else []
    if threat.strikes_everyone:
        victims = sheets.party(exchange.player)
    protection = sum(sheets[piece].stat("defense") or 0 for piece in exchange.protectors)
    blows = []
    for victim in victims:
        if not threat.stopped("attack", victim.profile):
            protected = exchange.victim is not None and victim.piece.id == exchange.victim.id
            blows.append((victim.piece, max(_after_shields(victim, [threat]) - protection * protected, 0)))
    return blows


def _after_shields(struck: Sheet, strikers: list[Sheet]) -> int:
    """Their Attack, less what the struck one's shields stop. A shield that soaks does so once an exchange."""
    shields = [(sheet, struck.under(fx.Shield, sheet.profile)) for sheet in strikers]
    attack = sum(sheet.stat("attack") or 0 for sheet, found in shields if all(effect.soaks for effect, _ in found))
    soaked = {(by.source, by.effect): effect.soaks or 0 for _, found in shields for effect, by in found}
    return max(attack - sum(soaked.values()), 0)
