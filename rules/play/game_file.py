"""A game file: who plays, on what board, and the commands. docs/game-files.md gives the format."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.cards.card import Card
from rules.cards.stats import Value
from rules.play.commands import Command, Id, MalformedError, cards_named, given, read_command
from rules.state.board import Place, key
from rules.state.events import Event
from rules.state.game import FORMAT, MAX_PIECES, MAX_PLAYERS, Game, Options, Pile, Player, PlayerName
from rules.state.pieces import FaceDown
from rules.state.upgrades import upgraded_card

MAX_PILES = 200
MAX_COMMANDS = 20_000
MAX_MINUTES = 10**6


class GameFile(Value, frozen=True):
    players: Annotated[tuple[PlayerName, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    options: Options = Options()
    board: Annotated[tuple[Place, ...], Meta(max_length=MAX_PILES)] | None = None
    pile_size: Annotated[int, Meta(ge=1, le=20)] = 3
    start: dict[str, Place] = {}
    stacks: Annotated[dict[str, Annotated[tuple[Id, ...], Meta(max_length=99)]], Meta(max_length=MAX_PILES)] = {}
    draw: Annotated[tuple[Id, ...], Meta(max_length=MAX_PIECES)] | None = None
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    cards: tuple[Card, ...] = ()  # These outrank the catalogue's, so an exported game plays the same anywhere.
    commands: tuple[Command, ...] = ()
    computers: dict[str, Literal["random", "plain", "strong"]] = {}  # The level of each player who is one.
    on_screen: bool = False  # The app holds the cards, and there are none on a table.
    about: str = ""
    title: str = ""
    ended: str = ""  # When it ended, in ISO 8601.
    minutes: Annotated[int, Meta(ge=0, le=MAX_MINUTES)] = 0  # How long it has been played for.
    format: int = FORMAT

    def opening(self) -> Game:
        """The game before its first command."""
        return Game(
            players={name: Player(name, self.start.get(name), haven=self.start.get(name)) for name in self.players},
            active=self.players[0],
            options=replace(self.options, draw_pile=True) if self.draw else self.options,
            piles={key(place): Pile(place, self._stack(place)) for place in self.board or ()},
            seed=self.seed,
            draw_pile=tuple(map(FaceDown, self.draw or ())),
            draw_pile_known=self.draw is not None,
        )

    def _stack(self, place: Place) -> tuple[FaceDown, ...]:
        known = self.stacks.get(key(place))
        return (FaceDown(),) * self.pile_size if known is None else tuple(map(FaceDown, known))

    @property
    def face_down(self) -> set[str]:
        return {card for cards in (*self.stacks.values(), self.draw or ()) for card in cards}

    def cards_needed(self) -> set[str]:
        """The ids to fetch from the catalogue."""
        named = {card for command in self.commands for card in cards_named(command)}
        return (named | self.face_down) - {card.id for card in self.cards}

    def definitions(self, catalogue: Mapping[str, Card]) -> dict[str, Card]:
        """Raises MalformedError if a face-down card is in neither the file nor the catalogue."""
        found = {**catalogue, **{card.id: upgraded_card(card, self.format) for card in self.cards}}
        for card in sorted(self.face_down - found.keys()):
            raise MalformedError(f"`stacks` or `draw` holds “{card}”, which is not in the catalogue")
        return found


class Script(GameFile, frozen=True):
    """A game file as it was read, with what an export says came of each command."""

    outcomes: dict[int, tuple[Event, ...]] = {}  # By the command's place in `commands`.
    played_in_format_1: bool = False  # An export that has no outcomes, though all its commands were played.


def read_game_file(data: Any) -> Script:
    """Checks decoded JSON. Raises MalformedError, naming the place."""
    if not isinstance(data, dict):
        raise MalformedError("A game file must be a JSON object with `players`")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise MalformedError(f"This game file is format {version}, from a newer animayhem; upgrade to open it")
    commands = [] if data.get("commands") is None else data["commands"]
    if not isinstance(commands, list) or len(commands) > MAX_COMMANDS:
        raise MalformedError(f"`commands` must be a list of at most {MAX_COMMANDS:,} commands")
    try:
        file = msgspec.convert(given(data, but=("commands",)), GameFile)
        msgspec.json.encode(file)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as fault:
        raise MalformedError(str(fault)) from None
    _check_table(file)
    read, outcomes = [], {}
    for number, command in enumerate(commands, start=1):
        try:
            if isinstance(command, dict) and "events" in command:
                outcomes[number - 1] = msgspec.convert(command["events"], tuple[Event, ...], str_keys=True)
                msgspec.json.encode(outcomes[number - 1])
                command = given(command, but=("events",))
            read.append(read_command(command))
        except (MalformedError, msgspec.ValidationError, UnicodeError, RecursionError) as fault:
            raise MalformedError(f"Command {number}: {fault}") from None
    exported_by_1 = file.format == 1 and {"cards", "minutes"} <= data.keys()
    fields: dict[str, Any] = msgspec.structs.asdict(file) | {"commands": tuple(read)}
    return Script(**fields, outcomes=outcomes, played_in_format_1=exported_by_1)


def _check_table(file: GameFile) -> None:
    if len(set(file.players)) < len(file.players):
        raise MalformedError("Two players have the same name; each needs their own")
    if not all(name.strip() and "\0" not in name for name in file.players):
        raise MalformedError("A player's name is blank or holds a NUL character")
    board = file.board or ()
    if len(set(board)) < len(board):
        raise MalformedError("`board` has two piles at one place")
    for name in sorted(file.stacks.keys() - set(map(key, board))):
        raise MalformedError(f"`stacks` names {name[:40]!r}, where `board` has no pile")
    for name in sorted(file.computers.keys() - set(file.players)):
        raise MalformedError(f"`computers` names {name[:40]!r}, who is not in `players`")
    if file.computers and not board:
        raise MalformedError("A computer player needs a board to move on")
    if file.on_screen and not (board and len(file.stacks) == len(board)):
        raise MalformedError("A game `on_screen` needs a board, and `stacks` for each of its piles")
    for name, place in file.start.items():
        if name not in file.players:
            raise MalformedError(f"`start` names {name[:40]!r}, who is not in `players`")
        if board and place not in board:
            raise MalformedError(f"`start` puts {name} at {list(place)}, where `board` has no pile")
