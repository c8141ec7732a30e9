"""From a tap to the last of six screens, against a bare Django view that inserts one row."""

import asyncio
import os
import re
import secrets
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from benchmarks.harness import Report, percentile, shared_folder
from benchmarks.phones import TAPS_IN_A_TURN, Connection, Table, next_tap
from collection.catalogue.demo import load_demo
from collection.catalogue.loading import load_list
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.members import first_owner
from collection.shelf import catalogue_for
from companion.games import starting
from companion.games.models import Phone
from companion.games.viewers import digest_of
from companion.setups.choices import Choices
from companion.setups.dealing import deals
from tests.support.installation import Installation

PLAYERS = ["Ann", "Ben", "Cho", "Dev", "Eve", "Fay"]
TAPS = 300
TABLES = 50
SECONDS_BETWEEN_TAPS = 2
SECONDS_UNDER_LOAD = 20
ROUND = TAPS_IN_A_TURN * len(PLAYERS)


def run(report: Report) -> None:
    if shared := shared_folder():
        load_list(shared / "card-list")
    else:
        load_demo()
    owner = first_owner()
    changes.add(owner, [(Copies(card), 2) for card in catalogue_for(owner)])
    print(f"  Six players hold a dealt hand of {'real' if shared else 'demo'} cards each, at a board of 10 piles.")
    with Installation(os.environ["ANIMAYHEM_DATA"], DJANGO_SETTINGS_MODULE="benchmarks.bare_site") as installation:
        site = installation.serve("--no-worker")
        one = {"open": _table(1), "hidden": _table(1, hidden=True), "early": _table(1, 20), "late": _table(1, 2000)}
        many = [_table(seed) for seed in range(1, TABLES + 1)]
        asyncio.run(_one_table(report, site.port, one))
        asyncio.run(_many_tables(report, site.port, many))
        _in_a_browser(report, site, many[0])


