from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.shelf import Member, MemberCommand, definitions
from companion.games.files import decode_file
from rules.play.commands import MalformedError, write_command
from rules.play.game_file import read_game_file
from rules.play.legal import legal_actions
from rules.play.log import replay
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.screen.state import state_of
from rules.words import plural

MAX_LISTED = 10_000


def _legal(sheets: Sheets) -> dict[str, Any]:
    """A large party has more ways to fight than anybody would read."""
    actions = list(islice(legal_actions(sheets), MAX_LISTED + 1))
    return {"legal": [write_command(each) for each in actions[:MAX_LISTED]]} | (
        {"legal_cut": True} if len(actions) > MAX_LISTED else {}
    )


class Command(MemberCommand):
    help = "Plays a game file, and stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a game file, as docs/game-files.md describes")
        parser.add_argument("--legal", action="store_true", help="with --json, list the legal actions after each step")

    def run(self, member: Member, **options: Any) -> None:
        path: Path = options["file"]
        try:
            with path.open("rb") as stream:
                file = read_game_file(decode_file(stream))
            steps, lines, game = [], [], file.opening()
            for number, (_, refusal, _, log) in enumerate(replay(file, definitions(member, file.cards_needed())), 1):
                game = log.game
                if self.wants_json:
                    said = {"refused": refusal and refusal.rule, "message": refusal and refusal.message}
                    steps.append(
                        said | {"state": state_of(log.sheets)} | (_legal(log.sheets) if options["legal"] else {})
                    )
                elif refusal:
                    lines.append(f"Command {number} is refused ({refusal.rule}): {refusal.message}")
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        except MalformedError as fault:
            raise CommandError(f"{path}: {fault}.") from None
        standing = "The game is over" if game.over else f"It is turn {game.turn}, {game.active}'s"
        lines.append(f"{plural(len(file.commands) - len(lines), 'command')} played. {standing}.")
        lines += [f"{name}: {score(game, name).explain()}{', wins' * (name in game.winners)}" for name in game.players]
        self.answer({"steps": steps}, "\n".join(lines))
