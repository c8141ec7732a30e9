"""Random games with the demo cards, which use every kind of effect."""

from collections import Counter

import msgspec
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from collection.demo import demo_cards
from rules.play.commands import VERBS, MalformedError, read_command
from rules.play.ending import reason_to_end
from rules.play.game_file import read_game_file
from rules.play.log import Log, replay
from rules.play.routes import Routes
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.screen.state import state_of
from rules.screen.telling import tellings
from rules.state.applying import apply_all
from rules.state.events import Event
from rules.state.game import Game
from tests.rules.chance import OPTIONS, any_command

CARDS = {card.id: card.definition for card in demo_cards()}
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@seed(1996)
class RandomGame(RuleBasedStateMachine):
    cards = CARDS

    @initialize(players=st.integers(1, 3), piles=st.sampled_from([0, 2, 6]), options=st.sets(st.sampled_from(OPTIONS)))
    def sit_down(self, players, piles, options):
        names = ["Ann", "Ben", "Cy"][:players]
        self.file = {
            "players": names,
            "options": dict.fromkeys(options, True),
            "board": [[n % 3, n // 3] for n in range(piles)],
            "start": {name: [0, 0] for name in names[: 2 * bool(piles)]},
            "commands": [],
        }
        self.opening = read_game_file(self.file).opening()
        self.log = Log(self.opening, self.cards)

    @rule(chance=st.randoms(use_true_random=True))
    def play_a_while(self, chance):
        for _ in range(12):
            self.send(any_command(chance, self.log.game, self.cards))
            self.every_piece_is_in_one_place()

    @rule(chance=st.randoms(use_true_random=True), do=st.sampled_from(VERBS), junk=JUNK)
    def send_nonsense(self, chance, do, junk):
        command = any_command(chance, self.log.game, self.cards)
        self.send(command | {chance.choice(list(command)): junk})
        self.send(command | {"do": do})

    def send(self, raw):
        before, revision = self.log.game, self.log.revision
        try:
            refusal = self.log.do(read_command(raw))
        except MalformedError:
            assert (self.log.game, self.log.revision) == (before, revision)
            return
        self.file["commands"].append(raw)
        if refusal:
            assert (self.log.game, self.log.revision) == (before, revision)
            assert refusal.message.endswith(".")
        elif raw["do"] not in ("undo", "redo"):
            after = self.log.game
            assert all(tellings(before, self.log.standing[-1].events, after).values())
            self.log.do(read_command({"do": "undo"}))
            assert self.log.game == before
            self.log.do(read_command({"do": "redo"}))
            assert self.log.game == after

    @invariant()
    def every_piece_is_in_one_place(self):
        game = self.log.game
        places = Counter(p.id for name in game.players for p in game.held(name, "party", "stock", "in_play", "dead"))
        places.update(p.id for bearer in game.pieces.values() if not bearer.gone for p in game.attached(bearer))
        places.update(p.id for p in game.pieces.values() if p.zone in ("board", "discarded", "face_down"))
        assert places == Counter(game.pieces.keys())
        assert all(game.pieces[p.bearer].owner == p.owner for p in game.pieces.values() if p.bearer)

    @invariant()
    def the_score_follows_e1(self):
        game, state = self.log.game, state_of(self.log.sheets)
        for name, player in state["players"].items():
            mine = [(id, p) for id, p in state["pieces"].items() if p["owner"] == name and p["zone"] != "discarded"]
            points = sum(-1 if p["zone"] == "dead" else game.card(game.pieces[id]).points for id, p in mine)
            assert player["score"] == points + sum(each.amount for each in game.players[name].adjustments)

    @invariant()
    def lit_piles_can_be_moved_to_and_each_seat_has_a_view(self):
        game = self.log.game
        reason_to_end(self.log.sheets)
        assert set(state_of(Sheets(as_seen_by(game, ["Ann"])))["pieces"]) <= set(game.pieces)
        for place, ride in () if game.pending else Routes(self.log.sheets, game.active).ways():
            refusal = Log(game, self.cards).do(read_command({"do": "move", "to": place, "ride": ride}))
            assert refusal is None or refusal.rule in ("T1", "E2")

    def teardown(self):
        if not hasattr(self, "log"):
            return
        stored = msgspec.json.encode([event for entry in self.log.standing for event in entry.events])
        assert apply_all(self.opening, msgspec.json.decode(stored, type=list[Event])) == self.log.game
        assert msgspec.json.decode(msgspec.json.encode(self.log.game), type=Game) == self.log.game
        steps = list(replay(read_game_file(self.file), self.cards))
        assert (steps[-1].log.game if steps else self.opening) == self.log.game


TestRandomGames = RandomGame.TestCase
TestRandomGames.settings = settings(
    max_examples=30,
    stateful_step_count=25,
    deadline=None,
    phases=[Phase.generate],
    database=None,
    suppress_health_check=list(HealthCheck),
)
