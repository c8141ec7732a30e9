"""Naming a fanned hand from one photo, with a third of each covered card showing.

The hands are laid out here, and photographed by make_photos.py in ANIMAYHEM_SHARED. ANIMAYHEM_PHOTO_SEED names another
seed. Recognition was tuned on seeds below 100.
"""

import importlib.util
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from platformdirs import user_cache_path

from benchmarks.harness import Report, shared_folder
from benchmarks.photos import SEED, Card, Truth, animayhem
from collection.recognition import quads

HANDS, CARDS = 24, 7
SHOWING = 1 / 3


def run(report: Report) -> None:
    shared = shared_folder()
    if shared is None:
        return report.skip("ANIMAYHEM_SHARED does not name a folder with the card list")
    truth = make_hands(shared, SEED, HANDS)
    animayhem("catalogue", "import", shared / "card-list")
    animayhem("identify", next(iter(truth)))  # Builds the index.
    read = animayhem("identify", "--json", *truth)
    counts = sum((tally(truth[Path(one["file"])], one["cards"]) for one in json.loads(read.output)), Counter[str]())
    cards = HANDS * CARDS
    report.figure(f"named, of {cards} cards in {HANDS} hands", 100 * counts["right"] / cards, "%", at_least=90)
    report.figure("  and sure", 100 * counts["sure"] / cards, "%")
    report.figure("named wrongly, or twice", counts["wrong"], at_most=0)
    return report.figure("CPU time a photo", read.cpu_seconds / HANDS, "s")


def tally(hand: list[Card], answers: Iterable[Card]) -> Counter[str]:
    counts, left = Counter[str](), list(hand)
    for seen in answers:
        if seen["card"]:
            place = np.array(seen["corners"], np.float32)
            same = (card for card in left if card["card"] == seen["card"])
            card = next(
                (card for card in same if quads.likeness(np.array(card["corners"], np.float32), place) > 0.5), None
            )
            counts.update({"right": 1, "sure": seen["sure"]} if card else {"wrong": 1})
            left = [other for other in left if other is not card]
    return counts


def make_hands(shared: Path, seed: int, count: int) -> Truth:
    folder = user_cache_path("animayhem") / "benchmark-photos" / f"fan-{seed}-{count}"
    if not (folder / "truth.json").exists():
        spec = importlib.util.spec_from_file_location("make_photos", shared / "make_photos.py")
        assert spec and spec.loader
        camera: Any = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(camera)
        camera.lay_out = lambda rng, kind, faces, backs: (fan(rng, faces), [])
        faces = [
            scan for scan in sorted(shared.glob("card-list/sets/setimages/*/*.jpg")) if scan.parent.name != "general"
        ]
        folder.mkdir(parents=True, exist_ok=True)
        made = {
            f"{at}.jpg": camera.make_photo(np.random.default_rng([seed, at]), "spread", faces, [], folder / f"{at}.jpg")
            for at in range(count)
        }
        (folder / "truth.json").write_text(json.dumps(made))
    return {
        folder / name: [card | {"card": card["card"].rpartition("/")[2]} for card in cards]
        for name, cards in json.loads((folder / "truth.json").read_text()).items()
    }


def fan(rng: np.random.Generator, faces: list[Path]) -> list[tuple[Path, quads.Quad]]:
    """Cards in millimetres, lowest first. They turn about a point below them, and one hand in four the other way."""
    card = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) * np.array([31.5, 44], np.float32)
    pivot, way = (0.0, float(rng.choice([55, 90, 160, 1000]))), rng.choice([-1, -1, -1, 1])

    def turned(degrees: float) -> quads.Quad:
        return np.asarray(cv2.transform(card[None], cv2.getRotationMatrix2D(pivot, degrees, 1))[0])

    step = next(one for one in np.geomspace(0.5, 40, 400) if 1 - quads.overlap(card, turned(one)) >= SHOWING)
    angles = way * step * (np.arange(CARDS) + rng.uniform(-0.08, 0.08, CARDS))
    hand = np.array([turned(angle - angles.mean()) + rng.uniform((0, -2), (0, 2)) for angle in angles], np.float32)
    hand -= hand.mean(axis=(0, 1))
    return [(faces[rng.integers(len(faces))], corners) for corners in hand]
