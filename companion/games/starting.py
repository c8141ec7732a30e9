"""Starting a game: from a game file, or from a saved setup with its hands entered."""

import secrets
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import replace

from collection.shelf import Member, definitions
from companion.games import positions
from companion.games.entries import SNAPSHOT_EVERY, Sent, Tip, snapshot_after, summary
from companion.games.models import TITLE_LENGTH, Entry, Game, Snapshot, as_text, new_code
from companion.games.signals import game_moved, last_score_wanted
from companion.games.suggesting import Dealt
from companion.games.viewers import HOST
from companion.setups.starting import Start, start_of
from rules.cards.stats import clamp
from rules.play import commands as cmd
from rules.play.game_file import Script, read_game_file
from rules.play.log import replay
from rules.refusal import Refusal
from rules.state import game as rules
from rules.state.board import key
from rules.state.game import FORMAT

MAX_WORK = 1_000_000  # Commands times cards. A long evening's game comes to about a tenth of it.
FEW_CARDS = 50
SNAPSHOTS_MADE = 4  # For a game that comes from a file. The log stands in for the earlier ones.


@dataclass
class Started:
    game: Game
    refused: dict[int, Refusal] = field(default_factory=dict)  # By the command's number. As in `replay`, play goes on.


def start(owner: Member, data: Any, played: tuple[datetime, datetime] | None = None) -> Started:
    """Takes a decoded game file, which may also hold a `title`, and a `setup` to start from.

    `played` is when it began and ended, for a file that holds a finished game.
    Raises MalformedError, or DoesNotExist for a setup that is not this member's.
    """
    if not isinstance(data, dict):
        raise cmd.MalformedError("A game file must be a JSON object with `players`")
    data = dict(data)
    title, setup = read_title(data.pop("title", "")), data.pop("setup", None)
    if setup is None:
        return _store(Game(owner=owner, title=title), _read(owner, data), played)
    if type(setup) is not int:
        raise cmd.MalformedError("`setup` must be the id of a saved setup")
    return start_from(owner, start_of(owner, setup), data, title)


def start_from(
    owner: Member, dealt: Start, choices: dict[str, Any] | None = None, title: str = "", *, on_screen: bool = False
) -> Started:
    """`choices` may give `players`, `computers`, `options` and `start`, as a game file does.

    A game `on_screen` takes the draw pile in its order, and keeps no list of the cards that were dealt.
    """
    choices = choices or {}
    if extra := sorted(choices.keys() - {"players", "computers", "options", "start"}):
        raise cmd.MalformedError(
            f"With `setup`, give only `players`, `computers`, `options`, `start` and `title`; not `{extra[0][:40]}`"
        )
    options = choices.get("options", {})
    if isinstance(options, dict):
        target = {"target": dealt.target} if dealt.target is not None and options.get("goal") != "last_score" else {}
        options = dealt.options | target | options
    table = {"players": dealt.players, "board": dealt.board, "pile_size": dealt.pile_size, "seed": new_seed()}
    file = _read(owner, table | choices | {"options": options}, dealt.cards)
    if len(file.players) != len(dealt.players):
        raise cmd.MalformedError(f"This setup was dealt for {len(dealt.players)}, so `players` needs as many names")
    file = replace(file, cards=tuple(dealt.cards.values()), commands=_opening_commands(dealt, file.players))
    file = replace(file, stacks={key(place): tuple(cards) for place, cards in dealt.piles.items()})
    hands = tuple(sorted(card for hand in dealt.hands for card in hand))
    deal = as_text(Dealt(tuple(dealt.board_cards), tuple(dealt.draw_pile), hands))
    if on_screen:
        file, deal = replace(file, on_screen=True, draw=tuple(dealt.draw_pile) or None), ""
    game = Game(owner=owner, title=title, setup_id=dealt.setup_id, deal=deal, dealt_until=len(file.commands))
    return _store(game, file)


def new_seed() -> int:
    return secrets.randbits(48)


def read_title(title: object) -> str:
    if not isinstance(title, str) or len(title) > TITLE_LENGTH or "\0" in title:
        raise cmd.MalformedError(f"`title` must be text of at most {TITLE_LENGTH} characters")
    return " ".join(title.split())


def last_solitaire_score(owner: Member, player: str, cards: Collection[str] = ()) -> int | None:
    """E3. The history keeps it, since it also knows the games that were played without the app."""
    answers: list[tuple[Any, Any]] = last_score_wanted.send(None, owner=owner, player=player, cards=cards)
    return next((score for _, score in answers), None)


def free_code() -> str:
    while Game.objects.filter(code=(code := new_code())).exists():
        pass
    return code


