"""Playing a card: a Global Effect (D3), a Flash (D4), an Item (D5), half a Combat card (X2), or an ability."""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.kinds import IN_GAME
from rules.cards.nouns import one
from rules.cards.plays import Play
from rules.cards.wording import only_if
from rules.play import commands as cmd
from rules.play.checks import Objections, against_acting, against_party, against_phase, allowed, impossible, piece_in
from rules.play.gates import on_haven
from rules.play.reactions import averted, notice, ways_used
from rules.play.referee import Referee
from rules.play.routes import Routes
from rules.play.sheets import Sheets
from rules.play.targets import opponents, payments, targets_of, threat
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.agenda import Aim, Stage, Steps
from rules.state.game import Game
from rules.state.pieces import Piece

_ATTACH_INSTEAD = {CardType.ENHANCEMENT: "D1", CardType.TOOL: "D2"}
_RULES = _ATTACH_INSTEAD | {CardType.GLOBAL_EFFECT: "D3", CardType.ITEM: "D5", CardType.COMBAT: "X2"}
_ATTACKS = (fx.Damage, fx.Control, fx.Kill)


class Use(Struct, frozen=True):
    """One play of one card, with all that a command may leave unsaid filled in."""

    source: Piece
    player: str
    way: int
    play: Play
    user: Piece | None = None  # Whom `self` means.
    target: Piece | None = None
    opponent: Piece | None = None
    paying: Piece | None = None

    @property
    def command(self) -> cmd.PlayCard:
        """The command in full, as `legal_actions` lists it."""
        play, aimed_at = self.play, self.target if self.play.needs_target else self.play.at_opponent and self.opponent
        return cmd.PlayCard(
            piece=self.source.id,
            on=self.user.id if self.user and _user_matters(play, self.opponent) else None,
            half=play.half,
            way=self.way,
            target=aimed_at.id if aimed_at else None,
            paying=self.paying.id if self.paying else None,
        )


def play(ref: Referee, command: cmd.PlayCard) -> None:
    piece = ref.piece(command.piece)
    card = ref.game.card(piece)
    piece, player = ref.piece(piece.id, *IN_GAME, rule=_RULES.get(card.type, "D4")), player_of(ref.game, piece)
    sheets = ref.view(player, command.piece, command.on, command.target, command.paying)
    entering = card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock"
    waived = entering and "D4" in ref.heed(against_putting_in_play(sheets, piece))
    use = None
    if not (entering and only_enters(card, command)):
        use, doubts = use_of(sheets, command)
        ref.heed([*against_using(sheets, use), *doubts])
    if entering:
        if ref.game.this_turn.phase != "scramble":  # X2: any card may be played in a Scramble.
            ref.enter("dress-up", player)
        ref.show(piece.id)
        ref.record(ev.PutInPlay(piece.id, player, waived))
    if use is None:
        ref.then(Stage("play", Aim(piece.id, player, card.name), way=-1))
        return
    user, target = (each.id if each else None for each in (use.user, use.target))
    ref.show(piece.id, user, target)
    ref.record(ev.Played(piece.id, player, use.way, on if (on := target or user) != piece.id else None))
    if use.play.takes_move and player == ref.game.active:
        ref.record(ev.MoveGivenUp())
    if use.paying:
        ref.discard(use.paying, "played")
    label = use.play.name if use.play.half and use.play.name else card.name
    against = (use.opponent.id,) if use.opponent else ()
    ref.then(
        Stage("play", Aim(piece.id, player, label, user, target, opponents=against, lasts=use.play.lasts), use.way)
    )


def take_effect(ref: Referee, stage: Stage) -> None:
    """Another card may cancel it first. A `way` below 0 is a Global Effect that only comes into play."""
    aim = stage.aim
    piece = ref.game.pieces[aim.source]
    plays = ref.game.card(piece).plays
    if averted(ref, "played", piece, aim.user or ""):
        if stage.way < 0 or piece.zone in ("attached", "in_play"):  # C5: what is cancelled is discarded.
            ref.discard(piece, "destroyed")
            return
    else:
        notice(ref, "played", piece, [ref.game.pieces[name] for name in (aim.target or aim.user,) if name], aim.player)
        if 0 <= stage.way < len(plays):
            ref.then(Steps(aim, plays[stage.way].effects))
    if stage.way >= 0:
        chosen = plays[stage.way] if plays else Play(keeps=piece.zone == "in_play")
        stays = chosen.keeps or piece.zone in ("party", "board") or not ref.game.card(piece).fits_hand
        if piece.uses or not stays:
            ref.then(Stage("after playing", replace(aim, it=piece.bearer), players=(piece.zone, piece.owner or "")))


