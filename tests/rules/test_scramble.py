from tests.rules.table import Table, bonus, card, character, disaster, flash


def facing(threat, *cards, **options):
    return Table(*cards, board="A#", **options).gain("hero", "cop", "sleuth").reveal(threat)


def left(table, *pieces):
    return [table[piece]["defense_left"] for piece in pieces]


def test_x1_the_blow_always_lands_and_a_felled_victim_still_strikes_back():
    table = facing("bug").do("scramble", against="bug", victim="cop", attack=["cop", "sleuth"])
    assert (table["bug"]["zone"], left(table, "cop")) == ("discarded", [-1])


def test_x1_the_player_picks_the_victim():
    assert facing("bug").refused("scramble", against="bug", attack=["hero"]) == "X1"


def test_x2_attack_lasts_one_exchange_and_defense_the_turn():
    table = (
        facing("ogre").gain("spear", "parry").do("play", piece="spear", on="hero").do("play", piece="parry", on="hero")
    )
    table.do("scramble", against="ogre", victim="hero", attack=["hero"])
    assert (table["hero"]["attack"], left(table, "hero", "ogre")) == (4, [1, 2])


def test_x2_a_combat_card_is_played_for_one_half():
    table = facing("ogre").gain("parry").do("play", piece="parry", on="hero", half="charm")
    assert (table["hero"]["charm"], table["hero"]["defense"], table["parry"]["zone"]) == (5, 4, "discarded")
    assert table.refused("play", piece="parry", on="hero", half="physical") == "X2"


def test_x2_a_split_party_keeps_each_bonus_for_its_own_exchange():
    table = Table().gain("hero", "cop", "sleuth", "spear").reveal("bug").reveal("ogre").do("play", piece="spear")
    table.do("scramble", against="bug", victim="sleuth", attack=["cop", "sleuth"])
    assert table.do("scramble", against="ogre", victim="hero", attack=["hero"])["ogre"]["defense_left"] == 2


def test_x2_cards_and_the_exchange_can_be_one_step_that_happens_whole_or_not_at_all():
    table = facing("ogre").gain("parry")
    before, parry = table.state, {"do": "play", "piece": "parry", "on": "hero"}
    assert table.refused("together", commands=[parry, {"do": "scramble", "against": "ogre"}]) == "X1"
    table.do("together", commands=[parry, {"do": "scramble", "against": "ogre", "victim": "hero"}])
    assert left(table, "hero") == [1]
    assert table.do("undo").state == before


def test_x2_a_card_aimed_at_the_opponent_finds_it_or_waits_for_it():
    jinx = flash("jinx", bonus(attack=-3) | {"who": "opponent"})
    table = facing("ogre", jinx).gain("jinx").do("play", piece="jinx", on="hero")
    assert (table["ogre"]["attack"], table["hero"]["attack"]) == (2, 4)
    early = Table(jinx).gain("hero", "jinx").do("play", piece="jinx").reveal("ogre")
    assert left(early.do("scramble", against="ogre"), "hero") == [2]
    assert left(early.do("scramble", against="ogre"), "hero") == [-3]


def test_x2_a_weapon_spends_a_use_on_each_attack_and_can_be_reloaded():
    gun = card("gun", "Equipment", uses=2, effects=[bonus(attack=1)])
    table = facing("wall", gun, disaster("wall", 0, 30), flash("reload", {"kind": "reload", "who": "target"}))
    table.equip("cop", "gun").do("scramble", against="wall", attack=["hero"])
    assert [table.do("scramble", against="wall", attack=["cop"])["gun"]["uses"] for _ in range(2)] == [1, 0]
    assert (table["gun"]["zone"], left(table, "wall")) == ("discarded", [20])
    table.gain("reload").do("play", piece="reload")
    assert (table["gun"]["zone"], table["gun"]["uses"]) == ("stock", 2)


def test_x3_damage_adds_up_losing_a_bonus_lowers_what_is_left_and_healing_stops_at_full():
    table = (
        Table()
        .gain("cop")
        .equip("cop", "armor")
        .do("damage", piece="cop", amount=1)
        .do("damage", piece="cop", amount=2)
    )
    assert left(table, "cop") == [1]
    assert left(table.do("detach", piece="armor"), "cop") == [-1]
    assert left(table.do("heal", piece="cop", amount=9).do("damage", piece="cop", amount=1), "cop") == [1]


def test_x3_a_bonus_against_a_kind_counts_once_and_outlasts_the_opponent():
    slayer = character("slayer", 1, 3, effects=[bonus(attack=1, defense=2) | {"against": "Demon"}])
    table = Table(slayer, disaster("imp", 2, 4, categories=["Demon"])).gain("slayer").reveal("imp")
    for _ in range(2):
        table.do("scramble", against="imp", attack=["slayer"])
    assert (table["imp"]["zone"], left(table, "slayer"), table["slayer"]["attack"]) == ("discarded", [1], 1)


