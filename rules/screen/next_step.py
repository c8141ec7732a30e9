"""What the active party has before it, and the one thing that it most likely does next."""

from typing import Literal

from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.befalling import victims
from rules.play.gates import gate, on_haven
from rules.play.scavenge import against_turning_up, scavenges
from rules.play.sheets import Sheets
from rules.play.turns import yet_to_strike
from rules.screen.actions import Action
from rules.screen.exchange import Plan, opening_plan
from rules.state.pieces import Piece

Step = Literal["choose", "hand", "move", "turn_up", "take", "befall", "fight", "end_turn", "finish", "over"]


class Find(Value, frozen=True):
    """A face-up card on the party's pile."""

    piece: str
    offer: Literal["take", "befall", "fight", "storm"] | None = None
    fresh: bool = False  # A Disaster that has yet to strike, or a card that has not been passed over.
    last: bool = False  # Taking it leaves a hole, and it may be left instead (M5).
    choices: tuple[str, ...] = ()  # Whom or what it may befall.
    plan: Plan | None = None
    actions: tuple[Action, ...] = ()  # Taking it, leaving it, or letting it befall. The likeliest is the first.


class Next(Value, frozen=True):
    step: Step
    piece: str | None = None
    barred: str = ""  # Why no card can be turned up.
    action: Action | None = None  # Where the step needs nothing more to be said.
    last: bool = False  # The next card would be its pile's last, which a player may want to leave.
    known: bool = False  # The game knows the next card, so nobody has to name it.


def finds(sheets: Sheets) -> list[Find]:
    here = sheets.game.here(sheets.game.active)
    return [_find(sheets, piece, alone=len(here) == 1) for piece in here]


def _find(sheets: Sheets, piece: Piece, *, alone: bool) -> Find:
    game, card, player = sheets.game, sheets.game.card(piece), sheets.game.active
    if card.fits_hand:
        pile = game.pile(piece.at)
        last = alone and pile is not None and not pile.face_down
        legal = [each for each in scavenges(sheets) if each.piece == piece.id]
        actions = tuple(Action(_scavenge_words(each, card.name), each) for each in legal)
        takes = any(isinstance(each, cmd.Take) for each in legal)
        return Find(piece.id, "take" if takes else None, not piece.faced, last, actions=actions)
    fresh = card.is_disaster and not piece.faced
    if fresh and not card.fights:
        choices = tuple(each.id for each in victims(sheets, piece, player))
        befalls = (
            cmd.Scramble(against=piece.id, victim=victim) for victim in (choices if len(choices) > 1 else [None])
        )
        return Find(
            piece.id,
            "befall",
            fresh,
            choices=choices,
            actions=tuple(Action(f"{card.name} befalls", each) for each in befalls),
        )
    sheet = sheets[piece]
    if (sheet.defense_left is None and not card.fights) or sheet.down or on_haven(sheets, player):
        return Find(piece.id)
    if card.is_location and gate(sheets, piece, player).open:
        return Find(piece.id)
    fresh = fresh or piece in yet_to_strike(sheets)
    return Find(piece.id, "fight" if card.is_disaster else "storm", fresh, plan=opening_plan(sheets, piece, player))


def _scavenge_words(command: cmd.Reveal | cmd.Take | cmd.Leave, name: str) -> str:
    if isinstance(command, cmd.Leave):
        return f"Leave face {'down' if command.face_down else 'up'}"
    return f"Take {name}"


def next_step(sheets: Sheets, here: list[Find], *, can_move: bool, played_out: bool) -> Next:
    game = sheets.game
    if game.over:
        return Next("over")
    bar, pile = next(iter(against_turning_up(sheets)), None), game.pile(game.players[game.active].at)
    step, piece = _step(sheets, here, can_move=can_move, can_turn_up=bar is None)
    if played_out and step in ("move", "end_turn"):
        step = "finish"
    known = any(card.card or card.withheld for card in pile.cards[:1]) if pile else False
    ready = next((find.actions[0] for find in here if step == "take" and find.piece == piece), None)
    if step == "turn_up" and known:
        ready = Action("Dig", cmd.Dig())
    elif step == "finish":
        ready = Action("Finish the game", cmd.EndGame())
    last = pile is not None and pile.face_down == 1 and not here
    return Next(step, piece, bar.message if bar else "", ready, last, known)


def _step(sheets: Sheets, here: list[Find], *, can_move: bool, can_turn_up: bool) -> tuple[Step, str | None]:
    game = sheets.game
    if game.pending:
        return "choose", None
    if not game.players[game.active].had_character:
        return "hand", None
    for find in here:
        if find.fresh and find.offer and find.offer != "storm":
            return find.offer, find.piece
    for find in here:
        easy = find.plan and find.plan.wins and find.plan.safe and not game.pieces[find.piece].charmed_by
        if easy and find.offer == "fight":
            return "fight", find.piece
    if can_turn_up:
        return "turn_up", None
    if can_move:
        return "move", None
    left_earlier = (
        find.piece for find in here if find.offer == "take" and game.pieces[find.piece].found_on < game.turn
    )
    return next((("take", piece) for piece in left_earlier), ("end_turn", None))
