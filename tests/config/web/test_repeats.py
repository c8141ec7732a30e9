"""A request that is sent twice counts once."""

import re
import threading

import pytest
from django.db import connection, transaction
from django.test import Client

from collection.holdings import counts
from config.accounts.models import Invitation
from config.web import repeats
from tests.fixtures.members import browser_of
from tests.support.addresses import every_route, filled
from tests.support.contents import every_row
from tests.support.forms import every_form, form_with
from tests.support.installation import PASSWORD

NEW = "/collection/cards/demo001/new/"
STEP = "/collection/cards/demo001/step/"


@pytest.fixture
def cards(owner):
    from collection.catalogue import demo

    demo.load_demo()


def test_every_form_of_every_page_counts_once(furnished):
    browser, faults, tried, changing = browser_of(furnished.ann), [], set(), set()
    for route, form in every_form(browser, furnished.ids):
        for button in form.buttons or [{}]:
            action = button.get("formaction", form.action)
            kind = (re.sub(r"\d", "", action), button.get("name"))
            if kind in tried or action == "/sign-out/":
                continue
            tried.add(kind)
            said = {name: values if any(values) or name in form.hidden else "2" for name, values in form.fields.items()}
            said |= {button["name"]: button.get("value", "")} if "name" in button else {}
            with transaction.atomic():
                before = every_row()
                first = browser.post(action, said)
                once = every_row()
                second = browser.post(action, said)
                # Made-up values are often refused, so a form must also be one that the guard can tell apart.
                if not repeats._sender(first.wsgi_request):
                    faults.append(f"{action} on {route} is not guarded")
                if every_row() != once or second.status_code != first.status_code:
                    faults.append(f"{action} on {route} counts twice")
                if once != before:
                    changing.add(kind)
                transaction.set_rollback(True)
    assert not faults
    assert len(changing) > 25


@pytest.mark.slow
def test_a_double_tap_adds_once_and_a_new_page_adds_again(signed_in, owner, cards):
    form = form_with(signed_in.get(NEW), "quantity")
    first, second = form.send(signed_in, quantity=2), form.send(signed_in, quantity=2)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert counts.copies_of(owner, "demo001") == 2
    form_with(signed_in.get(NEW), "quantity").send(signed_in, quantity=2)
    assert counts.copies_of(owner, "demo001") == 4


@pytest.mark.slow
def test_a_refused_form_can_be_corrected_and_sent_again(signed_in, owner, cards):
    form = form_with(signed_in.get(NEW), "quantity")
    assert "errorlist" in form.send(signed_in, quantity=0).text
    repeats._answers.clear()
    assert "errorlist" in form.send(signed_in, quantity=0).text
    form.send(signed_in, quantity=3)
    assert counts.copies_of(owner, "demo001") == 3


@pytest.mark.slow
def test_each_tap_on_plus_counts_but_not_its_retry(signed_in, owner, cards):
    taps = [{"HX-Request": "true", "Idempotency-Key": key} for key in "abb"]
    assert [signed_in.post(STEP, {"by": 1}, headers=tap).text for tap in taps] == ["1", "2", "2"]


@pytest.mark.slow
def test_a_script_can_make_its_retries_harmless(api, other_api, owner, other, cards):
    for script in (api, api, other_api):
        answer = script.post("/api/v1/holdings/", {"card": "demo001"}, headers={"Idempotency-Key": "a"})
        assert answer.status_code == 201
    assert [counts.copies_of(member, "demo001") for member in (owner, other)] == [1, 1]


@pytest.mark.parametrize(("path", "name"), [("/settings/members/", "note"), ("/settings/tokens/", "name")])
def test_reloading_makes_no_second_secret_and_none_is_stored(signed_in, owner, data_folder, path, name):
    form = form_with(signed_in.get(path), name)
    first = form.send(signed_in, **{name: "Cy"})
    assert form.send(signed_in, **{name: "Cy"}).text == first.text
    repeats._answers.clear()
    later = form.send(signed_in, follow=True, **{name: "Cy"})
    assert "had been sent already" in later.text
    assert Invitation.objects.count() + owner.tokens.count() == 1
    [receipt] = (data_folder / "cache" / "receipts").iterdir()
    assert len(receipt.read_text()) == 65


def test_the_second_tap_on_sign_in_is_signed_in_though_the_first_answer_never_came(owner):
    browser = Client(enforce_csrf_checks=True)
    form, cookies = form_with(browser.get("/sign-in/"), "username"), browser.cookies.output(header="")
    for _ in range(2):
        browser = Client(enforce_csrf_checks=True)
        browser.cookies.load(cookies)
        form.send(browser, username="ann", password=PASSWORD)
    assert browser.get("/collection/").status_code == 200


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_count_once(signed_in, owner, cards):
    form, ready, statuses = form_with(signed_in.get(NEW), "quantity"), threading.Barrier(4), []

    def tap():
        browser = Client()
        browser.cookies.update(signed_in.cookies)
        ready.wait()
        statuses.append(form.send(browser).status_code)
        connection.close()

    threads = [threading.Thread(target=tap) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (statuses, counts.copies_of(owner, "demo001")) == ([302] * 4, 1)


def test_no_page_may_be_stored_for_back(furnished):
    browser = browser_of(furnished.ann)
    routes = [route for route in every_route() if not route.startswith("/api/") and route.endswith("/")]
    answers = {route: browser.get(filled(route, furnished.ids)) for route in routes}
    pages = {route: page for route, page in answers.items() if page.get("Content-Type", "").startswith("text/html")}
    assert len(pages) > 50
    assert not [route for route, page in pages.items() if "no-store" not in page.get("Cache-Control", "")]