def use_up(ref: Referee, stage: Stage) -> None:
    """A card that its own play has moved elsewhere stays there."""
    piece = ref.game.pieces[stage.aim.source]
    if (piece.zone, piece.owner or "") != stage.players or piece.bearer != stage.aim.it:
        return
    if piece.uses:
        ref.spend(piece)
    else:
        ref.discard(piece, "played")


def player_of(game: Game, piece: Piece) -> str:
    bearer = game.pieces[piece.bearer] if piece.bearer else None
    return game.active if piece.zone == "board" else (bearer and bearer.charmed_by) or piece.controller or game.active


def only_enters(card: Card, command: cmd.PlayCard) -> bool:
    """Whether a command puts a Global Effect in play without also using it."""
    return not card.plays or (command.way is None and (bool(card.effects) or not (command.on or command.target)))


def plays(sheets: Sheets, player: str) -> Iterator[cmd.PlayCard]:
    game = sheets.game
    for piece in sheets.live:
        if piece.owner != player and piece.owner and not (piece.bearer or piece.charmed_by):
            continue
        card = piece.plays_as or game.cards[piece.card]
        entering = piece.zone == "stock" and card.type is CardType.GLOBAL_EFFECT
        if not (card.plays or entering) or (piece.zone == "board" and card.fits_hand):
            continue
        if player_of(game, piece) != player or (entering and not allowed(against_putting_in_play(sheets, piece))):
            continue
        if entering:
            yield cmd.PlayCard(piece=piece.id)
        for way, play in enumerate(card.plays):
            if not allowed(_against_play(sheets, Use(piece, player, way, play))):
                continue
            able: dict[str | None, bool] = {}  # Who may use it does not depend on what it is aimed at.
            for use in uses(sheets, piece, way):
                user = use.user.id if use.user else None
                if user not in able:
                    able[user] = allowed(_against_user(sheets, use))
                if able[user] and allowed(_against_aim(sheets, use)):
                    yield use.command


def uses(sheets: Sheets, piece: Piece, way: int) -> Iterator[Use]:
    """Gives every way of aiming one play, whether or not the rules allow it."""
    game = sheets.game
    play, player = game.card(piece).plays[way], player_of(game, piece)
    facing = threat(sheets, player)
    aims: list[tuple[Piece | None, Piece | None]] = [(None, facing)]
    if play.needs_target:
        aims = [(target, facing) for target in targets_of(sheets, piece, play, player)] or aims
    elif play.at_opponent:
        aims = [(None, each) for each in opponents(sheets, player)] + aims * (facing is None)
    unaimed = Use(piece, player, way, play)
    users: dict[bool, list[Piece | None]] = {}
    for paying in payments(sheets, piece, play, player) if play.costs else (None,):
        for target, opponent in aims:
            if (matters := _user_matters(play, opponent)) not in users:
                users[matters] = _possible_users(sheets, unaimed) if matters else [_usual_user(sheets, unaimed)]
            for user in users[matters]:
                foreign = user is not None and user is not piece and not _is_own(user, player)
                yield Use(piece, player, way, play, user, target, None if foreign else opponent, paying)


def _user_matters(play: Play, opponent: Piece | None) -> bool:
    return play.needs_user or (play.at_opponent and opponent is None)


def _is_own(piece: Piece, player: str) -> bool:
    return piece.zone == "party" and (piece.charmed_by or piece.owner) == player


def _possible_users(sheets: Sheets, use: Use) -> list[Piece | None]:
    """A harmful card can be played on somebody else's Character here, or a helpful one on a Disaster."""
    game, source, play = sheets.game, use.source, use.play
    holder = source if source.zone in ("party", "board") else game.pieces[source.bearer] if source.bearer else None
    if holder and source.zone != "board" and not game.card(source).is_item:
        return [holder]
    found: list[Piece | None] = [p for p in sheets.characters if (p.charmed_by or p.owner) == use.player]
    if holder and holder not in found:
        return [holder, *found]
    if play.at_opponent or play.needs_target or holder:
        return found or [None]
    beside = (None, use.player, *sheets.beside(use.player))
    near = [p for p in opponents(sheets, use.player) if p.owner in beside and not game.card(p).is_location]
    return [*(found or [None]), *near]


def _usual_user(sheets: Sheets, use: Use) -> Piece | None:
    """Gives who uses a card when the command does not say."""
    source = use.source
    if source.zone in ("party", "board") or source.bearer:
        return sheets.game.pieces[source.bearer or source.id]
    return next(_able_users(sheets, use), None)


