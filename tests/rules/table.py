"""A table to play at in tests, with small made-up cards."""

import msgspec

from rules.cards.card import Card
from rules.play.commands import read_command
from rules.play.game_file import read_game_file
from rules.play.log import Log
from rules.screen.state import state_of
from rules.screen.telling import tell


def card(name, kind, **fields):
    return msgspec.convert({"id": name, "name": name.title(), "type": kind, **fields}, Card)


def character(name, attack=3, defense=3, movement=2, charm=2, energy=0, **fields):
    stats = {"attack": attack, "defense": defense, "movement": movement, "charm": charm, "energy": energy}
    return card(name, "Character", **{"forms": [stats], **fields})


def disaster(name, attack, defense, **fields):
    return card(name, "Minor Disaster", forms=[{"attack": attack, "defense": defense}], **fields)


def bonus(**add):
    return {"kind": "stat", "add": add}


def flash(name, *effects, **play):
    return card(name, "Flash Effect", plays=[{"effects": effects, **play}])


def trap(name, *effects, **fields):
    return card(name, "Minor Disaster", befalls=[{"effects": effects}], **fields)


CARDS = [
    character("hero", 4, 4, 3, 3, 4, skills={"Martial Arts": 1, "Cooking": -1}, gender="female"),
    character("cop", 2, 2, 2, 4, skills={"Police": 1, "Driving": 1}, gender="male"),
    character("sleuth", 1, 3, 3, 3, skills={"Investigation": 1, "Cooking": 1}, gender="female"),
    card("shifter", "Character", forms=[{"attack": 4, "defense": 3}, {"attack": 1, "defense": 5}]),
    card("trinket", "Item"),
    card("training", "Enhancement", effects=[bonus(attack=1, defense=1)]),
    card("armor", "Equipment", effects=[bonus(defense=2)]),
    card("car", "Equipment", effects=[{"kind": "vehicle", "seats": 2, "movement": 5}]),
    card("shuttle", "Equipment", effects=[{"kind": "access", "to": "Planetary"}]),
    card("drill", "Global Effect", effects=[bonus(attack=1, defense=1) | {"who": "party"}]),
    card("spear", "Flash Effect", energy=2, plays=[{"effects": [bonus(attack=2)]}]),
    card(
        "parry",
        "Combat",
        plays=[
            {"half": "physical", "name": "Parry", "effects": [bonus(defense=2)]},
            {"half": "charm", "name": "Wink", "effects": [bonus(charm=2)]},
        ],
    ),
    disaster("bug", 3, 3),
    disaster("ogre", 5, 8),
    trap("rockfall", {"kind": "damage", "who": "party", "amount": 1}),
    card("field", "Location"),
    card("church", "Location", requires="Investigation or Priest x2"),
    card("fort", "Location", requires="Military", forms=[{"attack": 2, "defense": 6}]),
    card("moon", "Location", categories=["Planetary"]),
    card("inn", "Haven"),
]


class Table:
    """`board` is drawn as text: `#` is a pile, and a player's initial is a pile with that token on it."""

    def __init__(self, *cards, players=("Ann",), board="", pile_size=3, **options):
        marks = {(x, y): mark for y, row in enumerate(board.split()) for x, mark in enumerate(row) if mark != "."}
        start = {name: place for name in players for place, mark in marks.items() if mark in (name[0], "*")}
        file = {"players": players, "options": options, "board": list(marks), "start": start, "pile_size": pile_size}
        self.log = Log(read_game_file(file).opening(), {each.id: each for each in (*CARDS, *cards)})
        self.said = ""

    @property
    def game(self):
        return self.log.game

    @property
    def sheets(self):
        return self.log.sheets

    @property
    def state(self):
        return state_of(self.sheets)

    def __getitem__(self, name):
        return self.state["players"].get(name) or self.state["pieces"][name]

    def attempt(self, do, **fields):
        before = self.game
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        refusal = self.log.do(read_command({"do": do, **fields}))
        if refusal:
            assert self.game is before
        elif do not in ("undo", "redo"):
            self.said = tell(before, self.log.standing[-1].events)
        return refusal

    def do(self, do, **fields):
        assert self.attempt(do, **fields) is None
        return self

    def refused(self, do, **fields):
        """The id of the rule that refuses the command."""
        refusal = self.attempt(do, **fields)
        return refusal and refusal.rule

    def gain(self, *pieces, player="Ann"):
        """A piece is named after its card, with a digit to tell copies apart."""
        for piece in pieces:
            self.do("gain", player=player, card=piece.rstrip("0123456789"), as_=piece)
        return self

    def equip(self, bearer, *pieces):
        self.gain(*pieces, player=self[bearer]["owner"])
        for piece in pieces:
            self.do("attach", piece=piece, to=bearer)
        return self

    def reveal(self, piece, **fields):
        return self.do("reveal", card=piece.rstrip("0123456789"), as_=piece, **fields)

    def scavenge(self, *pieces):
        for piece in pieces:
            self.reveal(piece).do("take", piece=piece)
        return self

    def end_turn(self, times=1):
        for _ in range(times):
            self.do("end_turn")
        return self
