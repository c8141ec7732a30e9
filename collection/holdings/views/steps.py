from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from collection.catalogue.models import Card
from collection.members import member_of

from .. import changes, counts


@require_POST
def step(request: HttpRequest, card_id: str) -> HttpResponse:
    owner = member_of(request)
    card = get_object_or_404(Card.objects.visible_to(owner), pk=card_id)
    with suppress(changes.ChangeRefused):
        changes.step(owner, card, -1 if request.POST.get("by") == "-1" else 1)
    return HttpResponse(str(counts.totals(owner).filter(card=card).values_list("quantity", flat=True).first() or 0))
