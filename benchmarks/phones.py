"""Phones for the live benchmark. They speak HTTP over bare sockets, so that the client adds next to nothing."""

import asyncio
import json
import re
import time
import uuid
from typing import Any

_CSRF = "a" * 32


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, secret: str) -> None:
        self.reader, self.writer, self.secret = reader, writer, secret

    @classmethod
    async def open(cls, port: int, secret: str = "") -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**22), secret)

    def send(self, method: str, path: str, body: bytes = b"") -> None:
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip, deflate\r\n"
            f"Cookie: phone={self.secret}; csrftoken={_CSRF}\r\nX-CSRFToken: {_CSRF}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.writer.write(head.encode() + body)

    async def head(self) -> bytes:
        head = await self.reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(head + await self.reader.read(500))
        return head

    async def post(self, path: str, value: object) -> None:
        self.send("POST", path, json.dumps(value).encode())
        if length := re.search(rb"(?i)content-length: (\d+)", await self.head()):
            await self.reader.readexactly(int(length[1]))

    async def event(self) -> int:
        """The id of the stream's next event, once all of it has come."""
        while True:
            size = int(await self.reader.readline(), 16)
            chunk = await self.reader.readexactly(size + 2)
            if found := re.search(rb"^id: (\d+)", chunk[:40], re.M):
                while not chunk.endswith(b"\n\n\r\n"):
                    chunk = await self.reader.readexactly(int(await self.reader.readline(), 16) + 2)
                return int(found[1])


class Table:
    """A game with a phone in each seat. Every phone follows the stream, and the active player's taps."""

    def __init__(self, game: int, secrets: list[str], characters: list[str]) -> None:
        self.address, self.secrets, self.characters = f"/api/v1/games/{game}/", secrets, characters
        self.taps = 0

    async def open(self, port: int) -> None:
        self.phones = [await Connection.open(port, secret) for secret in self.secrets]
        self.screens = [await Connection.open(port, secret) for secret in self.secrets]
        for screen in self.screens:
            screen.send("GET", f"{self.address}stream/?show=screen")
            await screen.head()
            self.revision = await screen.event()

    async def tap(self) -> float:
        """The seconds from a tap until the last screen has all of it."""
        seat, command = next_tap(self.taps, self.characters)
        self.taps += 1
        self.revision += 1
        start = time.perf_counter()
        sent = command | {"id": uuid.uuid4().hex}
        saved = asyncio.ensure_future(self.phones[seat].post(f"{self.address}commands/?show=screen", sent))
        async with asyncio.timeout(60):
            for screen in self.screens:
                if await screen.event() != self.revision:
                    raise RuntimeError("A screen missed a tap.")
        seconds = time.perf_counter() - start
        await saved
        return seconds

    def close(self) -> None:
        for connection in (*self.phones, *self.screens):
            connection.writer.close()


TAPS_IN_A_TURN = 5


def next_tap(number: int, characters: list[str]) -> tuple[int, dict[str, Any]]:
    """A seat and its command. Turns go round without end, and leave the parties as they were."""
    turn, step = divmod(number, TAPS_IN_A_TURN)
    seat = turn % len(characters)
    piece = characters[seat]
    commands: list[dict[str, Any]] = [
        {"do": "adjust", "piece": piece, "stat": "defense", "amount": 3, "lasts": "turn"},
        {"do": "damage", "piece": piece, "amount": 2},
        {"do": "move", "to": [turn // len(characters) % 2, 0], "force": True},
        {"do": "heal", "piece": piece, "amount": 2},
        {"do": "end_turn"},
    ]
    return seat, commands[step]
