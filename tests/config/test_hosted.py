"""A club's server: the compose file's own commands, on a real PostgreSQL and Redis, as if behind an HTTPS proxy."""

import json
import os
import re
import signal
from types import SimpleNamespace

import pytest
import yaml
from django.db import connection

from tests.support.installation import CHECKOUT
from tests.support.services import new_database
from tests.support.waiting import wait_for

FROM_THE_PROXY = {"Host": "cards.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


@pytest.fixture(scope="module")
def club(install_for_module, postgresql_server, redis_for_module):
    addresses = {"DATABASE_URL": new_database(postgresql_server), "REDIS_URL": redis_for_module.url}
    installation = install_for_module(None, ANIMAYHEM_URL="https://cards.example.org", **addresses).with_members()
    webs, workers = [], []
    for service in yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"].values():
        match service.get("command", "").split():
            case ["serve", *options]:
                webs.append(installation.serve(*options))
            case ["worker", *options]:
                workers.append(installation.worker(*options))
    return SimpleNamespace(installation=installation, webs=webs, workers=workers)


def proxied(site):
    client = site.api()
    client.headers.update(FROM_THE_PROXY)
    return client


def test_djangos_deployment_checks_pass(club):
    options = ["--deploy", "--fail-level", "WARNING"]
    checked = club.installation.run("check", *options, DJANGO_SETTINGS_MODULE="config.settings")
    assert "no issues (1 silenced)" in checked.stdout


def test_only_https_under_the_public_name_is_served(club):
    site = club.webs[0]
    page = proxied(site).get("/sign-in/")
    assert page.headers["strict-transport-security"] == "max-age=31536000; includeSubDomains"
    assert "Secure" in page.headers["set-cookie"]
    assert proxied(site).get("/test/address/").text == "192.0.2.7"
    assert proxied(site).get("/sign-in/", headers={"Host": "elsewhere.example"}).status_code == 400
    plain = site.client().get("/sign-in/", headers={"Host": "cards.example.org"})
    assert plain.headers["location"] == "https://cards.example.org/sign-in/"


def test_a_job_started_in_one_web_process_is_done_by_celery_and_seen_from_the_other(club):
    first, second = map(proxied, club.webs)
    job = first.post("/api/v1/backups/").json()["id"]
    name = wait_for(lambda: second.get(f"/api/v1/jobs/{job}/").json()["result"], "a Celery worker")["name"]
    assert second.get(f"/api/v1/backups/{name}/").content.startswith(b"PK")


def take_turns(club):
    """Taps go to both web processes, and each must reach the stream that is open on the second."""
    first, second = map(proxied, club.webs)
    game = f"/api/v1/games/{first.post('/api/v1/games/', json={'players': ['Ann', 'Ben']}).json()['id']}/"
    with second.stream("GET", f"{game}stream/") as stream:
        views = (json.loads(line.removeprefix("data:")) for line in stream.iter_lines() if line.startswith("data:"))
        for turn, api in enumerate([first, second, first], start=1):
            answer = api.post(f"{game}commands/", json={"id": f"turn {turn}", "do": "end_turn", "turn": turn}).json()
            heard = next(view for view in views if view.get("revision") == answer["revision"])
            assert heard["state"] == answer["state"]
            yield heard["state"]["turn"]


def test_two_web_processes_share_one_live_game(club):
    assert list(take_turns(club)) == [2, 3, 4]


def test_while_redis_is_down_games_go_on_and_jobs_wait_for_it(club, redis_for_module):
    api = proxied(club.webs[0])
    redis_for_module.stop()
    try:
        assert list(take_turns(club)) == [2, 3, 4]
        job = f"/api/v1/jobs/{api.post('/api/v1/backups/').json()['id']}/"
        assert "Redis cannot be reached" in api.get(job).json()["message"]
    finally:
        redis_for_module.start()
    wait_for(lambda: api.get(job).json()["state"] == "done", "the job to start by itself")


def test_every_process_stops_cleanly_when_its_container_is_stopped(club):
    assert len(club.webs) == len(club.workers) == 2
    assert [process.stop(signal.SIGTERM) for process in club.webs + club.workers] == [0] * 4


def test_every_setting_is_in_the_manual():
    source = "".join((CHECKOUT / "config" / name).read_text() for name in ("settings.py", "environment.py"))
    read = set(re.findall(r'"(ANIMAYHEM_[A-Z_]+|[A-Z]+_URL)"', source))
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", (CHECKOUT / "docs/hosting.md").read_text(), re.MULTILINE))


def test_the_second_run_of_the_suite_really_has_postgresql_redis_and_celery(db, install):
    hosted = os.environ.get("ANIMAYHEM_TEST_DATABASE") == "postgresql"
    installation = install()
    api = installation.serve().api()
    job = f"/api/v1/jobs/{api.post('/api/v1/backups/').json()['id']}/"
    wait_for(lambda: api.get(job).json()["state"] == "done", "a worker")
    found = {finding["subject"]: finding["text"] for finding in installation.json("doctor")}
    assert connection.display_name == found["Database"].split()[0] == ("PostgreSQL" if hosted else "SQLite")
    assert found["Redis"] == ("It answers." if hosted else "Not in use.")


def test_compose_passes_on_the_settings_that_a_club_puts_in_its_env_file():
    services = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"].values()
    for environment in [service["environment"] for service in services if "build" in service]:
        passed_on = {name for name, value in environment.items() if value is None}
        assert passed_on >= {"ANIMAYHEM_TIME_ZONE", "ANIMAYHEM_CARD_LIST_URL"}
