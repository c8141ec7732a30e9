import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx

from tests.support.games import Seat, character, damage
from tests.support.waiting import wait_for

CLIENTS, COMMANDS, KILLS = 8, 2000, 3
LOG = """
from companion.games.models import Entry, Game
from companion.games.records import steps
rows = list(Entry.objects.order_by("revision").values_list("revision", "command_id"))
print(json.dumps([rows, list(steps(Game.objects.get()))[-1].after.pieces["ox"].damage]))
"""


def test_no_acknowledged_command_is_lost_or_doubled_when_the_server_is_killed(install):
    installation = install()
    site = installation.serve("--no-worker")
    host = Seat.host(site.api(), list("ABCDEF"), [character("A", "ox", defense=9999)])
    clients = [host.invite(site.client(), seat) for seat in "ABCDEF"] + [host.through(site) for _ in range(2)]
    acknowledged, cut_off = {}, []

    def send(seat, command):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with suppress(httpx.ConnectError):
                try:
                    return seat.do(command)["entry"]
                except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
                    cut_off.append(command["id"])
            time.sleep(0.1)
        raise TimeoutError("The site did not come back")

    def play(number):
        chance = Random(number)
        for count in range(COMMANDS // CLIENTS):
            command = damage("ox", id=f"{number}-{count}")
            acknowledged[command["id"]] = send(clients[number], command)
            if chance.random() < 0.1:  # As if the answer had been lost on its way.
                assert send(clients[number], command) == acknowledged[command["id"]]

    with ThreadPoolExecutor(CLIENTS) as phones:
        playing = [phones.submit(play, number) for number in range(CLIENTS)]
        for kill in range(1, KILLS + 1):
            due = kill * COMMANDS // (KILLS + 1)
            wait_for(lambda due=due: len(acknowledged) >= due or all(p.done() for p in playing), seconds=300)
            site.restart()
        for each in playing:
            each.result()

    rows, replayed_damage = json.loads(installation.python(LOG))
    assert len(cut_off) >= KILLS
    assert [revision for revision, _ in rows] == list(range(1, COMMANDS + 2))
    assert {command: revision for revision, command in rows[1:]} == acknowledged
    for number in range(CLIENTS):
        own = [acknowledged[f"{number}-{count}"] for count in range(COMMANDS // CLIENTS)]
        assert own == sorted(own)
    assert [seat.follow().next()["state"] for seat in clients] == [host.state] * CLIENTS
    assert 9999 - host.left("ox") == replayed_damage == COMMANDS