def _able_users(sheets: Sheets, use: Use) -> Iterator[Piece]:
    """If nobody is able, it gives the first helper, so that the refusal can say what that one lacks."""
    helpers = sorted([sheet.piece for sheet in sheets.helpers(use.player)], key=attrgetter("card", "id"))
    able = (piece for piece in helpers if allowed(_against_user(sheets, replace(use, user=piece))))
    if first := next(able, helpers[0] if helpers else None):
        yield first
        yield from able


def use_of(sheets: Sheets, command: cmd.PlayCard) -> tuple[Use, list[Refusal]]:
    """Works out what a command means. It also gives an objection for each thing that it had to guess."""
    game = sheets.game
    piece = game.pieces[command.piece]
    player, name = player_of(game, piece), game.name(piece)
    way, play, doubts = _way(sheets, piece, command)
    on, other = (piece_in(game, each) if each else None for each in (command.on, command.target))
    foreign = on if on and on.id != piece.id and not _is_own(on, player) else None
    facing = threat(sheets, player)
    use = Use(piece, player, way, play, opponent=facing if play.needs_target else other or foreign or facing)
    if play.needs_target:
        targets = targets_of(sheets, piece, play, player)
        # One of the party who cannot be a card's target is meant as its user.
        target = other or foreign or (on if on in targets else facing if facing in targets else None)
        if target and target not in targets:
            doubts.append(Refusal("C4", f"{name} cannot be played on {game.name(target)}."))
        elif not target and len(targets) > 1:
            doubts.append(Refusal("C4", f"Say what {name} is played on."))
        use = replace(use, target=target or (targets[0] if len(targets) == 1 else None))
    elif play.at_opponent and use.opponent and use.opponent not in opponents(sheets, player):
        doubts.append(Refusal("X2", f"{game.name(use.opponent)} is not an opponent of {player}'s party."))
    if play.costs:
        able = [each for each in payments(sheets, piece, play, player) if command.paying in (None, each.id)]
        use = replace(use, paying=next(iter(able), None))
    if on and not foreign and (play.needs_user or use.target != on):
        use = replace(use, user=on)
    elif foreign and play.needs_user and not (play.at_opponent or use.target):
        use = replace(use, user=piece_in(game, foreign.id, "party", "board", rule="X2"), opponent=None)
    else:
        held = piece.bearer or piece.zone in ("party", "board")
        if play.needs_user and not held and len(list(_able_users(sheets, use))) > 1:
            doubts.append(Refusal("X2", f"Say which Character {name} is played on."))
        return replace(use, user=_usual_user(sheets, use)), doubts
    if use.user not in _possible_users(sheets, use):
        doubts.append(Refusal("D4", f"{name} cannot be played on {game.name(on or piece)} from where it is."))
    return use, doubts


def _way(sheets: Sheets, piece: Piece, command: cmd.PlayCard) -> tuple[int, Play, list[Refusal]]:
    """Which of a card's plays is meant. Unless told, it is the first that suits the piece it is played on."""
    card = sheets.game.card(piece)
    if piece.zone == "board" and card.fits_hand:
        impossible("V1", f"Take {card.name} before playing it.")
    if not card.plays:
        return 0, Play(keeps=piece.zone == "in_play"), list(_against_using_up(piece, card))
    if command.way is not None:
        if command.way >= len(card.plays):
            impossible("C4", f"{card.name} has no such play.")
        return command.way, card.plays[command.way], []
    ways = [(way, play) for way, play in enumerate(card.plays) if play.half in (None, command.half or "physical")]
    if not ways:
        impossible("X2", f"{card.name} has no {command.half or 'physical'} half.")
    aimed_at, player = command.target or command.on, player_of(sheets.game, piece)
    for way, play in ways:
        if not play.needs_target or any(aimed_at in (None, p.id) for p in targets_of(sheets, piece, play, player)):
            return way, play, []
    return *ways[0], []


def _against_using_up(piece: Piece, card: Card) -> Objections:
    """With nothing computed, a card can still be used up by hand, and its text is left to the table."""
    if card.is_character or not card.fits_hand:
        impossible("C1", f"{card.name} is not a card that is played.")
    if piece.zone == "in_play" and not piece.uses:
        impossible("D3", f"{card.name} is already in play.")
    if card.type in _ATTACH_INSTEAD and not (piece.zone == "attached" and piece.uses):
        yield Refusal(_ATTACH_INSTEAD[card.type], f"{card.name} is attached to a Character, not played.")


