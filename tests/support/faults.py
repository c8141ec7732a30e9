"""Cuts every kind of job short at one write after another, each time in a real process of its own.

This runs inside a furnished installation. Forking saves starting Django for each cut.
"""

import io
import itertools
import mmap
import os
import resource
import signal
import sys
import traceback

from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from collection.catalogue import editing, starting
from collection.catalogue.models import Card
from collection.holdings import changes, ledger, places
from collection.holdings import tasks as holdings_tasks
from collection.holdings.models import Holding, Total
from collection.imports import queueing
from collection.imports import uploads as imports
from collection.imports.applying import Options
from collection.jobs import attempts, queue
from collection.jobs.models import Job
from collection.photos import gallery, indexing, learning, snapshots, tickets
from collection.photos import uploads as photos
from collection.photos.models import Sighting
from companion.computers import tasks as computer_tasks
from companion.games import starting as games
from companion.setups import dealing, trying
from companion.setups import tasks as setup_tasks
from companion.setups.choices import Choices
from companion.setups.models import Setup
from config import tables
from config.accounts.models import Member
from config.backups import kept
from config.backups.checking import checked
from config.tasks import back_up_everything
from rules.players import rating
from tests.support import card_lists
from tests.support.card_photos import face_of, photo_of

ROWS = ledger.BATCH + 1


def _owned(member):
    counts = [model.objects.filter(owner=member).aggregate(all=Sum("quantity"))["all"] for model in (Holding, Total)]
    assert (counts[0] or 0) == (counts[1] or 0), "the totals have left the holdings"
    return counts[0] or 0


def _large_list(owner):
    rows = "".join(f"Lucky Cat,1,{number:0{imports.READ_AT_ONCE // ROWS}}\n" for number in range(ROWS))
    return imports.receive(owner, "large.csv", f"Name,Quantity,Notes\n{rows}".encode())


# Each starts a job, and returns it with a way to see its effect and what that must come to.


def load_upload(owner):
    job = starting.start_upload(owner, io.BytesIO(card_lists.zipped(card_lists.plugin_files(card_lists.ROWS[:3]))))
    return job, Card.objects.filter(source="list").count, 3


def download_list(owner):
    return starting.start_download(owner), Card.objects.filter(source="list").count, len(card_lists.ROWS)


def load_demo_cards(owner):
    from collection.catalogue import demo

    demo.load_demo()  # draws the faces once, for every fork
    newcomer = Member.objects.create_user("cy")
    return starting.start_demo(newcomer), lambda: _owned(newcomer), sum(card.copies for card in demo.demo_cards())


def read_upload(owner):
    upload = _large_list(owner)
    queueing.preview(upload)
    return upload.job, lambda: len(reading.outcomes) if (reading := queueing.preview(upload)) else 0, ROWS


def import_upload(owner):
    upload = _large_list(owner)
    imports.read(upload)
    return queueing.start_import(upload, Options()), lambda: _owned(owner), _owned(owner) + ROWS


def read_photo(owner):
    photo, _ = photos.receive(owner, io.BytesIO(photo_of(["demo004", "demo005"], 2)), "two.jpg")
    seen = Sighting.objects.filter(photo=photo).values_list("card", flat=True)
    return photo.job, lambda: sorted(seen.all()), ["demo004", "demo005"]


def learn_and_read_snapshot(owner):
    gallery.index_file().with_suffix(".holds").unlink(missing_ok=True)
    return _snapshot(owner)


def read_snapshot(owner):
    indexing.current_index()
    return _snapshot(owner)


def read_frame(owner):
    indexing.current_index()
    ticket = snapshots.submit_frame(owner, io.BytesIO(photo_of(["demo006"], 1))).ticket
    answer = tickets.frame_answer_file(owner.pk, ticket)
    return queue.jobs_of(owner).first(), lambda: answer.exists() and '"demo006"' in answer.read_text(), True


def _snapshot(owner):
    ticket = snapshots.submit_snapshot(owner, io.BytesIO(photo_of(["demo006"], 1)))
    job = queue.jobs_of(owner).first()
    return job, lambda: [seen.card for seen in snapshots.snapshot(owner, ticket).cards], ["demo006"]


def learn_faces(owner):
    editing.add_card(owner, {"name": "Mirror", "type": "Item"}, face_of("demo007").rotate(90, expand=True))
    return learning.prepare(owner), lambda: learning.prepare(owner) is None, True


