"""A setup lists every hand. While a game hides those hands, opening it is a step that the game's history records."""

import msgspec

from companion.games import notices
from companion.games.models import Game
from companion.games.suggesting import Dealt
from companion.setups.models import Setup

OPENED = "The host opened the setup, which lists every hidden hand."


def games_hiding(setup: Setup) -> list[Game]:
    """A reshuffle holds the same hands as the setup that a game came from, and so may a deal with its seed."""
    hands = tuple(sorted(card for hand in setup.dealt["hands"] for card in hand))
    dealt = Game.objects.filter(owner=setup.owner_id, dealt_until__gt=0).exclude(deal="")
    return [
        game
        for game in notices.in_play(dealt)
        if notices.hides_hands(game) and len(game.players) > 1
        if game.setup_id == setup.pk or msgspec.json.decode(game.deal, type=Dealt).hands == hands
    ]


def games_untold(setup: Setup) -> list[Game]:
    """Those whose history has yet to say, in this turn, that the setup was opened."""
    return [game for game in games_hiding(setup) if not game.notices.filter(text=OPENED, turn=game.turns).exists()]


def record_opening(setup: Setup) -> None:
    for game in games_untold(setup):
        notices.announce(game, OPENED)
