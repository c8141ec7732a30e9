"""A short game in which every kind of event happens."""

import msgspec

from tests.rules.table import CARDS, bonus, card, flash

_OWN = [
    flash("spy", {"kind": "peek", "at": {}}, {"kind": "count", "who": "self"}, {"kind": "move_again"}),
    flash("seek", {"kind": "fetch", "cards": "Item"}, {"kind": "each", "who": "random"}),
    flash("bury", {"kind": "put", "who": {"among": ["stock"], "only": "Item", "pick": "choose"}, "to": "under"}),
    flash("mask", {"kind": "become", "categories": ["Robot"]}, takes_move=True),
    card("ward", "Equipment", uses=2, turns=5, effects=[{"kind": "instead", "of": "slain", "spends": True}]),
    card("rally", "Global Effect", effects=[bonus(charm=9) | {"who": "party"}]),
]
_HANDS = {
    "Ann": ["hero", "cop", "shifter", "trinket", "armor", "spy", "seek", "bury", "mask", "ward", "rally", "spear"],
    "Ben": ["sleuth", "parry"],
}
_COMMANDS = [
    *({"do": "gain", "player": name, "card": each, "as": each} for name, hand in _HANDS.items() for each in hand),
    {"do": "show", "piece": "cop"},
    {"do": "lay", "card": "field", "as": "field", "at": [3, 0]},
    {"do": "attach", "piece": "armor", "to": "hero"},
    {"do": "detach", "piece": "armor"},
    {"do": "attach", "piece": "ward", "to": "cop"},
    {"do": "recount", "piece": "ward", "turns": 4},
    {"do": "transform", "piece": "shifter"},
    {"do": "play", "piece": "rally"},
    *({"do": "play", "piece": each, "on": "hero"} for each in ("spy", "seek", "mask", "spear", "bury")),
    {"do": "choose", "option": "trinket"},
    {"do": "answer", "piece": "hero", "question": "Is it raining?"},
    {"do": "reveal", "as": "bug"},
    {"do": "scramble", "against": "bug", "victim": "hero", "charm": ["hero"]},
    {"do": "heal", "piece": "hero", "amount": 1},
    {"do": "scramble", "against": "bug", "attack": ["hero"]},
    {"do": "scramble", "against": "sleuth", "attack": ["cop"]},
    {"do": "choose", "option": "no"},
    {"do": "move", "to": [1, 0]},
    {"do": "reveal", "as": "found"},
    {"do": "leave", "piece": "found"},
    {"do": "swap", "piece": "found", "card": "trinket"},
    {"do": "take", "piece": "found"},
    {"do": "give", "piece": "found", "player": "Ben", "force": True},
    {"do": "restack", "at": [2, 0], "face_down": 2},
    {"do": "score", "player": "Ann", "amount": 2, "lasts": "turn"},
    {"do": "damage", "piece": "cop", "amount": 9},
    {"do": "damage", "piece": "shifter", "amount": 9},
    {"do": "bonk", "piece": "hero"},
    {"do": "end_turn"},
    {"do": "revive", "piece": "shifter"},
    {"do": "parlay", "with": ["Ann"]},
    {"do": "move", "to": [2, 0], "force": True},
    {"do": "reveal", "card": "inn", "as": "inn"},
    {"do": "counter", "player": "Ann", "counter": "wall", "defense": 3},
    {"do": "join", "player": "Cy"},
    {"do": "retire", "player": "Cy"},
    {"do": "rename", "player": "Ben", "name": "Bo"},
    {"do": "end_game"},
    {"do": "score", "player": "Ann", "amount": 1, "force": True},
    {"do": "end_game"},
]
GAME = {
    "title": "Every event",
    "players": ["Ann", "Ben"],
    "options": {"hidden_cards": True, "known_places": True},
    "board": [[0, 0], [1, 0], [2, 0]],
    "start": {"Ann": [0, 0], "Ben": [0, 0]},
    "stacks": {"0,0": ["bug", "ogre"], "1,0": ["car"]},
    "draw": ["armor", "trinket"],
    "cards": msgspec.json.decode(msgspec.json.encode([*CARDS, *_OWN])),
    "commands": _COMMANDS,
}
