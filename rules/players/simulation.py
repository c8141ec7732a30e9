"""Computer players play a deal to its end."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.dealing.deals import Deal
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.ending import idle_rounds, reason_to_end
from rules.play.game_file import GameFile
from rules.play.gates import gate
from rules.play.routes import Routes
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.players.levels import next_move
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.board import key
from rules.state.game import FORMAT, Options

MAX_ACTIONS = 1000  # In one turn.
MAX_TURNS = 20_000
_NO_OPTIONS = Options()


class Stuck(RuntimeError):
    """A fault in a policy or in the engine. `file` replays the game up to it."""

    def __init__(self, message: str, file: GameFile) -> None:
        super().__init__(message, file)
        self.message, self.file = message, file

    def __str__(self) -> str:
        return self.message


class Result(Struct, frozen=True):
    """Seats count from 0."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int
    fights: int  # Disasters that were fought, each counted once.
    ending: str  # What the app announced.
    idle_rounds: int  # The last rounds, in which nobody turned up a card.
    wiped_out: tuple[int, ...]
    cards_played: int
    opened_later: int  # Locations that were shut to their finder, and that somebody dug under in a later turn.
    cards_left: int  # Face down.
    unreachable: int  # Of those, the ones that holes or shut Locations keep from every party still in.
    file: GameFile

    def as_json(self) -> dict[str, Any]:
        """The file holds no cards' definitions, and so replays wherever those cards are in the catalogue."""
        written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        written["file"] |= {"format": FORMAT, "options": asdict(self.file.options)}
        return written


def game_file(deal: Deal, options: Options = _NO_OPTIONS, seed: int = 0) -> GameFile:
    """Gives the file that lays a deal out, up to the first move. The draw pile and known places go by the deal."""
    players = tuple(f"Seat {seat}" for seat in range(len(deal.hands)))
    gains = [
        cmd.Gain(player=player, card=card.id, piece=f"h{seat}-{number}")
        for seat, (player, hand) in enumerate(zip(players, deal.hands, strict=True))
        for number, card in enumerate(hand)
    ]
    lays = [cmd.Lay(at=pile.at, card=pile.cards[0].id, piece=f"k{n}") for n, pile in enumerate(deal.known)]
    draws = options.draw_pile or bool(deal.draw_pile)
    return GameFile(
        players=players,
        options=replace(options, draw_pile=draws, known_places=options.known_places or bool(deal.known)),
        board=tuple(pile.at for pile in deal.piles),
        pile_size=len(deal.piles[0].cards),
        stacks={key(pile.at): tuple(card.id for card in pile.cards) for pile in deal.piles},
        draw=tuple(card.id for card in deal.draw_pile) if draws else None,
        seed=seed,
        commands=(*gains, *lays),
    )


def simulate(deal: Deal, levels: Sequence[str], options: Options = _NO_OPTIONS, seed: int = 0) -> Result:
    """`levels` has a policy's name for each seat. The same arguments give the same game. Raises Stuck."""
    table = Table(deal, options, seed)
    while not table.sheets.game.over:
        table.step(levels)
    return table.result()


class Table:
    """A simulated game, one action at a time."""

    def __init__(self, deal: Deal, options: Options = _NO_OPTIONS, seed: int = 0) -> None:
        self._opening, self.rng = game_file(deal, options, seed), Random(seed)
        self.cards = {card.id: card for card in deal.cards()}
        self.sheets = Sheets(self._opening.opening())
        self.commands: list[cmd.Command] = []
        self._turns: Counter[str] = Counter()
        self._fought: set[str] = set()
        self._shut: dict[str, tuple[object, int]] = {}  # Where each shut Location was found, and in which turn.
        self._opened: set[str] = set()
        self._played, self._ending, self._actions = 0, "", 0
        for command in self._opening.commands:
            assert isinstance(command, cmd.Gain | cmd.Lay)
            self.do(command)

    @property
    def file(self) -> GameFile:
        return replace(self._opening, commands=tuple(self.commands))

    def step(self, levels: Sequence[str]) -> Decision:
        game = self.sheets.game
        move = next_move(self.sheets, dict(zip(game.players, levels, strict=True)), self.rng)
        if move is None or self._actions > MAX_ACTIONS or game.turn > MAX_TURNS:
            raise Stuck(f"{game.to_move} does not get on in turn {game.turn}.", self.file)
        action = move[1].action
        if isinstance(action, cmd.EndGame):
            self._ending = reason_to_end(self.sheets) or ""
        elif not self._actions or not self._turns[game.active]:
            self._turns[game.active] += 1
        self._actions += 1
        return self.do(action)

    def do(self, command: cmd.Step) -> Decision:
        decision = decide(self.sheets.game, command, self.cards, self.sheets)
        self.commands.append(command)
        if isinstance(decision, Refusal):
            raise Stuck(f"{command} was refused: {decision.message}", self.file)
        self.sheets = decision.sheets
        for event in decision.events:
            self._note(event)
        return decision

    def _note(self, event: ev.Event) -> None:
        game = self.sheets.game
        match event:
            case ev.TurnEnded():
                self._actions = 0
            case ev.Played():
                self._played += 1
            case ev.Exchanged() if game.card(game.pieces[event.piece]).is_disaster:
                self._fought.add(event.piece)
            case ev.TurnedUp(new=found):
                self._opened |= {name for name, (at, turn) in self._shut.items() if at == found.at and turn < game.turn}
                piece, finder = game.pieces[found.id], found.finder or game.active
                if game.card(piece).is_location and not piece.gone and not gate(self.sheets, piece, finder).open:
                    self._shut[piece.id] = piece.at, game.turn

    def result(self) -> Result:
        game = self.sheets.game
        names = list(game.players)
        return Result(
            scores=tuple(score(game, name).total for name in names),
            winners=tuple(map(names.index, game.winners)),
            rounds=max(self._turns.values(), default=1),
            fights=len(self._fought),
            ending=self._ending,
            idle_rounds=idle_rounds(game),
            wiped_out=tuple(seat for seat, name in enumerate(names) if game.is_out(name)),
            cards_played=self._played,
            opened_later=len(self._opened),
            cards_left=sum(pile.face_down for pile in game.piles.values()),
            unreachable=_unreachable(self.sheets),
            file=self.file,
        )


def _unreachable(sheets: Sheets) -> int:
    """A Disaster can always be fought, so it does not count. Nor does anything once everybody is dead."""
    game = sheets.game
    playing = [name for name in game.players if not game.is_out(name)]
    reached = set()
    for name in playing:
        routes = Routes(sheets, name)
        reached |= routes.steps.keys() - {p.at for p in routes.locations if not gate(sheets, p, name).open}
    return sum(pile.face_down for pile in game.piles.values() if pile.at not in reached) if playing else 0
