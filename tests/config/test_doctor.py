import json
import shutil
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from PIL import Image

from collection import locks
from collection.catalogue.models import Card
from collection.jobs.models import Job
from config import doctor
from tests.support.contents import contents_of


def findings(subject):
    return [(finding.state, finding.text) for finding in doctor.examine() if finding.subject == subject]


@pytest.fixture
def scan(db, data_folder):
    path = data_folder / "media" / "scan.jpg"
    Image.effect_noise((200, 300), 50).save(path)
    Card.objects.create(id="one", name="One", type="Item", scan=path.name)
    return path


def test_a_sound_installation_has_no_problem(command, scan):
    found = command("doctor", "--json")
    assert {"Disk", "Database", "Files", "Backups", "Worker", "Redis"} <= {finding["subject"] for finding in found}
    assert "problem" not in {finding["state"] for finding in found}


def test_a_missing_file_is_named_with_what_to_do_and_fails_the_command(command, scan):
    scan.unlink()
    [(state, text)] = findings("Files")
    assert state == "problem"
    assert "1 missing in media/: scan.jpg. Copy them from" in text
    with pytest.raises(CommandError, match="Files"):
        command("doctor")


def test_a_picture_that_was_cut_short_is_found(scan):
    scan.write_bytes(scan.read_bytes()[:5000])
    assert "1 damaged in media/: scan.jpg" in findings("Files")[0][1]


def test_a_file_that_nothing_uses_is_mentioned_and_left(scan):
    Card.objects.all().delete()
    assert [state for state, _ in findings("Files")] == ["ok", "note"]
    assert scan.exists()


def test_a_job_that_was_cut_off_is_put_back(owner):
    Job.objects.create(owner=owner, title="Cut off", task="any", state="running", attempts=1)
    assert [state for state, _ in findings("Jobs")] == ["repaired"]
    assert Job.objects.get().state == "waiting"


def test_a_site_without_a_worker_is_a_problem(db):
    with locks.present_as("site"):
        assert findings("Worker")[0][0] == "problem"
        with locks.present_as("worker"):
            assert findings("Worker") == [("ok", "Running.")]


def test_redis_is_checked(db, redis, settings):
    settings.REDIS_URL = redis.url
    assert findings("Redis") == [("ok", "It answers.")]
    redis.stop()
    assert findings("Redis")[0][0] == "problem"


def test_a_nearly_full_disk_is_a_problem(db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2**20))
    assert findings("Disk")[0][0] == "problem"


def test_the_command_that_the_doctor_gives_for_a_damaged_database_cures_it(install):
    installation = install(None, DATABASE_URL="").with_members()
    installation.run("doctor")
    before = contents_of(installation)
    (installation.folder / "animayhem.sqlite3").write_bytes(b"not a database any more" * 100)

    assert "`animayhem doctor` says what to do" in installation.run("token", check=False).stderr
    examined = installation.run("doctor", "--json", check=False)
    assert examined.returncode == 1
    [advice] = [finding["text"] for finding in json.loads(examined.stdout) if finding["state"] == "problem"]
    installation.run(*advice.partition("run: animayhem ")[2].split())
    assert contents_of(installation) == before
    assert list(installation.folder.glob("backups/damaged-*/animayhem.sqlite3"))
