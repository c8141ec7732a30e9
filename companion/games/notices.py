"""What the whole table is told outside the log: who took over a seat, and who was shown a hidden hand (U7)."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import QuerySet

from collection.shelf import Member
from companion.games.access import Visit, visit_to
from companion.games.changing import changing
from companion.games.models import Game, Notice, TooNew
from rules.words import listed

PILES_READ = "A file of the finished game was downloaded, which shows what lay face down."


def write(game_id: int, text: str) -> None:
    """Adds a notice, unless it has been given since the last entry. Call it inside `changing`."""
    revision, turn = Game.objects.values_list("revision", "turns").get(pk=game_id)
    Notice.objects.get_or_create(game_id=game_id, revision=revision, text=text, defaults={"turn": turn})


def announce(game: Game, text: str) -> None:
    with suppress(Game.DoesNotExist), changing(game.pk):
        write(game.pk, text)


def in_play(games: QuerySet[Game]) -> Iterator[Game]:
    return _readable(games.filter(ended_at=None))


def _readable(games: QuerySet[Game]) -> Iterator[Game]:
    for game in games.iterator():
        with suppress(TooNew):
            if game.file:
                yield game


def hides_hands(game: Game) -> bool:
    return not game.ended_at and game.file.options.hidden_cards


def hands_read(game: Game, how: str) -> None:
    """Records that the host got a file with all of this game in it. `how` is such as "exported the game"."""
    if hides_hands(game):
        announce(game, f"The host {how}, which holds every hidden hand.")


def piles_read(game: Game) -> None:
    """Records that a finished game on screen was taken whole. It can then no longer be reopened."""
    if game.ended_at and game.on_screen:
        write(game.pk, PILES_READ)


def _all_piles_read(games: QuerySet[Game]) -> None:
    for game in _readable(games.exclude(ended_at=None).exclude(notices__text=PILES_READ)):
        piles_read(game)


def were_piles_read(game: Game) -> bool:
    return game.on_screen and game.notices.filter(text=PILES_READ).exists()


def told_of_my_data(owner: Member) -> list[Game]:
    """A sealed game is left out of My data, but the setup that it was dealt from is not."""
    games = in_play(Game.objects.of(owner))
    return [game for game in games if hides_hands(game) and (game.deal or not game.sealed)]


def my_data_taken(owner: Member) -> None:
    for game in told_of_my_data(owner):
        hands_read(game, "downloaded My data")
    _all_piles_read(Game.objects.of(owner))


def told_of_a_backup() -> list[Game]:
    """A backup holds every member's games, with all that is hidden or face down in them."""
    return [game for game in in_play(Game.objects.all()) if hides_hands(game) or game.sealed]


def backup_taken() -> None:
    for game in told_of_a_backup():
        announce(game, "The site's owner downloaded a backup, which holds every hidden and face-down card.")
    _all_piles_read(Game.objects.all())


def script_looks(visit: Visit) -> Visit:
    """Records, once, that the host's script is sent the hands of free seats. Gives the visit as it then stands."""
    viewer, game = visit.viewer, visit.game
    if viewer.chose or not (viewer.seats and visit.position.secretive and visit.caller.script):
        return visit
    text = f"A script of the host's is shown the hidden cards of {listed(viewer.seats)}."
    if any(notice.text == text for notice in visit.position.notices):
        return visit
    announce(game, text)
    return visit_to(game.pk, visit.caller)
