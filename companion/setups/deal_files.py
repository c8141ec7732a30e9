"""Reading back what `animayhem deal --json` printed."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from collection.shelf import Member, definitions
from companion.games.files import decode_file
from companion.setups.choices import SetupRefused
from rules.dealing.deals import Deal, Pile
from rules.play.commands import Id, MalformedError
from rules.play.game_file import MAX_PILES
from rules.state.board import Place
from rules.state.game import MAX_PLAYERS

Cards = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=20)]


class _Pile(Struct):
    at: Place
    cards: Cards


class _Deal(Struct):
    piles: Annotated[tuple[_Pile, ...], Meta(min_length=1, max_length=MAX_PILES // 2)]
    hands: Annotated[tuple[Cards, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    known_places: Annotated[tuple[_Pile, ...], Meta(max_length=20)] = ()
    draw_pile: Annotated[tuple[Id, ...], Meta(max_length=500)] = ()


def read_deal(member: Member, path: Path) -> Deal:
    """Gives the file's first deal. Raises SetupRefused, naming the file and the cause."""
    try:
        with path.open("rb") as stream:
            data = decode_file(stream)
        return _with_cards(member, msgspec.convert(data[0] if isinstance(data, list) and data else data, _Deal))
    except OSError as error:
        raise SetupRefused(f"Cannot read {path}: {error.strerror}.") from None
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise SetupRefused(f"{path} is not what `deal --json` prints: {fault}.") from None
    except MalformedError as fault:
        raise SetupRefused(f"{path}: {fault}.") from None


def _with_cards(member: Member, read: _Deal) -> Deal:
    everywhere = (*read.piles, *read.known_places)
    ids = {card for cards in (*(pile.cards for pile in everywhere), *read.hands, read.draw_pile) for card in cards}
    found = definitions(member, ids)
    for card in sorted(ids - found.keys()):
        raise MalformedError(f"“{card}” is not in the catalogue")
    if len({pile.at for pile in everywhere}) < len(everywhere):
        raise MalformedError("Two piles lie at one place")
    if len({len(pile.cards) for pile in read.piles}) > 1:
        raise MalformedError("The piles must all have the same number of cards, since they are reshuffled")
    for seat, hand in enumerate(read.hands):
        if not all(found[card].fits_hand for card in hand) or not any(found[card].is_character for card in hand):
            raise MalformedError(f"The hand of seat {seat} needs a Character, and no Disaster or Location")
    if not all(len(pile.cards) == 1 and found[pile.cards[0]].is_location for pile in read.known_places):
        raise MalformedError("Each of `known_places` must be one Location")
    piles, known = (
        tuple(Pile(pile.at, tuple(found[card] for card in pile.cards)) for pile in some)
        for some in (read.piles, read.known_places)
    )
    hands = tuple(tuple(found[card] for card in hand) for hand in read.hands)
    return Deal(piles, hands, known, tuple(found[card] for card in read.draw_pile))
