"""U7: nothing that reaches one seat says anything of another's hidden cards, but for how many there are."""

import json
import re
from random import Random

import pytest

from collection.demo import demo_cards as all_demo_cards
from collection.shelf import catalogue_for
from companion.games import positions
from companion.setups.starting import start_of
from rules.play.seats import secrets
from tests.rules.chance import any_command
from tests.support.addresses import addresses_of_game
from tests.support.card_photos import photo_of
from tests.support.games import Seat, character, damage, gain
from tests.support.waiting import wait_for

NAMES = {card.id: card.name for card in all_demo_cards()}
# Two hands that Ben might be hiding. They differ in every way but their size, and so does what he draws.
HANDS = [
    {"vega-piece": "demo007", "teapot-piece": "demo024", "cat-piece": "demo026", "drawn-piece": "demo061"},
    {"blade-1": "demo044", "blade-2": "demo044", "theme-1": "demo056", "pixel-1": "demo015"},
]
EVERY_HIDDEN = HANDS[0] | HANDS[1]


def script(hand):
    """A whole game, as (who, command)."""
    *dealt, drawn = hand.items()
    opening = [gain("Ben", "demo004", "ren"), gain("Ben", "demo023", "ramen")]
    return [
        ("Ann", {"do": "together", "commands": [gain("Ann", "demo001", "hana"), gain("Ann", "demo025", "tape")]}),
        ("Ben", {"do": "together", "commands": opening}),
        *[("Ben", gain("Ben", card, piece) | {"id": f"about-{piece}"}) for piece, card in dealt],
        ("Ben", {"do": "undo"}),
        ("Ann", {"do": "redo"}),
        ("Ann", character("Ann", "typed")),
        ("Ann", {"do": "reveal", "card": "demo082", "as": "crow"}),
        ("Ann", {"do": "scramble", "against": "crow", "victim": "hana", "attack": ["hana"]}),
        ("Ann", {"do": "scramble", "against": "ren", "attack": ["typed"]}),
        ("Ben", {"do": "scramble", "against": "hana", "charm": ["ren"]}),
        ("Ann", {"do": "end_turn"}),
        ("Ben", {"do": "draw", "card": drawn[1], "as": drawn[0]}),
        ("Ann", {"do": "parlay", "with": ["Ben"], "demands": {"Ann": "Any Item"}}),
        ("Ben", {"do": "give", "piece": "ramen", "player": "Ann"}),
        ("Ben", {"do": "end_turn"}),
    ]


class Recorder:
    """Asks for all that a seat can ask for, and keeps every answer."""

    def __init__(self, seat):
        self.seat, self.answers = seat, []
        self.streams = [seat.follow(), seat.follow(show="screen"), seat.follow(show="screen", watching="true")]
        for stream in self.streams:
            stream.next()

    def note(self, answer, asked=""):
        self.answers.append(f"{answer.status_code} {answer.headers.get('Location')} {answer.text}".replace(asked, ""))

    def look(self):
        revision = self.seat.view["revision"]
        self.answers += [json.dumps(stream.until(revision)) for stream in self.streams]
        for route, query in [
            ("", {}),
            ("", {"show": "screen"}),
            ("history/", {}),
            ("suggestions/", {}),
            ("suggestions/", {"drawing": "true"}),
            ("ways-out/", {"against": "ren"}),
            ("ways-out/", {"against": "hana", "player": "Ben"}),
        ]:
            self.note(self.seat.get(route, **query))
        for command in ({"do": "end_turn"}, {"do": "end_game"}, {"do": "scramble", "against": "ren"}):
            self.note(self.seat.send("post", "preview/?show=screen", command))

    def pry(self):
        """Names every piece that might be hidden. An answer may repeat the name that it was given."""
        for piece in EVERY_HIDDEN:
            for command in (
                damage(piece),
                {"do": "show", "piece": piece, "force": True},
                {"do": "give", "piece": piece, "player": "Ann", "force": True},
                {"do": "attach", "piece": "tape", "to": piece},
                {"do": "together", "commands": [{"do": "scramble", "against": piece, "attack": ["hana"]}]},
            ):
                self.note(self.seat.post(command), piece)
                self.note(self.seat.send("post", "preview/", command), piece)
            self.note(self.seat.get("ways-out/", against=piece), piece)
        for address in addresses_of_game(self.seat.game):
            if not address.endswith("/stream/"):
                self.note(self.seat.client.get(address))

    def ask_after_cards(self):
        """These answers name the cards that were asked after, so only the other game can tell if they say more."""
        asked = [self.seat.get("suggestions/", q=text).text for text in ("a", "e", "mo", "cat", "p")]
        for card in EVERY_HIDDEN.values():
            asked += [self.seat.get(f"cards/{card}/").text, self.seat.get(f"faces/{card}/", small="true").content.hex()]
            asked.append(self.seat.send("post", "preview/", gain("Ann", card, "mine")).text)
        sent = self.seat.client.post(f"{self.seat.address}photos/", files={"photo": photo_of(["demo024", "demo044"])})
        route = f"photos/{sent.json()['ticket']}/"
        wait_for(lambda: self.seat.get(route).json()["done"], "the photo to be read")
        cards = self.seat.get(route).json()["cards"]
        assert len(cards) == 2
        return self.evened([*asked, json.dumps(cards)])

    def evened(self, answers):
        """Without what differs between any two games: its id and code, times, CSRF tokens and made-up command ids."""
        own = rf'(games/|history/|"game": ){self.seat.game}\b|"code": "\w+"'
        return [
            re.sub(rf"{own}|\d{{4}}-[\d-]+T[\d:.]+Z|\b[A-Za-z0-9]{{64}}\b|\b[0-9a-f]{{32}}\b", "", a) for a in answers
        ]


