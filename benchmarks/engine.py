"""One step of a random game with the real cards, beside one random ply of python-chess.

A step lists every legal action, picks one and applies it. The two are timed in turns, in CPU time, so that a busy
machine slows both alike. Reading each card once, dealing and entering the hands are not timed.
"""

import time
from collections.abc import Iterator, Mapping
from random import Random

import chess

from benchmarks.harness import Report, shared_folder
from collection.catalogue.lackey import read_rows
from collection.facts import load_facts
from rules.cards.card import Card
from rules.cards.reading import Printed, read_card
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Deal, Order, stock_of
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.game_file import GameFile
from rules.play.legal import legal_actions
from rules.play.sheets import Sheets
from rules.state.board import key

GAMES = 60
STEPS = 200
TARGETS = {1: 6, 3: 8}


def run(report: Report) -> None:
    if not (folder := shared_folder()):
        report.skip("ANIMAYHEM_SHARED does not name a folder with the card list")
        return
    rows = read_rows((folder / "card-list/sets/carddata.txt").read_bytes())
    printed = (Printed(row.id, *map(row.get, Printed.__struct_fields__[1:])) for row in rows)
    cards = {row.id: read_card(row, load_facts().get(row.id)) for row in printed}
    for card in cards.values():
        _ = card.pinned.reacts_to, card.pinned.watches, card.pinned.keeps_to_party, card.pinned.counts_turns
    for players, target in TARGETS.items():
        chance = Random(players)
        dealer = Dealer(stock_of((card, 1) for card in cards.values()), Order(players=players))
        ours, theirs = [0.0, 0], [0.0, 0]
        for _ in range(GAMES):
            _time(ours, _random_game(chance, _opening(dealer.deal(chance), cards), cards))
            _time(theirs, _random_chess(chance, chess.Board()))
        step, ply = ours[0] / ours[1], theirs[0] / theirs[1]
        report.figure(f"{players} playing: one step", step * 1e6, "µs")
        report.ratio(f"{players} playing: one step, beside one ply", step, ply, at_most=target)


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


def _random_game(chance: Random, sheets: Sheets, cards: Mapping[str, Card]) -> Iterator[None]:
    """Ending the game is always legal, and is never picked."""
    for _ in range(STEPS):
        actions = legal_actions(sheets)
        while isinstance(action := actions.pick(chance), cmd.EndGame):
            pass
        sheets = _after(sheets, action, cards)
        yield


def _random_chess(chance: Random, board: chess.Board) -> Iterator[None]:
    for _ in range(STEPS):
        if not (moves := list(board.legal_moves)):
            return
        board.push(chance.choice(moves))
        yield
