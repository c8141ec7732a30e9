"""Read-only links. A visitor sees names, pictures and counts: never prices, notes or places."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from collection.catalogue.entries import catalogue_for, shared_catalogue
from collection.members import member_of

from .. import browsing, lists, sharing
from ..models import Share
from ..scope import scope_of
from .common import changing, own, page_of, show, text_file


@require_safe
def shares(request: HttpRequest) -> HttpResponse:
    links = [(share, sharing.address_of(share, request)) for share in browsing.mine(Share, member_of(request))]
    return show(
        request, "shares", {"links": links, "kinds": Share.Shows.choices, "only_here": sharing.is_only_here(request)}
    )


@changing
def new_share(request: HttpRequest) -> HttpResponse:
    sharing.share(member_of(request), request.POST.get("shows", ""))
    return redirect("holdings:shares")


@changing
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    own(request, Share, pk).delete()
    messages.success(request, "That link no longer works.")
    return redirect("holdings:shares")


@login_not_required
@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    share = sharing.share_named(token)
    scope = scope_of(share.owner)
    offered = lists.shared_lists(share, scope)
    title = next((title for title in offered if title == request.GET.get("list")), next(iter(offered)))
    if "text" in request.GET:
        return text_file(lists.as_text(offered[title], scope.catalogue, title if title == "Wanted" else ""), "cards")
    page, printed = page_of(request, offered[title]), shared_catalogue()
    pictured = {card.id for card, _ in page if printed.get(card.id, card).thumbnail}
    context = {"share": share, "titles": list(offered), "title": title, "page": page, "pictured": pictured}
    response = render(request, "holdings/shared.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@login_not_required
@require_safe
def shared_face(request: HttpRequest, token: str, card_id: str) -> HttpResponseBase:
    share = sharing.share_named(token)
    card = shared_catalogue().get(card_id) or catalogue_for(share.owner).get(card_id)
    if not (card and sharing.shows_card(share, card_id) and (path := card.thumbnail_path) and path.is_file()):
        raise Http404
    return FileResponse(path.open("rb"), content_type="image/jpeg", headers={"Cache-Control": "private, max-age=600"})
