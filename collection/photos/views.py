"""The pages, which draw themselves from the API, and the pictures on them."""

from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from collection.holdings.models import Condition, Holding, Place
from collection.members import member_of
from collection.photos import gallery
from collection.photos.models import Photo
from collection.pictures import ACCEPT, MAX_BYTES, MAX_PIXELS
from rules.cards.card import CardType


@require_safe
def tray(request: HttpRequest) -> HttpResponse:
    context = {"knows_faces": bool(gallery.faces_for(member_of(request))), "choices": _choices(request)}
    return render(request, "photos/tray.html", context)


@require_safe
def stack(request: HttpRequest) -> HttpResponse:
    context = {"knows_faces": bool(gallery.faces_for(member_of(request))), "choices": _choices(request)}
    return render(request, "photos/stack.html", context)


@require_safe
def review(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "photos/review.html", {"photo": _photo(request, pk), "choices": _choices(request)})


@require_safe
def onward(request: HttpRequest, pk: int) -> HttpResponse:
    """To the next photo that has cards to add, or back to the tray."""
    later = Photo.objects.of(member_of(request)).filter(pk__gt=_photo(request, pk).pk).with_sightings()
    finished = (Photo.State.ADDED, Photo.State.FAILED)
    return redirect(next((photo for photo in later.iterator(20) if photo.state not in finished), "photos:tray"))


@require_safe
def picture(request: HttpRequest, pk: int, size: str) -> FileResponse:
    return _jpeg(getattr(_photo(request, pk), size))


@require_safe
def crop(request: HttpRequest, pk: int, sighting: int) -> FileResponse:
    return _jpeg(get_object_or_404(_photo(request, pk).sightings, pk=sighting).crop)


def _photo(request: HttpRequest, pk: int) -> Photo:
    return get_object_or_404(Photo.objects.of(member_of(request)), pk=pk)


def _choices(request: HttpRequest) -> dict[str, object]:
    return {
        "places": list(Place.objects.filter(owner=member_of(request)).values("id", "name", "kind", "pockets")),
        "has_unscanned": Holding.objects.filter(owner=member_of(request), front="").exists(),
        "places_url": reverse("holdings:places"),
        "secure_url": f"{reverse('secure')}?next={reverse('photos:stack')}",
        "member": member_of(request).pk,
        "conditions": Condition.choices,
        "types": [kind.value for kind in CardType],
        "accept": ACCEPT,
        "megabytes": MAX_BYTES // 2**20,
        "megapixels": MAX_PIXELS // 10**6,
    }


def _jpeg(file: FieldFile) -> FileResponse:
    try:
        response = FileResponse(file.open("rb"), content_type="image/jpeg")
    except (ValueError, OSError) as error:  # Not made yet, or lost.
        raise Http404 from error
    # Each address carries its file's version.
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response
