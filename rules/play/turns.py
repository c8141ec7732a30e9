"""Ending a turn (T2), giving it up for a Parlay (X7), and ending the game (E2)."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play import harms
from rules.play.blows import possible_victims, strikes
from rules.play.checks import Objections, allowed, impossible
from rules.play.gates import on_haven
from rules.play.reactions import notice, offer_of, would_avert
from rules.play.referee import Referee
from rules.play.score import leaders, score
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.agenda import Aim, Stage
from rules.state.game import Game
from rules.state.pieces import Boost, Piece

_ENDS_WITH_THE_TURN = ("exchange", "combat", "turn")


def is_doomed(sheets: Sheets, piece: Piece) -> bool:
    """Whether it would be slain if the turn ended now, with nobody stepping in (X4)."""
    character = sheets[piece.id]
    return character.down and not character.under(fx.CheatDeath) and not would_avert(sheets, piece, "slain")


def doomed(sheets: Sheets) -> list[Piece]:
    return [piece for piece in sheets.characters if is_doomed(sheets, piece)]


def yet_to_strike(sheets: Sheets) -> list[Piece]:
    """Lists the Disasters that the active party has just turned up, and whose first blow it has not taken (X1)."""
    game = sheets.game
    fresh = [p for p in sheets.here(game.active) if p.found_on == game.turn and not p.exchanges]
    owed = [piece for piece in fresh if game.card(piece).fights and strikes(sheets[piece.id])]
    return owed if owed and possible_victims(sheets, owed[0], game.active) and not on_haven(sheets, game.active) else []


def note_skipped_strike(ref: Referee) -> None:
    """X1: going on without that blow is not refused, but it is logged as the table's decision."""
    if yet_to_strike(ref.sheets):
        ref.overrule("X1")


def end_turn(ref: Referee, command: cmd.EndTurn) -> None:
    note_skipped_strike(ref)
    pass_turn(ref)


def pass_turn(ref: Referee, parlay: tuple[str, ...] = ()) -> None:
    aim = Aim("", ref.game.active)
    _tell_own(ref, "turn_end")
    ref.then(Stage("slay", aim), Stage("count down", aim), Stage("pass turn", aim, players=parlay))


def _tell_own(ref: Referee, moment: fx.Moment) -> None:
    for piece in ref.sheets.live if ref.may_react(moment) else ():
        if (piece.owner or piece.finder) == ref.game.active:
            notice(ref, moment, piece, player=ref.game.active)


def slay_the_fallen(ref: Referee, stage: Stage) -> None:
    sheets = ref.sheets
    fallen = sorted((p for p in sheets.characters if p.went_down or sheets[p.id].down), key=lambda p: (p.card, p.id))
    # Whatever saves them is asked before anybody dies, so that the order of the dead makes no difference.
    dying = [piece for piece in fallen if sheets[piece.id].down and harms.succumbs(ref, piece)]
    for piece in fallen if ref.game.options.bonk else ():
        if not sheets[piece.id].down:
            harms.bonk(ref, piece)
    harms.slay(ref, dying)


def count_down(ref: Referee, stage: Stage) -> None:
    sheets, player = ref.sheets, stage.aim.player
    for piece in sheets.live:
        for trigger, by in sheets[piece.id].under(fx.Trigger) if piece.boosts else ():
            if trigger.event == "time_up" and by.boost and _turns_left(by.boost, piece, player) == 0:
                ref.then(offer_of(ref, by, piece))
                ref.record(ev.BoostsEnded(piece.id, (by.boost.id,)))
        if piece.turns and _counts(sheets.game, piece, player) and not ref.game.pieces[piece.id].gone:
            ref.record(ev.TurnsCounted(piece.id, piece.turns - 1))
            if piece.turns == 1:
                notice(ref, "time_up", piece, player=player)
                ref.discard(piece, "expired")


def _counts(game: Game, piece: Piece, ending: str) -> bool:
    """Whether the end of this player's turn counts towards a card's time in play."""
    card = game.card(piece)
    in_play = not card.fits_hand if piece.zone == "board" else piece.zone != "stock" or card.works_in_stock
    return in_play and not piece.gone and (piece.owner or piece.finder) == ending


