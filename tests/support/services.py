"""A real Redis and a real PostgreSQL, each on a free loopback port."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.waiting import free_port, is_listening, wait_for


def postgresql_programs():
    """The folder that holds `initdb`, which Debian keeps off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._numbers = itertools.count(1)

    def new_url(self):
        """The address of a database that nothing else uses."""
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"

    def start(self):
        """Starts empty each time, as a Redis that lost its data would."""
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--databases", "999"]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for(lambda: is_listening(self.port), "Redis")
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()


class PostgreSQL:
    def start(self):
        self.folder = Path(tempfile.mkdtemp(prefix="animayhem-postgresql-"))
        # PostgreSQL refuses to run as root.
        account = {"user": "nobody"} if os.geteuid() == 0 else {}
        if account:
            shutil.chown(self.folder, **account)
        quietly = {"cwd": self.folder, "stdout": subprocess.DEVNULL, **account}
        programs, data, port = postgresql_programs(), self.folder / "data", free_port()
        fresh = ["--username=animayhem", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run([programs / "initdb", *fresh, data], check=True, **quietly)
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", "", "-F", "-c", "max_connections=300"]
        # Between tests the tables are empty, and plans made for empty tables are very slow once a test fills them.
        options += ["-c", "autovacuum=off"]
        self.process = subprocess.Popen(
            [programs / "postgres", "-D", data, *options], stderr=subprocess.STDOUT, **quietly
        )
        self.url = f"postgresql://animayhem@127.0.0.1:{port}/postgres"
        wait_for(self._answers, "PostgreSQL")
        return self

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _answers(self):
        assert self.process.poll() is None, "PostgreSQL did not start"
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


def new_database(url, copy=False):
    """Makes a database on the server at `url`, empty or as a copy of that one, and returns its address."""
    server, template = url.rsplit("/", 1)
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template if copy else 'template0'}")
    return f"{server}/{name}"
