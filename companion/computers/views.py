from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from collection.shelf import member_of
from companion.computers.forms import OnScreenForm
from companion.computers.levels import LEVELS
from companion.computers.on_screen import CARDS
from companion.games import joining
from companion.games.access import remember
from companion.setups.choices import SetupRefused
from rules.state.game import MAX_PLAYERS


@require_http_methods(["GET", "HEAD", "POST"])
def play_on_screen(request: HttpRequest) -> HttpResponse:
    form = OnScreenForm(member_of(request), request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        try:
            game = form.start()
        except SetupRefused as refusal:
            form.add_error(None, str(refusal))
        else:
            if not form.cleaned_data["friends"]:
                return redirect(game)
            # The host sits down before anybody has the code.
            _, secret = joining.take_seats(request, game, game.players[:1])
            return remember(redirect("games:host", game.pk), secret)
    cards = {kind: CARDS[kind] for kind in form.kinds}
    context = {"form": form, "levels": LEVELS, "cards": cards, "counts": range(MAX_PLAYERS)}
    return render(request, "computers/on_screen.html", context)
