"""One exchange: against a Disaster, a Location or another player's Character (X1 to X6, X8, V3)."""

from functools import partial

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play import harms, roles
from rules.play.blows import Exchange, possible_victims, strikes, weigh
from rules.play.boosts import spans, unconditional
from rules.play.checks import allowed, impossible
from rules.play.reactions import notice
from rules.play.referee import Referee
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets, once
from rules.state import events as ev
from rules.state.agenda import Aim, Choice, Fight, Option, Stage
from rules.state.pieces import Boost, Piece

LATER, NEVER = "later", "no"
_PINNED = (fx.Change, fx.Attacks, fx.Amplify)


def scramble(ref: Referee, command: cmd.Scramble) -> None:
    card = ref.game.card(ref.piece(command.against))
    target = ref.piece(command.against, "board", "party", rule="V5" if card.is_disaster and not card.fights else "X2")
    attackers, charmers, protectors = _cast(ref, command.attack), _cast(ref, command.charm), _cast(ref, command.protect)
    if target.id in command.attack + command.charm + command.protect:
        impossible("X6" if target.zone == "party" else "X2", f"{card.name} cannot be on both sides.")
    if target.zone == "board" and card.fits_hand:
        impossible("V1", f"{card.name} is there to be taken, not fought.")
    player = ref.game.active if target.zone == "board" else _aggressor(ref, target, attackers + charmers)
    sheets = ref.view(player, target.id, command.victim, *command.attack, *command.charm, *command.protect)
    ref.heed(roles.against_target(sheets, target, player))
    if roles.waits_to_befall(sheets[target]):
        ref.enter("scramble", player)
        ref.then(Stage("befall", Aim(target.id, player, target=command.victim)))
        return
    exchange = Exchange(player, target, None, attackers, charmers, protectors)
    if victim := _victim(ref, sheets, exchange, command.victim):
        exchange = exchange._replace(victim=victim)
    ref.heed(roles.against_cast(sheets, exchange))
    ref.enter("scramble", ref.game.active)
    _begin(ref, exchange)


def answers(ref: Referee, command: cmd.Step) -> str | None:
    """A scramble against a Disaster that is asking whom it befalls names that victim."""
    asking, choice = ref.game.agenda[0], ref.game.pending
    befalling = isinstance(asking, Stage) and asking.name == "befall"
    if not (choice and befalling and isinstance(command, cmd.Scramble) and command.against == choice.source):
        return None
    named = any(option.id == command.victim for option in choice.options)
    ref.require(named or ref.game.card(ref.piece(choice.source)).fights, "V5", choice.question)
    return command.victim if named else choice.default


def _cast(ref: Referee, names: tuple[str, ...]) -> list[Piece]:
    if not names:
        return []
    ref.require(len(set(names)) == len(names), "X2", "A Character takes part once in an exchange.")
    return [ref.piece(name, "party", "board", rule="X2") for name in dict.fromkeys(names)]


def _aggressor(ref: Referee, target: Piece, fighters: list[Piece]) -> str:
    game = ref.game
    if not fighters:
        impossible("X6", f"Say who attacks or charms {game.name(target)}.")
    player = fighters[0].controller or game.active
    if player == target.owner and fighters[0].charmed_by:
        ref.require(False, "X5", f"{game.name(fighters[0])} is under {player}'s control until the turn ends.")
    return player


def _victim(ref: Referee, sheets: Sheets, exchange: Exchange, named: str | None) -> Piece | None:
    """X1: the player picks. Nobody need be picked for a blow that will not land, or that falls on all."""
    target, player = exchange.target, exchange.player
    if not strikes(sheets[target]):
        return None
    if named:
        victim = ref.piece(named, "party", rule="X1")
        ref.heed(roles.against_victim(sheets, target, sheets[victim].piece, player))
        return victim
    options = possible_victims(sheets, target, player)
    if len(options) > 1 and not sheets[target].strikes_everyone:
        lands = any(weigh(sheets, exchange._replace(victim=sheet.piece)).blows for sheet in options)
        ref.require(not lands, "X1", f"Pick who takes {sheets[target].name}'s blow.")
    return _sturdiest(sheets, exchange)


