import msgspec
from django import template
from django.urls import reverse

from companion.games.models import Game
from companion.history import wording
from companion.history.models import Kind, Result
from companion.setups.maps import Map, map_of
from rules.state.game import Options

register = template.Library()


@register.simple_tag
def player_url(name: str, kind: Kind) -> str:
    return reverse("history:player", query={"name": name} | kind.query)


@register.filter
def rules_played(played: Result | Game) -> list[str]:
    if isinstance(played, Game):
        return wording.rules_in_words(played.file.options, alone=len(played.players) == 1)
    return wording.rules_in_words(msgspec.convert(played.options, Options), alone=played.alone)


@register.filter
def board_played(played: Result | Game) -> str:
    table = played.file if isinstance(played, Game) else played
    return wording.board_in_words(table.board, table.pile_size)


@register.filter
def length_played(result: Result) -> str:
    return wording.length_in_words(result.turns, result.minutes)


@register.filter
def silhouette(result: Result) -> Map:
    return map_of([(x, y) for x, y in result.board])
