"""A Scramble as it is being planned: what is left of it once its cards are played, and what could be added."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.gates import gate
from rules.play.sheets import Sheets
from rules.screen.exchange import opening_plan
from rules.screen.notes import notes_on
from rules.screen.plays import Playable, Use, bearers, playables
from rules.state.pieces import Piece


class Draft(NamedTuple):
    before: tuple[cmd.Step, ...]
    exchanges: tuple[cmd.Scramble, ...]
    after: tuple[cmd.Step, ...]


class Offer(Value, frozen=True):
    """A card that could be added, aimed as it is likeliest to be meant."""

    piece: str
    command: cmd.Attach | cmd.PlayCard
    when: Literal["before", "after"]
    play: int | None = None  # Which of the piece's `plays`. None where it is put on.


def draft_of(command: cmd.Action) -> Draft:
    steps = cmd.steps(command)
    before = tuple(takewhile(lambda step: not isinstance(step, cmd.Scramble), steps))
    exchanges = tuple(step for step in steps if isinstance(step, cmd.Scramble))
    return Draft(before, exchanges, tuple(step for step in steps[len(before) :] if not isinstance(step, cmd.Scramble)))


def still_to_fight(now: Sheets, ready: Sheets, draft: Draft, player: str) -> tuple[cmd.Scramble, ...]:
    """`ready` is the game after the cards `before`, which may have settled a target or changed who can take part."""
    charmed = (piece.id for piece in ready.board if piece.charmed_by == player)
    helpers = {*(sheet.piece.id for sheet in ready.helpers(player)), *charmed}
    return tuple(
        _possible(ready, exchange, helpers - {exchange.against}, player)
        for exchange in draft.exchanges
        if not _is_settled(now, ready, exchange.against)
    )


def _is_settled(now: Sheets, ready: Sheets, name: str) -> bool:
    was, piece, active = now.game.pieces.get(name), ready.game.pieces.get(name), now.game.active
    if was is None or was.gone:
        return False  # The rules will say what is wrong with it.
    if piece is None or piece.gone or piece.charmed_by != was.charmed_by:
        return True
    if was.zone != "board" or now.game.card(was).fits_hand:
        return False
    return piece.zone != "board" or (gate(ready, piece, active).open and not gate(now, was, active).open)


def _possible(ready: Sheets, exchange: cmd.Scramble, helpers: set[str], player: str) -> cmd.Scramble:
    target, victim = ready.game.pieces.get(exchange.against), None
    if target and target.zone == "board":
        plan = opening_plan(ready, target, player)
        victim = exchange.victim if exchange.victim in plan.victims else plan.victim
    attack, charm, protect = (
        tuple(name for name in role if name in helpers) for role in (exchange.attack, exchange.charm, exchange.protect)
    )
    protect = tuple(name for name in protect if name != victim)
    return replace(exchange, victim=victim, attack=attack, charm=charm, protect=protect)


def offers(now: Sheets, ready: Sheets, exchange: cmd.Scramble, player: str) -> Iterator[Offer]:
    """The player's own cards, and those on the pile, that are of use in a fight. Plays come first, then gear."""
    here = {piece.id for piece in now.game.here(now.game.active)}
    had = {piece.id for piece in now.live if piece.owner == player} | here
    pieces = [piece for piece in ready.game.pieces.values() if piece.id in had and piece in ready.live]
    for piece in pieces:
        card = ready.game.card(piece)
        for number, play in enumerate(playables(ready, piece, card, notes_on(card))):
            if not (play.peaceful or play.aimless) and (use := _likeliest(play, exchange)):
                yield Offer(piece.id, use, "after" if play.heals else "before", number)
    for piece in filter(lambda each: _is_spare_gear(ready, each), pieces):
        if use := _likeliest(Playable("", bearers(ready, piece, ready.game.card(piece))), exchange):
            yield Offer(piece.id, use, "before")


def _is_spare_gear(sheets: Sheets, piece: Piece) -> bool:
    return piece.zone == "stock" and sheets.game.card(piece).type.family == "power"


def _likeliest(play: Playable, exchange: cmd.Scramble) -> cmd.Attach | cmd.PlayCard | None:
    """Help goes to whoever takes the blow, and harm to the target. Its user is one who takes part in that way."""
    users = (*exchange.charm, exchange.victim) if play.half == "charm" else (exchange.victim, *exchange.attack)
    aim = exchange.victim if play.helps else exchange.against

    def rank(use: Use) -> tuple[bool, int]:
        if isinstance(use.command, cmd.Attach):
            return False, _place(users, use.command.to)
        return use.command.target not in (None, aim), _place(users, use.command.on)

    legal = [use for use in play.uses if not use.lacks]
    return min(legal, key=rank).command if legal else None


def _place(liked: Sequence[str | None], name: str | None) -> int:
    return liked.index(name) if name and name in liked else len(liked)
