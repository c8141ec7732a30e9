"""Live updates, from real servers."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from redis import Redis

from companion.games.live.relay import CHANNEL
from companion.games.live.streams import MAX_AT_A_TABLE
from tests.support.games import Seat, damage
from tests.support.installation import prepare
from tests.support.waiting import wait_for

# With polling this slow, only Redis can carry an update in time.
PATIENT = "from companion.games.live import spreading; spreading.POLL_SECONDS_WITH_REDIS = 3600"


@pytest.fixture(scope="module")
def site(install_for_module):
    return install_for_module().serve("--no-worker")


def left(event, piece="aiko"):
    return event["state"]["pieces"][piece]["defense_left"]


def test_a_stream_opens_with_the_game_and_brings_each_action_to_every_screen(site):
    host = Seat.host(site.api())
    ben = host.invite(site.client(), "Ben")
    screens = [host.follow(), ben.follow()]
    assert screens[0].response.headers["Content-Type"] == "text/event-stream"
    for command in (damage("aiko"), damage("aiko"), {"do": "undo"}):
        ben.do(command)
    for screen in screens:
        events = [screen.next() for _ in range(4)]
        assert [(each["id"], each["revision"], left(each)) for each in events] == [
            (2, 2, 5),
            (3, 3, 4),
            (4, 4, 3),
            (5, 5, 4),
        ]


def test_a_refusal_a_retry_and_another_game_send_nothing(site):
    host, another = Seat.host(site.api()), Seat.host(site.api())
    host.do(damage("aiko", id="tap"))
    screen = host.follow()
    host.refused(damage("nobody"))
    host.do(damage("aiko", id="tap"))
    another.do(damage("aiko"), damage("aiko"), damage("aiko"))
    host.do(damage("bo"))
    assert [screen.next()["id"], screen.next()["id"]] == [3, 4]


def test_a_quiet_stream_has_a_heartbeat(site):
    screen = Seat.host(site.api()).follow()
    wait_for(lambda: ": beat" in screen.lines, "a heartbeat")


def test_the_host_hears_of_an_ask_and_a_removed_guests_stream_ends(site):
    host = Seat.host(site.api())
    first = host.invite(site.client(), "Ben")
    theirs, mine = first.follow(), host.follow()
    host.invite(site.client(), "Ben")
    while not mine.next()["asks"]:
        pass
    host.send("delete", f"phones/{first.phone}/")
    host.do(damage("aiko"))
    assert {event["id"] for event in iter(theirs.next, None)} == {2}
    assert first.get("stream/").status_code == 404
    host.send("delete")
    assert list(iter(mine.next, None))[-1]["id"] == 3


def test_a_table_takes_only_so_many_streams_and_the_oldest_gives_way(site):
    host = Seat.host(site.client(headers=site.api().headers, limits=httpx.Limits(max_connections=None)))
    screens = []
    for _ in range(MAX_AT_A_TABLE + 1):
        screens.append(host.follow())
        screens[-1].next()
    assert screens[0].next() is None
    host.do(damage("aiko"))
    assert {screen.next()["id"] for screen in screens[1:]} == {3}
    host.send("delete")


def at_once(seats, command):
    with ThreadPoolExecutor(len(seats)) as phones:
        return sorted(phones.map(lambda seat: seat.post(command).status_code, seats))


def assert_each_tap_counts_once(seats):
    half = len(seats) // 2
    assert at_once(seats, damage("aiko")) == [200] * len(seats)
    assert at_once(seats, damage("bo", id="one tap")) == [200] * len(seats)
    assert (seats[0].left("aiko"), seats[half].left("bo")) == (5 - len(seats), 4)
    once = [200] + [409] * (len(seats) - 1)
    assert at_once(seats, {"do": "undo", "entry": seats[0].view["undo"]["entry"]}) == once
    assert at_once(seats, {"do": "end_turn", "turn": 1}) == once
    assert (seats[half].view["turn"], seats[0].view["revision"]) == (2, 2 + len(seats) + 3)


def test_taps_at_the_same_moment_merge_and_what_several_mean_once_happens_once(site):
    host = Seat.host(site.api())
    assert_each_tap_counts_once([host.through(site) for _ in range(8)])


def test_ctrl_c_ends_the_streams_cleanly(install):
    site = install().serve("--no-worker")
    screen = Seat.host(site.api()).follow()
    screen.next()
    assert site.stop() == 0
    assert (screen.next(), screen.ended_cleanly) == (None, True)
    assert not re.search("Traceback|ERROR", site.output)


@pytest.fixture
def two_sites(install, postgresql, redis):
    installation = prepare(install(None, DATABASE_URL=postgresql, REDIS_URL=redis.url), "none")
    settings = "from tests.support.site_settings import *\nROOT_URLCONF = 'patient'\n"
    (installation.folder / "patient_settings.py").write_text(settings)
    (installation.folder / "patient.py").write_text(f"from config.urls import *\n{PATIENT}\n")
    return [installation.serve("--no-worker", DJANGO_SETTINGS_MODULE="patient_settings") for _ in range(2)]


def test_updates_cross_web_processes_through_redis_and_by_polling_while_it_is_away(two_sites, redis):
    here = Seat.host(two_sites[0].api())
    there = here.invite(two_sites[1].client(), "Ben")
    screens = [here.follow(), there.follow()]

    def both_hear_of_both():
        for sender in (here, there):
            revision = sender.do({"do": "score", "player": "Ben", "amount": 1})["revision"]
            assert [screen.until(revision)["state"] for screen in screens] == [sender.state] * 2

    def subscribed():
        return Redis.from_url(redis.url).pubsub_numsub(CHANNEL)[0][1] == 2

    wait_for(subscribed, "both processes to listen")
    both_hear_of_both()
    redis.stop()
    both_hear_of_both()
    assert all("Live games poll the database" in site.output for site in two_sites)
    redis.start()
    wait_for(subscribed, "both processes to listen again")
    both_hear_of_both()

    fresh = Seat.host(two_sites[0].api())
    assert_each_tap_counts_once([fresh.through(site) for site in two_sites for _ in range(4)])
    here.send("delete", f"phones/{there.phone}/")
    assert list(iter(screens[1].next, None)) == []
    assert not any("Traceback" in site.output for site in two_sites)
