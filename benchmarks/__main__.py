"""`python -m benchmarks [TOPIC...]` runs benchmarks, and exits with 1 if any target is missed.

A topic is a module here that defines `run(report)`. Each has a process and a scratch data folder of its own.
"""

import argparse
import importlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import Report, set_up_django

LONG = ("deals", "players", "soak", "worths")  # They play thousands of games, so they come last.


def topics() -> list[str]:
    # Read, not imported: a topic may import models, and Django is not set up yet.
    found = (path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef run(" in path.read_text())
    return sorted(found, key=lambda topic: (topic in LONG, topic))


def run_topic(topic: str) -> int:
    with tempfile.TemporaryDirectory(prefix="animayhem-benchmark-", ignore_cleanup_errors=True) as scratch:
        os.environ.update(ANIMAYHEM_DATA=scratch, DJANGO_SETTINGS_MODULE="config.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        set_up_django()
        module = importlib.import_module(f"benchmarks.{topic}")
        summary = (module.__doc__ or "").partition("\n")[0]
        print(f"\n{topic}: {summary}", flush=True)
        report, start = Report(), time.perf_counter()
        module.run(report)
        print(f"  This topic took {(time.perf_counter() - start) / 60:.1f} minutes.", flush=True)
    return 1 if report.missed else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(topics()))
    chosen = parser.parse_args().topics or topics()
    if unknown := set(chosen) - set(topics()):
        parser.error(f"no such topic: {', '.join(unknown)}")
    if len(chosen) == 1:
        return run_topic(chosen[0])
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores", flush=True)
    failed = [topic for topic in chosen if subprocess.run([sys.executable, "-m", "benchmarks", topic]).returncode]
    print(f"\nMissed a target or failed: {', '.join(failed)}" if failed else "\nEvery target was met.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
