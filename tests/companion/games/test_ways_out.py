import pytest

from tests.support.games import Seat, character, damage


def monster(attack, defense):
    typed = {"type": "Minor Disaster", "name": "Kaiju", "stats": {"attack": attack, "defense": defense}}
    return {"do": "reveal", "typed": typed, "as": "kaiju"}


def test_a_way_is_applied_by_its_command_and_taken_back_by_one_undo(host):
    before = host.do(monster(4, 2))["state"]
    found = host.get("ways-out/", against="kaiju").json()
    assert (found["verdict"], host.state) == ("win", before)
    assert found["ways"][0]["text"] == "Aiko takes the blow; Aiko attacks. Kaiju is defeated; Aiko survives with 1."
    assert host.do(found["ways"][0]["command"])["state"]["pieces"]["kaiju"]["zone"] == "discarded"
    assert host.do({"do": "undo"})["state"] == before


def test_it_says_when_there_is_none(host):
    host.do(monster(4, 2), damage("aiko"))
    assert host.get("ways-out/", against="kaiju").json()["verdict"] == "none"


@pytest.mark.parametrize(
    ("query", "status"), [({}, 400), ({"against": "nobody"}, 409), ({"against": "bo", "player": "Zed"}, 409)]
)
def test_a_bad_question_is_refused(host, query, status):
    assert host.get("ways-out/", **query).status_code == status


def test_u7_it_uses_only_the_cards_that_the_asker_may_see(api, phone):
    commands = [character("Ann", "aiko", 1), character("Ann", "secret", 9), character("Ben", "bo"), monster(4, 2)]
    host = Seat.host(api, commands=commands, options={"hidden_cards": True})
    ann, ben = host.invite(phone(), "Ann"), host.invite(phone(), "Ben")
    assert ann.get("ways-out/", against="kaiju").json()["ways"][0]["victim"] == "secret"
    for answer in (ben.get("ways-out/", against="kaiju"), host.get("ways-out/", against="kaiju", watching=True)):
        assert answer.json()["verdict"] == "none"
        assert "secret" not in answer.text.lower()
    assert ben.get("ways-out/", against="secret", player="Ben").json()["refused"] == "C3"
