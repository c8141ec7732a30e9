from rules.play.routes import Routes
from tests.rules.table import Table, bonus, card, flash


def lit(table):
    return dict(reversed(list(Routes(table.sheets, table.game.active).ways())))


def test_m1_a_party_moves_as_far_as_its_slowest_once_a_turn():
    table = Table(board="A####").gain("hero", "cop")
    assert table.refused("move", to=[3, 0]) == "M1"
    assert table.do("move", to=[1, 0]).refused("move", to=[2, 0]) == "M1"
    assert table.end_turn().do("move", to=[3, 0])["Ann"]["at"] == [3, 0]


def test_m1_a_vehicle_must_be_equipped_and_seat_the_whole_party():
    table = Table(board="A######").gain("hero", "cop", "car")
    assert table.refused("move", to=[5, 0], ride="car") == "M1"
    table.do("attach", piece="car", to="cop")
    assert lit(table) == {(1, 0): None, (2, 0): None, (3, 0): "car", (4, 0): "car", (5, 0): "car"}
    assert table.gain("sleuth").refused("move", to=[5, 0], ride="car") == "M1"
    assert table.do("undo").do("move", to=[5, 0], ride="car")["Ann"]["movement"] == 2


def test_m1_cards_can_speed_a_vehicle_grant_a_move_or_hold_the_party():
    cards = (
        card("turbo", "Enhancement", effects=[bonus(movement=1) | {"who": "vehicles"}]),
        flash("dash", {"kind": "move_again"}),
        flash("glue", {"kind": "hold", "stops": "move"}),
    )
    table = Table(*cards, board="A#######").gain("cop", "dash", "glue").equip("cop", "car", "turbo")
    table.do("move", to=[6, 0], ride="car").do("play", piece="dash").do("move", to=[7, 0]).end_turn()
    assert table.do("play", piece="glue").refused("move", to=[6, 0]) == "C4"


def test_m2_a_step_goes_to_any_of_eight_neighbours_and_only_over_piles():
    table = Table(board="A.# #.# ###").gain("cop")
    assert set(lit(table)) == {(0, 1), (0, 2), (1, 2)}
    assert table.refused("move", to=[1, 0]) == "M2"


def on_the_far_side_of(location, **options):
    table = Table(board="#A#", **options).gain("hero").reveal(location)
    return table.do("move", to=[0, 0]).end_turn()


def test_m3_a_planet_may_be_left_and_crossed_but_not_stopped_on_without_access():
    table = on_the_far_side_of("moon", locations_block=True)
    assert table.refused("move", to=[1, 0]) == "M3"
    assert set(lit(table)) == {(2, 0)}
    assert table.equip("hero", "shuttle").do("move", to=[1, 0]).scavenge("trinket")["Ann"]["items"] == 1


def test_m3_a_planet_turned_up_underfoot_cannot_be_scavenged():
    table = Table(board="A#").gain("hero", "shuttle").reveal("moon")
    assert (table["moon"]["open"], table.refused("reveal", card="trinket", as_="a")) == (False, "M3")


def test_m4_a_shut_location_is_crossed_freely_unless_locations_block():
    assert on_the_far_side_of("church").refused("move", to=[2, 0]) is None
    table = on_the_far_side_of("church", locations_block=True)
    assert table.refused("move", to=[2, 0]) == "M4"
    assert set(lit(table)) == {(1, 0)}
    assert table.gain("sleuth").refused("move", to=[2, 0]) is None


def test_m5_the_party_floats_in_the_hole_it_made_and_the_hole_cuts_the_path():
    table = Table(board="#A#", pile_size=1).gain("hero").scavenge("trinket")
    assert table.state["piles"]["1,0"]["hole"]
    assert table.refused("move", to=[0, 0]) == "M5"
    table.end_turn().do("move", to=[0, 0]).end_turn()
    assert [table.refused("move", to=place) for place in ([1, 0], [2, 0])] == ["M5", "M5"]
    assert table.equip("hero", "shuttle").refused("move", to=[2, 0]) is None


def test_m5_defeating_a_piles_last_card_leaves_a_hole_too():
    table = Table(board="A#", pile_size=1).gain("hero").reveal("bug")
    assert not table.state["piles"]["0,0"]["hole"]
    assert table.do("scramble", against="bug", attack=["hero"]).state["piles"]["0,0"]["hole"]


def test_m5_the_last_card_may_be_left_face_up_or_face_down():
    table = Table(board="A#", pile_size=2).gain("hero").reveal("trinket1")
    assert table.refused("leave", piece="trinket1") == "M5"
    table.do("take", piece="trinket1").reveal("trinket2").do("leave", piece="trinket2")
    assert (table["trinket2"]["zone"], table.state["piles"]["0,0"]) == ("board", {"face_down": 0, "hole": False})
    table.do("leave", piece="trinket2", face_down=True)
    assert ("trinket2" in table.state["pieces"], table.state["piles"]["0,0"]["face_down"]) == (False, 1)


def test_without_a_board_nothing_about_position_is_checked():
    table = Table().gain("hero").reveal("ogre").reveal("church").scavenge("trinket")
    assert table.do("move", to=[40, 40]).do("move", to=[0, 0]).state["piles"] == {}
