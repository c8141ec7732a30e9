"""Plays the checks in collection/facts/checks, which hold values worked out from each card's scan.

    python -m tests.support.card_checks [-v] [card123 | TYPE ...]

TYPE is a file's name without `.toml`, and ANIMAYHEM_SHARED names the folder that holds `card-list`. With -v, each
command's history line and the waiting choice are printed too.

A file maps a card's id to a list of games. A line of a game is one command, then optionally `;` and what must hold
afterwards. A command must be accepted unless the line expects `refused`.

    Ann: akane=005 it
    attach it akane; akane.attack=8
    reveal foe=Disaster(attack=1,defense=9)
    scramble foe victim=akane attack=akane; foe.defense_left=1 foe.zone=board

Cards
    `it` is the card under test, `name=005` is card005, and `name=Type(key=value,...)` is made up. Its keys are the five
    stats, `skills`, `categories`, `gender`, `requires` and `name`. A made-up Character has 3 in each stat unless told,
    and a stat of a made-up Tool, Enhancement or Item is a bonus. Everywhere, `+` joins a list and `_` is a space.
    A piece that the game itself brought in is named by its card's number.

Setup, before the first command
    options: draw_pile bonk     the game's options
    board: 5x1                  the default: piles 0,0 to 4,0, of five cards each
    at: Ann=0,0 Ben=2,0         where the tokens start; on 0,0 unless told
    stack 1,0: 411 it 005       a whole pile of known cards, top first
    draw: 411 005               the draw pile, top first

Commands
    `Ann: CARD...` gains cards. Ben and Cy play only if they are mentioned. The rest are a game file's, with the
    arguments in POSITIONS by position and any other as key=value. `end_turn 3` ends three turns. `choose` takes a
    piece, a pile, a card's number, yes, no or an option's number, and is passed over when nothing is waiting.

Expectations
    refused                     the command broke a rule
    akane.attack=4              any field of a piece's state; also skills.Chi=2, and zone=gone once it is face down
    Ann.score=3                 any field of a player's state; Ann.holds=411 for stock, party and attached cards
    pile.1,0.face_down=4        any field of a pile's state; seen=Ann if she has seen one of its face-down cards
    draw.size=2                 the known cards in the draw pile
    winners=Ann, active=Ben     any other field of the state; pending=Ann or pending=none for the waiting choice
    a!=b                        the opposite. For a list, `=` means that it includes the value
    a|b                         either of two expectations
    sometimes:a                 it holds with some of 12 seeds, and fails with others
"""

import argparse
import csv
import os
import re
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

import collection.facts
from rules.cards.card import CardType
from rules.cards.reading import Printed, read_card
from rules.cards.stats import STATS
from rules.play.commands import MalformedError, read_command
from rules.play.game_file import read_game_file
from rules.play.log import Log
from rules.screen.state import state_of
from rules.screen.telling import tell

FOLDER = Path(collection.facts.__file__).parent / "checks"
PLAYERS = ("Ann", "Ben", "Cy")
SEEDS = 12
POSITIONS = {
    "attach": ("piece", "to"),
    "give": ("piece", "player"),
    "damage": ("piece", "amount"),
    "heal": ("piece", "amount"),
    "scramble": ("against",),
    "move": ("to",),
    "send": ("player", "to"),
    "parlay": ("with",),
}  # Any other command's is its piece.
_LISTS = ("attack", "charm", "protect", "with")
_PIECES = ("piece", "to", "on", "target", "paying", "against", "victim", "ride")
_TYPES = {"Major": "Major Disaster", "Minor": "Minor Disaster"}
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_SETUP = re.compile(r"(options|board|at|draw|stack (\S+)):(.*)")
_NUMBER = re.compile(r"\d{3}")


class CheckError(Exception):
    """A line did not hold, or could not be read."""


def load_checks():
    """Each file's games by card id, by the file's name."""
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.toml"))}


