"""A game for somebody with no cards: solitaire on screen, with the demo cards and the guide."""

from collection.shelf import Member, is_demo_card
from companion.computers.on_screen import start_on_screen
from companion.games.forms import preset_options
from companion.games.models import Game
from companion.setups.dealing import seat_names, usual_players

TITLE = "Practice game"


def start_practice(owner: Member) -> Game:
    """Raises SetupRefused unless the member has the demo cards."""
    seed = None if Game.objects.of(owner).exists() else 0  # Everybody's first game is the same known one.
    table = {"players": seat_names(usual_players(owner), 1), "options": preset_options("gentler")}
    return start_on_screen(owner, table, "demo", title=TITLE, seed=seed)


def is_practice(game: Game) -> bool:
    """The order of the piles is known, and nobody could hold these cards in their hands."""
    return len(game.players) == 1 and bool(game.file.stacks) and all(map(is_demo_card, game.file.face_down))
