"""A 100,000-row import against a 10,000-row one, and taps at a table while the site makes it."""

import csv
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model

from benchmarks.harness import Report, peak_bytes, percentile
from collection.catalogue.demo import load_demo
from collection.catalogue.entries import shared_catalogue
from collection.holdings.counts import totals
from collection.holdings.models import Condition, Holding
from collection.imports.applying import Options, apply, matcher_for, new_import
from collection.imports.reading.files import read_list
from collection.members import Member
from tests.support.installation import Installation, prepare

SMALL, LARGE = 10_000, 100_000
PAUSE_BETWEEN_TAPS = 0.05


def run(report: Report) -> None:
    load_demo()
    files = {rows: _spreadsheet(rows) for rows in (SMALL, LARGE)}
    members = (get_user_model().objects.create_user(f"collector{number}") for number in count())
    _import(next(members), _spreadsheet(100))
    # Small imports on both sides of the large one, so that a drift in the machine's speed cancels.
    before, large, after = (_seconds(next(members), files[rows], rows) for rows in (SMALL, LARGE, SMALL))
    report.figure(f"importing {LARGE:,} rows, each a holding of its own", large, "s")
    report.ratio(f"time, {LARGE:,} rows against {SMALL:,}", large, (before + after) / 2, at_most=12)
    peaks = {rows: peak_bytes(partial(_import, next(members), files[rows])) for rows in files}
    report.figure(f"most memory held for {LARGE:,} rows", peaks[LARGE] / 2**20, "MB")
    report.ratio(f"memory, {LARGE:,} rows against {SMALL:,}", peaks[LARGE], peaks[SMALL], at_most=12)
    with prepare(Installation(Path(settings.DATA_DIR, "site")), "demo") as installation:
        _taps_during_an_import(report, installation.serve(), files[LARGE])


def _spreadsheet(rows: int) -> bytes:
    """The costly kind of list: no two rows merge."""
    rng, names = random.Random(rows), [card.name for card in shared_catalogue().values()]
    writer = csv.writer(text := StringIO())
    writer.writerow(["Name", "Quantity", "Condition", "Box", "Price paid", "Notes"])
    for number in range(rows):
        details = [rng.choice(Condition.labels), f"Box {rng.randrange(40)}", rng.randrange(500) / 100, f"Lot {number}"]
        writer.writerow([rng.choice(names), 2, *details])
    return text.getvalue().encode()


def _import(member: Member, data: bytes) -> None:
    apply(new_import(member, "list.csv", data), read_list(data, matcher_for(member)), Options())


def _seconds(member: Member, data: bytes, rows: int) -> float:
    start = time.perf_counter()
    _import(member, data)
    spent = time.perf_counter() - start
    made = Holding.objects.filter(owner=member).count(), sum(totals(member).values_list("quantity", flat=True))
    if made != (rows, rows * 2):
        raise RuntimeError(f"{rows} rows gave these holdings and copies: {made}")
    return spent


def _taps_during_an_import(report: Report, site: Any, data: bytes) -> None:
    api, numbers, failed = site.api("ben"), count(), []
    gain = {"do": "gain", "player": "Ann", "card": "demo001", "as": "hero"}
    game = api.post("/api/v1/games/", json={"players": ["Ann", "Ben"], "commands": [gain]}).json()["id"]

    def tap() -> float:
        number, start = next(numbers), time.perf_counter()
        command = {"id": f"tap{number}", "do": "heal" if number % 2 else "damage", "piece": "hero", "amount": 1}
        if api.post(f"/api/v1/games/{game}/commands/", json=command).status_code != 200:
            failed.append(number)
        return time.perf_counter() - start

    def taps_until(is_over: Callable[[], bool]) -> list[float]:
        seconds = []
        while not is_over():
            seconds.append(tap())
            time.sleep(PAUSE_BETWEEN_TAPS)
        return seconds

    def is_done(job: dict[str, Any]) -> bool:
        job = api.get(f"/api/v1/jobs/{job['id']}/").json()
        if job["state"] == "failed":
            raise RuntimeError(job["error"])
        return bool(job["state"] == "done")

    quiet = statistics.median([tap() for _ in range(40)])
    upload = api.post("/api/v1/imports/", files={"file": ("list.csv", data)}).json()
    busy = taps_until(partial(is_done, upload["job"]))
    busy += taps_until(partial(is_done, api.post(f"/api/v1/imports/{upload['id']}/apply/").json()))
    copies = api.get("/api/v1/collection/dashboard/").json()["overall"]["copies"]
    report.figure("copies that the site imported", copies, at_least=LARGE * 2)
    report.figure("taps sent during that import", len(busy), at_least=20)
    report.figure("taps that failed", len(failed), at_most=0)
    report.ratio("median tap during the import, against a quiet site", statistics.median(busy), quiet)
    report.figure("95th percentile tap during the import", percentile(busy, 95) * 1000, "ms")
    report.figure("slowest tap during the import", max(busy) * 1000, "ms")
