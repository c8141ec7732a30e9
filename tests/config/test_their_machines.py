"""What Windows and macOS need, as far as it can be tried on Linux."""

import asyncio
import os
import subprocess
import sys
import sysconfig

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from config import environment
from config.launcher.server import Server
from tests.support.installation import Installation


def test_on_windows_the_server_does_not_use_the_loop_that_closes_its_port(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert Server().config.get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.parametrize(("found", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), (None, "UTC"), ("No/Where", "UTC")])
def test_times_are_in_the_zone_that_the_system_names(monkeypatch, found, zone):
    monkeypatch.setattr(environment, "get_localzone_name", lambda: found)
    assert environment.time_zone() == zone


def test_sqlite_flushes_in_the_way_that_macos_needs(db, tmp_path):
    sqlite = DatabaseWrapper(connection.settings_dict | environment.database(tmp_path, ""), "scratch")
    with sqlite.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
    sqlite.close()


@pytest.mark.slow
def test_a_command_that_is_printed_works_in_another_terminal(tmp_path):
    installation = Installation(tmp_path / "Ann's cards", ANIMAYHEM_COMMAND="", PATH=os.defpath)
    installation.run("token", "--name", "Mine")
    printed = installation.run("token", "--revoke", 9, check=False).stderr.split("`")[1]
    bare = {"PATH": os.defpath, "HOME": str(tmp_path / "home")}
    assert "Mine" in subprocess.run(printed, shell=True, env=bare, capture_output=True, text=True).stdout


def test_once_installed_the_command_is_plain_animayhem(monkeypatch):
    for name in ("ANIMAYHEM_COMMAND", "ANIMAYHEM_DATA"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    assert environment.command() == "animayhem"


def test_a_new_site_points_only_at_other_data_that_exists_and_was_not_passed_over_on_purpose(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANIMAYHEM_DATA")
    (installed := tmp_path / "installed").mkdir()
    (tmp_path / environment.DATABASE_FILE).touch()
    assert environment.data_left_behind(installed) == ""
    (tmp_path / environment.DATABASE_FILE).write_text("cards")
    assert str(tmp_path) in environment.data_left_behind(installed)
    assert environment.data_left_behind(tmp_path) == ""
    monkeypatch.setenv("ANIMAYHEM_DATA", str(installed))
    assert environment.data_left_behind(installed) == ""


def test_only_the_owner_and_the_sites_own_computer_are_shown_its_paths(signed_in, client, settings):
    settings.COMMAND = "/home/ann/cards/.venv/bin/animayhem"
    phone = {"REMOTE_ADDR": "192.168.1.30"}
    assert settings.COMMAND in client.get("/sign-in/").text
    assert settings.COMMAND not in client.get("/sign-in/", **phone).text
    assert f"{settings.COMMAND} serve --lan --port 8001" in signed_in.get("/settings/", SERVER_PORT=8001, **phone).text
