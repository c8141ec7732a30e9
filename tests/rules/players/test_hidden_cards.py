"""No policy's choice changes when the cards that are hidden from it change."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.play.seats import secrets
from rules.play.sheets import Sheets
from rules.players.foresight import view_of
from rules.players.levels import POLICIES, advise, next_move
from rules.players.simulation import Table
from rules.state.game import Pile
from tests.rules.players.deals import invented
from tests.rules.table import Table as Tabletop
from tests.rules.table import bonus, trap
from tests.rules.way_out.fights import INVENTED


def with_other_secrets(game, seat, rng):
    """Every face-down card that the seat has not seen is another, and so are its rivals' hidden cards and the seed."""

    def others(cards):
        return tuple(each if seat in each.seen_by else replace(each, card=rng.choice(INVENTED).id) for each in cards)

    swapped = {}
    for name in sorted(secrets(game, [seat])):
        piece = game.pieces[name]
        alike = [card for card in INVENTED if card.fits_hand and card.is_character == game.card(piece).is_character]
        swapped[name] = replace(piece, card=rng.choice(alike).id, form=1)
    return replace(
        game,
        piles={name: Pile(pile.at, others(pile.cards)) for name, pile in game.piles.items()},
        draw_pile=others(game.draw_pile),
        pieces=game.pieces | swapped,
        cards={card.id: card.pinned for card in INVENTED} | game.cards,
        seed=game.seed + 1,
    ), len(swapped)


@pytest.mark.parametrize("level", POLICIES)
@pytest.mark.parametrize("hidden_cards", [False, True])
def test_no_choice_changes_when_the_cards_hidden_from_the_player_change(level, hidden_cards):
    table, rng = Table(*invented(4, hidden_cards=hidden_cards), seed=4), Random(0)
    levels, compared, hands_changed = dict.fromkeys(table.sheets.game.players, level), 0, 0
    while compared < 80 and (move := next_move(table.sheets, levels, table.rng)):
        seat, advice = move
        other, swapped = with_other_secrets(table.sheets.game, seat, rng)
        asked = [advise(sheets, seat, level, Random(compared)) for sheets in (table.sheets, Sheets(other))]
        assert asked[0] == asked[1]
        compared, hands_changed = compared + 1, hands_changed + swapped
        table.do(advice.action)
    assert compared > 20
    assert bool(hands_changed) == hidden_cards


def test_u7_a_hidden_character_is_shown_when_a_card_is_stuck_on_it_so_that_every_seat_still_has_a_view():
    burr = trap("burr", {"kind": "put", "who": "card", "to": "attached", "onto": "party"}, effects=[bonus(attack=-1)])
    table = Tabletop(burr, players=("Ann", "Ben"), hidden_cards=True).gain("hero", "cop").reveal("burr")
    table.do("choose", option="cop")
    assert view_of(table.sheets, "Ben")["cop"].stat("attack") == 1