def _table(seed: int, commands: int = 0, *, hidden: bool = False) -> Table:
    """A game that is about `commands` in. In each round of them, a card is also gained and discarded."""
    owner = first_owner()
    deal = next(deals(owner, Choices(players=len(PLAYERS)), seed, 1)).deal
    hands = [
        {"do": "together", "commands": [_gain(name, card.id, f"{name}-{n}") for n, card in enumerate(hand)]}
        for name, hand in zip(PLAYERS, deal.hands, strict=True)
    ]
    characters, spare = [f"{name}-0" for name in PLAYERS], [card.id for card in deal.board if card.fits_hand]
    played: list[dict[str, Any]] = hands
    taps = 0
    while len(played) < commands:
        if taps % ROUND == 0:
            played += [
                _gain("Ann", spare[taps // ROUND % len(spare)], f"p{taps}"),
                {"do": "discard", "piece": f"p{taps}"},
            ]
        played.append(next_tap(taps, characters)[1])
        taps += 1
    board = [pile.at for pile in deal.piles]
    file = {"players": PLAYERS, "board": board, "options": {"hidden_cards": hidden}, "commands": played}
    started = starting.start(owner, file | {"board": sorted({*board, (0, 0), (1, 0)})})
    if started.refused:
        raise RuntimeError(started.refused)
    keys = [secrets.token_urlsafe(32) for _ in PLAYERS]
    for name, key in zip(PLAYERS, keys, strict=True):
        Phone.objects.create(game=started.game, digest=digest_of(key), name=f"{name}'s", seats=[name])
    table = Table(started.game.pk, keys, characters)
    table.taps = taps
    return table


def _gain(player: str, card: str, piece: str) -> dict[str, Any]:
    return {"do": "gain", "player": player, "card": card, "as": piece}


async def _one_table(report: Report, port: int, tables: dict[str, Table]) -> None:
    """The kinds take turns, so that whatever else the machine does falls on all alike."""
    bare = await Connection.open(port)

    async def insert() -> float:
        start = time.perf_counter()
        await bare.post("/bare/", {})
        return time.perf_counter() - start

    for table in tables.values():
        await table.open(port)
    kinds = {"bare": insert} | {name: table.tap for name, table in tables.items()}
    seconds: dict[str, list[float]] = {name: [] for name in kinds}
    for _ in range(TAPS):
        for name, kind in kinds.items():
            await asyncio.sleep(0.003)
            seconds[name].append(await kind())
    for table in tables.values():
        table.close()
    median = {name: statistics.median(each[TAPS // 10 :]) for name, each in seconds.items()}
    report.figure("A bare view that inserts one row, median", 1000 * median["bare"], "ms")
    report.figure("A tap to the last of 6 screens, median", 1000 * median["open"], "ms")
    report.ratio("The tap against the bare view", median["open"], median["bare"], at_most=3)
    report.ratio("The same with hidden cards, where each screen differs", median["hidden"], median["bare"])
    report.ratio("A tap 2,000 commands in against one 20 in", median["late"], median["early"], at_most=1.2)


async def _many_tables(report: Report, port: int, tables: list[Table]) -> None:
    """Each table taps once in every two seconds, at a moment of its own that is drawn anew each time."""
    chance = Random(1)

    async def play(table: Table, taps: int, every: float) -> list[float]:
        start, seconds = time.perf_counter(), []
        for number in range(taps):
            await asyncio.sleep(start + (number + chance.random()) * every - time.perf_counter())
            seconds.append(await table.tap())
        return seconds

    await tables[0].open(port)
    # One table alone is sped up tenfold, to get enough taps. The server is still idle between them.
    alone = await play(tables[0], SECONDS_UNDER_LOAD * 5, SECONDS_BETWEEN_TAPS / 10)
    for table in tables[1:]:
        await table.open(port)
        await table.tap()
    taps = SECONDS_UNDER_LOAD // SECONDS_BETWEEN_TAPS
    played = await asyncio.gather(*(play(table, taps, SECONDS_BETWEEN_TAPS) for table in tables))
    together = [seconds for table in played for seconds in table]
    for table in tables:
        table.close()
    report.figure("One table, p95", 1000 * percentile(alone, 95), "ms")
    report.figure(f"{TABLES} tables of 6, each tapping every two seconds, p95", 1000 * percentile(together, 95), "ms")
    report.ratio(f"{TABLES} tables against one", percentile(together, 95), percentile(alone, 95), at_most=3)


def _in_a_browser(report: Report, site: Any, table: Table) -> None:
    from playwright.sync_api import sync_playwright

    from tests.support import browser

    if not browser.chromium_path():
        report.skip("the page's weight and its recovery need Chromium on the PATH")
        return
    with sync_playwright() as playwright:
        page = browser.Visitors(browser.launch(playwright))(site, None, member=None)
        page.context.add_cookies([{"name": "phone", "value": table.secrets[0], "url": site.browser_url}])
        fetched: list[Any] = []
        page.on("requestfinished", lambda request: fetched.append(request))
        page.goto(table.address.removeprefix("/api/v1"))
        _until(page, "live")
        page.evaluate("document.fonts.ready")
        # All that a guest with an empty cache fetches to draw the table.
        sent = sum(each.sizes()["responseBodySize"] for each in fetched if not re.search("/faces/|/stream/", each.url))
        report.figure("The table page, compressed, without card art", sent / 1000, "kB", at_most=150)

        def recovery(cut: Callable[[], object], mend: Callable[[], object]) -> float:
            cut()
            _until(page, "offline")
            mend()
            start = time.perf_counter()
            _until(page, "live")
            return time.perf_counter() - start

        wifi = [partial(page.context.set_offline, offline) for offline in (True, False)]
        for what, ways in [("its network comes back", wifi), ("a killed server is back", [site.kill, site.start])]:
            slowest = max(recovery(*ways) for _ in range(3))
            report.figure(f"A phone is live after {what}, worst of 3", slowest, "s", at_most=2)


def _until(page: Any, connection: str) -> None:
    page.wait_for_selector(f"[data-connection={connection}]")
