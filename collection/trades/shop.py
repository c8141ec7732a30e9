"""The page for the card shop: one file with the checklist, wants and pictures, which needs no server."""

import base64
import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from collection.catalogue import faces
from collection.catalogue.entries import Entry
from collection.holdings import lists
from collection.holdings.scope import Scope
from collection.pictures import PictureError, read_picture, to_jpeg

# About 4 kB each. Past this many, the wanted and missing cards get them.
MAX_PICTURES = 1000
PICTURE_SIDE = 117
PARTS = Path(__file__).with_name("static") / "trades"


class Row(NamedTuple):
    card: Entry
    owned: int
    wanted: int
    picture: str


def rows_of(scope: Scope) -> list[Row]:
    wants = {card.id: count for card, count in lists.wants(scope)}
    by_need = sorted(scope.cards, key=lambda card: (card.id not in wants, card.id in scope.owned))
    pictures = {card.id: _picture(card) for card in by_need[:MAX_PICTURES]}
    return [Row(c, scope.owned.get(c.id, 0), wants.get(c.id, 0), pictures.get(c.id, "")) for c in scope.cards]


def _picture(card: Entry) -> str:
    if path := faces.file_of(card, small=True):
        with suppress(PictureError, OSError):
            return base64.b64encode(to_jpeg(read_picture(path, longest=PICTURE_SIDE), quality=65)).decode()
    return ""


def page(scope: Scope, *, download: bool = True) -> HttpResponse:
    style, script = ((PARTS / name).read_text(encoding="utf-8") for name in ("shop.css", "shop.js"))
    policy = f"default-src 'none'; img-src data:; style-src {_source(style)}; script-src {_source(script)}"
    rows, made = rows_of(scope), timezone.localtime()
    context = {
        "scope": scope,
        "rows": rows,
        "made": made,
        "missing": sum(not row.owned for row in rows),
        "wanted": sum(bool(row.wanted) for row in rows),
        "style": style,
        "script": script,
        "policy": policy,
    }
    response = HttpResponse(render_to_string("trades/shop_page.html", context))
    response["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    if download:
        response["Content-Disposition"] = f'attachment; filename="animayhem-shop-{made.date()}.html"'
    return response


def _source(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
