"""20,000 simulated games of the real cards, over all presets and options, for 1 to 6 players.

ANIMAYHEM_SOAK plays a part of them: `500` is the first 500, and `500:1000` the next.
"""

import os

from tqdm import tqdm

from benchmarks.harness import Report
from benchmarks.real_cards import real_cards
from benchmarks.soaking import jobs, soak
from rules.players.batches import run_all

GAMES = 20_000
_FAULTS_SHOWN = 20


def run(report: Report) -> None:
    if not (cards := real_cards(report)):
        return
    numbers = range(*map(int, os.environ.get("ANIMAYHEM_SOAK", str(GAMES)).split(":")))
    met, used, faults = set[str](), set[str](), 0
    games = run_all(soak, jobs(cards, numbers), os.cpu_count() or 1)
    for game in tqdm(games, total=len(numbers), unit="game", leave=False, disable=None):
        met, used, faults = met | game.met, used | game.used, faults + bool(game.fault)
        if game.fault and faults <= _FAULTS_SHOWN:
            tqdm.write(f"  Game {game.number}: {game.fault}")
    usable = {card.id for card in cards if card.fits_hand and not card.is_character and (card.plays or card.effects)}
    report.figure("games", len(numbers), at_least=GAMES)
    report.figure("games with an error, no announced end, or another result on replay", faults, at_most=0)
    report.figure("cards that came into a hand or were turned up", len(met), at_least=len(cards))
    report.figure(f"of the {len(usable)} that can be played or worn, those that were", len(used & usable))
