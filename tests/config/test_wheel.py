"""The wheel, in an environment that holds its declared dependencies and nothing else."""

import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.installation import CHECKOUT, PASSWORD, Installation, Site

PACKAGES = ["rules", "collection", "companion", "config"]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, CHECKOUT]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


def needed_by(distribution, extras=()):
    for requirement in map(Requirement, distribution.requires or []):
        if not requirement.marker or any(requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            needed = metadata.distribution(requirement.name)
            yield needed
            yield from needed_by(needed, requirement.extras)


def install_alone(wheel, folder):
    """The dependencies are linked from this environment, so that the test needs no network."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    [ours] = metadata.distributions(path=[str(packages)])
    for distribution in {needed.name: needed for needed in needed_by(ours)}.values():
        for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(distribution.locate_file(top))
    return folder / "bin" / "animayhem"


def test_the_wheel_holds_every_file_of_the_four_packages(wheel):
    source = {
        path.relative_to(CHECKOUT).as_posix()
        for package in PACKAGES
        for path in (CHECKOUT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert source - set(zipfile.ZipFile(wheel).namelist()) == set()


def test_the_wheel_asks_for_the_pinned_version_of_every_dependency(wheel):
    """So `uv tool install .`, a wheel and a git URL all get the versions that the tests ran on."""
    [ours] = metadata.distributions(path=[str(wheel)])
    pins = [Requirement(line) for line in ours.requires if "extra ==" not in line]
    assert {specifier.operator for pin in pins for specifier in pin.specifier} == {"=="}
    here = {pin.name: pin.specifier for pin in pins if not pin.marker or pin.marker.evaluate()}
    assert [name for name, pinned in here.items() if metadata.version(name) not in pinned] == []
    wanted = map(Requirement, tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["dependency-groups"]["site"])
    for need in [need for need in wanted if not need.marker or need.marker.evaluate()]:
        assert need.name in here, "Run `make pins`."
        assert metadata.version(need.name) in need.specifier, "Run `make pins`."


def test_the_installed_command_serves_a_page_with_its_static_files_from_another_folder(wheel, tmp_path):
    unset = dict.fromkeys(["ANIMAYHEM_DATA", "PYTHONPATH", "XDG_DATA_HOME"], "")
    home = Installation(tmp_path / "home", HOME=str(tmp_path), DJANGO_SETTINGS_MODULE="config.settings", **unset)
    site = Site(home, [], {})
    site.program = [install_alone(wheel, tmp_path / "environment")]
    home.folder.mkdir()
    (home.folder / "animayhem.sqlite3").write_text("What `make run` left in the checkout.")
    try:
        browser = site.start().client(follow_redirects=True)
        browser.get(site.first_start_path)
        form = {"username": "ann", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        page = browser.post(site.first_start_path, data=form)
        assert page.url.path == "/welcome/"
        statics = re.findall(r'"(/static/[^"]+)"', page.text)
        assert len(statics) > 5
        assert {browser.get(path).status_code for path in statics} == {200}
        assert list(tmp_path.glob("**/animayhem/animayhem.sqlite3")), "the data is in the user's own folder"
        assert f"there is also animayhem data in {home.folder}." in site.output
        assert site.stop() == 0
        assert "Traceback" not in site.output
    finally:
        site.kill()