def _sturdiest(sheets: Sheets, exchange: Exchange) -> Piece | None:
    options = possible_victims(sheets, exchange.target, exchange.player)
    ranked = [((s.piece not in exchange.protectors, s.defense_left or 0, s.card.id, s.piece.id), s) for s in options]
    return max(ranked, key=lambda each: each[0])[1].piece if ranked else None


def _begin(ref: Referee, exchange: Exchange) -> None:
    player, target = exchange.player, exchange.target
    ref.show(*[piece.id for piece in exchange.side if piece.hidden])
    if target.zone == "board" and ref.game.card(target).is_disaster and not target.faced:
        ref.record(ev.Faced(target.id, player))
    if player in ref.game.this_turn.attacked:
        ref.record(ev.Provoked(player, may_strike=False))
    _tell_both_sides(ref, "fight", exchange)
    if exchange.attackers:
        notice(ref, "attacked", target, exchange.attackers, player)
    if exchange.charmers:
        notice(ref, "wooed", target, exchange.charmers, player)
    ref.then(Fight(player, target.id, exchange.victim.id if exchange.victim else None, *exchange.cast))


def _tell_both_sides(ref: Referee, moment: fx.Moment, exchange: Exchange) -> None:
    if not ref.may_react(moment):
        return
    notice(ref, moment, exchange.target, exchange.attackers + exchange.charmers or exchange.side, exchange.player)
    for piece in exchange.side:
        notice(ref, moment, piece, [exchange.target], exchange.player)


def fight(ref: Referee, task: Fight) -> None:
    """What was triggered as the exchange began may have taken some of it away."""
    pieces = ref.game.pieces
    target = pieces[task.target]
    if target.zone not in ("board", "party"):
        return
    attackers, charmers, protectors = [
        [pieces[name] for name in role if pieces[name].zone in ("party", "board")] if role else []
        for role in (task.attack, task.charm, task.protect)
    ]
    exchange = Exchange(
        task.player, target, pieces[task.victim] if task.victim else None, attackers, charmers, protectors
    )
    if exchange.victim is None or exchange.victim.zone != "party" or exchange.victim.id in ref.sheets.away:
        victim = _sturdiest(ref.sheets, exchange) if strikes(ref.sheets[target.id]) else None
        exchange = exchange if victim is exchange.victim else exchange._replace(victim=victim)
    pin_bonuses(ref, exchange)
    sheets = ref.sheets
    _strike(ref, exchange)
    _wear_off(ref, sheets, exchange)
    if target.owner and task.player == ref.game.active != target.owner:
        ref.record(ev.Provoked(target.owner))
        ref.then(Stage("strike back", Aim(target.id, target.owner)))


def pin_bonuses(ref: Referee, exchange: Exchange) -> None:
    """Bonuses that depend on the opponent become boosts now, so that one to Defense outlasts the opponent (X2, X3)."""
    sheets, target = ref.sheets, exchange.target
    side = exchange.side if sheets.minds_opponents else []
    for holder, opponent in [(piece, target) for piece in side] + [(target, piece) for piece in side]:
        for each in sheets[holder.id].influences:
            if not each.effect.situational:
                continue
            effect, facing = each.effect, sheets[opponent]
            aimed_away = effect.who == "opponent"
            if not facing.matches(effect.against):
                continue
            if facing.matches(effect.only) if aimed_away else isinstance(effect, _PINNED):
                receiver = opponent if aimed_away else holder
                plain = replace(unconditional(effect), who="self", only="", against="")
                for span, lasts in spans(plain, aimed_away=aimed_away):
                    # Its `lasts` tells it from an equal bonus that the same card gave outright.
                    part = replace(span, lasts=effect.lasts or lasts)
                    pinned = [(boost.source, boost.effect) for boost in ref.piece(receiver.id).boosts]
                    if (each.source, part) not in pinned:
                        ref.show(each.source if each.source in ref.game.pieces else None)
                        ref.boost(receiver, each.label, part, effect.lasts or lasts, exchange.player, each.source)


