"""Games whose cards the app holds. No setup is saved, since its page would show what lies face down."""

from collections.abc import Sequence
from typing import Any

from collection.shelf import Member, is_demo_card, owned_counts
from companion.games import starting
from companion.games.models import Game
from companion.setups.choices import Choices
from companion.setups.dealing import deals
from companion.setups.starting import Start

CARDS = {"owned": "My cards", "demo": "The demo cards"}
PILES = 10


def kinds_owned(owner: Member) -> list[str]:
    """The keys of CARDS that this member has any of, their own first."""
    demo = {is_demo_card(card) for card in owned_counts(owner)}
    return [kind for kind in CARDS if (kind == "demo") in demo]


def start_on_screen(
    owner: Member, table: dict[str, Any], cards: str, piles: int = PILES, title: str = "", seed: int | None = None
) -> Game:
    """`table` gives `players`, `options` and `computers`, as a game file does. Raises SetupRefused or MalformedError.

    The gentler rules come with gentler Disasters.
    """
    players: Sequence[str] = table["players"]
    options = table["options"]
    choices = Choices(
        players=len(players),
        piles=piles,
        disasters="gentle" if options.get("bonk") else "normal",
        draw_pile=bool(options.get("draw_pile")),
        method="exact",
        only="is:demo" if cards == "demo" else "-is:demo",
    )
    deal = next(deals(owner, choices, seed, 1)).deal
    dealt = Start(
        setup_id=None,
        name=title,
        players=list(players),
        board=[pile.at for pile in deal.piles],
        pile_size=choices.pile_size,
        options={},
        target=choices.target if len(players) == 1 else None,
        hands=[[card.id for card in hand] for hand in deal.hands],
        draw_pile=[card.id for card in deal.draw_pile],
        piles={pile.at: [card.id for card in pile.cards] for pile in deal.piles},
        cards={card.id: card for card in sorted(deal.cards(), key=lambda card: card.id)},
    )
    return starting.start_from(owner, dealt, table, title, on_screen=True).game


def dealt_again(game: Game, table: dict[str, Any]) -> Game:
    """A rematch on screen is a new deal, since nobody has cards to fetch."""
    cards = "demo" if all(map(is_demo_card, game.file.face_down)) else "owned"
    table = table | {"start": {}}
    return start_on_screen(game.owner, table, cards, len(game.file.board or ()), game.title)
