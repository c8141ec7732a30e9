"""Every real card goes through the engine, and onto the screen, in each way that it can be used."""

import pytest

from rules.cards.card import ATTACHABLE, CardType
from rules.screen import screen_of
from tests.rules.table import Table

pytestmark = pytest.mark.real_list


def table_for(card):
    """Two parties on one pile, with something for most cards to act on."""
    table = Table(card, players=("Ann", "Ben"), board="*# ##", pile_size=5)
    table.gain("hero", "cop", "trinket", "spear").equip("cop", "car").gain("sleuth", player="Ben")
    return table.do("damage", piece="cop", amount=1)


def insist(table, do, **fields):
    """What the rules refuse, the table may force."""
    if table.attempt(do, **fields):
        table.do(do, **fields, force=True)
    assert table.said
    screen_of(table.sheets)


def finish(table):
    for _ in range(3):
        if not table.game.over:
            insist(table, "end_turn")


def in_hand(card):
    table = table_for(card)
    insist(table, "gain", player="Ann", card=card.id, as_="it")
    assert table["it"]["zone"] == ("party" if card.is_character else "stock")
    if card.type in ATTACHABLE:
        insist(table, "attach", piece="it", to="hero")
        assert table["it"]["zone"] == "attached"
    return table.reveal("ogre")


def of_type(real_cards, kind):
    return [card for card in real_cards.values() if card.type is kind]


@pytest.mark.parametrize("kind", CardType)
def test_every_card_can_be_turned_up_and_then_taken_or_faced(real_cards, kind):
    for card in of_type(real_cards, kind):
        table = table_for(card)
        insist(table, "reveal", card=card.id, as_="it", wait=True)
        assert table["it"]["zone"] == "board", card.id
        if card.fits_hand:
            insist(table, "take", piece="it")
            assert table["it"]["owner"] == "Ann", card.id
        elif card.fights or card.forms[0].defense:
            insist(table, "scramble", against="it", victim="hero", attack=["hero"], charm=["cop"])
        elif card.is_disaster and not card.stays:
            insist(table, "scramble", against="it", victim="hero")
            while table.game.pending:
                table.do("choose", option=table.game.pending.default)
            assert table["it"]["zone"] != "board", card.id
        finish(table)


@pytest.mark.parametrize("kind", [kind for kind in CardType if kind.family not in ("location", "disaster")])
def test_every_card_can_be_gained_attached_and_taken_into_a_fight(real_cards, kind):
    for card in of_type(real_cards, kind):
        table = in_hand(card)
        if kind in (CardType.GLOBAL_EFFECT, CardType.FLASH) and (card.effects or not card.plays):
            insist(table, "play", piece="it")
            assert table["it"]["zone"] != "stock", card.id
        fighter = "it" if card.is_character else "hero"
        insist(table, "scramble", against="ogre", victim=fighter, attack=[fighter])
        finish(table)


@pytest.mark.parametrize("kind", CardType)
def test_every_play_of_every_card_can_be_made(real_cards, kind):
    for card in of_type(real_cards, kind):
        for way in range(len(card.plays)):
            table = in_hand(card) if card.fits_hand else table_for(card).do("reveal", card=card.id, as_="it", wait=True)
            aims = (
                {},
                *({"on": piece} for piece in ("hero", "cop", "ogre", "sleuth", "car") if piece in table.game.pieces),
            )
            if all(table.attempt("play", piece="it", way=way, **aim) for aim in aims):
                insist(table, "play", piece="it", way=way)
            assert card.name in table.said or card.plays[way].name in table.said, card.id
            finish(table)
