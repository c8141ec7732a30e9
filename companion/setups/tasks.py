"""The jobs that play deals, and starting each once."""

from collections.abc import Callable
from datetime import date
from itertools import count
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.shelf import Job, JobFailed, JobTask, Member, job_task, jobs_of, start_job
from companion.setups import daily, dealing, mending
from companion.setups.choices import Choices, SetupRefused
from companion.setups.models import Setup
from companion.setups.seats import check_method, with_parties
from companion.setups.trying import OnGame, trials_for
from rules.dealing.shapes import Board
from rules.players import rating
from rules.words import plural

_UNFINISHED = (Job.State.WAITING, Job.State.RUNNING)


class _Outdated(Exception):
    """The cards that were being rated have been swapped, or nobody waits for the rating any more."""


def _progress(job: Job, total: int = 0) -> OnGame:
    played = count(1)
    return lambda: job.report(done := next(played), total, f"Played {plural(done, 'trial game')}")


@job_task
def rate_setup(job: Job, *, setup_id: int) -> dict[str, Any] | None:
    """Starts again if a card is swapped meanwhile."""
    wanted = Job.objects.filter(pk=job.pk)
    while wanted.exists() and (setup := Setup.objects.of(job.owner).filter(pk=setup_id).first()):
        try:
            return setup.rated or _rate(job, setup)
        except (_Outdated, Setup.DoesNotExist):
            continue
    return None


def _rate(job: Job, setup: Setup) -> dict[str, Any] | None:
    report = _progress(job, rating.GAMES)

    def on_game() -> None:
        report()
        now = Setup.objects.filter(pk=setup.pk).values_list("dealt", flat=True).first()
        if now != setup.dealt or not Job.objects.filter(pk=job.pk).exists():
            raise _Outdated

    with trials_for(setup.choices.target, setup.seed, on_game) as trials:
        found = trials.rate(setup.deal)
    with mending.changing(job.owner, setup.pk) as latest:
        if latest.dealt != setup.dealt:
            raise _Outdated
        latest.keep_rating(found)
    return dict(latest.rated or {})


def _deliver(job: Job, make: Callable[[], Setup]) -> dict[str, int]:
    """The setup and the job's note of it are saved together, so an attempt after that makes no second one."""
    if not job.result:
        try:
            setup = make()
        except SetupRefused as refusal:
            raise JobFailed(str(refusal)) from None
        with transaction.atomic():
            if not setup.pk:
                setup.save()
            job.change(next_url=setup.get_absolute_url(), result={"setup": setup.pk})
    return dict(job.result or {})


@job_task
def find_setup(
    job: Job, *, chosen: dict[str, Any], seed: int | None, name: str, players: list[str], old_board: list[list[int]]
) -> dict[str, int]:
    choices, board = Choices.read(chosen), msgspec.convert(old_board, Board)
    return _deliver(job, lambda: dealing.new_setup(job.owner, choices, seed, name, players, board, _progress(job)))


@job_task
def deal_the_day(job: Job, *, day: str) -> dict[str, int]:
    return _deliver(
        job, lambda: daily.make_deal_of(job.owner, date.fromisoformat(day), _progress(job, rating.PAR_GAMES))
    )


@job_task
def try_deals(job: Job, *, chosen: dict[str, Any], seed: int | None, count: int) -> list[dict[str, Any]]:
    try:
        dealt = dealing.deals(job.owner, Choices.read(chosen), seed, count, rate=True, on_game=_progress(job))
        return [each.as_json() for each in dealt]
    except SetupRefused as refusal:
        raise JobFailed(str(refusal)) from None


def _unfinished(task: JobTask, owner: Member) -> QuerySet[Job]:
    return jobs_of(owner).filter(task=task.name, state__in=_UNFINISHED)


def _start_once(task: JobTask, owner: Member, title: str, next_url: str = "", **arguments: Any) -> Job:
    """A double tap, or a second tab, gets the job that is under way."""
    arguments = msgspec.json.decode(msgspec.json.encode(arguments))
    same = (job for job in _unfinished(task, owner) if job.arguments == arguments)
    return next(same, None) or start_job(task, owner, title=title, arguments=arguments, next_url=next_url)


def rating_job(setup: Setup) -> Job | None:
    """Gives the latest attempt to rate it."""
    return jobs_of(setup.owner).filter(task=rate_setup.name, arguments__setup_id=setup.pk).first()


def start_rating(setup: Setup, *, alone: bool = False) -> Job:
    """`alone` drops the owner's other ratings, so that tapping Deal again leaves no queue of boards nobody wants."""
    if not setup.names_cards:
        raise SetupRefused("Cards that are drawn blind cannot be rated. Choose Pull and shuffle, or Exact.")
    job = _start_once(rate_setup, setup.owner, f"Rating “{setup}”", setup.get_absolute_url(), setup_id=setup.pk)
    if alone:
        _unfinished(rate_setup, setup.owner).exclude(pk=job.pk).delete()
    return job


def _check(owner: Member, choices: Choices, old_board: Board = ()) -> None:
    """Whatever would be refused is refused at once, and not by the job."""
    check_method(with_parties(owner, choices))
    dealing.checked_pool(owner, choices, dealing.order_for(owner, choices, old_board))


def start_setup(
    owner: Member,
    choices: Choices,
    seed: int | None = None,
    name: str = "",
    players: list[str] | None = None,
    old_board: Board = (),
) -> Setup | Job:
    """Gives the setup, or the job that searches for it."""
    if not choices.searches:
        return dealing.make_setup(owner, choices, seed, name, players or (), old_board)
    _check(owner, choices, old_board)
    title = f"Finding {'an' if choices.difficulty == 'easy' else 'a'} {choices.difficulty or 'close'} deal"
    given: dict[str, Any] = {"seed": seed, "name": name, "players": players or [], "old_board": old_board}
    return _start_once(find_setup, owner, title, chosen=choices.written(), **given)


def start_deals(owner: Member, choices: Choices, seed: int | None, count: int) -> Job:
    dealing.deals(owner, choices, seed, 0)  # For its refusals.
    return _start_once(
        try_deals, owner, f"Rating {plural(count, 'deal')}", chosen=choices.written(), seed=seed, count=count
    )


def start_today(owner: Member) -> Setup | Job:
    today = timezone.localdate()
    if setup := daily.deal_of(owner, today):
        return setup
    _check(owner, daily.CHOICES)
    return _start_once(deal_the_day, owner, "Dealing today’s deal, and finding its par", day=today.isoformat())
