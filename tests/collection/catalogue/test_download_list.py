import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError

from collection.catalogue import download
from collection.catalogue.models import Card
from collection.catalogue.plugins import MAX_ARCHIVE_BYTES
from tests.support.card_lists import ROWS, plugin_files, zipped

ARCHIVE = zipped(plugin_files(ROWS[:3]))
HALF = ARCHIVE[: len(ARCHIVE) // 2]
ANSWERS = {
    "/main.zip": (302, {"Location": "/real.zip"}, b""),
    "/real.zip": (200, {"Content-Length": len(ARCHIVE)}, ARCHIVE),
    "/cut.zip": (200, {"Content-Length": len(ARCHIVE)}, HALF),
    "/cut-unannounced.zip": (200, {}, HALF),
    "/large.zip": (200, {"Content-Length": MAX_ARCHIVE_BYTES + 1}, HALF),
    "/portal.zip": (200, {}, b"<html>Sign in to the hotel network</html>"),
    **{f"/hop{n}": (302, {"Location": f"/hop{n - 1}" if n > 1 else "/real.zip"}, b"") for n in range(1, 7)},
}


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = ANSWERS.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *message):
        pass


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_command_follows_redirects_to_the_zip(host, command):
    assert command("catalogue", "import", f"{host.url}/hop5", "--json")["scans"] == 3


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone.zip", "answered 404"),
        ("/cut.zip", "cut off"),
        ("/cut-unannounced.zip", "cut off"),
        ("/large.zip", "larger than 200 MB"),
        ("/portal.zip", "not a card list"),
        ("/hop6", "redirects more than 5 times"),
    ],
)
def test_a_failed_download_says_why_and_offers_the_zip(path, cause, host, command):
    with pytest.raises(CommandError, match=f"{cause}.*fetch the zip"):
        command("catalogue", "import", host.url + path)
    assert not Card.objects.exists()


def test_a_server_that_is_down_or_silent_is_given_up_on(command, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "SILENCE_SECONDS", 0.05)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{ours.getsockname()[1]}/"
        with pytest.raises(CommandError, match=r"cannot be reached|said nothing"):
            command("catalogue", "import", address)
        ours.listen()
        with pytest.raises(CommandError, match="said nothing"):
            command("catalogue", "import", address)


def test_a_download_that_takes_too_long_is_given_up_on(host, command, monkeypatch):
    monkeypatch.setattr(download, "MAX_SECONDS", -1)
    with pytest.raises(CommandError, match="took more than"):
        command("catalogue", "import", f"{host.url}/real.zip")


def test_the_site_fetches_only_when_asked_and_only_its_configured_address(host, settings, signed_in, api, run_jobs):
    settings.CARD_LIST_URL = f"{host.url}/main.zip"
    signed_in.get("/welcome/")
    run_jobs()
    assert host.asked == []
    elsewhere = dict.fromkeys(["url", "address", "source"], f"{host.url}/elsewhere.zip")
    signed_in.post("/catalogue/download/", elsewhere, query_params=elsewhere)
    assert api.post("/api/v1/catalogue/download/", elsewhere).status_code == 202
    run_jobs()
    assert host.asked == ["/main.zip", "/real.zip"]
    assert "Loaded 3 cards" in signed_in.get("/welcome/").text


def test_the_welcome_page_shows_a_failure_beside_the_zip_form(host, settings, signed_in, run_jobs):
    settings.CARD_LIST_URL = f"{host.url}/cut.zip"
    signed_in.post("/catalogue/download/")
    run_jobs()
    page = signed_in.get("/welcome/").text
    assert "The download failed: it was cut off" in page
    assert "Load the zip" in page
