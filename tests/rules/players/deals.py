"""Deals of the invented cards, with options picked by a seed."""

from random import Random

from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order
from rules.state.game import Options
from tests.rules.way_out.fights import INVENTED

SWITCHES = ("hidden_cards", "strict_phases", "locations_block", "bonk", "charm_stops_blow", "protect")


def invented(seed, players=2, **fixed):
    rng = Random(seed)
    order = Order("fistful", players, piles=6, draw_pile=rng.random() < 0.3, known_places=rng.random() < 0.3)
    options = Options(**{name: rng.random() < 0.3 for name in SWITCHES} | fixed)
    return Dealer([(card, 3) for card in INVENTED], order).deal(rng), options
