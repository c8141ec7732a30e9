"""`animayhem simulate`."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

from django.core.management.base import CommandError, CommandParser
from msgspec.structs import replace
from tqdm import tqdm

from collection.shelf import Member
from companion.setups.choices import Choices
from companion.setups.deal_files import read_deal
from companion.setups.dealing import deals
from companion.setups.management.base import DealingCommand
from rules.dealing.dealer import reshuffled
from rules.dealing.deals import Deal
from rules.play.game_file import GameFile
from rules.players.batches import Job, simulate_all
from rules.players.levels import POLICIES
from rules.players.simulation import Result
from rules.players.tallies import interval
from rules.state.game import PRESETS
from rules.words import listed, plural

MAX_GAMES = 100_000
MAX_CORES = 61  # Windows can wait for no more processes.
RULES = dict(zip(("jennifer", "gentler"), PRESETS.values(), strict=True))
SWITCHES = ("bonk", "protect", "charm_stops_blow", "hidden_cards", "strict_phases", "locations_block")
_GAMES_PER_CORE = 4  # Starting a worker takes as long as a few games.


class Command(DealingCommand):
    help = "Has computer players play dealt games to their end, and stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--games", "--count", type=int, metavar="N", default=100, help=f"100 by default, and up to {MAX_GAMES}")
        add(
            "--policy",
            metavar="NAME[,NAME...]",
            default="plain",
            help=f"{listed(POLICIES, 'or')}: for each seat or all",
        )
        add(
            "--deal",
            type=Path,
            metavar="FILE",
            help="play the first deal of a `deal --json` file, reshuffling its board",
        )
        add("--rules", choices=list(RULES), default="jennifer", help="the preset; jennifer by default")
        add("--option", dest="switches", action="append", default=[], choices=SWITCHES, help="may be repeated")
        add("--cores", type=int, metavar="N", help="how many to use; all by default")
        super().add_arguments(parser)

    def run(self, member: Member, **options: Any) -> None:
        games, levels = options["games"], _levels(options["policy"])
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"The number of games must be from 1 to {MAX_GAMES}.")
        if options["cores"] is not None and not 1 <= options["cores"] <= MAX_CORES:
            raise CommandError(f"The number of cores must be from 1 to {MAX_CORES}.")
        given = read_deal(member, options["deal"]) if options["deal"] else None
        if given and options["players"] not in (None, len(given.hands)):
            raise CommandError(f"That deal is for {plural(len(given.hands), 'player')}. Leave out --players.")
        if options["players"] is None and (given or len(levels) > 1):
            options["players"] = len(given.hands if given else levels)
        choices = self.choices(member, options)
        if given and (
            choices.has_parties
            or choices != Choices(players=choices.players, target=choices.target, seats=choices.seats)
        ):
            raise CommandError("--deal gives the cards and the board, so leave out the options for dealing.")
        if len(levels) not in (1, choices.players):
            raise CommandError(
                f"Give one policy, or one for each seat: this game has {plural(choices.players, 'seat')}."
            )
        levels *= choices.players // len(levels)
        rules = replace(RULES[options["rules"]], target=choices.target, **dict.fromkeys(options["switches"], True))
        rng = Random(None if options["seed"] is None else f"games/{options['seed']}")
        jobs = (Job(deal, levels, rules, rng.getrandbits(48)) for deal in _deals(member, choices, options, given, rng))
        cores = options["cores"] or min(os.cpu_count() or 1, MAX_CORES, games // _GAMES_PER_CORE)
        played = tqdm(simulate_all(jobs, cores), total=games, unit="game", leave=False, mininterval=0.5)
        if self.wants_json:
            self.answer([result.as_json() for result in played], "")
        else:
            self.answer(None, summary([replace(result, file=GameFile(())) for result in played], levels))


def _levels(text: str) -> tuple[str, ...]:
    levels = tuple(name.strip().casefold() for name in text.split(","))
    for name in levels:
        if name not in POLICIES:
            raise CommandError(f"There is no policy “{name[:40]}”. The policies are {listed(POLICIES)}.")
    return levels


def _deals(
    member: Member, choices: Choices, options: dict[str, Any], given: Deal | None, rng: Random
) -> Iterator[Deal]:
    if given:
        return (reshuffled(given, rng) for _ in range(options["games"]))
    return (dealt.deal for dealt in deals(member, choices, options["seed"], options["games"]))


def summary(results: Sequence[Result], levels: Sequence[str]) -> str:
    games = len(results)
    lines = [f"{plural(games, 'game')}.", "", "Seat  Policy   Wins  95% interval  Mean score  Wiped out"]
    for seat, level in enumerate(levels):
        wins = sum(result.winners == (seat,) for result in results)
        low, high = interval(wins, games)
        score, wiped = mean(r.scores[seat] for r in results), mean(seat in r.wiped_out for r in results)
        sure = f"{low:.0%} to {high:.0%}"
        lines.append(f"{seat:<4}  {level:<7} {wins / games:>5.0%}  {sure:>12}  {score:>10.1f}  {wiped:>9.0%}")
    ties = f" {mean(len(result.winners) > 1 for result in results):.0%} are ties." if len(levels) > 1 else ""
    rounds, fights = median(result.rounds for result in results), median(result.fights for result in results)
    lines += ["", f"Medians: rounds {rounds:g}, Disasters fought {fights:g}.{ties}", "", "How they ended:"]
    endings = Counter(re.sub(r"\d+ rounds", "some rounds", result.ending) for result in results)
    return "\n".join([*lines, *(f"{count / games:>5.0%}  {ending}" for ending, count in endings.most_common())])
