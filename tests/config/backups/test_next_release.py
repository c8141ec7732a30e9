"""Today's data under a later release, whose models have a column and a table that the database lacks."""

import json
import shutil
import zipfile

import pytest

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
