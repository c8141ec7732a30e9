"""A real process whose every write fails: its limit on the size of files is lowered, then lifted."""

import resource

from tests.support.waiting import wait_for

NO_LIMIT = resource.RLIM_INFINITY


def limit_files(process, size):
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (size, NO_LIMIT))


def test_a_change_is_refused_whole_and_works_once_there_is_room(install):
    site = install(None, DATABASE_URL="").with_members().serve("--no-worker")
    api, browser = site.api(), site.signed_in()
    assert api.get("/api/v1/tokens/").json()["count"] == 1

    limit_files(site, 1)
    refusals = [
        api.post("/api/v1/tokens/", json={"name": "No room"}),
        browser.post("/settings/tokens/", data={"name": "No room"}),
        api.post("/api/v1/photos/", files={"file": bytes(3 * 2**20)}),
    ]
    assert [(answer.status_code, "The disk is full" in answer.text) for answer in refusals] == [(507, True)] * 3

    limit_files(site, NO_LIMIT)
    assert api.post("/api/v1/tokens/", json={"name": "Room"}).status_code == 201
    assert [token["name"] for token in api.get("/api/v1/tokens/").json()["results"]] == ["Room", "Tests"]


def test_a_job_waits_says_why_and_goes_on_by_itself(install):
    installation = install()
    (installation.folder / "media" / "large.bin").write_bytes(bytes(5 * 2**20))
    api, worker = installation.serve("--no-worker").api(), installation.worker()
    limit_files(worker, 4 * 2**20)

    job = f"/api/v1/jobs/{api.post('/api/v1/backups/').json()['id']}/"
    wait_for(lambda: "The disk is full" in api.get(job).json()["message"], "the job to run out of room")
    assert not list(installation.folder.glob("backups/full-*.zip"))

    limit_files(worker, NO_LIMIT)
    wait_for(lambda: api.get(job).json()["state"] == "done", "the job to go on")
    assert [backup["size"] > 5 * 2**20 for backup in api.get("/api/v1/backups/").json() if backup["with_files"]] == [
        True
    ]
