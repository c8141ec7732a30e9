"""Today's data under a later release, whose models have a column and a table that the database lacks."""

import json
import shutil
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config import __version__
from config.models import Release
from config.upgrades import bring_up_to_date
from tests.support.installation import CHECKOUT

MODELS = """
Member.add_to_class("motto", models.TextField(default="Bonk"))


class Badge(models.Model):
    owner = models.ForeignKey(Member, on_delete=models.CASCADE)
"""
MIGRATION = """
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", {latest!r})]
    operations = [
        migrations.AddField("member", "motto", models.TextField(default="Bonk")),
        migrations.CreateModel(
            "Badge",
            [("id", models.BigAutoField(primary_key=True)), ("owner", models.ForeignKey("Member", models.CASCADE))],
        ),
    ]
"""


@pytest.fixture
def next_release(tmp_path):
    """A folder in which `python -m config` is that release."""
    accounts = shutil.copytree(CHECKOUT / "config", tmp_path / "release" / "config") / "accounts"
    with (accounts / "models.py").open("a") as models:
        models.write(MODELS)
    latest = max(accounts.glob("migrations/0*.py")).stem
    (accounts / "migrations" / "9000_later.py").write_text(MIGRATION.format(latest=latest))
    return tmp_path / "release"


def members_in(backup):
    names, *rows = map(json.loads, zipfile.ZipFile(backup).read("tables/accounts_member.jsonl").splitlines())
    members = [dict(zip(names, row, strict=True)) for row in rows]
    return {member["username"]: member.get("motto") for member in members}


def test_an_upgrade_first_backs_up_the_database_as_it_was_and_that_backup_restores(install, next_release, tmp_path):
    installation = install()
    installation.run("token", cwd=next_release)
    [before] = installation.folder.glob("backups/before-upgrade-*.zip")
    assert members_in(before) == {"ann": None, "ben": None}

    refused = installation.run("token", check=False)
    assert (refused.returncode, "newer release" in refused.stderr) == (1, True)

    installation.run("restore", before, "--replace", cwd=next_release)
    installation.run("backup", tmp_path / "after.zip", cwd=next_release)
    assert members_in(tmp_path / "after.zip") == {"ann": "Bonk", "ben": "Bonk"}


def test_a_newer_release_does_not_migrate_under_a_running_site(install, next_release):
    installation = install()
    site = installation.serve("--no-worker")
    refused = installation.run("token", cwd=next_release, check=False)
    assert (refused.returncode, "Stop the site" in refused.stderr) == (1, True)
    assert site.api().post("/api/v1/games/", json={"players": ["Ann"]}).status_code == 201
    site.stop()
    installation.run("token", cwd=next_release)


def test_the_migrations_of_an_app_that_was_removed_lock_nobody_out(command, tmp_path):
    MigrationRecorder(connection).record_applied("badges", "0001_initial")
    bring_up_to_date()
    command("backup", tmp_path / "backup.zip")
    command("restore", tmp_path / "backup.zip", "--replace")

    Release.objects.update_or_create(pk=1, defaults={"version": "10.0.0"})
    with pytest.raises(CommandError, match="newer release"):
        bring_up_to_date()


def test_a_migration_stores_the_release(install):
    stored = install().python("from config.models import Release; print(Release.objects.get())")
    assert stored.strip() == __version__
