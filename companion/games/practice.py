"""A game for somebody with no cards: solitaire with the demo, in which the site turns up each card itself."""

from collection.shelf import Member, is_demo_card
from companion.games import starting
from companion.games.forms import preset_options
from companion.games.models import Game
from companion.setups.choices import Choices
from companion.setups.dealing import make_setup
from companion.setups.starting import start_of

TITLE = "Practice game"
DEAL = Choices(players=1, disasters="gentle", method="exact", only="is:demo")


def start_practice(owner: Member) -> Game:
    """Raises SetupRefused unless the member has the demo cards."""
    seed = Game.objects.of(owner).count()  # So that everybody's first game is the same known one.
    dealt = start_of(owner, make_setup(owner, DEAL, seed, TITLE).pk)
    return starting.start_from(owner, dealt, {"options": preset_options("gentler")}, TITLE).game


def is_practice(game: Game) -> bool:
    """The order of the piles is known, and nobody could hold these cards in their hands."""
    return len(game.players) == 1 and bool(game.file.stacks) and all(map(is_demo_card, game.file.face_down))
