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
            page.wait_for_timeout(8000)  # The worker loads the index while the table gets ready.
            waits, twice, wrong = [], 0, 0
            for number, scan in enumerate(cards):
                hand.show(scan)
                still = time.time()
                while not page.evaluate("told.length") and time.time() < still + GIVE_UP_AFTER:
                    page.wait_for_timeout(100)
                if number % 3 == 0:
                    hand.shake()
                    page.wait_for_timeout(1500)
                told = [one for one in page.evaluate("told.splice(0)") if one["card"]]
                right = [one["at"] / 1000 - still for one in told if one["card"] == scan.stem]
                waits += right[:1]
                twice, wrong = twice + len(right[1:]), wrong + len(told) - len(right)
    report.figure(f"named, of {CARDS} cards shown", len(waits), at_least=CARDS - 1)
    report.figure("named twice", twice, at_most=0)
    report.figure("named wrongly", wrong, at_most=0)
    report.figure("from holding still to the name, median", statistics.median(waits), "s")
    return report.figure("  the longest", max(waits), "s", at_most=1)
