"""Recognising cards in imitation phone photos and scans, beside an outline-and-hash baseline.

ANIMAYHEM_SHARED names the folder with card-list/, real-photos/, make_photos.py and hash_baseline.py.
ANIMAYHEM_BASELINE names another baseline script, and ANIMAYHEM_PHOTO_SEED another seed. Recognition was tuned on
seeds below 100. The photos take some minutes to make, so they are kept in the user's cache folder.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from platformdirs import user_cache_path

from benchmarks.harness import Report, shared_folder
from collection.members import first_owner
from collection.photos import gallery, uploads
from collection.photos.identifying import Seen, identify
from collection.photos.indexing import current_index
from collection.photos.models import Photo
from collection.recognition import quads
from collection.recognition.index import Reference, build_index
from collection.recognition.recogniser import BACK, Recogniser

PHOTOS = {"single": 120, "binder": 90, "spread": 80, "flatbed": 70, "negative": 40}
SEED = int(os.environ.get("ANIMAYHEM_PHOTO_SEED", 9001))
SAME_CARD = 0.6  # shared area over joint area
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
AT_ONCE = 2  # Times are CPU times, so runs may share the machine.
ENLARGE = "import sys; from PIL import Image; Image.open(sys.argv[1]).resize((6144, 8192)).save(sys.argv[2])"
WORK = "import django; django.setup(); from collection.jobs import worker; worker.work_through('long')"

Card = Mapping[str, Any]
Truth = dict[Path, list[Card]]


@dataclass(frozen=True)
class Run:
    output: str
    cpu_seconds: float
    peak_megabytes: float


def run(report: Report) -> None:
    shared = shared_folder()
    if shared is None:
        return report.skip("ANIMAYHEM_SHARED does not name a folder with the card list")
    scans = shared / "card-list/sets/setimages"
    with ThreadPoolExecutor(AT_ONCE) as pool:
        kinds = dict(zip(PHOTOS, pool.map(lambda kind: make_photos(shared, scans, kind), PHOTOS), strict=True))
    animayhem("catalogue", "import", shared / "card-list")
    measure_known_cards(report, kinds, [os.environ.get("ANIMAYHEM_BASELINE", shared / "hash_baseline.py"), scans])
    measure_the_worker(report, next(iter(kinds["flatbed"])))
    with_cards = [item for truth in kinds.values() for item in truth.items() if item[1]]
    measure_unknown_cards(report, dict(with_cards[::2]))
    measure_real_photos(report, shared / "real-photos")
    return measure_without_a_list(report, dict(with_cards[::4]))


def measure_known_cards(report: Report, kinds: dict[str, Truth], baseline: list[Any]) -> None:
    """Through `animayhem identify`, whose start-up and index loading count against it."""
    first = animayhem("identify", next(iter(kinds["single"])))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        started = [
            (pool.submit(animayhem, "identify", "--json", *truth), pool.submit(python, *baseline, *truth))
            for truth in kinds.values()
        ]
    tallies, runs, baseline_seconds, baseline_right = {}, [], 0.0, 0
    for (kind, truth), (our_run, their_run) in zip(kinds.items(), started, strict=True):
        runs.append(our_run.result())
        tallies[kind] = tally((truth[Path(one["file"])], one["cards"]) for one in json.loads(runs[-1].output))
        theirs = json.loads(their_run.result().output)
        baseline_seconds += theirs["cpu_seconds"] * len(truth)
        for file, cards in truth.items():
            baseline_right += (Counter(theirs["cards"][str(file)]) & Counter(card["card"] for card in cards)).total()
    total, photos = sum(tallies.values(), Counter[str]()), sum(PHOTOS.values())
    negative = tallies.pop("negative")

    report.figure(f"cards in {photos} photos of seed {SEED}", total["cards"], at_least=2000)
    report.figure("found and named", 100 * total["right"] / total["cards"], "%", at_least=99.5)
    for kind, counts in tallies.items():
        report.figure(f"  {kind}, of {counts['cards']}", 100 * counts["right"] / counts["cards"], "%", at_least=99)
    report.figure("  the baseline, wherever in the photo", 100 * baseline_right / total["cards"], "%")
    report.figure("right, and sure", 100 * total["right and sure"] / total["cards"], "%")
    report.figure("named wrongly", 100 * total["wrong"] / total["cards"], "%", at_most=0.1)
    report.figure("nameless outlines where no card lies", total["stray"] - negative["stray"])
    report.figure("anything seen in photos of backs or empty pockets", negative["stray"] + negative["wrong"], at_most=0)
    seconds = sum(one.cpu_seconds for one in runs)
    report.figure("CPU time a photo", seconds / photos, "s")
    report.figure("  the baseline's", baseline_seconds / photos, "s")
    report.ratio("  ours to the baseline's", seconds, baseline_seconds, at_most=5)
    report.figure("CPU time to build the index and read one photo", first.cpu_seconds, "s")
    report.figure("peak memory", round(max(one.peak_megabytes for one in (first, *runs))), "MB", at_most=700)


def measure_the_worker(report: Report, scan: Path) -> None:
    """An upload costs more than `identify` does: it is decoded larger, and kept with its crops."""
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        python("-c", ENLARGE, scan, large := Path(folder, "large.jpg"))
        with large.open("rb") as stream:
            uploads.receive(first_owner(), stream, large.name)
    megabytes = round(python("-c", WORK).peak_megabytes)
    report.figure("  of a worker that reads a 50-megapixel upload", megabytes, "MB", at_most=700)
    report.figure("    cards that it cropped", Photo.objects.get().sightings.count(), at_least=1)


def measure_unknown_cards(report: Report, truth: Truth) -> None:
    faces = gallery.faces_for(first_owner())
    left_out = set(sorted(faces.values())[::3])
    cards = dict.fromkeys(gallery.backs(), BACK) | {key: card for key, card in faces.items() if card not in left_out}
    # Every picture that is kept is in the full index already, so none is read.
    recogniser = Recogniser(build_index([Reference(key, lambda: None) for key in cards], current_index()), cards)
    unknown = [
        seen
        for cards_there, answers in read_all(recogniser, truth)
        for card, seen in pair(cards_there, answers)
        if card and card["card"] in left_out
    ]
    seen = [one for one in unknown if one]
    report.figure("cards photographed with a third of the list left out", len(unknown))
    report.figure("  marked sure", 100 * sum(one["sure"] for one in seen) / len(unknown), "%", at_most=0.5)
    report.figure("  given a name at all", 100 * sum(bool(one["card"]) for one in seen) / len(unknown), "%")
    report.figure("  seen", 100 * len(seen) / len(unknown), "%")


def measure_without_a_list(report: Report, truth: Truth) -> None:
    recogniser = Recogniser(build_index([]), {})
    counts = tally(read_all(recogniser, truth))
    report.figure(f"cropped with no list loaded, of {counts['cards']}", 100 * counts["seen"] / counts["cards"], "%")
    report.figure("  outlines where no card lies", counts["stray"])


def measure_real_photos(report: Report, folder: Path) -> None:
    truth = json.loads((folder / "truth.json").read_text())
    with tempfile.TemporaryDirectory() as data:
        animayhem("catalogue", "import", folder, ANIMAYHEM_DATA=data)
        results = json.loads(animayhem("identify", "--json", *map(folder.joinpath, truth), ANIMAYHEM_DATA=data).output)
    counts = Counter[str]()
    for cards, result in zip(truth.values(), results, strict=True):
        for card in cards:
            there = [seen for seen in result["cards"] if cv2.pointPolygonTest(_quad(seen), card["centre"], False) > 0]
            if card["card"] is None:
                counts.update(unknown=1, seen=bool(there), named=any(seen["card"] for seen in there))
            elif not card.get("reference"):
                counts.update(known=1, right=[seen["card"] for seen in there] == [card["card"]])
    report.figure(f"real photographs: named, of {counts['known']} known cards", counts["right"], at_least=27)
    report.figure(f"  named, of {counts['unknown']} unknown cards", counts["named"], at_most=0)
    report.figure("  seen, of those", counts["seen"])


def read_all(recogniser: Recogniser, truth: Truth) -> list[tuple[list[Card], list[Seen]]]:
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(zip(truth.values(), pool.map(lambda file: identify(recogniser, file), truth), strict=True))


def make_photos(shared: Path, scans: Path, kind: str) -> Truth:
    # A photo of backs from seed 9001 was tuned on, so those come from the next seed.
    count, seed = PHOTOS[kind], SEED + (kind == "negative")
    folder = user_cache_path("animayhem") / "benchmark-photos" / f"{kind}-{seed}-{count}"
    if not (folder / "truth.json").exists():
        options = {"cards": scans, "out": folder, "seed": seed, "kind": kind, "count": count}
        python(shared / "make_photos.py", *(f"--{name}={value}" for name, value in options.items()))
    return {
        folder / name: [card | {"card": card["card"].rpartition("/")[2]} for card in cards]
        for name, cards in json.loads((folder / "truth.json").read_text()).items()
    }


def pair(truth: list[Card], answers: Iterable[Card]) -> list[tuple[Card | None, Card | None]]:
    """Each true card with the answer at its place, if any; then the answers that are left over."""
    left, pairs = list(answers), list[tuple[Card | None, Card | None]]()
    for card in truth:
        fits = [quads.likeness(_quad(card), _quad(answer)) for answer in left]
        pairs.append((card, left.pop(int(np.argmax(fits))) if max(fits, default=0) > SAME_CARD else None))
    return pairs + [(None, answer) for answer in left]


def tally(photos: Iterable[tuple[list[Card], Iterable[Card]]]) -> Counter[str]:
    counts = Counter[str]()
    for truth, answers in photos:
        for card, seen in pair(truth, answers):
            counts.update(cards=card is not None, seen=bool(card and seen))
            if card and seen and seen["card"] == card["card"]:
                counts.update({"right": 1, "right and sure": seen["sure"]})
            elif seen:
                counts.update(wrong=seen["card"] is not None, stray=not card and not seen["card"])
    return counts


def animayhem(*arguments: object, **environment: str) -> Run:
    return python("-m", "config", *arguments, **environment)


def python(*arguments: object, **environment: str) -> Run:
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as errors:
        env = os.environ | ONE_THREAD | environment
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=env) as child:
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        if status:
            raise RuntimeError(errors.read())
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte)


def _quad(card: Card) -> quads.Quad:
    return np.array(card["corners"], np.float32)
