"""One step of a random game with the real cards, beside one random ply of python-chess.

A step lists every legal action, picks one and applies it. The list counts the exchanges and makes only the one that is
picked, so a second figure gives the cost of writing them all out. The step and the ply are timed in turns, in CPU time,
so that a busy machine slows both alike. Reading each card once, dealing and entering the hands are not timed.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from inspect import getmembers
from random import Random

import chess

from benchmarks.harness import Report
from benchmarks.real_cards import real_cards
from rules.cards.card import Card
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Deal, Order, stock_of
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.game_file import GameFile
from rules.play.legal import Actions, legal_actions
from rules.play.sheets import Sheets
from rules.state.board import key

Picker = Callable[[Actions, Random], cmd.Step]
GAMES = 150
STEPS = 200
TARGETS = {1: 6, 3: 8}


def run(report: Report) -> None:
    if not (cards := {card.id: card for card in real_cards(report)}):
        return
    for card in cards.values():
        for part in (card.pinned, *card.pinned.plays, *card.pinned.all_effects()):
            for name, _ in getmembers(type(part), lambda member: isinstance(member, cached_property)):
                getattr(part, name)
    for players, target in TARGETS.items():
        step, ply = _measure(cards, players, GAMES, Actions.pick)
        report.figure(f"{players} playing: one step", step * 1e6, "µs")
        report.ratio(f"{players} playing: one step, beside one ply", step, ply, at_most=target)
        written_out = _measure(cards, players, GAMES // 15, _write_out_and_pick)
        report.ratio(f"{players} playing: the same with every exchange written out", *written_out)


def _measure(cards: Mapping[str, Card], players: int, games: int, pick: Picker) -> tuple[float, float]:
    chance = Random(players)
    dealer = Dealer(stock_of((card, 1) for card in cards.values()), Order(players=players))
    ours, theirs = [0.0, 0], [0.0, 0]
    for _ in range(games):
        _time(ours, _random_game(chance, _opening(dealer.deal(chance), cards), cards, pick))
        _time(theirs, _random_chess(chance, chess.Board()))
    return ours[0] / ours[1], theirs[0] / theirs[1]


def _write_out_and_pick(actions: Actions, chance: Random) -> cmd.Step:
    return chance.choice(list(actions))


def _time(total: list[float], steps: Iterator[None]) -> None:
    start = time.process_time()
    total[1] += sum(1 for _ in steps)
    total[0] += time.process_time() - start


def _opening(deal: Deal, cards: Mapping[str, Card]) -> Sheets:
    names = tuple(f"Player {seat}" for seat in range(len(deal.hands)))
    stacks = {key(pile.at): tuple(card.id for card in pile.cards) for pile in deal.piles}
    sheets = Sheets(GameFile(names, board=tuple(pile.at for pile in deal.piles), stacks=stacks).opening())
    for name, hand in zip(names, deal.hands, strict=True):
        gains = (cmd.Gain(player=name, card=card.id, piece=f"{name}-{n}") for n, card in enumerate(hand))
        sheets = _after(sheets, cmd.Together(commands=tuple(gains)), cards)
    return sheets


def _after(sheets: Sheets, action: cmd.Action, cards: Mapping[str, Card]) -> Sheets:
    decision = decide(sheets.game, action, cards, sheets)
    assert isinstance(decision, Decision), decision
    return decision.sheets


def _random_game(chance: Random, sheets: Sheets, cards: Mapping[str, Card], pick: Picker) -> Iterator[None]:
    """Ending the game is always legal, and is never picked."""
    for _ in range(STEPS):
        actions = legal_actions(sheets)
        while isinstance(action := pick(actions, chance), cmd.EndGame):
            pass
        sheets = _after(sheets, action, cards)
        yield


def _random_chess(chance: Random, board: chess.Board) -> Iterator[None]:
    for _ in range(STEPS):
        if not (moves := list(board.legal_moves)):
            return
        board.push(chance.choice(moves))
        yield
