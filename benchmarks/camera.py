"""Cards held up to a live camera at a table: Chromium's fake camera, the real module, site and worker.

The video is an imitation, with tilt, glare, tremor and a shaken hand, made from the scans in ANIMAYHEM_SHARED. The wait
runs from the moment when a card comes to rest until the page is told its name, so it needs a quiet machine.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import Report, shared_folder
from tests.support.browser import Visitors, chromium_path, launch_with
from tests.support.card_video import WATCH, Hand, camera_arguments
from tests.support.installation import Installation, prepare

SEED = 9001
CARDS = 30
GIVE_UP_AFTER = 6  # seconds
LATEST = "Math.max(0, ...told.filter((one) => one.card).map((one) => one.at / 1000))"


def run(report: Report) -> None:
    shared = shared_folder()
    if shared is None or not chromium_path():
        return report.skip("it needs Chromium, and the card list in ANIMAYHEM_SHARED")
    scans = [scan for scan in sorted(shared.glob("card-list/sets/setimages/*/*.jpg")) if scan.parent.name != "general"]
    cards = random.Random(SEED).sample(scans, CARDS)
    cards[5::6] = cards[4::6]  # Second copies, each straight after its first.
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder, "data")) as installation:
        prepare(installation, "real", shared)
        installation.python("from collection.photos.indexing import current_index; current_index()")
        site, hand = installation.serve(), Hand(Path(folder, "camera.y4m"), SEED)
        site.browser_url = site.url
        game = site.api().post("/api/v1/games/", json={"players": ["Ann"]}).json()["id"]
        with sync_playwright() as playwright:
            page = Visitors(launch_with(playwright.chromium, *camera_arguments(hand.file)))(site, "/photos/")
            page.evaluate(WATCH, [f"/api/v1/games/{game}/frames/", [scan.stem for scan in cards]])
            # The first card waits for the worker to load the index, which it does once.
            hand.show(next(scan for scan in scans if scan not in cards))
            page.wait_for_function("() => told.splice(0).length", timeout=120_000)
            shown = []
            for number, scan in enumerate(cards):
                hand.show(scan)
                shown.append((scan.stem, time.time()))
                while page.evaluate(LATEST) < shown[-1][1] and time.time() < shown[-1][1] + GIVE_UP_AFTER:
                    page.wait_for_timeout(100)
                if number % 3 == 0:
                    hand.shake()
                    page.wait_for_timeout(1500)
            page.evaluate("camera.stop({ finish: true })")
            page.wait_for_function("() => state === 'stopped'", timeout=120_000)
            told = [(one["card"], one["at"] / 1000) for one in page.evaluate("told") if one["card"]]
    waits, twice, wrong = score(shown, told)
    report.figure(f"named, of {CARDS} cards shown", len(waits), at_least=CARDS - 1)
    report.figure("named twice", twice, at_most=0)
    report.figure("named wrongly", wrong, at_most=0)
    report.figure("from holding still to the name, median", statistics.median(waits), "s")
    return report.figure("  the longest", max(waits), "s", at_most=1)


def score(shown: list[tuple[str, float]], told: list[tuple[str, float]]) -> tuple[list[float], int, int]:
    """Each right name's wait, and how many came twice or were wrong. A late name still belongs to its own card."""
    waits, twice, wrong, left = [], 0, 0, list(shown)
    for card, at in told:
        # A card can be read as it slows down, a moment before it is still.
        same = [showing for showing in shown if showing[0] == card and showing[1] < at + 0.5]
        if showing := next((showing for showing in same if showing in left), None):
            left.remove(showing)
            waits.append(at - showing[1])
        else:
            twice, wrong = twice + bool(same), wrong + (not same)
    return waits, twice, wrong
