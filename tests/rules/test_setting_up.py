from rules.play.seats import as_seen_by, hidden_counts
from rules.screen.telling import tellings
from rules.state.board import connected, labels
from tests.rules.table import Table, bonus, character


def test_u1_piles_join_by_their_sides_and_not_their_corners():
    assert connected([(0, 0), (1, 0), (1, 1)])
    assert not connected([(0, 0), (1, 1)])


def test_piles_are_named_by_column_and_row():
    assert labels([(-1, 5), (25, 6)]) == {(-1, 5): "A1", (25, 6): "AA2"}


def test_u2_a_hand_holds_no_disaster_or_location():
    assert Table().refused("gain", player="Ann", card="bug", as_="bug") == "U2"
    assert Table().refused("gain", player="Ann", card="inn", as_="inn") == "U2"


def test_u4_drawing_needs_the_option_and_takes_the_whole_turn():
    assert Table().refused("draw", card="trinket", as_="a") == "U4"
    table = Table(players=("Ann", "Ben"), draw_pile=True).do("draw", card="trinket", as_="a")
    assert (table["Ann"]["items"], table.state["active"]) == (1, "Ben")
    assert table.scavenge("trinket").refused("draw", card="trinket", as_="b") == "U4"


def test_u4_a_disaster_drawn_is_discarded_and_replaced():
    table = Table(draw_pile=True).do("draw", card="bug", as_="bug")
    assert (table["bug"]["zone"], table.state["turn"]) == ("discarded", 1)
    assert table.do("draw", card="hero", as_="hero").state["turn"] == 2


def test_u5_a_known_place_joins_the_board_face_up():
    assert Table(board="A#").refused("lay", card="inn", as_="inn", at=[2, 0]) == "U5"
    table = Table(board="A#", known_places=True).gain("hero").do("lay", card="inn", as_="inn", at=[2, 0])
    assert table.state["piles"]["2,0"] == {"face_down": 0, "hole": False}
    assert table.refused("lay", card="field", as_="field", at=[3, 1]) == "U1"
    assert table.do("move", to=[2, 0])["Ann"]["at"] == [2, 0]


def test_u6_a_token_starts_beside_any_pile_and_stepping_on_costs_one():
    table = Table(character("rock", movement=0), board="########").gain("hero")
    assert table.refused("reveal", card="trinket", as_="a") == "U6"
    assert table.gain("rock").refused("move", to=[7, 0]) == "M1"
    assert table.do("discard", piece="rock").do("move", to=[7, 0])["Ann"]["at"] == [7, 0]


def hidden_table():
    mascot = character("mascot", effects=[bonus(attack=1) | {"who": "others"}])
    return Table(mascot, players=("Ann", "Ben"), hidden_cards=True).gain("trinket", "hero", "mascot", "armor")


def test_u7_another_seat_sees_one_character_and_a_count():
    game = hidden_table().game
    seen = as_seen_by(game, ["Ben"])
    assert (list(seen.pieces), list(seen.cards)) == (["hero"], ["hero"])
    assert hidden_counts(game, ["Ben"]) == {"Ann": 3}
    assert as_seen_by(game, ["Ann"]).pieces == game.pieces


def test_u7_a_card_is_shown_when_it_is_used_and_all_are_at_the_end():
    table = hidden_table().do("attach", piece="armor", to="hero")
    assert list(as_seen_by(table.game, ["Ben"]).pieces) == ["hero", "armor"]
    assert len(as_seen_by(table.do("end_game").game, ["Ben"]).pieces) == 4


def test_u7_another_character_turns_face_up_when_the_first_dies():
    assert "mascot" in as_seen_by(hidden_table().do("slay", piece="hero").game, ["Ben"]).pieces


def test_u7_history_names_a_hidden_card_to_its_owner_alone():
    table = hidden_table()
    before = table.game
    table.gain("car")
    lines = tellings(before, table.log.standing[-1].events, table.game)
    assert lines == {"": "Ann gains a hidden card.", "Ann": "Ann gains Car."}
