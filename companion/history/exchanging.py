"""Game files going out and coming in."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from msgspec.structs import replace

from collection.shelf import Member, definitions
from companion.games import notices, records, starting
from companion.games.models import Game
from companion.history.logging_by_hand import FIRST_DAY
from companion.history.summing_up import minutes_played
from rules.play.commands import MalformedError, read_command
from rules.play.game_file import Script, read_game_file
from rules.play.log import replay
from rules.refusal import Refusal


@dataclass
class Imported:
    game: Game
    known: bool = False  # It was here already, so nothing was added.
    refused: dict[int, Refusal] = field(default_factory=dict)


def export(game: Game) -> dict[str, Any]:
    """Raises StillHidden."""
    file = records.game_file(game)
    notices.piles_read(game)
    commands = file.pop("commands")
    file |= {
        "title": game.title,
        "ended": game.ended_at.astimezone(UTC).isoformat() if game.ended_at else "",
        "minutes": minutes_played(game, records.standing(game)),
    }
    return file | {"commands": commands}


def download(game: Game) -> HttpResponse:
    """A card or a command to a line, so that it can be read and edited."""

    def written(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def part(name: str, value: Any) -> str:
        long = name in ("cards", "commands") and value
        return f'"{name}": ' + ("[\n  " + ",\n  ".join(map(written, value)) + "\n ]" if long else written(value))

    text = "{" + ",\n ".join(part(name, value) for name, value in export(game).items()) + "}\n"
    name = f"{timezone.localdate(game.ended_at or game.played_at)}-{slugify(str(game))[:60] or 'game'}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(text, "application/json", headers=headers)


def take_in(owner: Member, data: Any) -> Imported:
    """Stores a decoded game file as a game. Raises MalformedError, having written nothing."""
    file = read_game_file(data)
    ended = _moment(file.ended) if file.ended else None
    for known in Game.objects.of(owner).filter(ended_at=ended) if ended else ():
        if _is_stored_as(known, file):
            return Imported(known, known=True)
    played = (ended - timedelta(minutes=file.minutes), ended) if ended else None
    started = starting.start(owner, data | {"title": file.title}, played)
    return Imported(started.game, refused=started.refused)


def _is_stored_as(game: Game, file: Script) -> bool:
    """Files written by hand may share their players, their day and a seed of 0, so the commands must agree too."""
    if (game.file.players, game.file.seed) != (file.players, file.seed):
        return False
    try:
        steps = [step for step in replay(file, definitions(game.owner, file.cards_needed())) if not step.refusal]
    except MalformedError:
        return False  # Storing it will name the faulty command.
    given = [steps[entry.revision - 1].command for entry in steps[-1].log.standing] if steps else []
    stored = [read_command(json.loads(entry.command)) for entry in records.standing(game)]
    # Reading a format 1 export may add `force`.
    return [replace(each, force=False) for each in given] == [replace(each, force=False) for each in stored]


def _moment(written: str) -> datetime:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise MalformedError(f"`ended` must be a time such as 2026-03-14T21:30; it is {written[:40]!r}") from None
    moment = moment if moment.tzinfo else timezone.make_aware(moment)
    if not FIRST_DAY.year <= moment.year <= timezone.now().year + 1 or moment > timezone.now() + timedelta(days=1):
        raise MalformedError(f"`ended` must lie between {FIRST_DAY.year} and today; it is {written[:40]!r}")
    return moment
