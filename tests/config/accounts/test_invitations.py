import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from collection.members import first_owner
from config.accounts import invitations
from config.accounts.models import Invitation, Member
from tests.support.installation import PASSWORD


def link_in(text):
    return re.search(r"/invitation/[\w-]+/", text)[0]


def accept(link, name, password=PASSWORD):
    return Client().post(link, {"username": name, "password": password})


def test_the_owner_that_commands_acted_for_is_the_one_who_picks_a_name(db):
    before = first_owner()
    earlier, link = invitations.first_start_link(), invitations.first_start_link()
    assert accept(link, "ann").url == "/"
    assert (first_owner().pk, first_owner().username) == (before.pk, "ann")
    assert invitations.first_start_link() is None
    assert accept(earlier, "intruder").status_code == 404


def test_nobody_can_sign_in_as_an_owner_who_has_no_password_yet(db, client):
    answer = client.post("/sign-in/", {"username": first_owner().username, "password": "anything"})
    assert "Nobody has an account here yet" in answer.text


def test_an_invitation_admits_one_ordinary_member(signed_in):
    link = link_in(signed_in.post("/settings/members/", {"note": "Cy"}).text)
    assert accept(link, "cy").status_code == 302
    assert accept(link, "dee").status_code == 404
    assert list(Member.objects.filter(is_superuser=False).values_list("username", flat=True)) == ["cy"]


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [
        ("ANN", PASSWORD, "Another member has that name"),
        ("cy young", PASSWORD, "with no spaces"),
        ("c" * 151, PASSWORD, "at most 150"),
        ("cy", "7 chars", "too short"),
        ("cy", "password123", "too common"),
    ],
)
def test_a_bad_name_or_password_does_not_use_up_the_link(command, name, password, words):
    link = link_in(command("invite"))
    assert words in accept(link, name, password).text
    assert accept(link, "cy").status_code == 302


def test_an_invitation_lasts_seven_days(api):
    link = link_in(api.post("/api/v1/invitations/", {}).json()["link"])
    assert (Invitation.objects.get().expires - timezone.now()).days == 6
    Invitation.objects.update(expires=timezone.now())
    assert accept(link, "cy").status_code == 404


def test_a_withdrawn_invitation_admits_nobody(signed_in):
    invitation, link = invitations.invite()
    signed_in.post(f"/settings/invitations/{invitation.pk}/withdraw/")
    assert accept(link, "cy").status_code == 404


def test_links_use_the_address_that_other_devices_can_reach(command, settings):
    settings.REACHABLE_URL = "https://cards.example.org"
    assert command("invite").startswith("https://cards.example.org/invitation/")


def test_a_reset_link_sets_a_password_and_signs_the_member_out_elsewhere(command, other, other_signed_in):
    accept(link_in(command("password", "--user", "ben", "--link")), "ben", "three Gokus")
    other.refresh_from_db()
    assert other.check_password("three Gokus")
    assert other_signed_in.get("/settings/").status_code == 302


def test_the_command_reads_a_new_password_from_standard_input(command, owner, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("short\nthree Gokus\n"))
    with pytest.raises(CommandError, match="too short"):
        command("password")
    command("password")
    owner.refresh_from_db()
    assert owner.check_password("three Gokus")


def test_with_several_members_a_link_is_made_only_for_a_named_one_and_says_whose_it_is(other, capsys):
    with pytest.raises(CommandError, match=r"--user NAME.*ann, ben"):
        call_command("password", "--link")
    assert not Invitation.objects.exists()
    call_command("password", "--link", "--user", "Ben")
    printed = capsys.readouterr()
    assert "the account of ben." in printed.err
    assert re.fullmatch(r"http://\S+/invitation/\S+\n", printed.out)


def test_a_lone_owner_gets_their_own_link(command):
    assert command("password", "--link", "--json")["name"] == "ann"


@pytest.mark.parametrize(("typed", "named"), [("ben", "ben"), ("ben; reboot", "YOUR-NAME"), ("-h", "YOUR-NAME")])
def test_the_sign_in_page_names_the_member_in_its_hint(other, client, typed, named):
    page = client.post("/sign-in/", {"username": typed, "password": "forgotten"}).text
    assert f"password --link --user {named}</code>" in page


def test_changing_a_password_ends_that_members_unused_links(other, other_signed_in, owner):
    bens, anns = invitations.invite(member=other)[1], invitations.invite(member=owner)[1]
    assert Client().login(username="ben", password=PASSWORD)
    assert Client().get(bens).status_code == 200
    form = {"old_password": PASSWORD, "new_password1": "three Gokus", "new_password2": "three Gokus"}
    other_signed_in.post("/settings/password/", form)
    assert [Client().get(link).status_code for link in (bens, anns)] == [404, 200]
