"""A computer's steps, as jobs. Each job is written with the entry that calls for it, so a restart loses none."""

import time
from datetime import timedelta

from django.db import transaction

from collection.shelf import Job, job_task, start_job
from companion.computers.moving import next_step
from companion.computers.waiting import has_work
from companion.games import playing, positions
from companion.games.live.spreading import spread
from companion.games.models import Game
from companion.games.positions import Position
from rules.play import commands as cmd

# How long a step stays on the screens before the next.
AFTER_A_PERSON, AFTER_DRESSING, AFTER_A_STEP, AFTER_A_MOMENT = 0.4, 0.5, 1.0, 1.8
HURRIED_SECONDS = 0.5  # Other tables wait in the same lane.


def wake(position: Position, *, hurry: bool = False, urged: bool = False) -> None:
    """Asks for the next step, if a computer may have one."""
    if urged or has_work(position):
        game = position.game
        arguments = {"game": game.pk, "revision": position.tip.revision, "hurry": hurry, "urged": urged}
        pause = timedelta(seconds=0 if hurry or urged else _pause(position))
        start_job(take_step, game.owner, title=f"A computer's move in “{game}”", arguments=arguments, after=pause)


def urge(position: Position, *, hurry: bool) -> None:
    """A person tells the computers to go on, and with `hurry` not to pause until it is a person's move."""
    asked = {"game": position.game.pk, "revision": position.tip.revision, "hurry": hurry, "urged": True}
    if not Job.objects.filter(task=take_step.name, state=Job.State.WAITING, arguments=asked).exists():
        wake(position, hurry=hurry, urged=True)


@job_task(urgent=True)
def take_step(job: Job, *, game: int, revision: int, hurry: bool, urged: bool) -> None:
    """Does nothing if the game has moved on, since whatever moved it has asked for the next step."""
    try:
        position = positions.position_of(game)
        if position.tip.revision == revision:
            _go_on(position, hurry=hurry, urged=urged)
        elif hurry:
            _go_on(position, hurry=True, urged=False)
    except Game.DoesNotExist:
        pass
    # The game's log is the record. A row for each step would bury the member's other jobs.
    Job.objects.filter(pk=job.pk).delete()


def _go_on(position: Position, *, hurry: bool, urged: bool) -> None:
    until = time.monotonic() + HURRIED_SECONDS * hurry
    while move := next_step(position, urged=urged):
        last = time.monotonic() >= until
        with transaction.atomic():
            if after := playing.record(position, move.sent, move.decision):
                wake(after, hurry=hurry and last)
        if after is None:
            # Somebody was first. If they only changed a seat or the title, the step is still owed.
            latest = positions.position_of(position.game.pk)
            if latest.tip.revision != position.tip.revision or latest.stamp == position.stamp:
                return
            position = latest
            continue
        spread(positions.keep(after))
        if last:
            return
        position, urged = after, False


def _pause(position: Position) -> float:
    latest = position.tip.action
    if latest is None or latest.revision <= position.game.dealt_until:
        return AFTER_A_MOMENT  # The table has still to open.
    if not latest.by_computer:
        return AFTER_A_STEP if isinstance(latest.sent, cmd.Choose) else AFTER_A_PERSON
    if isinstance(latest.sent, cmd.Attach | cmd.Detach | cmd.Take | cmd.EndTurn):
        return AFTER_DRESSING
    return AFTER_A_MOMENT if isinstance(latest.sent, cmd.Reveal | cmd.Scramble) else AFTER_A_STEP
