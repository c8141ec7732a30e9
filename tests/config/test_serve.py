import json
import socket
import stat
import sys

import cv2
import ifaddr
import numpy

from config.launcher import network
from tests.support.installation import CHECKOUT, PASSWORD, Site
from tests.support.waiting import free_port, is_listening, wait_for


def worker_finding(installation):
    return next(finding["text"] for finding in installation.json("doctor") if finding["subject"] == "Worker")


def scanned(output):
    """What a phone reads in the QR code on a dark terminal, where each character is two modules."""
    lines = [line for line in output.splitlines() if line and set(line) <= set("█▀▄ ")]
    modules = [[255 * (sign in light) for sign in line] for line in lines for light in ("█▀", "█▄")]
    picture = numpy.pad(numpy.array(modules, numpy.uint8).repeat(8, 0).repeat(8, 1), 40)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_a_first_start_opens_its_link_in_the_browser(install, tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "Opened $1"\n')
    browser.chmod(0o700)
    site = Site(install(None, BROWSER=str(browser)), ["--no-worker"], {})
    site.arguments.remove("--no-browser")
    try:
        site.start()
        wait_for(lambda: f"Opened {site.url}{site.first_start_path}" in site.output, "the browser")
    finally:
        site.kill()


def test_a_first_start_makes_its_data_admits_its_owner_and_stops_cleanly(install):
    installation = install(None, REDIS_URL="")
    site = installation.serve()
    assert stat.S_IMODE((installation.folder / "secret-key").stat().st_mode) == 0o600
    with socket.socket() as other_address:
        assert other_address.connect_ex(("127.0.0.2", site.port)) != 0, "it listens on 127.0.0.1 alone"

    browser = site.client()
    assert browser.get("/").headers["location"] == "/sign-in/?next=/"
    browser.get(site.first_start_path)
    form = {"username": "ann", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    assert browser.post(site.first_start_path, data=form, follow_redirects=True).url.path == "/welcome/"
    wait_for(lambda: worker_finding(installation) == "Running.", "the worker")

    with browser.stream("GET", "/test/endless/") as stream:
        assert site.stop() == 0
        assert stream.read() == b"data: hello\n\n", "an open stream ends properly"
    assert site.output.endswith(f"{site.first_start_path}\nStopped.\n")
    assert not is_listening(site.port)
    assert worker_finding(installation).startswith("Not running")


def test_a_port_in_use_or_a_second_copy_gets_a_plain_message(install):
    first = install(None, DATABASE_URL="")
    site = first.serve("--no-worker")
    again = first.run("serve", "--no-browser", "--port", free_port(), check=False)
    same_port = install().run("serve", "--no-browser", "--port", site.port, check=False)
    for refused, words in [(again, "already running on the data"), (same_port, f"Port {site.port} is already in use")]:
        assert refused.returncode == 1
        assert words in refused.stderr
        assert len(refused.stderr.splitlines()) == 1


def test_lan_listens_on_every_address_and_shows_a_qr_code(install):
    site = install().serve("--lan", "--no-worker", ANIMAYHEM_LAN_URL="http://table.test:8000", PYTHONUTF8="1")
    assert "On the home network: http://table.test:8000/" in site.output
    assert scanned(site.output) == "http://table.test:8000/"
    socket.create_connection(("127.0.0.2", site.port)).close()
    assert "http://table.test:8000" in site.signed_in().get("/settings/").text


def test_with_json_the_greeting_is_one_value(install):
    site = install().serve("--json", "--lan", "--no-worker", ANIMAYHEM_LAN_URL="http://table.test:8000")
    greeting = json.loads(site.output)
    assert greeting.pop("secure_url").startswith("https://table.test:")
    assert greeting == {"url": site.url, "lan_url": "http://table.test:8000", "link": None}


def test_manage_py_runserver_serves_live_updates_and_runs_jobs(install):
    site = Site(install(REDIS_URL=""), [], {})
    site.program, site.arguments = [sys.executable, CHECKOUT / "manage.py"], ["runserver", "--noreload", str(site.port)]
    try:
        api = site.start().api()
        with api.stream("GET", "/test/endless/") as stream:
            assert next(stream.iter_lines()) == "data: hello"
        job = f"/api/v1/jobs/{api.post('/api/v1/backups/').json()['id']}/"
        wait_for(lambda: api.get(job).json()["state"] == "done", "the worker")
        wait_for(lambda: list(site.installation.folder.glob("backups/daily-*.zip")), "the worker's daily backup")
        assert site.stop() == 0
    finally:
        site.kill()


def test_the_home_network_is_preferred_to_containers_and_vpns(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.122.1", "172.17.0.1"]


def test_links_that_commands_print_name_the_port_that_the_site_is_on(install):
    installation = install()
    site = installation.serve("--no-worker")
    for arguments in (["invite"], ["password", "--link", "--user", "ben"]):
        assert installation.json(*arguments)["link"].startswith(f"{site.url}/invitation/")
