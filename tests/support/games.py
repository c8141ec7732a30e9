"""A game's routes as one host or guest uses them, through Django's test client or over real HTTP."""

import json
import queue
import threading
from contextlib import suppress

import httpx

WAIT_SECONDS = 60


def character(player, piece, defense=5, **stats):
    stats = {"attack": 2, "defense": defense, "movement": 2, "charm": 1} | stats
    typed = {"type": "Character", "name": piece.capitalize(), "stats": stats}
    return {"do": "gain", "player": player, "typed": typed, "as": piece}


def gain(player, card, piece=None):
    return {"do": "gain", "player": player, "card": card, "as": piece or card}


def damage(piece, amount=1, **more):
    return {"do": "damage", "piece": piece, "amount": amount} | more


TWO_HEROES = [character("Ann", "aiko"), character("Ben", "bo")]


class Seat:
    """Whoever `client` is, at one game."""

    def __init__(self, client, game):
        self.client, self.game, self.address = client, game, f"/api/v1/games/{game}/"

    @classmethod
    def host(cls, client, players=("Ann", "Ben"), commands=TWO_HEROES, **file):
        """Starts a game."""
        file = {"players": list(players)} | ({} if "setup" in file else {"commands": list(commands)}) | file
        answer = _send(client, "post", "/api/v1/games/", file)
        assert answer.status_code == 201, answer.text
        assert answer.json()["skipped"] == []
        return cls(client, answer.json()["id"])

    def invite(self, client, *seats):
        """Has a stranger join with this host's code, and ask for these seats."""
        answer = _send(client, "post", "/api/v1/join/", {"code": self.code})
        assert answer.status_code == 200, answer.text
        if isinstance(client, httpx.Client):
            client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        else:
            client.credentials(HTTP_X_CSRFTOKEN=client.cookies["csrftoken"].value)
        guest = Seat(client, self.game)
        guest.phone = guest.sit(*seats)["id"]
        return guest

    def through(self, site):
        """The same caller at another web process."""
        return Seat(site.client(headers=self.client.headers, cookies=self.client.cookies), self.game)

    def get(self, route="", **query):
        if isinstance(self.client, httpx.Client):
            return self.client.get(self.address + route, params=query)
        return self.client.get(self.address + route, query)

    def send(self, method, route="", body=None):
        return _send(self.client, method, self.address + route, body)

    def post(self, command):
        return self.send("post", "commands/", command)

    def do(self, *commands):
        for command in commands:
            answer = self.post(command)
            assert answer.status_code == 200, answer.text
        return answer.json()

    def refused(self, command):
        answer = self.post(command)
        assert answer.status_code == 409, answer.text
        return answer.json()

    def sit(self, *seats):
        answer = self.send("put", "seats/", {"seats": seats})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def follow(self, **query):
        return Follower(self, query)

    @property
    def view(self):
        answer = self.get()
        assert answer.status_code == 200, answer.text
        return answer.json()

    @property
    def state(self):
        return self.view["state"]

    @property
    def code(self):
        return self.get("invitation/").json()["code"]

    def left(self, piece):
        return self.state["pieces"][piece]["defense_left"]


def _send(client, method, address, body):
    if isinstance(client, httpx.Client):
        return client.request(method, address, json=body)
    return getattr(client, method)(address, json.dumps(body), content_type="application/json")


class Follower:
    """Reads a real stream on a thread of its own, until the site ends it."""

    def __init__(self, seat, query):
        request = seat.client.build_request("GET", f"{seat.address}stream/", params=query)
        self.response = seat.client.send(request, stream=True)
        assert self.response.status_code == 200
        self.lines, self.ended_cleanly = [], False
        self._events = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def next(self):
        """The next event's view, with its `id`; None once the stream has ended."""
        return self._events.get(timeout=WAIT_SECONDS)

    def until(self, revision):
        while (event := self.next())["id"] < revision:
            pass
        return event

    def _read(self):
        with suppress(httpx.TransportError):
            for line in self.response.iter_lines():
                self.lines.append(line)
                if line.startswith("data: "):
                    self._events.put(json.loads(line[6:]) | {"id": int(self.lines[-2].removeprefix("id: "))})
            self.ended_cleanly = True
        self._events.put(None)
