"""Who is asking, and what that makes them at one table."""

import hashlib
import zlib
from typing import NamedTuple

from companion.games.models import Game, Phone
from companion.games.positions import Position

HOST = "Host"


class Caller(NamedTuple):
    member: int | None = None
    digest: str = ""  # Of the browser's secret.
    watching: bool = False  # A shared screen, which shows nobody's hidden cards.
    script: bool = False  # It came with a token, and so has no page on which to pick a seat.


class Viewer(NamedTuple):
    host: bool
    name: str
    seats: tuple[str, ...]
    chose: bool  # False for a host who holds the seats only because nobody else does.
    owner: bool  # The host, even at a shared screen.

    def signature(self, active: str) -> str:
        """Whom the history credits with what this viewer does."""
        if not (self.chose and self.seats):
            return HOST
        return active if active in self.seats else self.seats[0]


def digest_of(secret: str) -> str:
    return secret and hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def phone_of(position: Position, caller: Caller) -> Phone | None:
    return next((phone for phone in position.phones if phone.digest == caller.digest and not phone.removed), None)


def holders(position: Position) -> dict[str, Phone | None]:
    held = {seat: phone for phone in position.phones for seat in phone.seats}
    return {name: held.get(name) for name in position.state.players}


def seat_rows(position: Position) -> list[tuple[str, str, Phone | None]]:
    """For a page: each seat's token, name and phone."""
    return [(initial, *seat) for initial, seat in zip(position.game.initials, holders(position).items(), strict=True)]


def seating_mark(position: Position) -> str:
    """Changes whenever a page of seats would. Such a page asks for itself again with it."""
    phones = [(phone.name, phone.seats, phone.asks) for phone in position.phones if not phone.removed]
    return str(zlib.crc32(repr((list(position.state.players), phones)).encode()))


def viewer_of(position: Position, caller: Caller) -> Viewer:
    """The one access check. To anybody but its host and its guests, a game is as missing as one that never was."""
    host, phone = caller.member == position.game.owner_id, phone_of(position, caller)
    if not (host or phone):
        raise Game.DoesNotExist
    name = phone.name if phone else HOST
    if caller.watching:
        return Viewer(False, name, (), chose=True, owner=host)
    if phone and (phone.seats or not host):
        return Viewer(host, name, tuple(phone.seats), chose=True, owner=host)
    # Holding a seat shows its hand, which nobody is shown unasked.
    alone = bool(position.computers) and len(position.people) == 1
    unasked = position.secretive and not (caller.script or alone)
    free = () if unasked else tuple(seat for seat in position.people if not holders(position)[seat])
    return Viewer(host, name, free, chose=False, owner=host)
