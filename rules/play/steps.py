"""Carrying out an ability's steps in order: whom each reaches, and what happens to them."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.profiles import Profile
from rules.cards.stats import clamp
from rules.play import boosts, choices, harms, moving_cards, piles, selecting
from rules.play.blows import after_shields
from rules.play.reactions import averted
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.state import events as ev
from rules.state.agenda import Aim, Choice, Option, Steps
from rules.state.pieces import Boost, Piece


def carry_out(ref: Referee, task: Steps) -> None:
    """Takes the next step. Lasting effects that stand together are one step, and see the table as it was before it."""
    aim, effects, sheets = task.aim, task.effects, ref.sheets
    while effects:
        effect, effects = effects[0], effects[1:]
        reached = _take_step(ref, sheets, aim, effect) if _applies(ref, sheets, aim, effect) else []
        if effects and effect.who != "them":
            aim = replace(aim, them=tuple(piece.id for piece in reached))
        if effects and not (isinstance(effect, fx.Lasting) and isinstance(effects[0], fx.Lasting)):
            ref.then(Steps(aim, effects))
            return


def _applies(ref: Referee, sheets: Sheets, aim: Aim, effect: fx.Effect) -> bool:
    source = sheets.game.pieces.get(aim.source)
    if effect.otherwise and aim.them:
        return False
    if (effect.form and source and effect.form != source.form) or not sheets.allows(effect, aim.player, aim.source):
        return False
    if not effect.ask or effect.ask in sheets.game.players[aim.player].ticked(aim.source):
        return True
    return choices.agrees(ref, aim.player, effect.ask, aim.source)


def _take_step(ref: Referee, sheets: Sheets, aim: Aim, effect: fx.Effect) -> list[Piece]:
    """Gives the pieces to which something happened."""
    # A bonus for one exchange can be judged against the present opponent; a longer one waits for each.
    brief = (effect.lasts or aim.lasts) in (None, "exchange") and not isinstance(effect, fx.Reaction | fx.Shield)
    if effect.against and aim.opponents and (brief or isinstance(effect, fx.Instant)):
        if not any(sheets[name].matches(effect.against) for name in aim.opponents):
            return []
        effect = replace(effect, against="")
    match effect:
        case fx.MoveAgain():
            ref.record(*[ev.MoveGranted()] * (aim.player == ref.game.active))
            return []
        case fx.Fetch():
            return moving_cards.fetch(ref, aim, effect)
        case fx.Peek():
            piles.peek(ref, aim, effect)
            return []
    if isinstance(effect, fx.Lasting) and effect.who == "opponent" and not aim.opponents and aim.user:
        boosts.leave(ref, sheets, aim, sheets.game.pieces[aim.user], effect, waiting=True)
        return []
    pieces = _picked(ref, sheets, aim, effect)
    if isinstance(effect, fx.Lasting):
        return [piece for piece in pieces if boosts.leave(ref, sheets, aim, piece, effect)]
    if isinstance(effect, fx.Put):
        return moving_cards.put(ref, aim, effect, pieces)
    if isinstance(effect, fx.Send):
        return moving_cards.send(ref, aim, effect, pieces)
    return [
        piece
        for piece in pieces
        if selecting.suits(ref.sheets, effect, now := ref.game.pieces[piece.id], named=True)
        and _happen(ref, aim, effect, now)
    ]


def _picked(ref: Referee, sheets: Sheets, aim: Aim, effect: fx.Effect) -> list[Piece]:
    if effect.who == "self" and isinstance(effect, fx.Send):
        effect = replace(effect, who="party")
    if effect.who == "self" and isinstance(effect, fx.Each | fx.Either) and not aim.user:
        effect = replace(effect, who="card")
    pieces, wanted = selecting.reach(sheets, aim, effect), selecting.as_select(effect)
    return choices.some_pieces(ref, aim, wanted, pieces) if wanted else pieces


def _happen(ref: Referee, aim: Aim, effect: fx.Instant, piece: Piece) -> bool:
    game = ref.game
    card, causes = game.card(piece), [game.pieces[aim.source]] if aim.source in game.pieces else []
    match effect:
        case fx.Heal() if piece.damage:
            ref.heal(piece, effect.amount)
        case fx.Damage():
            amount = clamp(effect.amount * (selecting.amount(ref.sheets, aim, effect.per) if effect.per else 1))
            cause = ref.sheets[aim.source] if causes else None
            amount = max(amount, 0)
            if not effect.pierces:
                amount = after_shields(ref.sheets[piece], [(cause, amount)], blow=False).damage
            harms.hurt(ref, piece, amount, causes, aim.player)
            return amount > 0
        case fx.Defeat():
            return harms.defeat(ref, piece, aim.player, causes)
        case fx.Destroy():
            return harms.destroy(ref, piece, aim.source)
        case fx.Kill():
            return harms.kill(ref, piece, aim.source)
        case fx.Bonk():
            return harms.bonk(ref, piece, aim.source)
        case fx.Revive() | fx.Recover():
            ref.bring_back(piece)
        case fx.Free():
            _free(ref, effect, piece)
            return ref.game.pieces[piece.id] != piece
        case fx.Control() if piece.owner != aim.player:
            return harms.charm(ref, piece, aim.player, causes)
        case fx.Transform() if effect.to != piece.form and not averted(ref, "transformed", piece, aim.source):
            ref.record(*[ev.Transformed(piece.id, 1 if piece.form == 2 else 2)] * (len(card.forms) > 1))
        case fx.Reload() if piece.gone:
            ref.bring_back(piece)
        case fx.Reload():
            ref.record(ev.UsesCounted(piece.id, card.uses or 0))
        case fx.Tally():
            _tally(ref, aim, effect, piece)
        case fx.Become():
            return moving_cards.become(ref, aim, effect, piece)
        case fx.Show() if piece.hidden and not averted(ref, "seen", piece, aim.source):
            ref.record(ev.Shown(piece.id, None if effect.to_all else aim.player))
        case fx.Each():
            player = (effect.for_owner and piece.owner) or aim.player
            ref.then(
                Steps(replace(aim, it=piece.id if effect.who != "self" else aim.it, player=player), effect.effects)
            )
        case fx.Either():
            steps = _option(ref, aim, effect, piece).effects
            ref.then(Steps(replace(aim, it=piece.id if effect.who != "self" else aim.it), steps))
        case _:
            return False
    return True


def _option(ref: Referee, aim: Aim, effect: fx.Either, piece: Piece) -> fx.Option:
    about = aim.label if effect.who in ("self", "card") or piece.hidden else f"{aim.label}, {ref.game.name(piece)}"
    if effect.by == "chance":
        return ref.lot(effect.options, lambda option: f"{about}: {option.name}")
    options = tuple(Option(str(number), option.name) for number, option in enumerate(effect.options))
    chooser = (piece.owner if effect.by == "owner" else None) or aim.player
    return effect.options[int(ref.ask(Choice(chooser, f"{about}: pick one.", options, "0", aim.source)))]


def _free(ref: Referee, effect: fx.Free, piece: Piece) -> None:
    def lifted(boost: Boost) -> bool:
        source = ref.game.pieces.get(boost.source)
        of_the_kind = effect.what == "effects" or isinstance(boost.effect, fx.Hold | fx.Away)
        return of_the_kind and source is not None and Profile(ref.game.card(source)).matches(effect.cards)

    if effect.what == "bonk":
        ref.record(*[ev.Bonked(piece.id, 0)] * bool(piece.bonked))
    elif effect.what == "charm":
        ref.record(*[ev.Charmed(piece.id, None)] * bool(piece.charmed_by))
    else:
        ref.end_boosts(piece, lifted)


def _tally(ref: Referee, aim: Aim, effect: fx.Tally, piece: Piece) -> None:
    amount = effect.amount * (selecting.amount(ref.sheets, aim, effect.per) if effect.per else 1)
    total = max(clamp(amount + (0 if effect.afresh else getattr(piece, effect.what) or 0)), 0)
    match effect.what:
        case "counters":
            ref.record(ev.CountersCounted(piece.id, total))
        case "uses":
            ref.record(ev.UsesCounted(piece.id, total))
        case "turns":
            ref.record(ev.TurnsCounted(piece.id, total))
    if not total and effect.what != "counters" and piece.zone != "party":
        ref.discard(piece, "used up" if effect.what == "uses" else "expired")
