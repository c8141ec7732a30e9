"""The card grid, a card's page and its picture."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from collection.catalogue import faces
from collection.catalogue.editing import COLUMNS, entry_of
from collection.catalogue.entries import Entry
from collection.members import member_of
from collection.pictures import ACCEPT
from collection.search import finding
from collection.search.filters import combined, filters_for, term_for
from collection.search.related import related_to
from collection.search.viewpoint import viewpoint_of
from rules.cards.reading import HALVES
from rules.cards.skills import skill_words
from rules.cards.stats import STATS
from rules.screen.plain_words import describe

PAGE_SIZE = 60
YEAR = 365 * 24 * 60 * 60
SORT_WORDS = {"name": "Name", "type": "Type", "set": "Set", "rarity": "Rarity", "-owned": "Most owned"} | {
    f"-{stat}": f"Highest {stat.capitalize()}" for stat in STATS
}


@dataclass
class Column:
    """A heading of the table. `sort` is what a click on it asks for."""

    name: str
    sort: str
    order: str


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    member, query = member_of(request), request.GET.get("q", "")
    sort = request.GET.get("sort", "name") if request.GET.get("sort") in finding.SORTS else "name"
    view = "table" if request.GET.get("view") == "table" else "grid"
    if "and" in request.GET:
        return redirect(search_url(combined(query, request.GET.getlist("and")), sort, view))
    context: dict[str, Any] = {"query": query, "sort": sort, "view": view}
    try:
        found = finding.search(member, query, sort)
    except finding.QueryError as error:
        viewpoint = viewpoint_of(member)
        context["error"] = error
    else:
        viewpoint, page = found.viewpoint, Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
        context |= {"page": page, "cards": found.with_owned(page)}
    filters, rest = filters_for(viewpoint, query)
    chosen = {each.field: each.options[each.chosen] for each in filters if each.chosen}
    whole_set = viewpoint.index.first_with("set", chosen["set"]) if list(chosen) == ["set"] and not rest else None
    context |= {
        "filters": filters,
        "rest": rest,
        "chosen": chosen,
        "whole_set": whole_set,
        "sets": [] if query else next((list(each.options.items()) for each in filters if each.field == "set"), []),
        "has_cards": bool(viewpoint.catalogue),
        "sorts": SORT_WORDS
        if sort in SORT_WORDS
        else SORT_WORDS | {sort: f"{sort.lstrip('-').capitalize()}, reversed"},
        "columns": [_column(name, sort) for name in finding.COLUMNS],
    }
    return render(request, "catalogue/cards.html", context)


@require_safe
def card(request: HttpRequest, card_id: str) -> HttpResponse:
    member = member_of(request)
    entry = entry_of(member, card_id)
    definition = entry.definition
    is_two_way = entry.tone == "combat" and entry.scan
    context = {
        "entry": entry,
        "effects": describe(definition),
        "halves": dict(zip(HALVES, [*entry.name.split(" / ", 1), ""], strict=False)) if is_two_way else {},
        "links": {
            "Skills": [_link(entry, "skill", name, skill_words(name, n)) for name, n in definition.skills.items()],
            "Categories": [_link(entry, "cat", name) for name in definition.categories],
            "Series": [_link(entry, "series", name) for name in entry.series],
            "Set": [_link(entry, "set", entry.set_name)] if entry.set else [],
        },
        "differences": [
            (column, entry.listed.get(column, ""))
            for column in COLUMNS
            if entry.listed.get(column, "") != entry.cells[column]
        ],
        "other_cells": [
            (column, cell) for column, cell in entry.listed.items() if column not in (*COLUMNS, "imagefile")
        ],
        "related": related_to(member, entry),
        "accept": ACCEPT,
    }
    return render(request, "catalogue/card.html", context)


@require_safe
def face(request: HttpRequest, card_id: str, small: bool = False) -> HttpResponseBase:
    return face_response(entry_of(member_of(request), card_id), small, request.GET.get("v"))


def face_response(entry: Entry, small: bool, version: str | None) -> HttpResponseBase:
    if (path := faces.file_of(entry, small=small)) is None:
        raise Http404("This card has no picture.")
    response = FileResponse(path.open("rb"), content_type="image/jpeg", filename=f"{entry.id}.jpg")
    lifetime = {"max_age": YEAR, "immutable": True} if version == entry.face_version else {"no_cache": True}
    patch_cache_control(response, private=True, **lifetime)
    return response


def search_url(query: str, sort: str = "name", view: str = "grid") -> str:
    parameters = {"q": query, "sort": "" if sort == "name" else sort, "view": "" if view == "grid" else view}
    return reverse("catalogue:cards", query={name: value for name, value in parameters.items() if value})


def _link(entry: Entry, prefix: str, value: str, words: str = "") -> tuple[str, str]:
    return words or value, search_url(term_for(prefix, value) + (" is:demo" if entry.source == "demo" else ""))


def _column(name: str, sort: str) -> Column:
    first, second = (f"-{name}", name) if name in (*STATS, "owned") else (name, f"-{name}")
    order = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
    return Column(name, second if sort == first else first, order)
