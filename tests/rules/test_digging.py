from msgspec.structs import replace

from rules.play.commands import read_command
from rules.play.deciding import decide
from rules.play.game_file import read_game_file
from tests.rules.table import CARDS, Table, flash, trap

CATALOGUE = {card.id: replace(card, automation="full") for card in CARDS}


def dug(*stack):
    """The cards that one tap turns up from a known pile, with where each then is."""
    game = read_game_file(
        {"players": ["Ann"], "board": [[0, 0]], "start": {"Ann": [0, 0]}, "stacks": {"0,0": stack}}
    ).opening()
    for command in ({"do": "gain", "player": "Ann", "card": "hero", "as": "hero"}, {"do": "dig"}):
        game = decide(game, read_command(command), CATALOGUE).game
    return [(piece.card, piece.zone) for piece in game.pieces.values()][1:]


def test_a_known_pile_is_dug_until_something_needs_a_decision():
    assert dug("trinket", "inn", "cop") == [("trinket", "stock"), ("inn", "board"), ("cop", "party")]
    assert dug("trinket", "bug", "cop") == [("trinket", "stock"), ("bug", "board")]
    assert dug("church", "cop", "cop") == [("church", "board")]


def test_a_named_card_is_taken_unless_its_hole_would_cut_the_way():
    def last(board):
        table = Table(board=board).gain("hero").scavenge("trinket1", "trinket2")
        return table.do("dig", card="cop", **{"as": "cop"}).game.pieces["cop"].zone

    assert (last("A##"), last("#A#")) == ("party", "board")


def test_a_disaster_that_does_not_fight_befalls_at_once():
    table = Table(trap("curse", {"kind": "damage", "who": "party", "amount": 1}, automation="full")).gain("hero")
    assert table.do("dig", card="curse").game.pieces["hero"].damage == 1


def test_a_dig_that_follows_a_move_is_skipped_where_it_cannot_be_done():
    table = Table(board="A#").gain("hero").reveal("church")
    assert table.refused("dig", card="cop")
    assert len(table.do("dig", card="cop", if_able=True).game.pieces) == 2


def test_a_card_that_only_changes_stats_does_not_hold_up_a_disaster_that_has_none():
    sap = flash("sap", {"kind": "stat", "who": "opponent", "add": {"attack": -1}})
    curse = trap("curse", {"kind": "damage", "who": "party", "amount": 1}, automation="full")
    assert Table(sap, curse).gain("hero", "sap").do("dig", card="curse").game.pieces["hero"].damage == 1
