"""A stream costs little while nobody reads it, and drawing one screen holds up no other."""

import asyncio
import tracemalloc
from dataclasses import replace

import pytest

from companion.games import positions
from companion.games.live import streams
from companion.games.viewers import Caller
from tests.support.games import Seat, character


def opened(position, count):
    caller = Caller(position.game.owner_id)
    return [streams.Stream(position.game.pk, caller, "screen").events(position) for _ in range(count)]


@pytest.mark.slow
def test_66_unread_streams_of_a_300_card_game_stay_small_and_still_end_on_the_latest(api):
    hands = [[character("Ann", f"hero{hand}-{n}") for n in range(100)] for hand in range(3)]
    host = Seat.host(api, commands=[{"do": "together", "commands": hand} for hand in hands])
    position = positions.position_of(host.game)

    async def leave_unread():
        readers = opened(position, 66)
        for reader in readers:
            await anext(reader)
        for version in range(1, 65):
            later = replace(position, version=position.version + version)
            await asyncio.to_thread(streams.deliver, host.game, later)
            if version == 32:
                tracemalloc.start()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        while b'"version":%d,' % later.version not in (event := await anext(readers[-1])):
            pass
        for reader in readers:
            await reader.aclose()
        return held, event

    held, event = asyncio.run(leave_unread())
    assert held < 32 * 2**20
    assert len(event) > 50_000


def test_no_screen_is_drawn_under_the_lock_or_on_the_event_loop(host, monkeypatch):
    position, draw, places = positions.position_of(host.game), streams.view_of, []

    def noting(*given):
        places.append((streams._lock.locked(), asyncio._get_running_loop()))
        return draw(*given)

    async def follow():
        [reader] = opened(position, 1)
        await anext(reader)
        await asyncio.to_thread(streams.deliver, host.game, replace(position, version=position.version + 1))
        await reader.aclose()

    monkeypatch.setattr(streams, "view_of", noting)
    asyncio.run(follow())
    assert places == [(False, None)] * 2
