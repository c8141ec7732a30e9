import json
import logging

import pytest
from django.db import OperationalError

from config.logs import Discreet


def failing_home(monkeypatch, error):
    def fail(member):
        raise error

    monkeypatch.setattr("collection.shelf.catalogue_for", fail)


def test_a_missing_page_says_how_to_go_on_and_the_api_says_so_in_json(signed_in):
    page, route = signed_in.get("/nowhere/"), signed_in.get("/api/v1/nowhere/")
    assert (page.status_code, route.status_code) == (404, 404)
    assert "Go to the start" in page.text
    assert "mistyped" in route.json()["detail"]


def test_a_forbidden_page_says_who_may_open_it(other_signed_in):
    page = other_signed_in.get("/settings/backups/")
    assert page.status_code == 403
    assert "Only the site&#x27;s owner" in page.text


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(ValueError("inner detail"), 500, "Major Disaster"), (OperationalError("inner detail"), 503, "not answering")],
)
def test_a_fault_gives_a_page_with_no_details_and_a_log_with_them(signed_in, monkeypatch, caplog, error, status, words):
    failing_home(monkeypatch, error)
    signed_in.raise_request_exception = False
    page = signed_in.get("/")
    assert page.status_code == status
    assert words in page.text
    assert "inner detail" not in page.text
    assert "inner detail" in caplog.text


def test_pages_forbid_inline_scripts_other_hosts_and_frames(signed_in):
    policy = signed_in.get("/settings/")["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'none'", "object-src 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_a_nul_is_refused_wherever_it_is_sent(signed_in, api):
    answers = [
        signed_in.get("/cards/a%00b/"),
        signed_in.get("/cards/?q=%00"),
        signed_in.post("/settings/tokens/", {"name": "a\0b"}),
        api.post("/api/v1/tokens/", {"name": "a", "\0": 1}),
    ]
    assert [answer.status_code for answer in answers] == [400] * 4


@pytest.mark.parametrize(
    ("value", "status"),
    [("[" * 39 + "]" * 39, 201), ("[" * 40 + "]" * 40, 400), ("[" * 100_000, 400), ('"\\ud800"', 400), ("1e999", 400)],
    ids=["40 deep", "41 deep", "endless", "half a pair", "infinite"],
)
def test_json_that_could_not_be_stored_is_refused(api, value, status):
    body = json.dumps({"name": "Script"})[:-1] + f', "extra": {value}}}'
    assert api.post("/api/v1/tokens/", body, content_type="application/json").status_code == status


@pytest.mark.parametrize(
    "text",
    [
        "Cannot reach postgresql://ann:{}@db/cards",
        "Cannot reach redis://:{}@127.0.0.1:6379/0",
        "Internal Server Error: /invitation/{}/",
        "Internal Server Error: /shared/{}/",
        "Authorization: Token {}",
    ],
)
def test_logs_hold_no_secrets(text):
    secret = "0123456789abcdef" * 2
    line = Discreet().format(logging.makeLogRecord({"msg": text.format(secret)}))
    assert line.endswith(text.format("***"))