def against_putting_in_play(sheets: Sheets, piece: Piece) -> Objections:
    game, card = sheets.game, sheets.game.card(piece)
    player = piece.owner or game.active
    if all(play.needs_helper for play in card.plays):
        yield from against_party(sheets, player, "play", sheets[piece.id])
    if refusal := sheets.unqualified(piece, card.requires, card.energy, None, player):
        yield refusal
    if game.this_turn.phase != "scramble":
        yield from against_phase(game, "dress-up", player)


def against_using(sheets: Sheets, use: Use) -> Objections:
    yield from _against_user(sheets, use)
    yield from _against_play(sheets, use)
    yield from _against_aim(sheets, use)


def first_objections(sheets: Sheets, aimed: Iterable[Use]) -> Iterator[tuple[Use, Refusal | None]]:
    """As `against_using`, for many ways of aiming one play. What does not depend on the aim is judged once a user."""
    unaimed: dict[str | None, Refusal | None] = {}
    for use in aimed:
        if (user := use.user.id if use.user else None) not in unaimed:
            unaimed[user] = next(chain(_against_user(sheets, use), _against_play(sheets, use)), None)
        yield use, unaimed[user] or next(iter(_against_aim(sheets, use)), None)


def _against_play(sheets: Sheets, use: Use) -> Objections:
    game, source, play = sheets.game, use.source, use.play
    card = game.card(source)
    if card.type is CardType.ENHANCEMENT and card.plays and not (source.bearer or play.places_card):
        yield Refusal("D1", f"Attach {card.name} to a Character first.")
    if card.type is CardType.TOOL and play.keeps and not (source.bearer or play.places_card):
        yield Refusal("D2", f"Equip {card.name} first.")
    if source.uses == 0:
        yield Refusal("C4", f"{card.name} has no uses left.")
    if play.once and any(
        way == use.way or (play.shared and way >= 0) for way in ways_used(game, source, play.once, use.player)
    ):
        yield Refusal("C4", f"{card.name} can do that once a {play.once}.")
    if play.every and source.played_at is not None and source.age - source.played_at < play.every:
        yield Refusal("C4", f"{card.name} can do that once in {play.every} turns.")
    if source.zone == "board" and game.piles and not game.is_served_by(use.player, source):
        yield Refusal("V2", f"{card.name} is not on {use.player}'s pile.")
    if (play.when or play.itself) and not sheets.allows(play, use.player, source.id):
        yield Refusal("C4", f"{card.name} can do that only {only_if(play, 'it')}.")
    if play.takes_move:
        if use.player != game.active:
            yield Refusal("M1", "A party moves in its own turn.")
        yield from Routes(sheets, use.player).against_leaving()


def _against_aim(sheets: Sheets, use: Use) -> Objections:
    play = use.play
    if play.target and not use.target:
        yield Refusal("C4", f"There is nothing that {sheets.game.name(use.source)} can be played on.")
    if play.costs and not use.paying:
        yield Refusal("C4", f"To pay for that, the party must discard {one(play.costs, 'card')}.")
    for struck, who in ((use.target, "target"), (use.opponent, "opponent")) if use.target or use.opponent else ():
        sheltered = struck and struck.owner and struck.owner != use.player and on_haven(sheets, struck.owner)
        if sheltered and any(isinstance(effect, _ATTACKS) and effect.who == who for effect in play.effects):
            yield Refusal("V4", "A Haven is safe from attacks and charms.")


def _against_user(sheets: Sheets, use: Use) -> Objections:
    """C6 and D4, for the user if that is one of the player's Characters, and otherwise for the party."""
    source, play = use.source, use.play
    card = sheets.game.card(source)
    in_play = source.zone in ("in_play", "board") or card.type is CardType.GLOBAL_EFFECT
    user = sheets[use.user.id] if use.user and not in_play and _is_own(use.user, use.player) else None
    energy = play.energy * len(sheets.party(use.player)) if play.energy and play.per_head else play.energy
    if (energy or play.requires) and (refusal := sheets.unqualified(source, play.requires, energy, user, use.player)):
        yield refusal
    if (card.requires or card.energy) and card.fits_hand and not source.waived:
        bearer = sheets[source.bearer] if source.bearer else user
        if refusal := sheets.unqualified(source, card.requires, card.energy, bearer, use.player):
            yield refusal
    if play.needs_helper:
        used = sheets[source.id] if sheets.has(fx.Hold) else None
        yield from against_acting(user, "play", used) if user else against_party(sheets, use.player, "play", used)
