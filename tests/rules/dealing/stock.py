"""Made-up cards and collections for the dealer."""

from collections import Counter
from random import Random

from hypothesis import strategies as st

from rules.cards.card import Card, CardType
from rules.cards.effects import Points
from rules.cards.stats import Stats
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order
from rules.dealing.shapes import SHAPES
from rules.state.board import connected

SKILLS = ("Police", "Cooking", "Magic", "Pilot", "Tech", "Priest")


def character(name, attack=2, defense=2, **more):
    return Card(name, name, CardType.CHARACTER, forms=(Stats(attack, defense, 3, 2, 1),), **more)


def location(name, requires="", **more):
    return Card(name, name, CardType.LOCATION, requires=requires, **more)


def plain(name, kind, **more):
    return Card(name, name, CardType.named(kind), **more)


def collection(characters=14, items=14, powers=30, combat=8, minor=8, major=8, locations=8, copies=1):
    cards = [
        *(character(f"Hero {n}", 1 + n % 5, 2 + n % 3, skills={SKILLS[n % 6]: 1}) for n in range(characters)),
        *(plain(f"Item {n}", "Item") for n in range(items)),
        *(plain(f"Flash {n}", "Flash") for n in range(powers)),
        *(plain(f"Combat {n}", "Combat") for n in range(combat)),
        *(plain(f"Minor {n}", "Minor Disaster", forms=(Stats(n, 3),)) for n in range(minor)),
        *(plain(f"Major {n}", "Major Disaster", forms=(Stats(5 + n, 9),)) for n in range(major)),
        *(location(f"Place {n}", SKILLS[n % 6]) for n in range(locations)),
    ]
    return [(card, copies) for card in cards]


def dealt(stock, count=1, seed=1, **order):
    """That many deals, each with what gave way in it by guarantee."""
    dealer, rng = Dealer(stock, Order(**order)), Random(seed)
    deals = [dealer.deal(rng) for _ in range(count)]
    return [(deal, {each.guarantee: each for each in dealer.gave_way(deal)}) for deal in deals]


def assert_lawful(deal, order, stock):
    assert len({pile.at for pile in deal.piles}) == len(deal.piles) == order.piles
    assert connected([pile.at for pile in deal.piles])
    assert {len(pile.cards) for pile in deal.piles} == {order.pile_size}
    assert [len(hand) for hand in deal.hands] == [7] * order.players
    assert not any(card.is_disaster or card.is_location for hand in deal.hands for card in hand)
    assert all(any(card.is_character for card in hand) for hand in deal.hands)
    everywhere = [pile.at for pile in (*deal.piles, *deal.known)]
    assert connected(everywhere) and len(set(everywhere)) == len(everywhere)
    assert all(pile.cards[0].is_location for pile in deal.known)
    assert Counter(card.id for card in deal.cards()) <= Counter({card.id: copies for card, copies in stock})


def _random_card(name, kind, rng):
    if kind is CardType.CHARACTER:
        skills = {skill: rng.choice((1, 1, 1, 2, -1)) for skill in rng.sample(SKILLS, rng.randrange(4))}
        return character(name, rng.choice((None, 0, 1, 2, 3, 4, 30)), rng.randrange(6), skills=skills)
    if kind.family == "location":
        ways = [" & ".join(rng.sample((*SKILLS, "Magic x2"), rng.randint(1, 2))) for _ in range(rng.randrange(3))]
        return Card(name, name, kind, requires=" or ".join(ways), categories=("Planetary",) * (rng.random() < 0.1))
    return Card(name, name, kind, effects=(Points(2),) * (kind is CardType.ITEM and rng.random() < 0.1))


@st.composite
def collections(draw):
    """Tiny, lopsided and huge ones too: each type has its own number of designs."""
    rng = Random(draw(st.integers(0, 2**32)))
    most = draw(st.sampled_from((1, 2, 5, 100_000)))
    designs = {kind: draw(st.sampled_from((6, 0, 1, 2, 3, 14, 25))) for kind in CardType}
    cards = [_random_card(f"{kind} {n}", kind, rng) for kind, count in designs.items() for n in range(count)]
    return [(card, rng.randint(1, most)) for card in cards]


orders = st.builds(
    Order,
    mode=st.sampled_from(("fair", "fistful")),
    players=st.integers(1, 6),
    piles=st.sampled_from((4, 5, 7, 10, 13, 24)),
    pile_size=st.integers(3, 5),
    shape=st.sampled_from(list(SHAPES)),
    disasters=st.sampled_from(("normal", "gentle", "harsh")),
    draw_pile=st.booleans(),
    known_places=st.booleans(),
)