def test_x3_a_horde_grows_with_the_party_and_a_tool_can_weaken_it():
    horde = disaster("horde", 1, 4, effects=[bonus(defense=1) | {"per": "Character"}])
    shears = card("shears", "Equipment", effects=[bonus(defense=-2) | {"who": "opponent"}])
    table = facing("horde", horde, shears).equip("hero", "shears")
    assert left(table, "horde", "hero") == [7, 4]
    assert left(table.do("scramble", against="horde", victim="hero", attack=["hero"]), "horde") == [1]


def test_shields_holds_and_first_strikes_stop_a_blow():
    for effect in ({"kind": "shield"}, {"kind": "hold", "who": "opponent"}, {"kind": "first_strike"}):
        table = facing("bug", flash("trick", effect)).gain("trick").do("play", piece="trick", on="hero")
        assert left(table.do("scramble", against="bug", victim="hero", attack=["hero"]), "hero") == [4]


def test_some_disasters_strike_everybody_and_some_can_be_bought_off():
    bribe = {"costs": "Item", "effects": [{"kind": "defeat"}]}
    table = facing("swarm", disaster("swarm", 1, 9, effects=[{"kind": "strikes", "everyone": True}], plays=[bribe]))
    assert left(table.do("scramble", against="swarm"), "hero", "cop", "sleuth") == [3, 1, 2]
    assert table.refused("play", piece="swarm") == "C4"
    table.gain("trinket").do("play", piece="swarm")
    assert (table["swarm"]["zone"], table["trinket"]["zone"]) == ("discarded", "discarded")


def test_x4_the_down_are_slain_at_the_end_of_the_turn_with_their_cards():
    table = (
        Table().gain("hero", "cop", "trinket1").equip("cop", "armor", "trinket2").do("damage", piece="cop", amount=4)
    )
    assert table["Ann"]["living"] == 2
    table.end_turn()
    zones = [table[piece]["zone"] for piece in ("cop", "armor", "trinket1", "trinket2")]
    assert zones == ["dead", "discarded", "stock", "discarded"]
    assert table.refused("heal", piece="cop", amount=9) == "X4"


def saved(**options):
    table = Table(players=("Ann", "Ben"), **options).gain("hero", "cop").do("damage", piece="cop", amount=2)
    return table.do("heal", piece="cop", amount=1).end_turn(2).reveal("ogre")


def test_x4_with_bonk_a_saved_character_sits_out_its_players_next_turn():
    assert not saved()["cop"]["bonked"]
    table = saved(bonk=True)
    assert table.refused("scramble", against="ogre", victim="hero", attack=["cop"]) == "X4"
    assert table.refused("scramble", against="ogre", victim="cop") == "X4"
    assert not table.end_turn()["cop"]["bonked"]


def test_x4_a_card_can_cheat_death_or_undo_it():
    cards = (
        card("amulet", "Enhancement", effects=[{"kind": "cheat_death"}]),
        flash("angel", {"kind": "revive", "who": "target"}),
    )
    table = Table(*cards).gain("hero", "cop", "angel").equip("hero", "amulet")
    table.do("damage", piece="hero", amount=9).do("damage", piece="cop", amount=9).end_turn()
    assert (table["hero"]["zone"], table["hero"]["bonked"], table["cop"]["zone"]) == ("party", True, "dead")
    assert table.end_turn().do("play", piece="angel", on="cop")["Ann"]["living"] == 2


def test_x5_charm_is_weighed_against_the_defense_left_before_the_exchange():
    table = facing("ogre").do("scramble", against="ogre", victim="hero", attack=["hero"], charm=["cop"])
    assert (table["ogre"]["controller"], left(table, "ogre")) == (None, [4])
    table.do("scramble", against="ogre", victim="sleuth", charm=["cop"])
    assert (table["ogre"]["controller"], left(table, "ogre", "sleuth")) == ("Ann", [4, -2])
    assert table.scavenge("trinket").end_turn().refused("reveal", card="trinket", as_="b") == "V2"


def test_x5_nobody_both_attacks_and_charms():
    assert facing("bug").refused("scramble", against="bug", victim="hero", attack=["cop"], charm=["cop"]) == "X5"


def test_x5_with_charm_stops_blow_a_charmed_disaster_does_not_strike():
    table = facing("bug", charm_stops_blow=True).do("scramble", against="bug", victim="cop", charm=["cop"])
    assert left(table, "cop") == [2]


def test_x8_up_to_two_protectors_take_their_defense_off_the_blow():
    fight = {"against": "ogre", "victim": "hero"}
    assert facing("ogre").refused("scramble", **fight, protect=["cop"]) == "X8"
    table = facing("ogre", protect=True).gain("shifter")
    assert table.refused("scramble", **fight, protect=["cop", "sleuth", "shifter"]) == "X8"
    assert table.refused("scramble", **fight, protect=["cop"], attack=["cop"]) == "X8"
    assert table.refused("scramble", **fight, protect=["hero"]) == "X8"
    assert left(table.do("scramble", **fight, protect=["cop"]), "hero", "cop") == [1, 2]
