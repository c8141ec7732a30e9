from random import Random

import pytest

from collection.demo import demo_cards
from rules.play.commands import read_command
from rules.play.game_file import read_game_file
from rules.play.log import Log
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.screen import screen_of
from tests.rules.chance import any_command
from tests.rules.dealt import positions, started, table_and_hands

CARDS = {card.id: card.definition for card in demo_cards()}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_what_is_kept_from_tap_to_tap_never_shows_on_any_seats_screen(seed):
    file = {"players": ["Ann", "Ben"], "board": [[0, 0], [1, 0], [0, 1]], "options": {"hidden_cards": seed == 0}}
    log, chance, kept = Log(read_game_file(file).opening(), CARDS), Random(seed), {}
    for _ in range(250):
        if not log.do(read_command(any_command(chance, log.game, CARDS))):
            for seats in (["Ann", "Ben"], ["Ben"])[: 1 + (seed == 0)]:
                seen = as_seen_by(log.game, seats)
                assert screen_of(Sheets(seen, log.sheets), kept) == screen_of(Sheets(seen))
    assert len(kept) > 5


@pytest.mark.real_list
def test_nor_does_it_in_games_with_the_real_cards(real_cards):
    for seed in range(8):
        chance, kept = Random(seed), {}
        log = started(*table_and_hands(chance, real_cards), real_cards)
        for _ in positions(chance, log, 40):
            assert screen_of(log.sheets, kept) == screen_of(Sheets(log.game))
