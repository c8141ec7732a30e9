from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.shelf import Member, MemberCommand, definitions
from companion.games.files import decode_file
from rules.play.commands import MalformedError
from rules.play.game_file import read_game_file
from rules.play.log import replay
from rules.play.score import score
from rules.screen.state import state_of
from rules.words import plural


class Command(MemberCommand):
    help = "Plays a game file, and stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a game file, as docs/game-files.md describes")

    def run(self, member: Member, **options: Any) -> None:
        path: Path = options["file"]
        try:
            with path.open("rb") as stream:
                file = read_game_file(decode_file(stream))
            steps, lines, game = [], [], file.opening()
            for number, (refusal, sheets) in enumerate(replay(file, definitions(member, file.cards_needed())), start=1):
                game = sheets.game
                if self.wants_json:
                    said = {"refused": refusal and refusal.rule, "message": refusal and refusal.message}
                    steps.append(said | {"state": state_of(sheets)})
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
