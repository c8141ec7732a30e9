"""The site's routes as addresses."""

import re

from django.urls import URLResolver, get_resolver


def routes(patterns=None, before="/"):
    """Every route of the site, so that one added later is checked too."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, before + str(each.pattern))
        else:
            yield before + str(each.pattern)


def filled(route, game):
    route = re.sub(r"(?<=games/)<int:\w+>|<int:game_id>", str(game), route)
    return re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "1", route).replace("^", "").replace("$", "")


def of_one_game(route):
    return bool(re.search(r"games/<int:|<int:game_id>", route))
