"""What the whole table is told outside the log: who took over a seat, and who was shown a hidden hand (U7)."""

from collection.shelf import Member
from companion.games.access import Visit, visit_to
from companion.games.changing import changing
from companion.games.models import Game, Notice
from rules.words import listed


def write(game_id: int, text: str) -> None:
    """Adds a notice, unless it has been given since the last entry. Call it inside `changing`."""
    revision, turn = Game.objects.values_list("revision", "turns").get(pk=game_id)
    Notice.objects.get_or_create(game_id=game_id, revision=revision, text=text, defaults={"turn": turn})


def hides_hands(game: Game) -> bool:
    return not game.ended_at and game.file.options.hidden_cards


def hands_read(game: Game, how: str) -> None:
    """Records that the host got a file with all of this game in it. `how` is such as "exported the game"."""
    if hides_hands(game):
        with changing(game.pk):
            write(game.pk, f"The host {how}, which holds every hidden hand.")


def hands_taken(owner: Member, how: str, *, sealed_too: bool = True) -> None:
    """As `hands_read`, for a file that holds all of a member's games, or all but the sealed ones."""
    for game in Game.objects.of(owner).filter(ended_at=None).defer("deal"):
        if sealed_too or not game.sealed:
            hands_read(game, how)


def script_looks(visit: Visit) -> Visit:
    """Records, once, that the host's script is sent the hands of free seats. Gives the visit as it then stands."""
    viewer, game = visit.viewer, visit.game
    if viewer.chose or not (viewer.seats and visit.position.secretive and visit.caller.script):
        return visit
    text = f"A script of the host's is shown the hidden cards of {listed(viewer.seats)}."
    if any(notice.text == text for notice in visit.position.notices):
        return visit
    with changing(game.pk):
        write(game.pk, text)
    return visit_to(game.pk, visit.caller)