def _read(owner: Member, data: dict[str, Any], cards: Collection[str] = ()) -> Script:
    file = read_game_file(data)
    unsaid = file.options.goal == "last_score" and "target" not in data["options"] and not file.commands
    last = last_solitaire_score(owner, file.players[0], cards) if unsaid and len(file.players) == 1 else None
    if last is not None:
        return replace(file, options=replace(file.options, target=clamp(last)))
    return file


def _opening_commands(dealt: Start, players: Sequence[str]) -> tuple[cmd.Command, ...]:
    """Piece ids are random, so that they say nothing of a hidden hand."""
    hands: list[tuple[cmd.Step, ...]] = [
        tuple(cmd.Gain(player=player, card=card, piece=secrets.token_hex(5)) for card in hand)
        for player, hand in zip(players, dealt.hands, strict=False)
    ]
    places = tuple(cmd.Lay(at=at, card=card, piece=secrets.token_hex(5)) for at, card in dealt.known_places.items())
    return tuple(cmd.Together(commands=steps, force=True) for steps in (*hands, places) if steps)


def _require_modest(file: Script) -> None:
    """Each step costs more for every card on the table, and a request has to play them all."""
    steps = [step for command in file.commands for step in cmd.steps(command) or (command,)]
    cards = sum(isinstance(step, cmd.NamesCard) for step in steps)
    if len(steps) * max(cards, FEW_CARDS) > MAX_WORK:
        raise cmd.MalformedError(
            f"This game has {len(steps):,} commands and {cards:,} cards; "
            f"with that many cards, a game from a file may have {MAX_WORK // max(cards, FEW_CARDS):,} commands"
        )


def _opening_hands(file: Script) -> int:
    """Counts the commands with which an export of a dealt game begins: they are its start, not its first turn."""

    def deals(command: cmd.Command) -> bool:
        together = isinstance(command, cmd.Together) and command.force
        return together and all(isinstance(step, cmd.Gain | cmd.Lay) for step in cmd.steps(command))

    return len(list(takewhile(deals, file.commands[: len(file.players) + 1])))


def _store(game: Game, file: Script, played: tuple[datetime, datetime] | None = None) -> Started:
    """Plays the file in memory first, so that a faulty one writes nothing and a long one holds no lock."""
    _require_modest(file)
    cards = file.definitions(definitions(game.owner, file.cards_needed()))
    started, tip, state = Started(game), Tip(), file.opening()
    entries: dict[int, Entry] = {}
    due: deque[tuple[Entry, rules.Game]] = deque(maxlen=SNAPSHOTS_MADE)
    for number, (command, refusal, before, log) in enumerate(replay(file, cards), start=1):
        sent, state = Sent(command, HOST), log.game
        if refusal:
            started.refused[number] = refusal
            continue
        match command:
            case cmd.Undo():
                entry = tip.undone(sent, before)
            case cmd.Redo():
                entry = tip.redone(sent, before)
            case _:
                entry = tip.acted(sent, before, log.standing[-1].events, state)
        entries[entry.revision] = entry
        tip = Tip(entry.revision, entries.get(entry.top_action), entries.get(entry.top_undo))
        if entry.depth % SNAPSHOT_EVERY == 0 < entry.depth:
            due.append((entry, state))
    snapshots = [snapshot for entry, after in due if (snapshot := snapshot_after(entry, after))]
    game.dealt_until = game.dealt_until or _opening_hands(file)

    # The game keeps its own copy of each card that is dealt face down, so that it never needs the catalogue for one.
    kept = [cards[card] for card in dict.fromkeys([*(card.id for card in file.cards), *sorted(file.face_down)])]
    file = replace(file, cards=tuple(card.pinned for card in kept), outcomes={}, played_in_format_1=False)
    # Defaults are left out of what is stored, and the format must not be.
    opening = msgspec.to_builtins(replace(file, commands=())) | {"format": FORMAT}
    game.players, game.opening = list(state.players), as_text(opening)
    game.revision, game.version, game.turns = tip.revision, tip.revision, state.turn
    game.dealt_until = min(game.dealt_until, tip.revision)
    if played and state.over:
        game.started_at, game.played_at = played
    for column, value in summary(state, game.played_at).items():
        setattr(game, column, value)
    with transaction.atomic():
        game.code = free_code()
        game.save()
        for entry in entries.values():
            entry.game = game
        for snapshot in snapshots:
            snapshot.game = game
        Entry.objects.bulk_create(entries.values(), batch_size=500)
        Snapshot.objects.bulk_create(snapshots, batch_size=50)
        if file.computers:
            game_moved.send(None, position=positions.load(game.pk))
    positions.forget(game.pk)  # After a restore, an id can come round again.
    return started
