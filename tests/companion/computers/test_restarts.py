from tests.support.games import Seat
from tests.support.waiting import wait_for


def test_a_computer_finishes_its_turn_after_the_site_is_killed(install):
    site = install("demo").serve()
    api = site.api()
    host = Seat(api, api.post("/api/v1/games/on-screen/", json={"piles": 4}).json()["id"])
    ended = host.do({"do": "end_turn"})["revision"]
    wait_for(lambda: host.view["revision"] > ended)
    site.restart()
    wait_for(lambda: host.view["computers"]["wait"] is None)
    lines = [line for line in host.get("history/").json()["lines"] if line["revision"] > ended]
    assert len(lines) > 1 and {line["by"] for line in lines} == {"Kagato"}
