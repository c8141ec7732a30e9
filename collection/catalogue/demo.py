"""Loads and removes the demo cards. They are shared like a list's, but each member's copies are their own."""

from functools import cache

from collection.catalogue import faces
from collection.catalogue.editing import plain
from collection.catalogue.loading import Loaded, Progress, quietly, save_shared
from collection.catalogue.models import CELLS, Card, Edit, Revision
from collection.demo import SET_NAME, demo_cards, draw_face
from collection.holdings import changes, ledger
from collection.holdings.counts import totals
from collection.holdings.models import Change, Holding, Total
from collection.members import Member
from collection.pictures import to_jpeg


def load_demo(progress: Progress = quietly) -> Loaded:
    """Add the demo cards to the catalogue, or bring them up to this version."""
    cards = []
    for done, demo in enumerate(demo_cards()):
        progress(done, len(demo_cards()), "Drawing the demo cards")
        card = Card(id=demo.id, source=Card.Source.DEMO, facts=plain(demo.facts))
        cells = {column: getattr(demo.printed, column) for column in ("name", "type", *CELLS)}
        card.write_row({**cells, "set": SET_NAME, "rarity": demo.rarity})
        card.scan, card.thumbnail = faces.store_shared_face(_drawn(done))
        cards.append(card)
    loaded = Loaded()
    save_shared(cards, loaded)
    return loaded


def try_demo(member: Member, progress: Progress = quietly) -> Loaded:
    """Load the demo cards, and top this member's copies up to enough for four players."""
    loaded = load_demo(progress)
    with ledger.locked(member.pk):
        owned = dict(totals(member).filter(card__source=Card.Source.DEMO).values_list("card", "quantity"))
        lacking = {demo.id: demo.copies - owned.get(demo.id, 0) for demo in demo_cards()}
        if copies := [(changes.Copies(card_id), count) for card_id, count in lacking.items() if count > 0]:
            changes.add(member, copies, summary="Took the demo cards", source="demo")
    return loaded


def remove_demo(member: Member) -> str:
    """Take away this member's demo copies, and the cards too unless somebody else uses them. Says what was done."""
    with ledger.locked(member.pk):
        cards = Card.objects.filter(source=Card.Source.DEMO)
        if not cards.exists():
            return "The demo cards are not loaded."
        if held := changes.whole(Holding.objects.filter(owner=member, card__in=cards)):
            changes.remove(member, held, summary="Put the demo cards away", origin=changes.Origin("demo"))
        edits = Edit.objects.filter(card__in=cards)
        if Total.objects.filter(card__in=cards, quantity__gt=0).exists() or edits.exclude(owner=member).exists():
            return "Your demo copies are gone. The cards stay in the catalogue while another member uses them."
        faces.discard([*map(faces.Face.of, cards), *map(faces.Face.of, edits)])
        touched = list(Change.objects.filter(entries__holding__card__in=cards).values_list("pk", flat=True).distinct())
        cards.delete()
        Change.objects.filter(pk__in=touched, entries=None, opened_places=None, closed_places=None).delete()
        Revision.touch_cards(None)
    return "The demo cards are gone."


@cache
def _drawn(position: int) -> bytes:
    return to_jpeg(draw_face(demo_cards()[position]), quality=90)
