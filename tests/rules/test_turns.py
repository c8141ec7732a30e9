from tests.rules.table import Table, bonus, card, flash


def test_t1_the_phase_is_inferred_and_any_order_is_allowed():
    table = Table(board="A#").gain("hero", "armor")
    seen = [
        table.do("move", to=[1, 0]).state["phase"],
        table.scavenge("trinket").state["phase"],
        table.do("attach", piece="armor", to="hero").state["phase"],
        table.reveal("bug").state["phase"],
        table.end_turn().state["phase"],
    ]
    assert seen == ["movement", "scavenge", "dress-up", "scramble", None]


def test_t1_strict_phases_refuse_going_back_but_a_scramble_only_interrupts():
    table = Table(board="A#", strict_phases=True).gain("hero").equip("hero", "armor")
    table.reveal("bug").do("scramble", against="bug", attack=["hero"]).scavenge("trinket")
    assert table.refused("detach", piece="armor") == "T1"
    assert table.do("move", to=[1, 0]).refused("reveal", card="trinket", as_="b") == "T1"
    assert table.end_turn().refused("detach", piece="armor") is None


def test_t2_death_is_judged_before_bonuses_end_and_everybody_recovers():
    table = Table(players=("Ann", "Ben")).gain("cop", "parry").gain("hero", player="Ben").reveal("ogre")
    table.do("play", piece="parry", on="cop")
    for piece in ("cop", "hero", "ogre"):
        table.do("damage", piece=piece, amount=3)
    table.end_turn()
    assert [table[piece]["defense_left"] for piece in ("cop", "hero", "ogre")] == [2, 4, 8]
    assert (table["cop"]["zone"], table.state["active"], table.state["turn"]) == ("party", "Ben", 2)


def test_t2_durations_count_only_their_own_players_turns_from_the_turn_of_play():
    aura = card("aura", "Global Effect", turns=2, effects=[bonus(attack=1) | {"who": "party"}])
    table = Table(aura, flash("wings", bonus(charm=1), lasts=2), players=("Ann", "Ben")).gain("hero", "aura", "wings")
    table.end_turn(2).do("play", piece="aura").do("play", piece="wings").end_turn(2)
    assert (table["hero"]["attack"], table["hero"]["charm"], table["aura"]["turns"]) == (5, 4, 1)
    table.end_turn()
    assert (table["hero"]["attack"], table["hero"]["charm"], table["aura"]["zone"]) == (4, 3, "discarded")


def test_t2_a_player_who_is_out_is_passed_over():
    table = Table(players=("Ann", "Ben", "Cy")).gain("hero").gain("cop", player="Ben")
    assert table.do("damage", piece="cop", amount=2).end_turn().state["active"] == "Cy"


def test_t2_a_command_meant_for_an_earlier_turn_is_refused():
    table = Table(players=("Ann", "Ben")).do("end_turn", turn=1)
    assert table.refused("end_turn", turn=1, force=True) == "T2"


def test_x7_parlay_brings_those_who_accept_and_ends_only_the_callers_turn():
    table = Table(players=("Ann", "Ben", "Cy"), board="A####B###C").gain("armor", player="Ben")
    table.do("parlay", with_=["Ben"], demands={"Ann": "Your armor"})
    assert (table["Ben"]["at"], table["Cy"]["at"], table.state["active"]) == ([0, 0], [9, 0], "Ben")
    assert "Ann demands “Your armor”" in table.said
    assert table.do("give", piece="armor", player="Ann")["armor"]["owner"] == "Ann"
    assert table.gain("hero", player="Ben").do("move", to=[1, 0])["Ben"]["at"] == [1, 0]


def test_x7_parlay_takes_the_whole_turn_and_invites_others_once():
    table = Table(players=("Ann", "Ben"), board="A#B").gain("hero")
    assert [table.refused("parlay", with_=guests) for guests in (["Ann"], ["Ben", "Ben"], ["Zed"])] == ["X7"] * 3
    assert table.do("move", to=[1, 0]).refused("parlay", with_=["Ben"]) == "X7"
