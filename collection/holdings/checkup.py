"""For `animayhem doctor`: totals are derived from holdings, and a crash can leave a draft."""

from collections.abc import Iterator

from django.db.models import Sum

from collection.catalogue.models import Revision
from collection.findings import Finding

from . import ledger
from .models import Collector, Holding, Total


def check_up() -> Iterator[Finding]:
    if wrong := sum(map(_recount, Collector.objects.values_list("owner", flat=True))):
        yield Finding("Owned cards", "repaired", f"Totals counted again from their holdings: {wrong:,}.")
    else:
        yield Finding("Owned cards", "ok", "Every total agrees with its holdings.")
    if drafts := ledger.discard_abandoned():
        yield Finding("Owned cards", "repaired", f"Unfinished changes thrown away: {drafts:,}.")


def _recount(owner_id: int) -> int:
    with ledger.locked(owner_id):
        counted = dict(Holding.objects.filter(owner_id=owner_id).values_list("card").annotate(Sum("quantity")))
        stored = dict(Total.objects.filter(owner_id=owner_id).values_list("card", "quantity"))
        wrong = [card for card in counted | stored if counted.get(card, 0) != stored.get(card, 0)]
        for card in wrong:
            Total.objects.update_or_create(owner_id=owner_id, card_id=card, defaults={"quantity": counted.get(card, 0)})
        if wrong:
            Revision.touch_copies(owner_id)
    return len(wrong)
