import re

import pytest
from django.core.management import CommandError
from django.test import Client

from config.accounts.models import Token


def who_is(key):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Token {key.strip()}"}).json().get("name")


def test_a_token_acts_for_the_owner_or_for_the_member_named(command, other):
    assert who_is(command("token")) == "ann"
    assert who_is(command("token", "--user", "Ben", "--json")) == "ben"


def test_an_unknown_member_is_refused_with_the_names_that_there_are(command, other):
    with pytest.raises(CommandError, match="The members are: ann, ben"):
        command("token", "--user", "cy")


def test_the_database_does_not_hold_the_key(command):
    assert command("token", "--json") not in str(list(Token.objects.values()))


def test_the_page_shows_a_token_once_and_revokes_it(signed_in):
    key = re.search(r'class="secret">(\w+)<', signed_in.post("/settings/tokens/", {"name": "Script"}).text)[1]
    assert who_is(key) == "ann"
    assert key not in signed_in.get("/settings/tokens/").text
    signed_in.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert who_is(key) is None


def test_the_api_makes_and_revokes_tokens(api):
    made = api.post("/api/v1/tokens/", {"name": "Second"}).json()
    assert who_is(made["key"]) == "ann"
    api.delete(f"/api/v1/tokens/{made['id']}/")
    assert who_is(made["key"]) is None


def test_the_command_lists_and_revokes_tokens(command):
    key = command("token")
    [listed] = command("token", "--list", "--json")
    command("token", "--revoke", listed["id"])
    assert who_is(key) is None
    with pytest.raises(CommandError, match="has no token"):
        command("token", "--revoke", listed["id"])
