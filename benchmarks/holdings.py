"""Changes to 100,000 holdings at once, against adding them, and the collection's pages at that size."""

import time
from collections.abc import Callable
from functools import partial

from django.test import Client

from benchmarks.harness import Report
from collection.catalogue.demo import load_demo
from collection.catalogue.models import Card
from collection.holdings import changes, goals
from collection.holdings.models import Change
from collection.holdings.places import make_place
from collection.jobs import queue
from collection.members import first_owner

HOLDINGS = 100_000
PAGES = ["", "copies/", "goals/", "lists/missing/", "lists/spares/?q=t:character&sort=-quantity", "lists/wants/"]


def run(report: Report) -> None:
    load_demo()
    member, client = first_owner(), Client()
    client.force_login(member)
    cards, box = list(Card.objects.values_list("pk", flat=True)), make_place(member, "Attic")
    copies = [(changes.Copies(cards[number % len(cards)], notes=f"Lot {number}"), 1) for number in range(HOLDINGS)]
    adding = _seconds(lambda: changes.add(member, copies))
    report.figure(f"adding {HOLDINGS:,} holdings", adding, "s")
    for kind in ("character", "item", "location"):
        goals.keep_goal(member, f"t:{kind}")
    for page in PAGES:
        client.get(f"/collection/{page}")
        report.figure(f"/collection/{page}", _seconds(partial(client.get, f"/collection/{page}")) * 1000, "ms")
    for action, said in [("tag", {"tags": "old"}), ("move", {"place": str(box.pk)}), ("remove", {})]:
        before = Change.objects.count()
        form = {"everything": "on", "action": action, **said}
        asking = _seconds(partial(client.post, "/collection/copies/change/", form))
        seconds = _seconds(partial(queue.run_task, queue.jobs_of(member).latest("pk")))
        if Change.objects.count() != before + 1:
            raise RuntimeError(f"The {action} was refused.")
        report.figure(f"{action} them all: the request", asking * 1000, "ms")
        report.figure(f"{action} them all: the job", seconds, "s")
        report.ratio(f"{action} them all, against adding them", seconds, adding, at_most=2.5)


def _seconds(work: Callable[[], object]) -> float:
    """This process's own time, which other programs cannot skew."""
    start = time.process_time()
    work()
    return time.process_time() - start
