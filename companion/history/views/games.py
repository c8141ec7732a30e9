"""One stored game: its record, its file, and playing it again."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.shelf import member_of
from companion.games import notices, records, seating
from companion.games.files import LARGEST_MB, decode_file
from companion.games.models import Game
from companion.history import exchanging
from companion.history.charts import chart_of
from companion.history.models import Result
from companion.history.rematch import rematch
from companion.history.summing_up import catch_up
from companion.history.turns import turns_of
from companion.setups.choices import SetupRefused
from rules.play.commands import MalformedError
from rules.words import plural

REFUSALS_SHOWN = 20


def hosted(request: HttpRequest, game_id: int) -> Game:
    return get_object_or_404(Game.objects.of(member_of(request)), pk=game_id)


def read_whole(request: HttpRequest, game_id: int) -> Game:
    """A game whose every card is about to be sent. Its history says so, if hands are hidden. Raises StillHidden."""
    game = hosted(request, game_id)
    if not records.is_open(game):
        raise records.StillHidden(game)
    notices.hands_read(game, "fetched the game's record")
    return game


@never_cache
@require_safe
def game(request: HttpRequest, game_id: int) -> HttpResponse:
    stored = hosted(request, game_id)
    catch_up(member_of(request))
    context = {"game": stored, "result": Result.objects.of(member_of(request)).filter(game=stored).first()}
    if notices.hides_hands(stored) or stored.sealed:
        return render(request, "history/game.html", context)
    turns = turns_of(stored)
    series = {name: [turn.scores[seat] for turn in turns] for seat, name in enumerate(stored.players)}
    record = {"id": stored.pk, "players": stored.players, "turns": [asdict(turn) for turn in turns]}
    chart = chart_of([turn.turn for turn in turns], series)
    return render(
        request, "history/game.html", {**context, "notices": stored.notices.all(), "record": record, "chart": chart}
    )


@require_safe
def export(request: HttpRequest, game_id: int) -> HttpResponse:
    return exchanging.download(read_whole(request, game_id))


@require_POST
def play_again(request: HttpRequest, game_id: int) -> HttpResponse:
    played = hosted(request, game_id)
    try:
        again = rematch(played)
    except SetupRefused as refusal:
        messages.error(request, str(refusal))
        return redirect("history:game", played.pk)
    if again.revision > again.dealt_until:
        messages.info(request, "That game has its rematch already. Here it is.")
        return redirect(again)
    if played.file.options.hidden_cards and not again.file.options.hidden_cards:
        messages.info(request, "Everybody has seen these hands, so they lie face up. Deal again to hide new ones.")
    if again.on_screen:
        messages.info(request, "Same players, and a new deal.")
    elif again.setup and again.setup.choices.method == "exact":
        messages.info(request, "Same hands, same map. The new order of the piles is in your newest saved setup.")
    elif again.dealt_until:
        messages.info(request, "Same hands, same map. Shuffle the board's cards and lay them out again.")
    return redirect(again)


@require_POST
def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    stored = hosted(request, game_id)
    seating.delete(stored)
    messages.success(request, f"Deleted “{stored}”.")
    return redirect("history:list")


@require_http_methods(["GET", "HEAD", "POST"])
def import_game(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"largest": LARGEST_MB}
    if request.method != "POST":
        return render(request, "history/import.html", context)
    if (upload := request.FILES.get("file")) is None:
        return render(request, "history/import.html", context | {"fault": "Choose a game file first"}, status=422)
    try:
        imported = exchanging.take_in(member_of(request), decode_file(upload))
    except MalformedError as fault:
        return render(request, "history/import.html", context | {"fault": f"{upload.name}: {fault}"}, status=422)
    if imported.refused:
        return _partly(request, imported)
    messages.success(request, "You have this game already. Here it is." if imported.known else "The game is imported.")
    return redirect("history:game", imported.game.pk)


def _partly(request: HttpRequest, imported: exchanging.Imported) -> HttpResponse:
    refused = list(imported.refused.items())
    context = {
        "game": imported.game,
        "summary": f"{plural(len(refused), 'command')} broke a rule",
        "shown": refused[:REFUSALS_SHOWN],
        "more": len(refused[REFUSALS_SHOWN:]),
    }
    return render(request, "history/imported.html", context)
