"""The demo cards: our own invention, so that the site can be tried without the community's list."""

from collection.demo.deck import SET_NAME, DemoCard, demo_cards
from collection.demo.faces import draw_face

__all__ = ["SET_NAME", "DemoCard", "demo_cards", "draw_face"]
