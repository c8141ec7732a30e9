from tests.rules.table import Table, bonus, card, character


def test_d1_an_enhancement_is_bound_for_good_unless_the_table_says_otherwise():
    table = Table(players=("Ann", "Ben")).gain("hero", "cop").equip("hero", "training")
    assert table.refused("detach", piece="training") == "D1"
    assert table.refused("attach", piece="training", to="cop") == "D1"
    assert table.refused("give", piece="training", player="Ben") == "D1"
    assert table.do("attach", piece="training", to="cop", force=True)["cop"]["attack"] == 3
    assert table.said == "Cop gets Training. The table's decision, against D1."


def test_d2_a_tool_moves_among_its_own_players_characters():
    table = Table(players=("Ann", "Ben")).gain("hero", "cop").gain("sleuth", player="Ben").equip("hero", "armor")
    table.do("attach", piece="armor", to="cop")
    assert (table["hero"]["defense"], table["cop"]["defense"]) == (4, 4)
    assert table.refused("attach", piece="armor", to="sleuth") == "D2"


def test_d3_a_global_effect_reaches_later_arrivals_and_no_other_player():
    table = Table(players=("Ann", "Ben")).gain("drill").do("play", piece="drill").gain("hero").gain("cop", player="Ben")
    assert (table["hero"]["attack"], table["cop"]["attack"]) == (5, 2)
    assert table.do("discard", piece="drill")["hero"]["attack"] == 4


def test_d3_only_so_many_copies_count():
    table = Table(card("pep", "Global Effect", stacks=2, effects=[bonus(attack=1) | {"who": "party"}]))
    table.gain("hero", "pep1", "pep2", "pep3")
    assert [table.do("play", piece=pep)["hero"]["attack"] for pep in ("pep1", "pep2", "pep3")] == [5, 6, 6]


def test_d4_a_flash_needs_a_user_with_the_energy_and_is_discarded():
    table = Table().gain("hero", "cop", "spear")
    assert table.attempt("play", piece="spear", on="cop").message == "Spear needs Energy 2, and Cop has 0."
    table.do("play", piece="spear")
    assert (table["hero"]["attack"], table["spear"]["zone"]) == (6, "discarded")


def test_d4_a_tool_needs_a_bearer_with_the_skill():
    table = Table(card("badge", "Equipment", requires="Police")).gain("hero", "cop", "badge")
    assert table.refused("attach", piece="badge", to="hero") == "D4"
    assert table.refused("attach", piece="badge", to="cop") is None


def test_d5_an_item_scores_in_stock_or_carried_but_works_only_carried():
    table = Table(card("club", "Item", effects=[bonus(attack=2)])).gain("hero", "club")
    assert (table["Ann"]["score"], table["hero"]["attack"]) == (2, 4)
    table.do("attach", piece="club", to="hero")
    assert (table["Ann"]["score"], table["hero"]["attack"]) == (2, 6)
    assert table.do("play", piece="club")["Ann"]["score"] == 1


def test_d6_replacements_then_additions_then_multipliers_whatever_the_order_of_attaching():
    cards = (
        card("halver", "Equipment", effects=[{"kind": "stat", "times": {"defense": 0.5}}]),
        card("mech", "Equipment", effects=[{"kind": "stat", "at_least": {"defense": 5, "attack": 1}}]),
    )
    table = Table(*cards).gain("hero").equip("hero", "halver", "armor", "mech")
    assert table.sheets["hero"].explain("defense") == "Defense 3 = (Mech 5 + Armor 2) × Halver 1/2"
    assert table["hero"]["attack"] == 4


def test_d6_a_third_of_three_is_one_and_nothing_goes_below_zero():
    curse = card("curse", "Equipment", effects=[{"kind": "stat", "times": {"defense": 0.333}}, bonus(attack=-9)])
    table = Table(curse).gain("sleuth").equip("sleuth", "curse")
    assert (table["sleuth"]["defense"], table["sleuth"]["attack"]) == (1, 0)


def test_d6_every_total_explains_itself():
    table = Table().gain("hero", "drill").equip("hero", "armor", "training").do("play", piece="drill")
    assert table.sheets["hero"].explain("defense") == "Defense 8 = 4 + Drill 1 + Armor 2 + Training 1"


def test_a_bonus_may_be_for_one_character_or_for_the_others():
    suit = card("suit", "Equipment", effects=[bonus(attack=1), bonus(attack=1) | {"only": "Cop"}])
    mascot = character("mascot", effects=[bonus(defense=1) | {"who": "others"}])
    table = Table(suit, mascot).gain("hero", "cop", "mascot").equip("hero", "suit1").equip("cop", "suit2")
    assert [(table[c]["attack"], table[c]["defense"]) for c in ("hero", "cop", "mascot")] == [(5, 5), (4, 3), (3, 3)]


def test_d7_a_two_form_character_changes_form_and_keeps_its_cards():
    table = Table().gain("shifter", "hero").equip("shifter", "armor").do("transform", piece="shifter")
    assert (table["shifter"]["attack"], table["shifter"]["defense"]) == (1, 7)
    assert table.do("transform", piece="shifter")["shifter"]["attack"] == 4
    assert table.refused("transform", piece="hero") == "D7"
