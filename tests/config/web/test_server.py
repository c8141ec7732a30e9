"""What only the real server does: static files, compression and the cap on bodies."""

import socket

import pytest

MB = 2**20


@pytest.fixture(scope="module")
def site(install_for_module):
    return install_for_module().serve("--no-worker")


def test_static_files_are_compressed_and_revalidated(site):
    sheet = site.client().get("/static/css/base.css")
    assert (sheet.headers["content-encoding"], sheet.headers["content-type"][:8]) == ("gzip", "text/css")
    again = site.client().get("/static/css/base.css", headers={"If-None-Match": sheet.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/static/%2e%2e/secret-key", "/media/", "/secret-key", "/animayhem.sqlite3"])
def test_the_data_folder_is_not_served(site, path):
    assert site.signed_in().get(path).status_code == 404


def test_pages_are_compressed_but_a_live_stream_is_not(site):
    assert site.client().get("/sign-in/").headers["content-encoding"] == "gzip"
    with site.client().stream("GET", "/test/endless/") as stream:
        assert "content-encoding" not in stream.headers
        assert next(stream.iter_lines()) == "data: hello"


@pytest.mark.parametrize(("kind", "most"), [("application/json", 10), ("multipart/form-data; boundary=x", 256)])
def test_a_body_past_the_cap_is_refused_before_any_of_it_is_sent(site, kind, most):
    head = (
        f"POST /api/v1/tokens/ HTTP/1.1\r\nHost: a\r\nContent-Type: {kind}\r\nContent-Length: {most * MB + 1}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_body_of_unstated_length_is_cut_off_at_the_cap(site):
    def post(size):
        pieces = iter([b'{"name": "Script"}'.ljust(size)])
        return site.api().post("/api/v1/tokens/", content=pieces, headers={"Content-Type": "application/json"})

    assert post(10 * MB).status_code == 201
    refused = post(10 * MB + 1)
    assert refused.status_code == 413
    assert "up to 10 MB" in refused.json()["detail"]


def test_a_visitor_cannot_claim_another_address_when_there_is_no_proxy(site):
    assert site.client().get("/test/address/", headers={"X-Forwarded-For": "192.0.2.7"}).text == "127.0.0.1"