def traces(text, hand):
    return {mark for piece, card in hand.items() for mark in (piece, card, NAMES[card]) if mark in text}


def test_all_that_one_seat_is_sent_through_a_whole_game_is_the_same_whatever_another_hides(install):
    site, records = install("demo").serve(), []
    for hand in HANDS:
        host = Seat.host(site.api(), commands=[], options={"hidden_cards": True, "draw_pile": True})
        seats = {name: host.invite(site.client(), name) for name in ("Ann", "Ben")}
        ann = Recorder(seats["Ann"])
        for name, command in script(hand):
            answer = seats[name].post(command)
            assert answer.status_code == 200, answer.text
            if name == "Ann":
                ann.note(answer)
            ann.look()
        ann.pry()
        assert traces("\n".join(ann.answers), EVERY_HIDDEN) == set()
        assert seats["Ann"].view["hidden"] == {"Ann": 0, "Ben": len(hand)}
        records.append(ann.evened(ann.answers) + ann.ask_after_cards())

        # The search for traces does find them where they belong: with Ben, and with everybody after the end.
        everything = traces(" ".join([*hand, *hand.values(), *NAMES.values()]), hand)
        assert traces(seats["Ben"].get(show="screen").text, hand) == everything
        ended = seats["Ann"].do({"do": "end_game"})["revision"]
        assert traces(json.dumps(ann.streams[1].until(ended)), hand) == everything
    for one, other in zip(*records, strict=True):
        assert one == other


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_no_random_game_names_a_hidden_card_to_another_seat(api, owner, phone, demo_cards, seed):
    cards, chance = {card: entry.definition for card, entry in catalogue_for(owner).items()}, Random(seed)
    board = [[x, y] for x in range(4) for y in range(2)]
    host = Seat.host(api, ["Ann", "Ben", "Cho"], [], board=board, options={"hidden_cards": True, "draw_pile": True})
    ann, once_public, checked = host.invite(phone(), "Ann"), set(), 0
    for _ in range(120):
        command = any_command(chance, positions.position_of(host.game).state, cards)
        if command["do"] == "end_game":
            continue
        # An answer may repeat what Ann herself has said.
        tried = ann.send("post", "preview/?show=screen", command).text
        before = positions.position_of(host.game).state
        host.post(command)
        game = positions.position_of(host.game).state
        hidden = secrets(game, ["Ann"])
        once_public |= {piece.card for piece in game.pieces.values() if piece.id not in hidden}
        told = ann.get(show="screen").text + ann.get("history/").text
        for name in hidden & secrets(before, ["Ann"]):
            card, said = game.card(game.pieces[name]), json.dumps(command)
            if card.id not in once_public and not card.id.startswith("typed"):
                checked += 1
                assert not traces(told + ("" if card.id in said or name in said else tried), {f'"{name}"': card.id})
    assert checked > 20


@pytest.fixture
def hidden(api, demo_cards):
    commands = [character("Ann", "aiko"), character("Ben", "bo"), gain("Ben", "demo024"), gain("Ben", "demo007")]
    return Seat.host(api, commands=commands, options={"hidden_cards": True})


@pytest.mark.slow
def test_a_score_shows_only_its_visible_part_until_the_end(hidden, phone):
    ann, ben = hidden.invite(phone(), "Ann"), hidden.invite(phone(), "Ben")
    assert [seat.state["players"]["Ben"]["score"] for seat in (ann, ben, hidden)] == [1, 3, 1]
    assert (ann.view["hidden"]["Ben"], ann.view["undo"]["text"]) == (2, "Ben gains a hidden card.")
    ben.do({"do": "show", "piece": "demo024"})
    assert (ann.state["players"]["Ben"]["score"], ann.view["hidden"]["Ben"]) == (2, 1)
    assert ann.do({"do": "end_game"})["state"]["players"]["Ben"]["score"] == 3


def test_the_hosts_script_sees_the_hands_of_free_seats_but_never_on_a_shared_screen(hidden):
    assert "demo024" in hidden.state["pieces"]
    assert "demo024" not in hidden.get(watching="true").text


@pytest.mark.slow
def test_even_the_host_gets_no_page_or_file_with_a_phones_hand_in_it(hidden, signed_in, phone):
    hidden.invite(phone(), "Ben")
    addresses = [address for address in addresses_of_game(hidden.game) if "stream" not in address]
    for address in addresses:
        assert not traces(signed_in.get(address).text, {"no piece": "demo024"}), address


@pytest.mark.slow
def test_face_down_piles_and_other_hands_of_a_setup_never_reach_a_guest(api, owner, phone, dealt_setup):
    dealt = start_of(owner, dealt_setup(method="exact", draw_pile=True).pk)
    host = Seat.host(api, setup=dealt.setup_id, options={"hidden_cards": True}, start={"Ann": dealt.board[0]})
    ann = host.invite(phone(), "Ann")
    addresses = [address for address in addresses_of_game(host.game) if "stream" not in address]
    told = "".join(ann.client.get(address + query).text for address in addresses for query in ("", "?drawing=true"))
    assert {card for card in dealt.cards if card in told} == {*dealt.hands[0], dealt.hands[1][0]}
    assert all(re.fullmatch("[0-9a-f]{10}", piece) for piece in host.state["pieces"])
