"""One exchange: against a Disaster, a Location or another player's Character (X1 to X6, X8, V3, V4)."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.befalling import befall, unleash
from rules.play.blows import Exchange, possible_victims, strikes, weigh
from rules.play.gates import on_haven
from rules.play.outcomes import spans
from rules.play.referee import Referee
from rules.state import events as ev
from rules.state.pieces import Piece
from rules.words import listed


def scramble(ref: Referee, command: cmd.Scramble) -> None:
    card = ref.game.card(ref.piece(command.against))
    rule = "V5" if card.is_disaster and not card.fights else "X2"
    target = ref.piece(command.against, "board", "party", rule=rule)
    attackers, charmers, protectors = (_cast(ref, names) for names in (command.attack, command.charm, command.protect))
    if target in attackers + charmers + protectors:
        ref.impossible("X6" if target.zone == "party" else "X2", f"{card.name} cannot be on both sides.")
    player = ref.game.active if target.zone == "board" else _aggressor(ref, target, attackers + charmers)
    _require_target(ref, target, player)
    ref.enter("scramble", ref.game.active)
    if card.is_disaster and not target.faced:
        befall(ref, target, player, command.victim)
        if not card.fights or ref.piece(target.id).gone:
            return
    elif card.is_disaster and not card.fights and ref.sheets[target].defense_left is None:
        ref.require(False, "V5", f"{card.name} does not fight.")
    # What has just befallen the party may have taken some of it away.
    attackers, charmers, protectors = (
        [piece for each in role if not (piece := ref.piece(each.id)).gone] for role in (attackers, charmers, protectors)
    )
    exchange = Exchange(player, target, _victim(ref, target, player, command), attackers, charmers, protectors)
    _require_roles(ref, exchange)
    ref.show(*exchange.side)
    _pin_bonuses(ref, exchange)
    _resolve(ref, exchange if exchange.victim else _with_victim(ref, exchange))


def _cast(ref: Referee, names: tuple[str, ...]) -> list[Piece]:
    ref.require(len(set(names)) == len(names), "X2", "A Character takes part once in an exchange.")
    return [ref.piece(name, "party", "board", rule="X2") for name in dict.fromkeys(names)]


def _aggressor(ref: Referee, target: Piece, fighters: list[Piece]) -> str:
    game, defender = ref.game, ref.owner(target)
    if not fighters:
        ref.impossible("X6", f"Say who attacks or charms {game.name(target)}.")
    player = fighters[0].controller or game.active
    if player == defender and fighters[0].charmed_by:
        ref.require(False, "X5", f"{game.name(fighters[0])} is under {player}'s control until the turn ends.")
    ref.require(player != defender, "X6", "A party does not fight its own Characters.")
    ref.require(game.together(player, defender), "X6", f"{player} and {defender} must be on one pile to fight.")
    provoked = player in game.this_turn.attacked and defender == game.active
    ref.require(player == game.active or provoked, "X6", f"Out of turn, {player} may only strike back.")
    return player


def _require_target(ref: Referee, target: Piece, player: str) -> None:
    game, card = ref.game, ref.game.card(target)
    if target.zone == "board":
        if card.fits_hand:
            ref.impossible("V1", f"{card.name} is there to be taken, not fought.")
        near = not game.piles or target in game.here(player)
        ref.require(near, "V3" if card.is_location else "V2", f"{card.name} is not on {player}'s pile.")
    ref.require(not on_haven(ref.sheets, player), "V4", "A Haven is safe from attacks and charms.")
    if card.is_location and ref.sheets[target].defense_left is None:
        ref.require(False, "V3", f"{card.name} has no Defense, so it cannot be stormed.")


def _victim(ref: Referee, target: Piece, player: str, command: cmd.Scramble) -> Piece | None:
    """X1: the player picks, unless there is no choice to make."""
    if not strikes(ref.sheets[target]):
        return None
    game, options = ref.game, [sheet.piece for sheet in possible_victims(ref.sheets, target, player)]
    if command.victim is None or (ref.piece(command.victim).gone and not target.faced):
        undecided = len(options) > 1 and not ref.sheets[target].strikes_everyone and command.victim is None
        return options[0] if options and not undecided else None
    victim = ref.piece(command.victim, "party", rule="X1")
    ref.require(victim.controller == player, "X1", f"{game.name(victim)} is not in {player}'s party.")
    if victim.controller == player and victim not in options:
        ref.require(not victim.bonked, "X4", f"{game.name(victim)} is Bonked and sits this turn out.")
        names = listed((game.name(piece) for piece in options if not piece.hidden), "or") or "somebody else"
        ref.require(victim.bonked, "C4", f"{game.name(target)} strikes {names} first.")
    return victim


def _with_victim(ref: Referee, exchange: Exchange) -> Exchange:
    """Nobody need be picked for a blow that will not land. If the table will not pick, the sturdiest takes it."""
    options = possible_victims(ref.sheets, exchange.target, exchange.player)
    if not any(weigh(ref.sheets, exchange._replace(victim=sheet.piece)).blows for sheet in options):
        return exchange
    ref.require(False, "X1", f"Pick who takes {ref.game.name(exchange.target)}'s blow.")
    sturdiest = max(options, key=lambda sheet: (sheet.piece not in exchange.protectors, sheet.defense_left or 0))
    exchange = exchange._replace(victim=sturdiest.piece)
    _pin_bonuses(ref, exchange)
    return exchange


def _require_roles(ref: Referee, exchange: Exchange) -> None:
    game, enemy = ref.game, ref.sheets[exchange.target].profile
    roles: dict[fx.Activity, list[Piece]] = {
        "attack": exchange.attackers,
        "charm": exchange.charmers,
        "act": exchange.protectors,
    }
    for activity, pieces in roles.items():
        for piece in pieces:
            name, stopped = game.name(piece), ref.sheets[piece].stopped(activity, enemy)
            ref.require(piece.controller == exchange.player, "X2", f"{name} is not in {exchange.player}'s party.")
            ref.require(not piece.bonked, "X4", f"{name} is Bonked and sits this turn out.")
            ref.require(not stopped, "C4", f"{name} cannot {activity} here, because of {stopped}.")
    both = [piece for piece in exchange.attackers if piece in exchange.charmers]
    ref.require(not both, "X5", "Each Character attacks or charms, not both.")
    if exchange.protectors:
        ref.require(game.options.protect, "X8", "This game is played without protecting.")
        ref.require(len(exchange.protectors) <= 2, "X8", "At most two Characters protect the victim.")
        busy = {piece.id for piece in (*exchange.attackers, *exchange.charmers, exchange.victim) if piece}
        free = all(piece.id not in busy for piece in exchange.protectors)
        ref.require(free, "X8", "A protector is not the victim, and neither attacks nor charms.")


def _pin_bonuses(ref: Referee, exchange: Exchange) -> None:
    """Bonuses that depend on the opponent become boosts now, so that one to Defense outlasts the opponent (X2, X3)."""
    sheets, target = ref.sheets, exchange.target
    meetings = [(piece, target) for piece in exchange.side] + [(target, piece) for piece in exchange.side]
    for holder, opponent in meetings:
        for each in sheets[holder].influences:
            effect, facing = each.effect, sheets[opponent].profile
            aimed_away = effect.who == "opponent"
            if not each.situational or not facing.matches(effect.against):
                continue
            if facing.matches(effect.only) if aimed_away else isinstance(effect, fx.Change):
                receiver = opponent if aimed_away else holder
                plain = replace(effect, who="self", only="", against="", when="", unless="", ask="", form=None)
                for part, lasts in spans(plain, aimed_away=aimed_away):
                    pinned = [(boost.source, boost.effect) for boost in ref.piece(receiver.id).boosts]
                    if (each.source, part) not in pinned:
                        ref.boost(receiver, each.label, part, lasts, exchange.player, each.source)


def _resolve(ref: Referee, exchange: Exchange) -> None:
    game, sheets, target = ref.game, ref.sheets, exchange.target
    result = weigh(sheets, exchange)
    roles = (tuple(p.id for p in role) for role in (exchange.attackers, exchange.charmers, exchange.protectors))
    attackers, charmers, protectors = roles
    ref.record(ev.Exchanged(target.id, exchange.player, attackers, charmers, protectors, result.attack, result.charm))
    for victim, amount in result.blows:
        ref.hurt(victim, amount)
    if exchange.attackers:
        ref.hurt(target, result.damage)
    for victim, amount in result.blows:
        if amount:
            unleash(ref, target, exchange.player, "blow", ref.piece(victim.id))
    if result.charmed:
        ref.record(ev.Charmed(target.id, exchange.player))
    if game.card(target).is_disaster and result.felled:
        ref.discard(target, "defeated")
    for piece in (*exchange.side, target):
        # A defending Character keeps its own player's bonuses, for striking back with (X6).
        keeps = piece.owner if piece.zone == "party" and piece.id == target.id else ""
        opponents = exchange.side if piece.id == target.id else [target]
        ended = tuple(
            b.id
            for b in ref.piece(piece.id).boosts
            if (b.lasts == "fight" and any(sheets[each].profile.matches(b.effect.against) for each in opponents))
            or (b.lasts == "exchange" and b.player != keeps)
        )
        if ended:
            ref.record(ev.BoostsEnded(piece.id, ended))
    side = {piece.id for piece in exchange.side}
    for piece in game.held(exchange.player, "attached", "in_play"):
        users = {"attack": set(attackers), "exchange": side}.get(game.card(piece).spent_by)
        if users and (piece.bearer is None or piece.bearer in users):
            ref.spend(piece)
