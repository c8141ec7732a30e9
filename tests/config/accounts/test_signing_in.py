import pytest
from django.test import Client

from tests.support.installation import PASSWORD


def sign_in(name="ann", password=PASSWORD, address="127.0.0.1", **more):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": name, "password": password, **more})


def test_a_name_that_a_phone_capitalised_still_signs_in(owner):
    assert sign_in("Ann").url == "/"


def test_the_eleventh_try_from_one_address_is_refused_even_if_right(owner):
    assert {sign_in(password="wrong").status_code for _ in range(10)} == {200}
    refused = sign_in()
    assert refused.status_code == 429
    assert "Wait 15 minutes" in refused.text
    assert sign_in(address="127.0.0.2").status_code == 302


@pytest.mark.slow
def test_the_fifty_first_try_at_one_name_is_refused_from_anywhere(owner, other):
    assert {sign_in(password="wrong", address=f"127.0.0.{host}").status_code for host in range(50)} == {200}
    assert sign_in(address="127.0.1.1").status_code == 429
    assert sign_in("ben", address="127.0.1.1").status_code == 302


def test_right_passwords_never_use_up_the_tries(owner):
    assert {sign_in().status_code for _ in range(12)} == {302}


@pytest.mark.parametrize(("wanted", "given"), [("/cards/", "/cards/"), ("https://elsewhere.example/", "/")])
def test_signing_in_goes_on_only_to_a_page_of_this_site(owner, wanted, given):
    assert sign_in(next=wanted).url == given


def test_a_form_without_its_csrf_token_is_refused_in_plain_words(owner):
    answer = Client(enforce_csrf_checks=True).post("/sign-in/", {"username": "ann", "password": PASSWORD})
    assert answer.status_code == 403
    assert "reload the page" in answer.text


def test_the_api_wants_the_csrf_token_from_a_browser(owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    assert browser.post("/api/v1/tokens/", {"name": "Forged"}).status_code == 403


def test_htmx_is_sent_to_sign_in_as_a_whole_page(client):
    answer = client.get("/jobs/", headers={"HX-Request": "true", "HX-Current-URL": "http://testserver/cards/"})
    assert answer["HX-Redirect"] == "/sign-in/?next=%2Fcards%2F"


def test_changing_a_password_signs_other_devices_out(signed_in, owner):
    phone = Client()
    phone.force_login(owner)
    new = {"new_password1": "three Gokus", "new_password2": "three Gokus"}
    assert "not your password" in signed_in.post("/settings/password/", {"old_password": "wrong", **new}).text
    signed_in.post("/settings/password/", {"old_password": PASSWORD, **new})
    assert [device.get("/settings/").status_code for device in (signed_in, phone)] == [200, 302]
    assert sign_in(password="three Gokus").status_code == 302


def test_the_api_changes_a_password_given_the_present_one(api):
    assert api.post("/api/v1/me/password/", {"password": "wrong", "new_password": "three Gokus"}).status_code == 400
    assert api.post("/api/v1/me/password/", {"password": PASSWORD, "new_password": "7 chars"}).status_code == 400
    assert api.post("/api/v1/me/password/", {"password": PASSWORD, "new_password": "three Gokus"}).status_code == 204
    assert sign_in(password="three Gokus").status_code == 302


def test_the_log_tells_of_sign_ins_without_what_was_typed(owner, client, caplog):
    client.post("/sign-in/", {"username": PASSWORD, "password": "ann"})
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})
    assert caplog.messages == ["A sign-in from 127.0.0.1 was refused", "ann signed in from 127.0.0.1"]
