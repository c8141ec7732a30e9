"""Every route with every method, aimed at real things of the owner's, by those who must get nothing of them."""

from copy import deepcopy
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.client import MULTIPART_CONTENT

from companion.games.access import COOKIE
from config.accounts import my_data
from config.accounts.models import Invitation
from tests.fixtures.members import browser_of
from tests.support.addresses import METHODS, content_of, every_route, filled, names_a_belonging, text_in
from tests.support.contents import every_row
from tests.support.hostile import PRIVATE, SHOWN

# All that needs no sign-in. Add a route here only if it shows nothing of any member's.
OPEN = ("/sign-in/", "/sign-out/", "/healthz", "/favicon.ico", "/join/", "/api/v1/join/", "/rules/", "/api/v1/rules/")
OPEN += ("/secure/",)
# These admit whoever has the secret in the address, so outsiders have to guess it.
GUESSES = {"invitation": "a-guess", "shared": "a-guess", "join": "AEIOUY"}
GUESTS_MAY_CHANGE = ("/commands/", "/seats/", "/photos/")


def body_naming(ids):
    """Every field that any route asks for, so that it is not for a malformed request that one is refused."""
    named = {"card": ids["cards"], "place": ids["places"], "setup": ids["setups"], "holding": ids["copies"]}
    named |= {"holdings": [ids["copies"]], "change": ids["changes"], "game": ids["games"]}
    plain = {"name": "Mine", "title": "Mine", "quantity": 1, "by": 1, "line": "1", "agreed": True, "seats": []}
    return named | plain | {"do": "end_turn", "id": "a tap", "action": "remove", "code": GUESSES["join"]}


class Walk:
    """Sends requests, each of which is then rolled back, and notes what any of them got of the owner's."""

    def __init__(self, furnished):
        self.owner, self.ids, self.faults = furnished.ann, furnished.ids, []
        self.pictures = self._pictures()
        self.rows = self._rows()

    def send(self, client, method, route, ids, marks=(PRIVATE, SHOWN), may_change=False):
        body, cookies, statements = body_naming(self.ids), deepcopy(client.cookies), []
        path, kind = filled(route, ids), "application/json" if route.startswith("/api/") else MULTIPART_CONTENT

        def note(execute, sql, *rest):
            statements.append(sql.split()[0])
            return execute(sql, *rest)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                if method in ("GET", "HEAD", "OPTIONS"):
                    answer = getattr(client, method.lower())(path)
                else:
                    answer = getattr(client, method.lower())(path, body, content_type=kind)
                content = content_of(answer)
            changed = not may_change and {"INSERT", "UPDATE", "DELETE"} & set(statements) and self._rows() != self.rows
            transaction.set_rollback(True)
        client.cookies = cookies
        said = (text_in(content) + str(answer.headers) + str(answer.cookies)).casefold()
        checks = {
            "failed": answer.status_code >= 500,
            "changed or copied the owner's rows": changed,
            "shows the owner's words": any(mark.casefold() in said for mark in marks),
            "sends the owner's picture": SHOWN in marks and content in self.pictures.values(),
        }
        self.faults += [f"{method} {route} {fault}" for fault, found in checks.items() if found]
        return answer

    def everywhere(self, client, is_closed, lists_own_game=()):
        for route in every_route():
            for method in METHODS:
                marks = [PRIVATE] if route.startswith(lists_own_game) else [PRIVATE, SHOWN]
                answer = self.send(client, method, route, self.ids | GUESSES, marks)
                if is_closed(route) and not _is_refusal(method, answer):
                    self.faults.append(f"{method} {route} answers {answer.status_code}")

    def finish(self):
        assert not self.faults, "\n".join(self.faults)
        assert self._pictures() == self.pictures

    def _pictures(self):
        return {name: Path(settings.MEDIA_ROOT, name).read_bytes() for name in my_data.files_of(self.owner)}

    def _rows(self):
        """The owner's rows, the site's, and any others that hold the owner's words."""
        own = [list(rows.values_list()) for rows in my_data.rows_of(self.owner).values()]
        marked = [row for rows in every_row().values() for row in rows if PRIVATE in row or SHOWN in row]
        return own, marked, Invitation.objects.count()


def _is_refusal(method, answer):
    sent_away = answer.get("Location", "").startswith(("/sign-in/", "/join/"))
    only_describes_the_route = method == "OPTIONS" and answer.get("Content-Type") == "application/json"
    return sent_away or only_describes_the_route or answer.status_code in (400, 401, 403, 404, 405)


def is_closed_to_outsiders(route):
    return not route.startswith(OPEN) or names_a_belonging(route)


@pytest.fixture
def walk(furnished):
    return Walk(furnished)


@pytest.fixture
def guest(furnished):
    client = Client(raise_request_exception=False)
    client.cookies[COOKIE] = furnished.ids["guest"]["cookie"]
    return client


def test_every_address_that_is_walked_names_something_real(walk, furnished):
    """Otherwise the 404s below would prove nothing."""
    owner, unreal = browser_of(furnished.ann), []
    for route in filter(names_a_belonging, every_route()):
        answers = (walk.send(owner, method, route, furnished.ids, (), True) for method in ("GET", *METHODS[3:]))
        if all(answer.status_code in (403, 404, 405) for answer in answers):
            unreal.append(route)
    assert not unreal, "The owner finds nothing here either. Correct the ids in tests.support.belongings."
    assert not walk.faults


def test_a_stranger_gets_nothing(walk):
    walk.everywhere(Client(raise_request_exception=False), is_closed_to_outsiders)
    walk.finish()


def test_a_guest_gets_nothing_beyond_their_own_game(walk, guest):
    walk.everywhere(guest, is_closed_to_outsiders, lists_own_game="/join/")
    walk.finish()


def test_at_their_own_game_a_guest_may_play_but_not_host(walk, guest, furnished):
    at_table = furnished.ids | furnished.ids["guest"]
    assert SHOWN in guest.get(f"/api/v1/games/{at_table['games']}/").text
    for route in every_route():
        if filled(route, at_table) != filled(route, furnished.ids):
            for method in METHODS:
                walk.send(guest, method, route, at_table, [PRIVATE], may_change=route.endswith(GUESTS_MAY_CHANGE))
    walk.finish()


def test_another_member_gets_nothing(walk, furnished):
    member = browser_of(furnished.ben)
    member.raise_request_exception = False
    walk.everywhere(member, names_a_belonging)
    walk.finish()


def test_a_share_link_shows_the_cards_and_nothing_private(walk, furnished):
    shown = [
        text_in(content_of(walk.send(Client(), "GET", route, furnished.ids, [PRIVATE])))
        for route in every_route()
        if "/shared/" in route
    ]
    assert SHOWN in "".join(shown)
    walk.finish()


def test_another_site_cannot_act_through_the_owners_browser(furnished):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(furnished.ann)
    walk = Walk(furnished)
    for route in every_route():
        for method in METHODS[3:]:
            if not _is_refusal(method, answer := walk.send(browser, method, route, furnished.ids, ())):
                walk.faults.append(f"{method} {route} answers {answer.status_code} without a CSRF token")
    walk.finish()