def load_cards(shared):
    """Every real card as the table plays it, by id. The list is read directly, so that Django need not start."""
    lines = (shared / "card-list/sets/carddata.txt").read_text(encoding="utf-8").splitlines()
    facts, cards = collection.facts.load_facts(), {}
    for name, _, image, _, *cells in csv.reader(lines[1:], delimiter="\t", quoting=csv.QUOTE_NONE):
        card = image.partition(",")[0]
        cards[card] = read_card(Printed(card, name.strip(), *map(str.strip, cells)), facts.get(card))
    return cards


def failures(card, games, cards, say=None):
    """A sentence for each of a card's games that fails, naming the line and the value found."""
    found = []
    for number, game in enumerate(games, start=1):
        try:
            _check(card, game, cards, say)
        except CheckError as fault:
            found.append(f"{card} game {number}, {fault}")
    return found


def _check(card, game, cards, say):
    lines = [line.strip() for line in game.strip().splitlines()]
    chances = defaultdict(set)
    for seed in range(SEEDS if "sometimes:" in game else 1):
        table = _Table(card, cards, game, seed, say if seed == 0 else None)
        for number, line in enumerate(lines, start=1):
            where = f"line {number} `{line}`"
            try:
                for expectation, held in table.play(line):
                    chances[f"{where}: {expectation}"].add(held)
            except (CheckError, MalformedError) as fault:
                raise CheckError(f"{where}: {fault}" + (f" (seed {seed})" if seed else "")) from None
    for expectation, outcomes in chances.items():
        if len(outcomes) == 1:
            raise CheckError(f"{expectation} {'always' if True in outcomes else 'never'} held")


def _value(word):
    if re.fullmatch(r"-?\d+,-?\d+", word):
        return [int(each) for each in word.split(",")]
    if re.fullmatch(r"-?\d+", word):
        return int(word)
    return _WORDS.get(word, word)


def _card_type(word):
    try:
        return CardType.named(_TYPES.get(word, word).replace("_", " "))
    except ValueError as fault:
        raise CheckError(str(fault)) from None


def _made_up(card, piece, word, arguments):
    kind = _card_type(word)
    given = dict(each.partition("=")[::2] for each in arguments.replace("_", " ").split(",") if each)
    cells = {stat: given.pop(stat, "3" if kind is CardType.CHARACTER else "") for stat in map(str, STATS)}
    if kind.family in ("power", "item"):
        cells = {stat: f"+{cell}" if cell.isdigit() else cell for stat, cell in cells.items()}
    lists = {key: given.pop(key, "").replace("+", ",") for key in ("skills", "categories")}
    name, requires, gender = given.pop("name", piece.title()), given.pop("requires", ""), given.pop("gender", None)
    if given:
        raise CheckError(f"a made-up card has no {', '.join(given)}")
    return replace(read_card(Printed(card, name, kind.value, requirements=requires, **cells, **lists)), gender=gender)


