"""A data folder with real `animayhem` processes on it, for tests and benchmarks."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import httpx

from tests.support.services import new_database
from tests.support.waiting import free_port, wait_for

CHECKOUT = Path(__file__).resolve().parents[2]
PASSWORD = "a shoebox of cards"
# Browsers trust localhost and 127.0.0.1. Under this name they see plain HTTP, as phones do.
HOST = "table.test"

_MEMBERS = f"""
from config.accounts import tokens
from config.accounts.models import Member
members = [Member.objects.create_superuser("ann", password={PASSWORD!r}), Member.objects.create_user("ben", password={PASSWORD!r})]
keys = {{member.username: tokens.issue(member, "Tests")[1] for member in members}}
(settings.DATA_DIR / "test-tokens.json").write_text(json.dumps(keys))
"""  # noqa: E501
_PRELUDE = """
import json, django
from django.conf import settings
django.setup()
from config.upgrades import bring_up_to_date
bring_up_to_date()
from collection.members import first_owner
"""


class Installation:
    """`environment` adds to that of every process: DATABASE_URL, REDIS_URL and so on."""

    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.environment = environment
        self._processes = []

    def with_members(self):
        """Adds ann, the site's owner, and ben. Both have PASSWORD and a token."""
        self.python(_MEMBERS)
        return self

    def copy(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        environment = dict(self.environment)
        if url := environment.get("DATABASE_URL"):
            environment["DATABASE_URL"] = new_database(url, copy=True)
        return Installation(folder, **environment)

    def env(self, **more):
        inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        own = {
            "ANIMAYHEM_DATA": str(self.folder),
            "ANIMAYHEM_CARD_LIST_URL": "",
            "DJANGO_SETTINGS_MODULE": "tests.support.site_settings",
            "PYTHONPATH": str(CHECKOUT),
        }
        return inherited | own | self.environment | more

    def run(self, *arguments, check=True, cwd=None, input=None, **environment):
        """Runs an `animayhem` command to its end, and returns the CompletedProcess."""
        return self._run(["-m", "config", *map(str, arguments)], check, environment, cwd=cwd, input=input)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def python(self, code):
        """Runs code with Django set up, and `first_owner`, `settings` and `json` at hand. Returns what it prints."""
        return self._run(["-c", _PRELUDE + textwrap.dedent(code)], True, {}).stdout

    def _run(self, arguments, check, environment, **options):
        env = self.env(**environment)
        done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True, **options)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def serve(self, *arguments, **environment):
        """Starts `animayhem serve` on a free port, and waits until it answers."""
        self._processes.append(site := Site(self, arguments, environment))
        return site.start()

    def worker(self, *arguments):
        """Starts `animayhem worker`: a real Celery worker, if the environment has REDIS_URL."""
        self._processes.append(worker := Process(self, ["worker", *arguments], {}))
        return worker.start()

    def token(self, member="ann"):
        return json.loads((self.folder / "test-tokens.json").read_text())[member]

    @property
    def ids(self):
        """In a furnished installation, those of ann's belongings."""
        return json.loads((self.folder / "test-ids.json").read_text())

    def close(self):
        for process in self._processes:
            process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Process:
    program = (sys.executable, "-m", "config")

    def __init__(self, installation, arguments, environment):
        self.installation, self.arguments, self.environment = installation, arguments, environment
        self.output_file = installation.folder / f"output-{id(self)}.txt"

    def start(self):
        self.installation.folder.mkdir(parents=True, exist_ok=True)
        with self.output_file.open("ab") as output:
            self.process = subprocess.Popen(
                [*self.program, *self.arguments],
                env=self.installation.env(**self.environment),
                cwd=self.installation.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return self

    @property
    def output(self):
        """All that it has printed."""
        return self.output_file.read_text()

    def kill(self):
        """kill -9"""
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGINT):
        """Ctrl-C. Returns the exit status."""
        self.process.send_signal(how)
        return self.process.wait(60)


class Site(Process):
    """`url` is for scripts and `browser_url` for Chromium."""

    def __init__(self, installation, arguments, environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.browser_url = f"http://{HOST}:{self.port}"
        super().__init__(installation, ["serve", "--no-browser", "--port", str(self.port), *arguments], environment)

    def start(self):
        super().start()
        with self.client() as client:
            wait_for(lambda: self._answers(client), "the site to start")
        return self

    def restart(self):
        """kill -9, then the same port and data again."""
        self.kill()
        return self.start()

    def client(self, **options):
        """An httpx client that is a stranger to the site."""
        # No certificates: there is no TLS here, and loading them is slow.
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False, **options)

    def api(self, member="ann"):
        return self.client(headers={"Authorization": f"Token {self.installation.token(member)}"})

    def signed_in(self, member="ann"):
        """An httpx client with a session, which sends the CSRF token by itself."""
        client = self.client()
        client.get("/sign-in/")
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        answer = client.post("/sign-in/", data={"username": member, "password": PASSWORD})
        assert answer.status_code == 302, answer.text
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client

    @property
    def first_start_path(self):
        """The one-time link that a site with no members prints."""
        return re.findall(r"/invitation/[\w-]+/", self.output)[-1]

    def _answers(self, client):
        assert self.process.poll() is None, self.output
        try:
            return client.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


def prepare(installation, cards, shared=None):
    """Adds the members, and `cards`.

    That is "none", "demo" (owned by ann), "real" (the community list, none owned) or "furnished" (the demo cards,
    and for each member something of every kind, with hostile names).
    """
    installation.with_members()
    if cards == "demo":
        installation.python("from collection.catalogue.demo import try_demo; try_demo(first_owner())")
    elif cards == "furnished":
        installation.python("from tests.support.hostile import furnish_both; furnish_both()")
    elif cards == "real":
        installation.run("catalogue", "import", Path(shared, "card-list"))
    return installation
