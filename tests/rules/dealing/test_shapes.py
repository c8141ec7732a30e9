from random import Random

import pytest

from rules.dealing.shapes import SHAPES, BadShape, extent, lay_out, own_shape, playing_time, shape_named, table_space
from rules.state.board import connected, sides


def drawn(board):
    columns, rows = extent(board)
    return ["".join("#" if (x, y) in board else "." for x in range(columns)) for y in range(rows)]


def touches(board):
    return [sum(side in board for side in sides(place)) for place in board]


@pytest.mark.parametrize("shape", SHAPES)
def test_u1_every_shape_is_connected_at_every_size(shape):
    for piles in range(4, 61):
        board = lay_out(shape, piles, Random(piles))
        assert len(set(board)) == len(board) == piles
        assert connected(board)


@pytest.mark.parametrize(
    ("shape", "piles", "picture"),
    [
        ("grid", 10, ["#####", "#####"]),
        ("grid", 11, ["####", "####", "###."]),
        ("ring", 10, ["####", "#..#", "####"]),
        ("ring", 9, ["###.", "#.##", "###."]),
        ("cross", 9, ["..#..", "..#..", "#####", "..#..", "..#.."]),
        ("f", 10, ["####", "#...", "###.", "#...", "#..."]),
        ("line", 4, ["####"]),
    ],
)
def test_shapes_look_like_their_names(shape, piles, picture):
    assert drawn(lay_out(shape, piles, Random(0))) == picture


def test_a_tree_has_no_loops_and_differs_from_deal_to_deal():
    trees = {lay_out("tree", 20, Random(seed)) for seed in range(10)}
    assert len(trees) == 10
    assert all(sum(touches(tree)) == 2 * 19 for tree in trees)


def test_islands_are_clumps_that_come_apart_when_a_bridge_is_lifted():
    for seed in range(10):
        board = lay_out("islands", 24, Random(seed))
        assert sum(touches(board)) > 2 * 24
        assert any(not connected(set(board) - {place}) for place in board)


@pytest.mark.parametrize(("words", "shape"), [("F", "f"), ("letter-f", "f"), ("Random tree", "tree"), ("blob", None)])
def test_shapes_are_known_by_what_people_call_them(words, shape):
    assert shape_named(words) == shape


@pytest.mark.parametrize("piles", [3, 61])
def test_a_board_has_4_to_60_piles(piles):
    with pytest.raises(BadShape, match=f"4 to 60 piles, not {piles}"):
        lay_out("grid", piles, Random(0))


def test_u1_piles_that_touch_only_at_a_corner_are_not_joined():
    with pytest.raises(BadShape, match="one piece"):
        own_shape([(0, 0), (1, 0), (2, 1), (3, 1)])


def test_a_shape_of_ones_own_moves_to_the_corner():
    assert own_shape([(6, 5), (5, 5), (5, 6), (5, 7), (5, 5)]) == ((0, 0), (1, 0), (0, 1), (0, 2))


def test_u1_ten_piles_last_20_to_30_minutes_and_fit_a_small_table():
    assert playing_time(10, 3) == (20, 30)
    assert playing_time(20, 5) == (65, 100)
    assert table_space(lay_out("grid", 10, Random(0))) == (42, 22)
