import errno
from datetime import timedelta

import pytest
from django.utils import timezone

from collection import locks
from collection.jobs import attempts, queue
from collection.jobs.models import MAX_ATTEMPTS, Job, JobFailed
from tests.support import tasks


@pytest.fixture
def job(owner):
    return queue.start(tasks.add, owner, title="Adding up", arguments={"numbers": [1, 2]}, next_url="/cards/")


def attempt_raising(job, error):
    def work(job, **arguments):
        raise error

    attempts.attempt(job.pk, work)
    job.refresh_from_db()


def test_a_job_keeps_its_result(job, run_jobs):
    assert [(job.state, job.result) for job in run_jobs()] == [("done", 3)]


def test_a_finished_job_is_full_even_if_its_last_report_was_not_written(job):
    attempts.attempt(job.pk, lambda job, **arguments: [job.report(1, 2), job.report(5, 9)])
    job.refresh_from_db()
    assert (job.done, job.total) == (9, 9)


def test_a_job_that_is_delivered_twice_runs_once(job):
    runs = []
    for _ in range(2):
        attempts.attempt(job.pk, lambda job, **arguments: runs.append(job.pk))
    assert runs == [job.pk]


def test_a_refusal_stops_a_job_at_once_in_its_own_words(job):
    attempt_raising(job, JobFailed("That zip holds no card list."))
    assert (job.state, job.error, job.attempts) == ("failed", "That zip holds no card list.", 1)


def test_a_job_that_keeps_failing_stops_shows_why_and_can_be_retried(job, signed_in, run_jobs):
    for _ in range(MAX_ATTEMPTS):
        assert job.state == "waiting"
        attempt_raising(job, ValueError("the <b>sum</b> is wrong\0"))
    assert job.state == "failed"
    assert "ValueError: the &lt;b&gt;sum&lt;/b&gt; is wrong" in signed_in.get(job.get_absolute_url()).text

    signed_in.post(f"/jobs/{job.pk}/retry/")
    run_jobs()
    assert signed_in.get(job.get_absolute_url()).url == "/cards/"


def test_a_full_disk_pauses_a_job_and_costs_it_no_attempt(job):
    for _ in range(MAX_ATTEMPTS + 1):
        attempt_raising(job, OSError(errno.ENOSPC, "No space left on device"))
    assert (job.state, job.attempts) == ("waiting", 0)
    assert "The disk is full" in job.message


def test_a_running_job_is_put_back_only_when_nobody_holds_it(job):
    job.change(state="running", attempts=1)
    with locks.hold(f"job-{job.pk}"):
        assert attempts.recover_cut_off() == 0
    assert attempts.recover_cut_off() == 1
    assert queue.due_jobs().get() == job


def test_a_job_whose_task_is_gone_fails_instead_of_blocking_the_queue(job, run_jobs):
    job.change(task="os.system")
    assert [job.state for job in run_jobs()] == ["failed"]


def test_the_bar_reloads_its_page_only_when_the_job_is_over(job, signed_in, run_jobs):
    assert "HX-Refresh" not in signed_in.get(f"/jobs/{job.pk}/progress/")
    run_jobs()
    assert "HX-Refresh" in signed_in.get(f"/jobs/{job.pk}/progress/")


def test_the_bar_says_when_no_worker_is_running(job, signed_in):
    job.change(due=timezone.now() - timedelta(minutes=1))
    assert "No worker is running" in signed_in.get(f"/jobs/{job.pk}/progress/").text
    with locks.present_as("worker"):
        assert "No worker is running" not in signed_in.get(f"/jobs/{job.pk}/progress/").text


def test_the_api_retries_only_a_failed_job(job, api):
    assert api.post(f"/api/v1/jobs/{job.pk}/retry/").status_code == 409
    job.change(state=Job.State.FAILED)
    assert api.post(f"/api/v1/jobs/{job.pk}/retry/").json()["state"] == "waiting"


def test_old_finished_jobs_are_forgotten_but_failed_ones_stay(job, owner):
    failed = queue.start(tasks.add, owner, title="Failed")
    recent = queue.start(tasks.add, owner, title="Recent")
    job.change(state="done", finished=timezone.now() - timedelta(days=31))
    failed.change(state="failed", finished=job.finished)
    recent.change(state="done", finished=timezone.now() - timedelta(days=29))
    queue.forget_old()
    assert set(Job.objects.all()) == {failed, recent}
