"""What a game starts from. Games ask this module, and keep a copy: a setup can be deleted."""

from dataclasses import dataclass, field, replace

from collection.shelf import Member, definitions
from companion.games.models import Game
from companion.setups.choices import Method
from companion.setups.dealing import reshuffle
from companion.setups.models import Setup
from rules.cards.card import Card
from rules.state.board import Place


@dataclass(frozen=True)
class Start:
    """After a recipe or a bare map nobody knows the cards, so all from `hands` on is empty."""

    setup_id: int | None  # None for a game on screen.
    name: str
    players: list[str]
    board: list[Place]  # The face-down piles.
    pile_size: int
    options: dict[str, bool]  # U4 and U5.
    target: int | None  # For solitaire.
    hands: list[list[str]] = field(default_factory=list)  # In the order of `players`, Characters first.
    known_places: dict[Place, str] = field(default_factory=dict)  # Face-up Locations, beside the board.
    board_cards: list[str] = field(default_factory=list)  # A copy each, sorted, so that the order tells nothing.
    draw_pile: list[str] = field(default_factory=list)  # Likewise.
    piles: dict[Place, list[str]] = field(default_factory=dict)  # Top card first. Only if dealt exactly: a spoiler.
    cards: dict[str, Card] = field(default_factory=dict)  # Every card above, with the newest facts about it.


def start_of(owner: Member, setup_id: int, method: str | None = None) -> Start:
    """`method` is the one that the host's page showed. Raises DoesNotExist for another member's setup."""
    setup = Setup.objects.one(owner, setup_id)
    if method in setup.methods:
        setup.chosen["method"] = method
    choices, deal = setup.choices, setup.deal
    start = Start(
        setup_id=setup.pk,
        name=str(setup),
        players=setup.players,
        board=list(setup.board),
        pile_size=choices.pile_size,
        options={"draw_pile": choices.draw_pile, "known_places": choices.known_places},
        target=choices.target if choices.players == 1 else None,
    )
    if not setup.names_cards:
        return start
    exact = deal.piles if choices.method == "exact" else ()
    return replace(
        start,
        hands=[[card.id for card in hand] for hand in deal.hands],
        known_places={pile.at: pile.cards[0].id for pile in deal.known},
        board_cards=sorted(card.id for card in deal.board),
        draw_pile=sorted(card.id for card in deal.draw_pile),
        piles={pile.at: [card.id for card in pile.cards] for pile in exact},
        cards=_as_known_today(owner, {card.id: card for card in sorted(deal.cards(), key=lambda card: card.id)}),
    )


def _as_known_today(owner: Member, dealt: dict[str, Card]) -> dict[str, Card]:
    """A card that has since been deleted, or given another type, stays as it was dealt, so that the deal holds."""
    known = definitions(owner, dealt)
    return dealt | {name: card for name, card in known.items() if card.type is dealt[name].type}


def rematch_of(owner: Member, setup_id: int, game: Game | None = None) -> Start:
    """Saves a reshuffle of the same cards, and starts from that as `game` did, or else the setup's newest game.

    Raises DoesNotExist as `start_of` does.
    """
    setup = Setup.objects.one(owner, setup_id)
    game = game or Game.objects.filter(setup=setup).order_by("pk").last()
    return start_of(owner, reshuffle(setup, _method_played(game, setup) if game else None).pk)


def _method_played(game: Game, setup: Setup) -> Method:
    """Told from what the game was given, since the setup only knows which of its tabs was opened last."""
    if not game.dealt_until:
        return "recipe" if setup.names_cards else setup.choices.method
    return "exact" if game.file.stacks else "pull"


def was_pulled(setup: Setup) -> bool:
    """Whether the very cards that were dealt have been fetched, or are about to be."""
    played = Game.objects.filter(setup=setup, dealt_until__gt=0)
    return setup.names_cards or bool(setup.pulled) or played.exists()
