"""Where a photo's cards will go, and which owned copies they stand for. The review shows what confirming then does."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from collection.holdings.models import Holding, Place
from collection.holdings.places import free_pockets
from collection.members import Member
from collection.photos import layout
from collection.photos.models import Photo, PhotoRefused, Sighting

Spot = tuple[int, int]  # page and pocket


@dataclass(frozen=True)
class Filing:
    """Where the copies go. In a binder they go after the last filled pocket, or onto `page`."""

    place: Place | None = None
    page: int | None = None
    keep_layout: bool = True  # A photo of a page takes a page of its own, with the same pockets left empty.
    condition: str = ""
    already_counted: bool = False  # As after an import: the photo shows copies that are in the collection.
    pockets: Mapping[int, Spot] = field(default_factory=dict)  # Those that the member chose, by sighting.


@dataclass
class Plan:
    counted: dict[Sighting, Holding]  # The owned copy that a card stands for.
    spots: dict[Sighting, Spot] = field(default_factory=dict)
    filled: dict[Spot, str] = field(default_factory=dict)  # Names of the cards that stay in those pages' pockets.
    page: int | None = None  # The page that the photo shows, if it is filed as one.
    looks_like_a_page: bool = False
    columns: int = 0


def own_place(owner: Member, place_id: int | None) -> Place | None:
    if place_id is None:
        return None
    if place := Place.objects.filter(owner=owner, pk=place_id).first():
        return place
    raise PhotoRefused("You have no such binder or box.")


def in_reading_order(sightings: Iterable[Sighting]) -> list[Sighting]:
    sightings = list(sightings)
    return [sightings[at] for at in layout.reading_order([sighting.corners for sighting in sightings])]


def sightings_of(photo: Photo) -> list[Sighting]:
    return in_reading_order(Sighting.objects.filter(photo=photo).select_related("change"))


def plan(photo: Photo, sightings: list[Sighting], filing: Filing) -> Plan:
    """The plan for those of the photo's sightings that are due."""
    due, binder = [sighting for sighting in sightings if sighting.is_due], filing.place
    listed = _unscanned(photo, due) if filing.already_counted else []
    if binder is None or not binder.is_binder:
        return Plan(_match(due, listed, binder, {}))
    seen = layout.on_page([one.corners for one in sightings], (photo.width, photo.height), binder.pockets)
    page, as_seen = None, {}
    if seen and filing.keep_layout:
        page = filing.page or _page_for(photo, sightings, binder, listed)
        as_seen = {one: (page, pocket) for one, pocket in zip(sightings, seen.pockets, strict=True) if one.is_due}
    counted = _match(due, listed, binder, as_seen)
    # A copy that was typed into a pocket stays there, unless the photo shows it on another page.
    spots = {
        sighting: (held.page, held.pocket)
        for sighting, held in counted.items()
        if held.place_id == binder.pk and held.page and held.pocket and page in (None, held.page)
    }
    spots |= {one: spot for one, spot in as_seen.items() if one not in spots and spot not in spots.values()}
    free = (spot for spot in free_pockets(binder, page or filing.page) if spot not in spots.values())
    for sighting in due:
        spots[sighting] = spots.get(sighting) or next(free)
    spots = {sighting: filing.pockets.get(sighting.pk, spots[sighting]) for sighting in due}
    columns = seen.columns if seen else layout.shapes(binder.pockets)[0][1]
    return Plan(counted, spots, _staying(binder, spots.values(), counted.values()), page, bool(seen), columns)


def _unscanned(photo: Photo, due: list[Sighting]) -> list[Holding]:
    return list(Holding.objects.filter(owner=photo.owner, card__in=[one.card_id for one in due], front=""))


def _match(
    due: list[Sighting], listed: list[Holding], place: Place | None, as_seen: Mapping[Sighting, Spot]
) -> dict[Sighting, Holding]:
    """Copies in the very pocket first, then on the page, in the place, with no place, and at last any."""

    def distance(pair: tuple[Sighting, Holding]) -> tuple[int, ...]:
        sighting, held = pair
        page, pocket = as_seen.get(sighting, (0, 0))
        is_there = held.place_id == (place.pk if place else None)
        on_page = is_there and held.page == page
        nearness = (on_page and held.pocket == pocket, on_page, is_there and not held.pocket, is_there)
        return -sum(nearness), bool(held.place_id), bool(held.pocket), held.for_trade, held.pk

    counted: dict[Sighting, Holding] = {}
    taken = Counter[Holding]()
    pairs = [(sighting, held) for sighting in due for held in listed if held.card_id == sighting.card_id]
    for sighting, held in sorted(pairs, key=distance):
        if sighting not in counted and taken[held] < held.quantity:
            counted[sighting] = held
            taken[held] += 1
    return counted


def _page_for(photo: Photo, sightings: list[Sighting], binder: Place, listed: list[Holding]) -> int:
    if photo.place_id == binder.pk and photo.page:
        # The rest of a page joins the cards that were added first, and an undone page goes back where it was.
        is_begun = any(sighting.is_added for sighting in sightings)
        if is_begun or not Holding.objects.filter(place=binder, page=photo.page).exists():
            return photo.page
    typed = Counter(held.page for held in listed if held.place_id == binder.pk and held.page)
    for page, shared in sorted(typed.items(), key=lambda item: (-item[1], item[0])):
        if 2 * shared > Holding.objects.filter(place=binder, page=page).count():
            return page
    last, pocket = next(free_pockets(binder))
    return last + (pocket > 1)


def _staying(binder: Place, spots: Iterable[Spot], counted: Iterable[Holding]) -> dict[Spot, str]:
    moving = Counter(counted)
    there = Holding.objects.filter(place=binder, page__in={page for page, _ in spots}).select_related("card")
    return {
        (held.page, held.pocket): held.card.name
        for held in there
        # The other copies of a pile that was typed into one pocket are no obstacle to the one that is photographed.
        if held.page and held.pocket and not moving[held]
    }
