import subprocess
import sys

import pytest
from django.core.management import call_command

from config import cli, environment
from tests.support.installation import CHECKOUT, Installation


def test_help_lists_every_command_of_the_public_interface(capsys):
    assert cli.run(["animayhem", "--help"], own_help=True) == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("  ")}
    assert {"serve", "catalogue", "cards", "import", "export", "identify", "deal", "replay"} <= listed
    assert {"backup", "restore", "token", "doctor", "simulate"} <= listed


@pytest.mark.parametrize("arguments", [[], ["shuffle"]])
def test_a_missing_or_unknown_command_is_wrong_usage(capsys, arguments):
    assert cli.run(["animayhem", *arguments], own_help=True) == 2
    assert capsys.readouterr().out == ""


def test_wrong_usage_exits_with_2_and_a_refusal_with_1(install):
    installation = install()
    assert installation.run("serve", "--port", "70000", check=False).returncode == 2
    refused = installation.run("token", "--user", "cy", "--json", check=False)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr == "No member is called “cy”. The members are: ann, ben.\n"


def test_an_argument_that_is_not_utf8_is_refused_in_a_sentence(install):
    refused = install().run("invite", "Zo\udceb", check=False)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.endswith("is not UTF-8 text. Check the terminal's encoding.\n")


def test_commands_that_start_together_on_a_new_folder_all_work(install):
    env = install(None).env()
    racing = [
        subprocess.Popen([sys.executable, "-m", "config", "token"], env=env, stdout=subprocess.PIPE) for _ in "abc"
    ]
    assert len({process.communicate()[0] for process in racing}) == 3
    assert [process.returncode for process in racing] == [0, 0, 0]


def test_a_plain_command_loads_none_of_the_heavy_libraries(install):
    imported = install(PYTHONPROFILEIMPORTTIME="1").run("token").stderr
    names = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "django" in names
    assert not names & {"numpy", "cv2", "reportlab", "openpyxl", "celery", "uvicorn"}


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("DATABASE_URL", "mysql://ann:hush@127.0.0.1/cards", "must begin with postgresql://"),
        ("ANIMAYHEM_DATA", str(CHECKOUT / "manage.py" / "data"), "as the data folder"),
        ("ANIMAYHEM_URL", "cards.example.org", "should read like https://"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, variable, value, words):
    refused = Installation(tmp_path, **{variable: value}).run("token", check=False)
    assert refused.returncode == 1
    assert words in refused.stderr
    assert len(refused.stderr.splitlines()) == 1


def test_the_data_folder_is_the_checkout_or_else_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("ANIMAYHEM_DATA")
    for name in ("manage.py", "pyproject.toml"):
        (tmp_path / name).touch()
    monkeypatch.setattr(environment, "SOURCE", tmp_path)
    assert environment.data_folder() == tmp_path
    monkeypatch.setattr(environment, "SOURCE", tmp_path / "site-packages")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert environment.data_folder().is_relative_to(tmp_path)


def test_every_change_to_a_model_has_its_migration(db):
    call_command("makemigrations", "--check", "--dry-run")
