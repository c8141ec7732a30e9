"""The site, and not the page, works out what a sketched Scramble comes to."""

import pytest

from tests.support.games import Seat, gain

HAND = {"hana": "demo001", "mori": "demo014", "block": "demo092", "ramen": "demo023", "orbital": "demo066"}
MECHA, DRONE = "demo089", "demo084"


@pytest.fixture
def facing(api, demo_cards):
    def start(threat, **options):
        hand = [gain("Ann", card, piece) for piece, card in HAND.items()]
        return Seat.host(api, ["Ann"], [*hand, {"do": "reveal", "card": threat, "as": "it"}], options=options)

    return start


def exchange(victim="mori", **roles):
    return {"do": "scramble", "against": "it", "victim": victim} | (roles or {"attack": ["hana", "mori"]})


def plan(seat, *steps):
    answer = seat.send("post", "scramble/", {"do": "together", "commands": steps, "turn": 1})
    assert answer.status_code == 200, answer.text
    return answer.json()


@pytest.mark.parametrize("victim", ["hana", "mori"])
def test_a_card_that_helps_is_aimed_at_whoever_takes_the_blow_and_healing_comes_after(facing, victim):
    offers = plan(facing(MECHA), exchange(victim))["offers"]
    block, ramen = (next(each for each in offers if each["piece"] == name) for name in ("block", "ramen"))
    assert (block["when"], block["command"]["on"]) == ("before", victim)
    assert ramen["when"] == "after" and victim in ramen["command"].values()


def test_a_target_that_the_cards_settle_is_left_out_and_the_command_can_be_sent(facing):
    seat = facing(DRONE)
    strike = next(each["command"] for each in plan(seat, exchange())["offers"] if each["piece"] == "orbital")
    planned = plan(seat, strike, exchange())
    assert (planned["command"], planned["fighting"]) == (strike | {"turn": 1}, False)
    assert planned["outcome"]["level"] == "success" and planned["screen"]["pieces"]["it"]["zone"] == "discarded"
    assert seat.state["pieces"]["it"]["zone"] == "board"
    assert seat.do(planned["command"])["state"]["pieces"]["it"]["zone"] == "discarded"


def test_whoever_cannot_take_a_part_is_left_out_of_it(facing):
    planned = plan(facing(MECHA, protect=True), exchange("mori", attack=["hana", "gone"], protect=["mori"]))
    assert planned["command"] == exchange("mori", attack=["hana"]) | {"turn": 1}


def test_a_refusal_comes_with_the_offers_and_a_sketch_needs_an_exchange(facing):
    seat = facing(MECHA)
    planned = plan(seat, exchange(attack=["hana"], charm=["hana"]))
    assert planned["refusal"]["message"] and planned["offers"] and "outcome" not in planned
    assert "Send a `scramble`" in seat.send("post", "scramble/", {"do": "end_turn"}).text


def test_the_page_is_told_what_a_hand_holds(facing, signed_in):
    rules = signed_in.get(f"/games/{facing(MECHA).game}/").context["opening"]["rules"]
    assert (sorted(rules["hand"]["families"]), rules["barred"]) == (["character", "combat", "item", "power"], [])
