"""`serve --lan` also speaks HTTPS, for a device that wants the live camera."""

import json
import ssl
import stat
from datetime import timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from config.launcher import certificate
from tests.support.browser import assert_accessible, scrolls_sideways


@pytest.fixture(scope="module")
def site(install_for_module):
    site = install_for_module().serve("--json", "--lan", "--no-worker", ANIMAYHEM_LAN_URL="http://table.test:8000")
    site.secure_port = int(json.loads(site.output)["secure_url"].rpartition(":")[2])
    return site


def test_the_certificate_fits_its_address_and_live_streams_cross_it(site):
    trusted = ssl.create_default_context(cafile=site.installation.folder / certificate.FILE)
    with httpx.Client(base_url=f"https://127.0.0.1:{site.secure_port}", verify=trusted, trust_env=False) as client:
        page = client.get("/sign-in/")
        assert "strict-transport-security" not in page.headers, "It would lock the device out of plain HTTP."
        assert "Secure" not in page.headers["set-cookie"]
        with client.stream("GET", "/test/endless/") as stream:
            assert next(stream.iter_lines()) == "data: hello"


@pytest.mark.browser
def test_a_guest_and_a_member_follow_the_page_to_a_secure_one_and_are_still_known(site, visit):
    game = site.api().post("/api/v1/games/", json={"players": ["Ann", "Ben"]}).json()["id"]
    code = site.installation.python("from companion.games.models import Game; print(Game.objects.get().code)").strip()
    guest, member = (visit(site, None, member=name, ignore_https_errors=True) for name in (None, "ann"))
    guest.goto("/join/")
    send = """async ([path, body, method = "POST"]) => (await fetch(path, {
        method, body: JSON.stringify(body), headers: {
        "Content-Type": "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
    }})).status"""
    assert guest.evaluate(send, ["/api/v1/join/", {"code": code}]) in (200, 201)
    assert guest.evaluate(send, [f"/api/v1/games/{game}/seats/", {"seats": ["Ann"]}, "PUT"]) == 200

    for turn, page in enumerate([guest, member], start=1):
        page.goto("/secure/?next=/rules/%3Fq%3D1")
        assert not page.evaluate("isSecureContext")
        assert_accessible(page)
        assert not scrolls_sideways(page)
        page.get_by_role("link", name="Go on to the camera").click()
        page.wait_for_url(f"https://table.test:{site.secure_port}/rules/?q=1")
        assert page.evaluate("isSecureContext && Boolean(navigator.mediaDevices)")
        assert page.evaluate(send, [f"/api/v1/games/{game}/commands/", {"id": str(turn), "do": "end_turn"}]) == 200


def test_a_device_that_turns_back_at_the_warning_troubles_nobody_and_the_site_stops_cleanly(site):
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"https://127.0.0.1:{site.secure_port}/", trust_env=False)
    with httpx.stream("GET", f"https://127.0.0.1:{site.secure_port}/test/endless/", verify=False, trust_env=False):
        assert site.stop() == 0
    assert "Traceback" not in site.output


def stored(data_folder):
    return x509.load_pem_x509_certificate((data_folder / certificate.FILE).read_bytes())


def test_the_certificate_meets_apples_rules_and_is_private(db, data_folder):
    certificate.tls_context(["192.168.1.20", "cards.local"])
    made = stored(data_folder)
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert [str(name.value) for name in names] == ["192.168.1.20", "cards.local"]
    assert ExtendedKeyUsageOID.SERVER_AUTH in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert made.signature_hash_algorithm.name == "sha256"
    assert stat.S_IMODE((data_folder / certificate.FILE).stat().st_mode) == 0o600


def test_it_is_made_again_only_for_a_new_address_or_near_its_end(db, data_folder, monkeypatch):
    def serial_for(*hosts):
        certificate.tls_context(list(hosts))
        return stored(data_folder).serial_number

    first = serial_for("192.168.1.20", "10.0.0.7")
    assert serial_for("192.168.1.20") == first
    assert (second := serial_for("192.168.1.21")) != first
    monkeypatch.setattr(certificate, "RENEWED_WITHIN", certificate.LASTS)
    assert serial_for("192.168.1.21") != second


@pytest.mark.parametrize("onward", ["https://elsewhere.example/", "//elsewhere.example", "@elsewhere.example", "/\n"])
def test_the_page_leads_to_this_site_alone(db, client, settings, onward):
    settings.SECURE_URL = "https://192.168.1.20:8443"
    assert client.get("/secure/", {"next": onward}).context["onward"] == "https://testserver:8443/"
    assert client.get("/secure/", {"next": onward}, secure=True).url == "/"


def test_without_lan_the_page_says_how_to_get_https(db, client):
    assert "animayhem serve --lan" in client.get("/secure/").text
