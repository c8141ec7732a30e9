"""Phones and their seats, and what the host may change around a game."""

import re
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from collection.shelf import Invalid
from companion.games import notices
from companion.games.access import Visit
from companion.games.changing import changing, lock
from companion.games.live.spreading import spread_end
from companion.games.models import Game, Phone
from companion.games.positions import Position
from companion.games.starting import free_code
from rules.words import listed

MAX_PHONES = 30
NAME_LENGTH = 40
SAME_SITTING = timedelta(hours=2)
_DEVICES = ("iPhone", "iPad", "TV", "Android", "Mac", "Windows")
_UNNAMED = re.compile(rf"({'|'.join(_DEVICES)}|Phone) \d+")


class NotSeated(Invalid):
    """The message is for the person at the phone."""


def join(game: Game, digest: str, browser: str, *, host: bool = False, by_code: bool = False) -> Phone:
    """Lets a browser in, with no seat yet. Joining twice is harmless."""
    with changing(game.pk):
        phones = Phone.objects.filter(game=game.pk)
        if host:
            phones.filter(digest=digest, removed=True).delete()
        if by_code:
            phones.filter(digest=digest).update(invites=True)
        if known := phones.filter(digest=digest).first():
            if known.removed:
                raise NotSeated("The host has removed this phone from the game. Ask them for a new code.")
            return known
        if not host and phones.filter(removed=False).count() >= MAX_PHONES:
            raise NotSeated(f"{MAX_PHONES} phones have joined already. Ask the host to remove one.")
        device = next((name for name in _DEVICES if name in browser), "Phone")
        name = _unused(device, {phone.name for phone in phones})
        return Phone.objects.create(game_id=game.pk, digest=digest, name=name, invites=by_code)


def sit(visit: Visit, wanted: Collection[str], name: str = "", shown_free: Collection[str] = ()) -> Phone:
    """Gives a phone these seats in place of its own, and a new name if there is one.

    A guest gets a seat that is taken only when the host agrees, and keeps its own until then. The host takes it at
    once, unless it is among those that their page showed as free.
    """
    players = list(visit.position.state.players)
    if unknown := [seat for seat in wanted if seat not in players]:
        raise NotSeated(f"Nobody called {unknown[0][:40]} is in this game.")
    if computers := [seat for seat in wanted if seat in visit.position.computers]:
        raise NotSeated(f"The computer plays for {listed(computers)}. Pick another seat.")
    with changing(visit.game.pk):
        phone = Phone.objects.get(game=visit.game.pk, digest=visit.caller.digest, removed=False)
        others = _others(phone)
        for other in others if visit.viewer.host else ():
            if lost := [seat for seat in other.seats if seat in wanted and seat in shown_free]:
                raise NotSeated(f"{other} has just taken the seat of {listed(lost)}. Tick it again to take it over.")
        if name := " ".join(name.split())[:NAME_LENGTH]:
            phone.name = name if all(other.name != name for other in others) else phone.name
        taken = set() if visit.viewer.host else guarded(visit.position, phone, others)
        phone.asks = [seat for seat in players if seat in wanted and seat in taken]
        phone.gives_up = [seat for seat in phone.seats if seat not in wanted and phone.asks]
        seats = {*wanted, *phone.gives_up} - set(phone.asks)
        _hand_over(visit.game, phone, [seat for seat in players if seat in seats], host=visit.viewer.host)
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


def answer(game: Game, phone_id: int, *, agreed: bool, shown: Collection[str] | None = None) -> None:
    """Gives the host's answer to a phone that asks for seats. `shown` is what the host was told that it asks for."""
    with changing(game.pk):
        phone = Phone.objects.get(game=game.pk, pk=phone_id, removed=False)
        if shown is not None and phone.asks and set(shown) != set(phone.asks):
            raise NotSeated(f"{phone} now asks for the seat of {listed(phone.asks)} instead. Answer again.")
        seats = {*phone.seats, *phone.asks} - set(phone.gives_up) if agreed else set(phone.seats)
        phone.asks, phone.gives_up = [], []
        _hand_over(game, phone, [name for name in Game.objects.get(pk=game.pk).players if name in seats])


def remove(game: Game, phone_id: int) -> None:
    """Frees its seats and ends its streams. That browser cannot come back with the same code."""
    with changing(game.pk):
        phone = Phone.objects.get(game=game.pk, pk=phone_id, removed=False)
        phone.seats, phone.asks, phone.gives_up, phone.removed = [], [], [], True
        phone.save()


def keep_seats(played: Game, again: Game) -> None:
    """In a rematch at the same sitting, nobody has to join again. One on another day lets no old guest in."""
    if timezone.now() - played.played_at <= SAME_SITTING:
        for old in Phone.objects.filter(game=played.pk, removed=False):
            seats = [seat for seat in old.seats if seat in again.players]
            again.phones.create(digest=old.digest, name=old.name, seats=seats, held=seats, invites=old.invites)


def next_game(visit: Visit) -> Game | None:
    """The last of this game's rematches, if it is still going and this viewer has a place in it."""
    latest = visit.game
    while again := Game.objects.filter(follows=latest.pk).defer("opening", "deal").first():
        latest = again
    if latest == visit.game or latest.ended_at:
        return None
    seated = visit.viewer.owner or latest.phones.filter(digest=visit.caller.digest, removed=False).exists()
    return latest if seated else None


def change_code(game: Game) -> str:
    """Phones that have joined stay."""
    with changing(game.pk):
        code = free_code()
        Game.objects.filter(pk=game.pk).update(code=code)
        Phone.objects.filter(game=game.pk, removed=True).delete()
        Phone.objects.filter(game=game.pk).update(invites=False)
    return code


def rename(game: Game, title: str) -> None:
    with changing(game.pk):
        Game.objects.filter(pk=game.pk).update(title=title)


def delete(game: Game) -> None:
    with transaction.atomic():
        lock(game.pk)
        Game.objects.filter(pk=game.pk).delete()
    spread_end(game.pk)


def _others(phone: Phone) -> list[Phone]:
    return list(Phone.objects.filter(game=phone.game_id).exclude(pk=phone.pk))


def _hand_over(game: Game, phone: Phone, seats: list[str], *, host: bool = False) -> None:
    """Saves the phone with these seats. A device that has no name yet is called after its first."""
    others = _others(phone)
    if seats and (unnamed := _UNNAMED.fullmatch(phone.name)):
        name = f"{seats[0][:30]}'s {unnamed[1]}"
        phone.name = name if all(other.name != name for other in others) else phone.name
    who = f"The host, on {phone}," if host else str(phone)
    for other in others:
        if lost := [seat for seat in other.seats if seat in seats]:
            other.seats = [seat for seat in other.seats if seat not in lost]
            other.save()
            notices.write(game.pk, f"{who} takes over the seat of {listed(lost)} from {other}.")
    if notices.hides_hands(game) and (new := [seat for seat in seats if seat not in phone.seats]):
        notices.write(game.pk, f"{who} is shown the hidden cards of {listed(new)}.")
    phone.seats, phone.held = seats, list(dict.fromkeys([*phone.held, *seats]))
    phone.save()


def _unused(device: str, names: set[str]) -> str:
    return next(name for number in range(1, len(names) + 2) if (name := f"{device} {number}") not in names)
