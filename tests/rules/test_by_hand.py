from tests.rules.table import Table, flash


def test_a_stat_is_adjusted_for_the_turn_or_for_good_under_a_label():
    table = Table().gain("hero").do("adjust", piece="hero", stat="attack", amount=2, label="Pep talk")
    for _ in range(2):
        table.do("adjust", piece="hero", stat="attack", amount=-1, lasts="turn")
    assert table.sheets["hero"].explain("attack") == "Attack 4 = 4 + Pep talk 2 − by hand 2"
    assert table.end_turn()["hero"]["attack"] == 6
    assert table.do("unadjust", piece="hero", boost=1)["hero"]["attack"] == 4


def test_a_score_is_adjusted_for_the_turn_or_for_good():
    table = Table().do("score", player="Ann", amount=3).do("score", player="Ann", amount=1, lasts="turn")
    assert [table["Ann"]["score"], table.end_turn()["Ann"]["score"]] == [4, 3]


def test_a_nameless_item_and_a_typed_character_need_no_catalogue():
    typed = {"type": "Character", "name": "Guest", "stats": {"defense": 5}}
    table = Table().do("gain", player="Ann", typed={}, as_="item").do("gain", player="Ann", typed=typed, as_="guest")
    assert (table["Ann"]["score"], table["guest"]["defense"], table["guest"]["attack"]) == (2, 5, None)


def test_the_dead_are_revived_without_the_cards_they_lost():
    table = Table().gain("hero").equip("hero", "armor").do("slay", piece="hero").do("revive", piece="hero")
    assert (table["Ann"]["score"], table["hero"]["defense"]) == (1, 4)
    assert table.do("revive", piece="armor")["armor"]["zone"] == "stock"


def test_a_wrongly_named_card_is_swapped():
    table = Table().gain("cop").equip("cop", "armor").do("damage", piece="cop", amount=1)
    assert table.do("swap", piece="cop", card="hero")["cop"]["defense_left"] == 5
    table.do("swap", piece="cop", card="trinket")
    assert (table["cop"]["zone"], table["armor"]["zone"], table.said) == (
        "stock",
        "stock",
        "Armor goes back to Ann's stock. Hero was really Trinket.",
    )


def test_a_misdealt_pile_is_recounted_and_a_token_sent_anywhere():
    table = Table(board="A########").do("restack", at=[8, 0], face_down=4).do("send", player="Ann", to=[8, 0])
    assert (table.state["piles"]["8,0"]["face_down"], table["Ann"]["at"]) == (4, [8, 0])


def test_a_card_with_nothing_to_be_played_on_is_simply_used_up():
    table = Table(flash("banish", {"kind": "defeat", "who": "target"})).gain("hero", "banish")
    assert table.do("play", piece="banish")["banish"]["zone"] == "discarded"


def test_an_item_that_was_really_a_disaster_goes_back_face_up_and_the_pile_is_counted_once():
    table = Table(board="A#").gain("hero").scavenge("trinket").do("swap", piece="trinket", card="bug")
    piece = table.game.pieces["trinket"]
    assert (piece.zone, piece.at, piece.owner, table.game.pile((0, 0)).face_down) == ("board", (0, 0), None, 2)
    assert table.do("undo").do("move", to=[1, 0]).refused("swap", piece="trinket", card="bug")