def _strike(ref: Referee, exchange: Exchange) -> None:
    player, target = exchange.player, exchange.target
    result = weigh(ref.sheets, exchange)
    attack, charm, protect = exchange.cast
    victim = exchange.victim.id if exchange.victim else None
    ref.record(ev.Exchanged(target.id, player, attack, charm, protect, result.attack, result.charm, victim))
    for struck, amount in (*result.blows, *result.reflected):
        harms.hurt(ref, struck, amount, [target], player)
    if exchange.attackers or result.damage:
        harms.hurt(ref, target, result.damage, exchange.attackers, player)
        if not result.damage:
            notice(ref, "repels", target, exchange.attackers, player)
    if exchange.attackers:
        notice(ref, "struck", target, exchange.attackers, player)
    for struck, amount in result.blows:
        notice(ref, "struck", struck, [target], player)
        if amount:
            harms.unleash(ref, target, player, "blow", struck.id)
    _tell_both_sides(ref, "exchange", exchange)
    for name in filter(None, (player, target.owner)) if ref.may_react("round") else ():
        for sheet in ref.sheets.party(name):
            notice(ref, "round", sheet.piece, [target] if name == player else exchange.side, name)
    if result.charmed and harms.charm(ref, target, player, exchange.charmers):
        harms.end_combat(ref)
    elif exchange.charmers and not result.felled:
        notice(ref, "resists", target, exchange.charmers, player)
    if ref.game.card(target).is_disaster and target.zone == "board" and result.felled:
        harms.defeat(ref, target, player, exchange.attackers)


def _wear_off(ref: Referee, sheets: Sheets, exchange: Exchange) -> None:
    """Ends what lasted for this exchange, and counts a use off the cards that it cost."""
    target, side = exchange.target, exchange.side
    for piece in (*side, target):
        if ref.game.pieces[piece.id].boosts:
            # A defending Character keeps its own player's bonuses, for striking back with (X6), but not its shields.
            keeps = piece.owner if piece.zone == "party" and piece.id == target.id else ""
            opponents = [sheets[each.id] for each in (side if piece.id == target.id else [target])]
            ref.end_boosts(piece, partial(_ends_with_exchange, keeps, opponents))
    for piece in sheets.owned[exchange.player]:
        if piece.uses and piece.zone in ("attached", "in_play"):
            users = {"attack": exchange.attackers, "exchange": side}.get(sheets.game.card(piece).spent_by, [])
            spenders = {each.id for each in users}
            if spenders and piece.id not in sheets.idle and (piece.bearer is None or piece.bearer in spenders):
                ref.spend(piece)
    # Whoever was kept out of this exchange has now sat it out.
    for piece in sheets.present(exchange.player) if sheets.has(fx.Hold) else ():
        ref.end_boosts(piece, lambda b: b.lasts == "exchange" and isinstance(b.effect, fx.Hold))


def _ends_with_exchange(keeper: str | None, opponents: list[Sheet], boost: Boost) -> bool:
    if boost.lasts == "fight":
        return any(each.matches(boost.effect.against) for each in opponents)
    return boost.lasts == "exchange" and (boost.player != keeper or isinstance(boost.effect, fx.Shield))


def offer_striking_back(ref: Referee, stage: Stage) -> None:
    """X6. "Not yet" keeps the right, so that the player can play cards first and then pick the roles."""
    player = stage.aim.player
    casts, options = _ways_to_strike_back(ref.view(player), player)
    if not options:
        return
    options += (Option(LATER, "Not yet: play cards first"), Option(NEVER, "Do not strike back"))
    question = f"{ref.game.active} has attacked. Does {player} strike back?"
    answer = ref.ask(Choice(player, question, options, LATER, stage.aim.source))
    if answer == NEVER:
        ref.record(ev.Provoked(player, may_strike=False))
    elif answer != LATER:
        _begin(ref, casts[answer])


@once
def _ways_to_strike_back(seen: Sheets, player: str) -> tuple[dict[str, Exchange], tuple[Option, ...]]:
    casts: dict[str, Exchange] = {}
    options = []
    for target in sorted(roles.targets(seen, player), key=lambda piece: (piece.card, piece.id)):
        able = [(seen.game.pieces[name], may) for name, may in roles.abilities(seen, target, player).items()]
        for role, verb in (("attack", "Strike back at"), ("charm", "Charm")):
            fighters = [piece for piece, may in able if role in may and not piece.hidden]
            if fighters and allowed(roles.against_team(seen, seen[target.id], fighters)):
                attackers, charmers = (fighters, []) if role == "attack" else ([], fighters)
                casts[name := f"{role} {target.id}"[:100]] = Exchange(player, target, None, attackers, charmers, [])
                options.append(Option(name, f"{verb} {seen[target.id].name}", target.id, target.card))
    return casts, tuple(options)
