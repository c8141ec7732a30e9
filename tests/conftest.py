"""Fixtures for every test. Each module in tests/fixtures/ adds its own."""

import os
import pkgutil
from pathlib import Path

import pytest

pytest_plugins = [
    f"tests.fixtures.{module.name}" for module in pkgutil.iter_modules([str(Path(__file__).parent / "fixtures")])
]


@pytest.fixture(scope="session")
def shared():
    """The folder that holds the community card list and other data that is not ours to ship."""
    folder = Path(os.environ.get("ANIMAYHEM_SHARED", ""))
    if not (folder / "card-list").is_dir():
        pytest.skip("ANIMAYHEM_SHARED does not name a folder with the card list")
    return folder


@pytest.fixture(autouse=True)
def data_folder(request):
    """An empty data folder for each test that uses Django, so that stored files never leak between tests."""
    if not {"db", "transactional_db", "settings", "_django_db_helper"} & set(
        request.fixturenames
    ) and not request.node.get_closest_marker("django_db"):
        return None
    folder = request.getfixturevalue("tmp_path_factory").mktemp("data")
    settings = request.getfixturevalue("settings")
    settings.DATA_DIR = folder
    settings.MEDIA_ROOT = folder / "media"
    settings.CACHE_DIR = folder / "cache"
    settings.BACKUP_DIR = folder / "backups"
    settings.MEDIA_ROOT.mkdir()
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    return _no_skipping_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    return _no_skipping_in_ci(report)


def _no_skipping_in_ci(report):
    """CI installs all that the tests need, so a skip there means that something went unchecked."""
    if report.skipped and os.environ.get("ANIMAYHEM_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped, which CI does not allow: {report.longrepr}"
    return report
