from tests.rules.table import Table


def rivals(board="*#"):
    return Table(players=("Ann", "Ben"), board=board).gain("cop", "sleuth").gain("hero", player="Ben")


def test_x6_parties_fight_and_trade_only_on_one_pile():
    table = rivals("A#B").gain("trinket")
    assert table.refused("scramble", against="hero", attack=["cop"]) == "X6"
    assert table.refused("give", piece="trinket", player="Ben") == "X6"


def test_x6_the_other_player_strikes_back_even_when_down_with_the_cards_it_played():
    table = rivals().gain("spear", player="Ben").do("damage", piece="hero", amount=1)
    assert table.refused("scramble", against="cop", attack=["hero"]) == "X6"
    table.do("play", piece="spear", on="hero").do("scramble", against="hero", attack=["cop", "sleuth"])
    assert (table["hero"]["defense_left"], table["cop"]["defense_left"]) == (0, 2)
    assert table.do("scramble", against="cop", attack=["hero"])["cop"]["defense_left"] == -4
    assert [table.end_turn()[name]["dead"] for name in ("Ann", "Ben")] == [1, 1]


def test_x6_a_traded_character_takes_its_cards_along():
    table = rivals().equip("cop", "training", "trinket").do("give", piece="cop", player="Ben")
    assert (table["training"]["owner"], table["cop"]["attack"], table["Ben"]["score"]) == ("Ben", 3, 3)


def test_x6_only_a_charmed_character_hands_over_its_tools():
    table = rivals().equip("hero", "armor", "training")
    assert table.refused("give", piece="armor", player="Ann") == "X6"
    table.do("scramble", against="hero", charm=["cop", "sleuth"]).do("give", piece="armor", player="Ann")
    assert (table["armor"]["zone"], table["armor"]["owner"]) == ("stock", "Ann")
    assert table.refused("give", piece="training", player="Ann") == "D1"
    assert table.refused("scramble", against="cop", attack=["hero"]) == "X5"
    assert (table["Ben"]["score"], table.end_turn()["hero"]["controller"]) == (1, "Ben")