class _Table:
    """One game with one seed. It starts at the first line that is not setup."""

    def __init__(self, card, cards, game, seed, say):
        self.card, self.cards, self.say = card, dict(cards), say
        last = max((seat for seat, name in enumerate(PLAYERS) if re.search(rf"\b{name}\b", game)), default=0)
        players = PLAYERS[: last + 1]
        self.file = {"players": players, "seed": seed, "pile_size": 5, "start": {name: [0, 0] for name in players}}
        self.log = self.state = None
        self._set_up("board", None, ["5x1"])
        self.named = set()

    def play(self, line):
        """Plays a line, and returns whether each of its `sometimes` expectations held."""
        if setup := _SETUP.fullmatch(line):
            self._set_up(setup[1], setup[2], setup[3].split())
            return []
        if self.log is None:
            self.log = Log(read_game_file(self.file).opening(), self.cards)
            self.state = state_of(self.log.sheets)
        command, _, expected = line.partition(";")
        if self.say:
            self.say(f"  {line}")
        refusal = next(filter(None, map(self._do, self._commands(*command.split()) if command else ())), None)
        if refusal and not re.search(r"\brefused\b", expected):
            raise CheckError(f"refused by {refusal.rule}: {refusal.message}")
        chances, wrong = [], []
        for expectation in expected.split():
            results = [self._holds(each, refusal) for each in expectation.removeprefix("sometimes:").split("|")]
            held = any(held for held, _ in results)
            if expectation.startswith("sometimes:"):
                chances.append((expectation, held))
            elif not held:
                wrong.append(f"expected {expectation}, found {' | '.join(str(found) for _, found in results)}")
        if wrong:
            raise CheckError("; ".join(wrong))
        return chances

    def _set_up(self, what, pile, words):
        if self.log:
            raise CheckError("setup lines come first")
        if what == "options":
            self.file["options"] = {key: _value(value or "true") for key, _, value in (w.partition("=") for w in words)}
        elif what == "board":
            width, height = map(int, words[0].split("x"))
            self.file["board"] = [[x, y] for y in range(height) for x in range(width)]
        elif what == "at":
            self.file["start"] |= {name: _value(place) for name, place in (word.split("=") for word in words)}
        elif what == "draw":
            self.file["draw"] = [self._card(word)["card"] for word in words]
        else:
            self.file.setdefault("stacks", {})[pile] = [self._card(word)["card"] for word in words]

    def _card(self, word):
        """The `card` and `as` of a command that brings this card in."""
        found = re.fullmatch(r"(?:(\w+)=)?(it|\d{3}|(\w+)\((.*)\))", word)
        if not found:
            raise CheckError(f"{word} is not a card")
        piece, card = found[1] or found[2], self.card if found[2] == "it" else f"card{found[2]}"
        if found[3]:
            piece, card = found[1] or found[3].lower(), f"made-up-{len(self.cards)}"
            self.cards[card] = _made_up(card, piece, found[3], found[4])
        return {"card": card, "as": piece}

    def _piece(self, word):
        """A piece's id. A card's number stands for the latest piece of that card, and so may `it`."""
        pieces = self.state["pieces"]
        if word in pieces or word in self.named or not (word == "it" or _NUMBER.fullmatch(word)):
            return word
        card = self._card(word)["card"]
        return next((name for name in reversed(pieces) if pieces[name]["card"] == card), word)

    def _commands(self, verb, *words):
        if verb.removesuffix(":") in PLAYERS:
            return [{"do": "gain", "player": verb.removesuffix(":"), **self._card(word)} for word in words]
        if verb == "end_turn":
            return [{"do": verb}] * int(words[0] if words else 1)
        if verb == "choose":
            return [{"do": verb, "option": self._option(words[0])}] if self.state.get("pending") else []
        command, positions = {"do": verb}, iter(POSITIONS.get(verb, ("piece",)))
        if verb in ("reveal", "draw", "lay") and words and not words[0].startswith(("as=", "wait=")):
            command |= self._card(words[0])
            words = words[1:]
        for word in words:
            key, value = word.split("=", 1) if "=" in word else (next(positions, None), word)
            if key in (None, "force"):
                raise CheckError(f"{verb} cannot take {word}")
            if key in _LISTS:
                command[key] = [self._piece(each) for each in value.split("+") if each]
            else:
                command[key] = self._piece(value) if key in _PIECES and "," not in value else _value(value)
        return [command]

    def _option(self, word):
        """A card may be offered as a piece or by its id, and a check need not know which."""
        offered = [option["id"] for option in self.state["pending"]["options"]]
        piece = self._piece(word)
        card = f"card{word}" if _NUMBER.fullmatch(word) else self.state["pieces"].get(piece, {}).get("card")
        meant = next((each for each in (word, piece, card) if each in offered), None)
        if meant is None:
            raise CheckError(f"the options are {', '.join(offered)}")
        return meant

    def _do(self, command):
        before = self.log.game
        refusal = self.log.do(read_command(command))
        if not refusal:
            self.state = state_of(self.log.sheets)
            self.named |= {command.get("as"), *self.state["pieces"]}
        if self.say and refusal:
            self.say(f"      refused by {refusal.rule}: {refusal.message}")
        elif self.say and command["do"] not in ("undo", "redo"):
            self.say(f"      {tell(before, self.log.standing[-1].events)}")
            if pending := self.state.get("pending"):
                options = ", ".join(option["id"] for option in pending["options"])
                self.say(f"      ? {pending['player']}: {pending['question']} [{options}] default {pending['default']}")
        return refusal

    def _holds(self, expectation, refusal):
        """Whether it holds, and the value found."""
        if expectation == "refused":
            return refusal is not None, "it accepted"
        parts = re.fullmatch(r"([^!=]+)(!?)=(.+)", expectation)
        if not parts:
            raise CheckError(f"{expectation} is not an expectation")
        path, opposite, word = parts[1].split("."), bool(parts[2]), parts[3]
        try:
            found = self._look_up(*path)
        except (KeyError, TypeError):
            raise CheckError(f"the state has no {parts[1]}") from None
        if path[-1] == "holds":
            held = self._card(word)["card"] in found
        elif path[-1] == "type":
            held = _card_type(word) == found
        elif isinstance(found, list) and path[-1] != "at":
            wanted = set() if word == "none" else set(word.split("+"))
            held = wanted == set(found) if path == ["winners"] or not wanted else wanted <= set(found)
        else:
            held = found in (_value(word), self._piece(word))
        return held != opposite, found

    def _look_up(self, subject, *fields):
        state = self.state
        if subject == "pending":
            return state["pending"] and state["pending"]["player"]
        if not fields:
            return state[subject]
        if (subject, *fields) == ("draw", "size"):
            return state["draw"]
        if subject == "pile":
            pile = state["piles"][fields[0]]
            return pile.get("seen_by", []) if fields[1] == "seen" else pile[fields[1]]
        if subject in PLAYERS and fields == ("holds",):
            own = (piece for piece in state["pieces"].values() if piece["owner"] == subject)
            return [piece["card"] for piece in own if piece["zone"] in ("stock", "party", "attached")]
        if subject in PLAYERS:
            return state["players"][subject][fields[0]]
        piece = self._piece(subject)
        if fields == ("zone",) and piece in self.named and piece not in state["pieces"]:
            return "gone"
        found = state["pieces"][piece][fields[0]]
        return found.get(fields[1].replace("_", " "), 0) if fields[0] == "skills" else found


def main():
    parser = argparse.ArgumentParser(description="Plays the checks of the real cards.")
    parser.add_argument("-v", action="store_true", help="print each command's history line and the waiting choice")
    parser.add_argument("only", nargs="*", metavar="card123|TYPE")
    arguments, files = parser.parse_args(), load_checks()
    shared = Path(os.environ.get("ANIMAYHEM_SHARED", ""))
    if not (shared / "card-list").is_dir():
        parser.error("ANIMAYHEM_SHARED does not name a folder with the card list")
    if unknown := set(arguments.only).difference(files, *files.values()):
        parser.error(f"there are no checks for {', '.join(sorted(unknown))}; the types are {', '.join(files)}")
    cards, results = load_cards(shared), []
    for name, checks in files.items():
        for card, games in checks.items():
            if not arguments.only or {name, card} & set(arguments.only):
                if arguments.v:
                    print(card, cards[card].name)
                results.append(failures(card, games, cards, print if arguments.v else None))
                sys.stdout.writelines(f"{failure}\n" for failure in results[-1])
    print(f"{results.count([])} of {len(results)} cards pass")
    return int(any(results))


if __name__ == "__main__":
    sys.exit(main())
