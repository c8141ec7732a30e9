"""Finding a way out for 8 Characters and 15 playable cards, against judging one exchange."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.harness import Report, percentile, shared_folder
from collection.catalogue.demo import load_demo
from collection.catalogue.loading import load_list
from collection.members import first_owner
from collection.shelf import catalogue_for, definitions
from rules.cards.card import Card
from rules.play import commands as cmd
from rules.play.deciding import decide
from rules.play.game_file import GameFile
from rules.play.log import Log
from rules.play.sheets import Sheets
from rules.players.way_out import WaysOut, ways_out
from rules.state.game import PRESETS

FIGHTS, CHARACTERS, HELD = 100, 8, 15


def run(report: Report) -> None:
    if shared := shared_folder():
        load_list(shared / "card-list")
    else:
        report.skip("ANIMAYHEM_SHARED does not name the community card list, so the demo cards stand in")
        load_demo()
    owner = first_owner()
    cards = definitions(owner, catalogue_for(owner))
    seconds, exchanges, answers = [], [], []
    for seed in range(FIGHTS):
        sheets = _fight(cards, Random(seed))
        if isinstance(answer := ways_out(sheets, "threat", "Ann"), WaysOut):
            answers.append(answer)
            seconds.append(_cpu_seconds(partial(ways_out, sheets, "threat", "Ann"), 1))
            party = tuple(piece.id for piece in sheets.game.party("Ann"))
            plain = cmd.Scramble(against="threat", victim=party[0], attack=party, force=True)
            exchanges.append(_cpu_seconds(partial(decide, sheets.game, plain, {}), 5))
    exchange = statistics.median(exchanges)
    report.figure("judging one plain exchange, median", exchange * 1000, "ms")
    report.figure("finding a way out, median", statistics.median(seconds) * 1000, "ms")
    report.figure("finding a way out, slowest", max(seconds) * 1000, "ms")
    # A party of 8 has over half a million choices of victim and roles before any card is played.
    report.ratio("median, against judging one exchange", statistics.median(seconds), exchange, at_most=100)
    report.ratio("95th percentile, against judging one exchange", percentile(seconds, 95), exchange, at_most=500)
    for name, share in [
        ("searched to the end", [answer.complete for answer in answers]),
        ("given a way, or told for certain that there is none", [answer.verdict != "unknown" for answer in answers]),
    ]:
        report.figure(f"fights {name}", 100 * statistics.mean(share), "%")


def _cpu_seconds(work: Callable[[], object], repeat: int) -> float:
    """Not the clock's: a busy machine interrupts a long call, but seldom a short one, which would skew their ratio."""
    start = time.process_time()
    for _ in range(repeat):
        work()
    return (time.process_time() - start) / repeat


def _fight(cards: dict[str, Card], random: Random) -> Sheets:
    log = Log(GameFile(("Ann",), random.choice(list(PRESETS.values()))).opening(), cards)
    party = random.choices([card for card in cards.values() if card.is_character], k=CHARACTERS)
    playable = [card for card in cards.values() if card.fits_hand and not card.is_character]
    hand = random.choices([card for card in playable if card.plays or card.effects], k=HELD)
    for number, card in enumerate(party + hand):
        log.do(cmd.Gain(player="Ann", card=card.id, piece=f"p{number}"))
    log.do(cmd.Reveal(card=random.choice([card for card in cards.values() if card.fights]).id, piece="threat"))
    return log.sheets
