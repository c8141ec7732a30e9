"""Playing a card: a Global Effect (D3), a Flash (D4), an Item (D5), half a Combat card (X2), or an ability."""

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import questions_on
from rules.cards.requirements import unqualified
from rules.play import commands as cmd
from rules.play.gates import on_haven
from rules.play.outcomes import Aim, candidates, carry_out
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.pieces import Piece

_ATTACH_INSTEAD = {CardType.ENHANCEMENT: "D1", CardType.TOOL: "D2"}
_RULES = _ATTACH_INSTEAD | {CardType.GLOBAL_EFFECT: "D3", CardType.ITEM: "D5", CardType.COMBAT: "X2"}


def play(ref: Referee, command: cmd.PlayCard) -> None:
    card = ref.game.card(ref.piece(command.piece))
    piece = ref.piece(command.piece, "stock", "attached", "in_play", "party", "board", rule=_RULES.get(card.type, "D4"))
    if card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock":
        _put_in_play(ref, piece)
        if not card.plays or (command.way is None and (card.effects or not (command.on or command.target))):
            return
        piece = ref.piece(piece.id)
    way, chosen = _way(ref, piece, command)
    aim = _aim(ref, piece, chosen, command)
    _require_allowed(ref, aim, way)
    ref.show(piece, *(each for each in (aim.user, aim.target) if each))
    on = aim.target or aim.user
    ref.record(ev.Played(piece.id, aim.player, way, on.id if on and on.id != piece.id else None))
    _pay(ref, aim, command.paying)
    carry_out(ref, aim)
    if piece.uses:
        ref.spend(piece)
    elif not chosen.keeps and piece.zone not in ("party", "board") and card.fits_hand:
        ref.discard(piece, "played")


def _put_in_play(ref: Referee, piece: Piece) -> None:
    card, player = ref.game.card(piece), ref.owner(piece)
    ticked = ref.game.players[player].ticked(piece.id)
    ref.object(unqualified(card.name, card.requires, card.energy, ref.sheets.pool(player), ticked, "the party"))
    if ref.game.this_turn.phase != "scramble":  # X2: any card may be played in a Scramble.
        ref.enter("dress-up", player)
    ref.show(piece)
    ref.record(ev.PutInPlay(piece.id, player))


def _way(ref: Referee, piece: Piece, command: cmd.PlayCard) -> tuple[int, fx.Play]:
    """Which of a card's plays is meant. Unless told, it is the first that suits the piece it is played on."""
    card = ref.game.card(piece)
    if piece.zone == "board" and card.fits_hand:
        ref.impossible("V1", f"Take {card.name} before playing it.")
    if not card.plays:
        _require_playable(ref, piece, card)
        return 0, fx.Play(keeps=piece.zone == "in_play")
    if command.way is not None:
        if command.way >= len(card.plays):
            ref.impossible("C4", f"{card.name} has no such play.")
        return command.way, card.plays[command.way]
    ways = [(way, play) for way, play in enumerate(card.plays) if play.half in (None, command.half or "physical")]
    if not ways:
        ref.impossible("X2", f"{card.name} has no {command.half or 'physical'} half.")
    aimed_at = command.target or command.on
    for way, play in ways:
        targets = targets_of(ref.sheets, play, ref.owner(piece))
        if targets is None or any(aimed_at in (None, each.id) for each in targets):
            return way, play
    return ways[0]


def _require_playable(ref: Referee, piece: Piece, card: Card) -> None:
    """With nothing computed, a card can still be used up, and its text is left to the table."""
    if card.is_character or not card.fits_hand:
        ref.impossible("C1", f"{card.name} is not a card that is played.")
    if piece.zone == "in_play" and not piece.uses:
        ref.impossible("D3", f"{card.name} is already in play.")
    if card.type in _ATTACH_INSTEAD and not (piece.zone == "attached" and piece.uses):
        ref.require(False, _ATTACH_INSTEAD[card.type], f"{card.name} is attached to a Character, not played.")


def targets_of(sheets: Sheets, play: fx.Play, player: str) -> list[Piece] | None:
    """The pieces that a play can be aimed at, or None if it needs no target."""
    aimed = [effect for effect in play.effects if effect.who in fx.CHOSEN]
    found = {piece.id: piece for effect in aimed for piece in candidates(sheets, effect, player, own=False)}
    return list(found.values()) if aimed else None


def threat(sheets: Sheets, player: str) -> Piece | None:
    """The Disaster that a party is up against now."""
    disasters = [piece for piece in sheets.game.here(player) if sheets.game.card(piece).is_disaster]
    return next((piece for piece in reversed(disasters) if not piece.charmed_by), None)


def needs_user(play: fx.Play) -> bool:
    """Whether it matters which Character the play is made on."""
    about_the_card = (fx.Defeat, fx.Destroy, fx.MoveAgain, fx.Opens, fx.Access)
    return any(effect.who in ("self", "others") and not isinstance(effect, about_the_card) for effect in play.effects)


