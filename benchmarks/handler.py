"""Whether our ASGI handler earns its place: the same taps under it and under Django's own, in turns."""

import asyncio
import os
import statistics
import tempfile
from copy import deepcopy

from django.db import connection

from benchmarks import live
from benchmarks.harness import Report
from benchmarks.phones import Table
from collection.catalogue.demo import load_demo
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.members import first_owner
from collection.shelf import catalogue_for
from tests.support.installation import Installation

TAPS = 300


def run(report: Report) -> None:
    load_demo()
    changes.add(first_owner(), [(Copies(card), 2) for card in catalogue_for(first_owner())])
    table = live._table(1)
    connection.close()
    original = Installation(os.environ["ANIMAYHEM_DATA"])
    with tempfile.TemporaryDirectory() as folder, original, original.copy(folder) as copy:
        ours = original.serve("--no-worker", DJANGO_SETTINGS_MODULE="benchmarks.bare_site")
        stock = copy.serve("--no-worker", DJANGO_SETTINGS_MODULE="benchmarks.stock_site")
        under_ours, under_stock = asyncio.run(_medians({ours.port: table, stock.port: deepcopy(table)}))
    report.figure("A tap to the last of 6 screens under our handler, median", 1000 * under_ours, "ms")
    report.figure("The same under Django's", 1000 * under_stock, "ms")
    report.ratio("Django's against ours", under_stock, under_ours)


async def _medians(tables: dict[int, Table]) -> list[float]:
    seconds: dict[int, list[float]] = {port: [] for port in tables}
    for port, table in tables.items():
        await table.open(port)
    for _ in range(TAPS):
        for port, table in tables.items():
            await asyncio.sleep(0.003)
            seconds[port].append(await table.tap())
    for table in tables.values():
        table.close()
    return [statistics.median(each[TAPS // 10 :]) for each in seconds.values()]
