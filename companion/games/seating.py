"""Phones and their seats, and what the host may change around a game."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from companion.games import positions
from companion.games.access import Visit
from companion.games.live.spreading import spread, spread_end
from companion.games.models import Game, Phone, new_stamp
from companion.games.positions import Position
from companion.games.starting import free_code

MOST_PHONES = 30
SAME_SITTING = timedelta(hours=2)
_DEVICES = ("iPhone", "iPad", "TV", "Android", "Mac", "Windows")


class NotSeated(Exception):
    """The message is for the person at the phone."""

    status = 400


def join(game: Game, digest: str, browser: str, *, host: bool = False) -> Phone:
    """Lets a browser in, with no seat yet. Joining twice is harmless."""
    with _changing(game.pk):
        phones = Phone.objects.filter(game=game.pk)
        if host:
            phones.filter(digest=digest, removed=True).delete()
        if known := phones.filter(digest=digest).first():
            if known.removed:
                raise NotSeated("The host has removed this phone from the game. Ask them for a new code.")
            return known
        if not host and phones.filter(removed=False).count() >= MOST_PHONES:
            raise NotSeated(f"{MOST_PHONES} phones have joined already. Ask the host to remove one.")
        device = next((name for name in _DEVICES if name in browser), "Phone")
        return Phone.objects.create(game_id=game.pk, digest=digest, name=_unused(device, {p.name for p in phones}))


def sit(visit: Visit, wanted: Collection[str]) -> Phone:
    """Gives a phone these seats in place of its own. A guest gets one that is taken only when the host agrees."""
    players = list(visit.position.state.players)
    if unknown := [name for name in wanted if name not in players]:
        raise NotSeated(f"Nobody called {unknown[0][:40]} is in this game.")
    with _changing(visit.game.pk):
        phone = get_object_or_404(Phone, game=visit.game.pk, digest=visit.caller.digest, removed=False)
        taken = guarded(visit.position, phone, _others(phone))
        phone.asks = [name for name in players if name in wanted and name in taken and not visit.viewer.host]
        _hand_over(phone, [name for name in players if name in wanted and name not in phone.asks])
    return phone


def guarded(position: Position, phone: Phone | None, others: Collection[Phone]) -> set[str]:
    """The seats that a guest gets only with the host's consent.

    Sitting down shows a hidden hand. So then only a phone's first pick is free, of seats that no other phone has had,
    and only until the first round is over.
    """
    taken = {seat for other in others for seat in other.seats}
    if not position.secretive:
        return taken
    players, own = position.state.players, phone.held if phone else []
    if own or position.state.turn > len(players):
        return taken | players.keys() - own
    return taken | {seat for other in others if not other.removed for seat in other.held}


def answer(game: Game, phone_id: int, *, agreed: bool) -> None:
    """The host's answer to a phone that asks for seats."""
    with _changing(game.pk):
        phone = get_object_or_404(Phone, game=game.pk, pk=phone_id, removed=False)
        seats = {*phone.seats, *(phone.asks if agreed else ())}
        phone.asks = []
        _hand_over(phone, [name for name in game.players if name in seats])


def remove(game: Game, phone_id: int) -> None:
    """Frees its seats and ends its streams. That browser cannot come back with the same code."""
    with _changing(game.pk):
        phone = get_object_or_404(Phone, game=game.pk, pk=phone_id, removed=False)
        phone.seats, phone.asks, phone.removed = [], [], True
        phone.save()


def keep_seats(played: Game, again: Game) -> None:
    """In a rematch at the same sitting, nobody has to join again. One on another day lets no old guest in."""
    if timezone.now() - played.played_at > SAME_SITTING:
        return
    with _changing(again.pk):
        Phone.objects.bulk_create(
            Phone(game_id=again.pk, digest=phone.digest, name=phone.name, seats=phone.seats, held=phone.seats)
            for phone in Phone.objects.filter(game=played.pk, removed=False)
        )
    with _changing(played.pk):
        pass  # So that its screens look for the next game.


def next_game(visit: Visit) -> Game | None:
    """The same players' latest game after this one, if it is still going and this viewer has a place in it."""
    game = visit.game
    later = Game.objects.filter(owner=game.owner_id, pk__gt=game.pk, ended_at=None).defer("opening", "deal")
    if not visit.viewer.host:
        later = later.filter(phones__digest=visit.caller.digest, phones__removed=False)
    return next((each for each in later if each.players == game.players), None)


def change_code(game: Game) -> str:
    """Phones that have joined stay."""
    with _changing(game.pk):
        code = free_code()
        Game.objects.filter(pk=game.pk).update(code=code)
        Phone.objects.filter(game=game.pk, removed=True).delete()
    return code


def rename(game: Game, title: str) -> None:
    with _changing(game.pk):
        Game.objects.filter(pk=game.pk).update(title=title)


def delete(game: Game) -> None:
    with transaction.atomic():
        _lock(game.pk)
        Game.objects.filter(pk=game.pk).delete()
    spread_end(game.pk)


@contextmanager
def _changing(game_id: int) -> Iterator[None]:
    """One change at a time, which every screen then sees."""
    with transaction.atomic():
        _lock(game_id)
        yield
    spread(positions.load(game_id))


def _lock(game_id: int) -> None:
    if not Game.objects.filter(pk=game_id).update(version=F("version") + 1, stamp=new_stamp()):
        raise Http404("There is no such game.")


def _others(phone: Phone) -> list[Phone]:
    return list(Phone.objects.filter(game=phone.game_id).exclude(pk=phone.pk))


def _hand_over(phone: Phone, seats: list[str]) -> None:
    for other in _others(phone):
        if (left := [seat for seat in other.seats if seat not in seats]) != other.seats:
            other.seats = left
            other.save()
    phone.seats, phone.held = seats, list(dict.fromkeys([*phone.held, *seats]))
    phone.save()


def _unused(device: str, names: set[str]) -> str:
    return next(name for number in range(1, len(names) + 2) if (name := f"{device} {number}") not in names)