def _aim(ref: Referee, piece: Piece, play: fx.Play, command: cmd.PlayCard) -> Aim:
    player = ref.game.active if piece.zone == "board" else piece.controller or ref.game.active
    on, other = (ref.piece(each) if each else None for each in (command.on, command.target))
    foreign = on if on and not (on.zone == "party" and on.controller == player) else None
    facing = threat(ref.sheets, player)
    aim = Aim(piece, player, play, opponent=other or foreign or facing)
    if (targets := targets_of(ref.sheets, play, player)) is not None:
        # One of the party who cannot be a card's target is meant as its user.
        chosen = other or foreign or (on if on in targets else None)
        aim = aim._replace(target=_target(ref, aim._replace(user=on), chosen, targets), opponent=facing)
    at_opponent = [effect for effect in play.effects if effect.who == "opponent"]
    if on and not foreign and (needs_user(play) or aim.target != on):
        return aim._replace(user=on)
    if foreign and needs_user(play) and not (at_opponent or aim.target):
        # A harmful card can be played on somebody else's Character, or a helpful one on a Disaster.
        return aim._replace(user=ref.piece(foreign.id, "party", "board", rule="X2"), opponent=None)
    return aim._replace(user=_user(ref, aim))


def _target(ref: Referee, aim: Aim, chosen: Piece | None, targets: list[Piece]) -> Piece | None:
    """With nothing that it could be aimed at, a card is still played, and its text is left to the table."""
    name = ref.game.name(aim.source)
    if chosen:
        ref.require(chosen in targets, "C4", f"{name} cannot be played on {ref.game.name(chosen)}.")
        return chosen
    if aim.opponent in targets:
        return aim.opponent
    if len(targets) > 1:
        ref.object(_unable(ref.sheets, aim))
        ref.require(False, "C4", f"Say what {name} is played on.")
    return targets[0] if len(targets) == 1 else None


def _user(ref: Referee, aim: Aim) -> Piece | None:
    """Who uses a card when the command does not say."""
    source = aim.source
    if source.zone in ("party", "board") or source.bearer:
        return ref.game.pieces[source.bearer or source.id]
    helpers = [sheet.piece for sheet in ref.sheets.helpers(aim.player)]
    able = [piece for piece in helpers if not _unable(ref.sheets, aim._replace(user=piece))] or helpers[:1]
    plain = len(able) < 2 or not needs_user(aim.play)
    ref.require(plain, "X2", f"Say which Character {ref.game.name(source)} is played on.")
    return able[0] if able else None


def _unable(sheets: Sheets, aim: Aim) -> Refusal | None:
    """D4, for the user if that is one of the player's Characters, and otherwise for the party."""
    source, card = aim.source, sheets.game.card(aim.source)
    own = aim.user and aim.user.zone == "party" and aim.user.controller == aim.player
    if aim.user and own and source.zone not in ("in_play", "board"):
        user, who = sheets.with_gear(sheets[aim.user]), sheets[aim.user].name
    else:
        user, who = sheets.pool(aim.player), "the party"
    ticked = sheets.game.players[aim.player].ticked(source.id)
    asks = [(aim.play.requires, aim.play.energy)] + [(card.requires, card.energy)] * (source.zone == "stock")
    return next(filter(None, (unqualified(card.name, *ask, user, ticked, who) for ask in asks)), None)


def _require_allowed(ref: Referee, aim: Aim, way: int) -> None:
    game, source, name = ref.game, aim.source, ref.game.name(aim.source)
    ref.object(_unable(ref.sheets, aim))
    card = game.card(source)
    if card.type is CardType.ENHANCEMENT and card.plays:
        ref.require(source.bearer, "D1", f"Attach {name} to a Character first.")
    ref.require(source.uses != 0, "C4", f"{name} has no uses left.")
    played = {"turn": source.played_this_turn, "game": source.played_this_game, None: ()}[aim.play.once]
    ref.require(way not in played, "C4", f"{name} can do that once a {aim.play.once}.")
    near = source.zone != "board" or not game.piles or source in game.here(aim.player)
    ref.require(near, "V2", f"{name} is not on {aim.player}'s pile.")
    ref.require(source.zone != "party" or not source.bonked, "X4", f"{name} is Bonked and sits this turn out.")
    for effect in aim.play.effects:
        struck = {"target": aim.target, "opponent": aim.opponent}.get(effect.who)
        if isinstance(effect, fx.Damage | fx.Control | fx.Kill) and struck and struck.owner not in (None, aim.player):
            safe = on_haven(ref.sheets, ref.owner(struck))
            ref.require(not safe, "V4", "A Haven is safe from attacks and charms.")


def payments(sheets: Sheets, source: Piece, play: fx.Play, player: str) -> list[Piece]:
    """The cards that could pay what a play costs, those worth no points first."""
    game = sheets.game
    held = [p for p in game.held(player, "stock", "attached", "in_play", "party") if p.id != source.id]
    return sorted((p for p in held if sheets[p].profile.matches(play.costs)), key=lambda p: game.card(p).points)


def _pay(ref: Referee, aim: Aim, paying: str | None) -> None:
    if aim.play.costs:
        able = [p for p in payments(ref.sheets, aim.source, aim.play, aim.player) if paying in (None, p.id)]
        ref.require(able, "C4", f"That costs a card of the party's: {aim.play.costs}.")
        if able:
            ref.discard(able[0], "played")


def answer(ref: Referee, command: cmd.Answer) -> None:
    piece = ref.piece(command.piece)
    if command.question not in questions_on(ref.game.card(piece)):
        ref.impossible("C4", f"{ref.game.name(piece)} does not ask that.")
    player = ref.player(command.player or ref.owner(piece))
    ref.record(ev.Answered(piece.id, player, command.question, command.yes))
