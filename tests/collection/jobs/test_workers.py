"""Jobs under real processes: the embedded worker, and Celery workers on Redis."""

import os
import signal

import pytest

from tests.support.waiting import wait_for


def start(installation, task, quick=False, **arguments):
    code = f"""
        from collection.jobs import queue
        from tests.support import tasks
        print(queue.start(tasks.{task}, first_owner(), title="Test", arguments={arguments!r}, quick={quick}).pk)
    """
    return int(installation.python(code))


def job_once(site, job_id, **expected):
    api = site.api()

    def matching():
        job = api.get(f"/api/v1/jobs/{job_id}/").json()
        return job if expected.items() <= job.items() else None

    return wait_for(matching, f"job {job_id} to have {expected}")


def is_alive(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
            return status.read().split()[2] != "Z"
    except OSError:
        return False


@pytest.fixture(params=["embedded", "celery"])
def installation(request, install):
    return install(REDIS_URL=request.getfixturevalue("redis").url if request.param == "celery" else "")


def test_a_job_outlives_its_worker_and_its_site_and_never_holds_up_a_quick_one(installation, tmp_path):
    site, gate = installation.serve(), tmp_path / "gate"
    job = start(installation, "wait_at_gate", gate=str(gate))
    first_worker = int(job_once(site, job, done=1)["message"])

    quick = start(installation, "add", quick=True, numbers=[1, 2])
    assert job_once(site, quick, state="done")["result"] == 3

    os.kill(first_worker, signal.SIGKILL)
    second_worker = int(wait_for(lambda: job_once(site, job, state="running", attempts=2)["message"]))

    site.kill()
    wait_for(lambda: not is_alive(second_worker), "the worker to follow its site")
    gate.touch()
    site.start()
    finished = job_once(site, job, state="done")
    assert finished["result"]["pid"] not in (first_worker, second_worker)
    assert finished["attempts"] == 2


@pytest.mark.parametrize("worker_alone", [False, True], ids=["serve", "worker"])
def test_an_urgent_job_waits_for_no_other_lane_and_has_a_process_of_its_own(installation, tmp_path, worker_alone):
    site = installation.serve(*["--no-worker"] * worker_alone)
    if worker_alone:
        installation.worker()
    held_up = [start(installation, "wait_at_gate", quick, gate=str(tmp_path / "gate")) for quick in (False, True)]
    busy = {int(job_once(site, job, done=1)["message"]) for job in held_up}

    urgent = job_once(site, start(installation, "tell_of_process"), state="done")["result"]
    assert urgent["pid"] not in busy
    assert not urgent["reads_input"], "On Windows, that hangs the import of NumPy."
    assert [job_once(site, job)["state"] for job in held_up] == ["running", "running"]
    installation.close()
    wait_for(lambda: not any(map(is_alive, [*busy, urgent["pid"]])), "the workers to follow their parent")


def test_a_job_that_kills_every_worker_stops_and_says_why(install):
    installation = install()
    job = start(installation, "die")
    failed = job_once(installation.serve(), job, state="failed")
    assert failed["attempts"] == 3
    assert "Its worker died each time" in failed["error"]


def test_a_job_started_while_redis_is_down_says_so_and_runs_when_it_is_back(install, redis):
    installation = install(REDIS_URL=redis.url)
    site = installation.serve("--no-worker")
    installation.worker()
    job_once(site, start(installation, "add", numbers=[1]), state="done")

    redis.stop()
    job = start(installation, "add", numbers=[2, 3])
    assert "Redis cannot be reached" in job_once(site, job, state="waiting")["message"]
    redis.start()
    assert job_once(site, job, state="done")["result"] == 5
