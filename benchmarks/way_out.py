"""Finding a way out for 8 Characters and 15 playable cards, against judging one exchange."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from benchmarks.harness import Report, percentile
from benchmarks.real_cards import real_cards
from collection.catalogue.demo import load_demo
from collection.members import first_owner
from collection.shelf import catalogue_for, definitions
from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.plays import Play
from rules.cards.stats import STATS, Stats
from rules.play import commands as cmd
from rules.play.deciding import decide
from rules.play.game_file import GameFile
from rules.play.log import Log
from rules.play.referee import new_piece
from rules.play.sheets import Sheets
from rules.players.way_out import WaysOut, ways_out
from rules.state.game import PRESETS
from rules.state.pieces import home

FIGHTS, CHARACTERS, HELD = 100, 8, 15
CROWD, EFFECTS = 20, 30


def run(report: Report) -> None:
    cards = {card.id: card for card in real_cards(report)} or _demo_cards()
    seconds, exchanges, answers = [], [], []
    for seed in range(FIGHTS):
        sheets = _fight(cards, Random(seed))
        start = time.process_time()
        if isinstance(answer := ways_out(sheets, "threat", "Ann"), WaysOut):
            seconds.append(time.process_time() - start)
            answers.append(answer)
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
    crowded = [_cpu_seconds(partial(ways_out, _crowded_fight(Random(seed)), "threat", "Ann"), 1) for seed in range(3)]
    name = f"{CROWD} home-made Characters with {EFFECTS} conditional effects each, slowest"
    report.figure(name, max(crowded), "s", at_most=2)


def _demo_cards() -> dict[str, Card]:
    print("  The demo cards stand in.")
    load_demo()
    owner = first_owner()
    return definitions(owner, catalogue_for(owner))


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


def _crowded_fight(random: Random) -> Sheets:
    """The most that the card editor allows, with cards to play and a threat that no exchange beats without them."""
    skills = ["Cooking", "Driving", "Police", "Magic", "Science", "Music"]

    def effect() -> fx.Change:
        skill, other = random.sample(skills, 2)
        condition = random.choice([{"when": f"{skill} x2"}, {"only": skill}, {"only": skill, "unless": f"{other} x9"}])
        who: Any = random.choice(["self", "party", "others"])
        return fx.Change(add={random.choice(STATS): 1}, who=who, **condition)  # type: ignore[arg-type]

    def character(number: int) -> Card:
        known, effects = dict.fromkeys(random.sample(skills, 2), 1), tuple(effect() for _ in range(EFFECTS))
        return Card(f"c{number}", f"Hero {number}", CardType.CHARACTER, (Stats(3, 3, 2, 2, 2),), known, effects=effects)

    party = [character(number) for number in range(CROWD)]
    hand = [
        Card(f"f{n}", f"Trick {n}", CardType.FLASH, plays=(Play((fx.Change(add={STATS[n % 2]: 1 + n}),)),))
        for n in range(HELD)
    ]
    threat = Card("threat", "Titan", CardType.MAJOR_DISASTER, (Stats(70, 900),))
    cards = {card.id: card.pinned for card in (*party, *hand, threat)}
    pieces = {card.id: new_piece(card.id, card, home(card), owner="Ann") for card in (*party, *hand)}
    pieces["threat"] = new_piece("threat", threat, "board", finder="Ann", found_on=1)
    return Sheets(replace(GameFile(("Ann",)).opening(), cards=cards, pieces=pieces))