def change_many(owner):
    box = places.make_place(owner, "Cellar")
    changes.add(owner, [(changes.Copies("demo001", place_id=box.pk, notes=str(n)), 1) for n in range(ROWS)])
    arguments = {"deed": "remove_place", "demo": True, "details": {"place": box.pk}}
    job = queue.start(holdings_tasks.change_many, owner, title="Changing many copies", arguments=arguments)
    return job, lambda: (Holding.objects.filter(place=box).count(), _owned(owner)), (0, _owned(owner))


def back_up(owner):
    def newest_is_whole_and_new():
        with checked(kept.backups(kept.FULL)[0].path) as (_, manifest):
            return manifest.made > job.created

    job = queue.start(back_up_everything, owner, title="Backup")
    return job, newest_is_whole_and_new, True


def rate_setup(owner):
    setup = dealing.make_setup(owner, Choices(players=1, piles=4), 1)
    return setup_tasks.start_rating(setup), lambda: bool(Setup.objects.get(pk=setup.pk).rated), True


def find_setup(owner):
    job = setup_tasks.start_setup(owner, Choices(players=1, piles=4, difficulty="easy"), 1, "Found")
    return job, Setup.objects.filter(name="Found").count, 1


def deal_the_day(owner):
    return setup_tasks.start_today(owner), Setup.objects.filter(day__isnull=False).count, 1


def try_deals(owner):
    job = setup_tasks.start_deals(owner, Choices(players=1, piles=4), 1, 1)
    return job, lambda: len(Job.objects.get(pk=job.pk).result or ()), 1


def take_step(owner):
    hands = [{"do": "gain", "player": name, "card": "demo001", "as": name} for name in ("Kagato", "Ann")]
    table = {"players": ["Kagato", "Ann"], "computers": {"Kagato": "plain"}, "board": [[0, 0], [1, 0]]}
    game = games.start(owner, table | {"commands": hands}).game
    job = Job.objects.filter(task=computer_tasks.take_step.name, arguments__game=game.pk).get()
    Job.objects.filter(pk=job.pk).update(due=timezone.now())
    return job, game.entries.count, len(hands) + 1


KINDS = [read_photo, learn_and_read_snapshot, read_snapshot, learn_faces, read_upload, import_upload, back_up]
KINDS += [read_frame, load_demo_cards, load_upload, download_list, change_many]
KINDS += [rate_setup, find_setup, deal_the_day, try_deals, take_step]


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))


def try_every_kind(fault):
    """Returns how many times each task was cut short. Raises if one left half its work, or did not finish."""
    import collection.photos.identifying
    import collection.photos.reading  # noqa: F401 (loaded once, for every fork)

    rating.GAMES = rating.PAR_GAMES = rating.MAX_CANDIDATES = 2
    trying.MAX_CORES = 1
    cuts, owner = {}, Member.objects.get(is_superuser=True)
    for kind in KINDS:
        job, effect, expected = kind(owner)
        before, write, cuts[job.task] = effect(), 0, 0
        assert before != expected, kind.__name__
        while not job.is_over:
            write += 1 + write // 2
            was_last = _attempt(job, fault, write)
            cuts[job.task] += 1
            where = f"{job.task}, cut short at write {write}"
            assert effect() in (before, expected), f"{where}, left {effect()}"
            assert tables.files_in_use() <= tables.stored_files(), f"{where}, left a row without its file"
            attempts.recover_cut_off()
            Job.objects.filter(pk=job.pk).update(attempts=0, due=timezone.now())
            if was_last:
                _attempt(job, lambda: None, 0)
            try:
                job.refresh_from_db()
            except Job.DoesNotExist:  # A frame's job deletes itself when it is done.
                job.state = Job.State.DONE
        assert (job.state, effect()) == (Job.State.DONE, expected), f"{where}, ended with {job.error!r}"
    return cuts


def _attempt(job, fault, at_write):
    """Brings on the fault at that write, or else at the one that marks the job done. True if it got that far."""
    connection.close()
    got_to_the_end = mmap.mmap(-1, 1)
    if child := os.fork():
        os.waitpid(child, 0)
        return bool(got_to_the_end[0])
    writes = itertools.count(1)

    def count():
        if next(writes) == at_write:
            fault()

    def before_statement(execute, sql, values, *rest):
        if sql.startswith('UPDATE "jobs_job"') and Job.State.DONE in values:
            got_to_the_end[0] = 1
            fault()
        elif sql.startswith(("INSERT", "UPDATE", "DELETE")):
            count()
        return execute(sql, values, *rest)

    def before_file(event, arguments):
        opened_to_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if opened_to_write or event in ("os.rename", "os.remove"):
            count()

    try:
        sys.addaudithook(before_file)
        with connection.execute_wrapper(before_statement):
            queue.run_task(job)
    except Exception:
        traceback.print_exc()  # as a worker would log it, and go on
    finally:
        os._exit(0)
