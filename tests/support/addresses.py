"""Every route of the site, found from the URL resolver, and filled in with one member's belongings."""

import io
import re
import zipfile

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize
from pypdf import PdfReader

METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
# Parameters that name nothing of any member's.
COMMON = {"lists": "wants", "rules": "T2", "scans": "front", "turns": 1}
ONE_GAME = re.compile(r"(?<=games/)\{\w+\}|\{game_id\}")


def every_route(patterns=None, above=""):
    """Each as `/games/{game_id}/host/`."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        [*_, (text, _)] = normalize(entry.pattern.regex.pattern)
        route = above + re.sub(r"%\((\w+)\)s", r"{\1}", text)
        yield from every_route(entry.url_patterns, route) if isinstance(entry, URLResolver) else [f"/{route}"]


def filled(route, ids):
    """The route's address for the belongings in `ids`. The longest key that ends the path so far supplies each."""
    path, ids = "", COMMON | ids
    for piece in re.split(r"(\{\w+\})", route):
        if piece.startswith("{"):
            keys = [key for key in ids if re.search(f"/{key.replace('*', '[^/]+')}/$", path)]
            assert keys, f"What belongs at {piece} in {route}? Add it to what tests.support.belongings.furnish returns."
            piece = str(ids[max(keys, key=len)])
        path += piece
    return path


def at_game(route, game):
    """The route's address for this game, with 1 for every other parameter."""
    return re.sub(r"\{\w+\}", "1", ONE_GAME.sub(str(game), route))


def addresses_of_game(game):
    return [at_game(route, game) for route in every_route() if ONE_GAME.search(route)]


def names_a_belonging(route):
    return route.count("{") > sum(f"/{key}/{{" in route for key in COMMON)


def content_of(response):
    """A test client's whole answer. A live stream never ends, so it counts as empty."""
    return b"" if getattr(response, "is_async", False) else response.getvalue()


def text_in(content):
    """What can be read in an answer or a file, even in a PDF, a workbook or a zip."""
    if content.startswith(b"%PDF"):
        return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return "\n".join(name + text_in(archive.read(name)) for name in archive.namelist())
    return content.decode(errors="replace")
