"""Photographs pages, signed in, at phone and laptop size in both themes, and lists what is wrong with them.

    python -m tests.support.screenshots --data /tmp/look --cards demo --out /tmp/shots /cards/ /collection/

The data folder is prepared the first time and kept, so it can be filled with `ANIMAYHEM_DATA=... animayhem ...`.
"""

import argparse
import io
import os
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import Visitors, axe_findings, launch, scrolls_sideways
from tests.support.installation import Installation, prepare

VIEWS = [(True, "dark"), (True, "light"), (False, "dark"), (False, "light")]
TALLEST = 1700
PICTURES_SHOWN = """Promise.race([
    Promise.allSettled([...document.images].map((image) => image.decode())),
    new Promise((giveUp) => setTimeout(giveUp, 1500)),
])"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--cards", choices=["none", "demo", "real", "furnished"], default="demo")
    parser.add_argument("--stranger", action="store_true", help="do not sign in")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with Installation(options.data.resolve()) as installation, sync_playwright() as playwright:
        if not options.data.exists():
            prepare(installation, options.cards, os.environ.get("ANIMAYHEM_SHARED"))
        site, visit = installation.serve(), Visitors(launch(playwright))
        member = None if options.stranger else "ann"
        pages = [visit(site, None, member, phone, color_scheme=theme) for phone, theme in VIEWS]
        for path in options.paths:
            shots = [photograph(page, path) for page in pages]
            name = re.sub(r"\W+", "-", path).strip("-") or "home"
            save_side_by_side(shots[:2], options.out / f"{name}-phone.png")
            save_side_by_side(shots[2:], options.out / f"{name}-laptop.png")
        print(*visit.close(), sep="\n")
        if "Traceback" in site.output:
            print(site.output)


def photograph(page, path):
    page.goto(path)
    if page.viewport_size["width"] < 500:
        print(*[f"{path}: {finding}\n" for finding in axe_findings(page)], sep="", end="")
    if scrolls_sideways(page):
        print(f"{path}: scrolls sideways at {page.viewport_size['width']} px")
    size = page.viewport_size
    page.set_viewport_size(size | {"height": min(page.evaluate("document.documentElement.scrollHeight"), TALLEST)})
    page.evaluate(PICTURES_SHOWN)
    shot = Image.open(io.BytesIO(page.screenshot()))
    page.set_viewport_size(size)
    return shot


def save_side_by_side(shots, file):
    sheet = Image.new("RGB", (sum(shot.width for shot in shots), max(shot.height for shot in shots)))
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * shot.width, 0))
    sheet.save(file)
    print(file)


if __name__ == "__main__":
    main()