def _turns_left(boost: Boost, piece: Piece, ending: str) -> int | None:
    """Gives None for a boost that this turn's end leaves alone."""
    if isinstance(boost.lasts, int):
        return boost.lasts - 1 if (piece.owner or boost.player) == ending else None
    return 0 if boost.lasts in _ENDS_WITH_THE_TURN else None


def hand_over(ref: Referee, stage: Stage) -> None:
    game, player = ref.game, stage.aim.player
    ref.record(*filter(None, [_rest(game, piece, player) for piece in game.pieces.values()]))
    for name, each in game.players.items():
        if (kept := tuple(points for points in each.adjustments if points.lasts == "game")) != each.adjustments:
            ref.record(ev.AdjustmentsEnded(name, kept))
        if any(counter.damage for counter in each.counters):
            ref.record(ev.CountersSet(name, tuple(replace(counter, damage=0) for counter in each.counters)))
    scores = {name: score(ref.game, name).total for name in game.players}
    ref.record(ev.TurnEnded(player, next_player(game, player), stage.players, scores))
    _tell_own(ref, "turn_start")


def next_player(game: Game, player: str) -> str:
    names = list(game.players)
    after = names[names.index(player) + 1 :] + names[: names.index(player) + 1]
    present = [name for name in after if not game.players[name].left] or after
    return next((name for name in after if not game.is_out(name)), present[0])


def _rest(game: Game, piece: Piece, ending: str) -> ev.Rested | None:
    marked = piece.damage or piece.went_down or piece.charmed_by or piece.played_this_turn or piece.exchanges
    ages = game.card(piece).counts_turns and _counts(game, piece, ending)
    if not (marked or ages or piece.bonked or piece.boosts):
        return None
    wakes = bool(piece.bonked) and piece.owner == ending
    left = {b.id: turns for b in piece.boosts if (turns := _turns_left(b, piece, ending)) is not None}
    if marked or ages or wakes or left:
        return ev.Rested(piece.id, piece.bonked - wakes, piece.age + ages, left)
    return None


def has_begun(game: Game) -> bool:
    """Sorting out one's cards first is let pass, unless phases are strict."""
    phases = game.this_turn.phases
    return bool(phases) and (phases != ("dress-up",) or game.options.strict_phases)


def against_giving_up_turn(game: Game, rule: str, what: str) -> Objections:
    if has_begun(game):
        yield Refusal(rule, f"{what} takes a whole turn, and this one has already begun.")


def parlays(game: Game) -> Iterator[cmd.Parlay]:
    if len(game.players) > 1 and allowed(against_parlay(game, ())):
        others = [name for name in game.players if name != game.active and allowed(against_parlay(game, (name,)))]
        for count in range(len(others) + 1):
            yield from (cmd.Parlay(guests=guests) for guests in combinations(others, count))


def against_parlay(game: Game, guests: tuple[str, ...]) -> Objections:
    if game.active in guests or len(set(guests)) < len(guests):
        yield Refusal("X7", "A Parlay invites other players, once each.")
    if len(game.players) == 1:
        yield Refusal("X7", "There is nobody to invite.")
    yield from against_giving_up_turn(game, "X7", "A Parlay")
    for guest in guests:
        if game.is_out(guest):
            yield Refusal("X7", f"{guest} is out of the game.")
    if game.piles and not game.players[game.active].at:
        yield Refusal("U6", "The token is still beside the board: move onto a pile first.")


def parlay(ref: Referee, command: cmd.Parlay) -> None:
    game, caller = ref.game, ref.game.active
    for name in (*command.guests, *command.demands):
        if name not in game.players:
            impossible("X7", f"Nobody called {name} is in this game.")
    ref.heed(against_parlay(game, command.guests))
    guests = tuple(dict.fromkeys(name for name in command.guests if name != caller))
    ref.record(ev.Parleyed(caller, guests, {name: text for name, text in command.demands.items() if text}))
    if place := game.players[caller].at:
        ref.record(*(ev.Moved(guest, place, free=True) for guest in guests))
    pass_turn(ref, (caller, *guests))


def end_game(ref: Referee, command: cmd.EndGame) -> None:
    game = ref.game
    ref.record(ev.GameEnded({name: score(game, name).total for name in game.players}, leaders(game)))
