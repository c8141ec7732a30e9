"""Search and the grid at 8,000 cards and 100,000 copies, against the same requests at 787 cards."""

import random
import statistics
import time
from urllib.parse import urlencode

from django.test import Client

from benchmarks.harness import Report
from collection.catalogue.editing import plain
from collection.catalogue.loading import Loaded, save_shared
from collection.catalogue.models import CELLS, Card
from collection.demo import demo_cards
from collection.holdings import changes
from collection.holdings.models import Condition
from collection.holdings.places import make_place
from collection.members import Member, first_owner

SMALL, LARGE, COPIES = 787, 8000, 100_000
REPEAT = 15
SYLLABLES = [first + second for first in "bdghkmnprstyz" for second in "aeiou"]

# Each finds a full page at both sizes, or the same few cards, so that the same amount is drawn.
SEARCHES = {
    "every card": "",
    "a common word": "dragon",
    "one card's name": "marmalade lantern",
    "a name with typos": "marmelade lantren",
    "type and stats": "(t:character or t:disaster) atk>=3 -r:rare",
    "card text": "o:the",
    "copies owned": "own>=12 t:power",
    "a place": "in:shoebox",
}


def run(report: Report) -> None:
    member, rng = first_owner(), random.Random(1)
    client = Client()
    client.force_login(member)
    places = [make_place(member, name, "box").pk for name in ("Shoebox", "Attic", "Drawer")]
    costs = []
    for start, size in ((0, SMALL), (SMALL, LARGE)):
        _grow(member, rng, range(start, size), places)
        first = _seconds(client, "/cards/?q=dragon")
        report.figure(f"first page after loading {size:,} cards, once a process", first * 1000, "ms")
        costs.append(_measure(member, client))
    small, large = costs
    for name in ("grid: every card", "API: one card's name", "type-ahead: four letters"):
        report.figure(f"{name}, at {SMALL} cards", small[name] * 1000, "ms")
    for name in small:
        report.ratio(f"{name}, {LARGE:,} against {SMALL}", large[name], small[name], at_most=2)


def _measure(member: Member, client: Client) -> dict[str, float]:
    requests = {
        **{f"grid: {name}": "/cards/?" + urlencode({"q": query}) for name, query in SEARCHES.items()},
        **{f"API: {name}": "/api/v1/cards/?" + urlencode({"q": q, "page_size": 60}) for name, q in SEARCHES.items()},
        "grid: a late page": "/cards/?page=13",
        "table: most owned first": "/cards/?view=table&sort=-owned",
        "type-ahead: one letter": "/api/v1/catalogue/suggestions/?q=d",
        "type-ahead: four letters": "/api/v1/catalogue/suggestions/?q=drag",
        "type-ahead: a typo": "/api/v1/catalogue/suggestions/?q=dargon",
    }
    # What a member owns is cached, so these are also measured straight after a change has made the cache stale.
    stale = ("grid: every card", "grid: copies owned", "grid: a place", "type-ahead: four letters")
    card = Card.objects.get(pk="bench0")
    seconds: dict[str, list[float]] = {}
    for turn in range(REPEAT):
        for name, path in requests.items():
            seconds.setdefault(name, []).append(_seconds(client, path))
        for name in stale:
            changes.step(member, card, -1 if turn % 2 else 1)
            seconds.setdefault(f"{name}, after a change", []).append(_seconds(client, requests[name]))
        for path in requests.values():
            if "own" in path or "in%3A" in path:
                client.get(path)
    return {name: statistics.median(each) for name, each in seconds.items()}


def _seconds(client: Client, path: str) -> float:
    """This process's own time: it does all of the work, and other programs then cannot skew a ratio."""
    start = time.process_time()
    response = client.get(path)
    spent = time.process_time() - start
    if response.status_code != 200 or b"bench" not in response.content:
        raise RuntimeError(f"{path} found no cards: status {response.status_code}")
    return spent


def _grow(member: Member, rng: random.Random, numbers: range, places: list[int]) -> None:
    """Cards that play like the demo's under made-up names, each owned in three holdings."""
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))).capitalize() for _ in numbers]
    cards, copies = [], []
    for number in numbers:
        demo = rng.choice(demo_cards())
        name = " ".join([*rng.sample(words, 2), *["Dragon"] * (number % 10 == 0)]) if number else "Marmalade Lantern"
        card = Card(id=f"bench{number}", facts=plain(demo.facts), scan="faces/none.jpg", thumbnail="faces/none.jpg")
        cells = {column: getattr(demo.printed, column) for column in ("type", *CELLS)}
        card.write_row({**cells, "name": name, "set": f"Set_{number // 250}", "rarity": demo.rarity})
        cards.append(card)
        owned = (number + 1) * COPIES // LARGE - number * COPIES // LARGE
        for place, count in zip(places, (4, 4, owned - 8), strict=True):
            copies.append((changes.Copies(card.pk, rng.choice(Condition.values), place), count))
    save_shared(cards, Loaded())
    changes.add(member, copies)
