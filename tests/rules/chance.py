"""Random commands: mostly ones that make sense in the game as it stands, and now and then any piece in any role."""

from rules.cards.stats import STATS

OPTIONS = [
    "draw_pile", "known_places", "hidden_cards", "strict_phases", "locations_block", "bonk", "charm_stops_blow",
    "protect",
]  # fmt: skip


def any_command(chance, game, cards):
    def piece(*zones):
        fitting = [p.id for p in game.pieces.values() if p.zone in zones or chance.random() < 0.03]
        return chance.choice(fitting or ["nobody"])

    def some():
        return [p.id for p in game.party(chance.choice([game.active] * 4 + players)) if chance.random() < 0.6]

    def maybe(value):
        return value if chance.random() < 0.6 else None

    players, ids = list(game.players), list(cards)
    new = {"card": chance.choice(ids), "as": f"p{len(game.pieces)}-{chance.randrange(99)}"}
    character = new | {"card": chance.choice([name for name in ids if cards[name].is_character])}
    player, place, few = chance.choice(players), [chance.randrange(4), chance.randrange(2)], chance.randrange(6)
    asking = [(p.id, question) for p in game.pieces.values() for question in game.card(p).questions]
    asker, question = chance.choice(asking or [("nobody", "?")])
    fighter, held = piece("party", "board"), piece("stock", "attached")
    roles = {chance.choice(["attack", "attack", "charm"]): some(), "protect": some()[: few // 4]}
    weighted = [
        (4, {"do": "gain", "player": player} | character),
        (8, {"do": "gain", "player": player} | new),
        (1, {"do": "gain", "player": player, "typed": {"type": cards[new["card"]].type.value}, "as": new["as"]}),
        (10, {"do": "reveal", "wait": few < 2} | new),
        (1, {"do": "draw"} | new),
        (1, {"do": "lay", "at": place} | new),
        (1, {"do": "swap", "piece": chance.choice([fighter, held]), "card": new["card"]}),
        (8, {"do": "attach", "piece": held, "to": piece("party")}),
        (
            12,
            {"do": "play", "piece": piece("stock", "in_play", "attached"), "on": maybe(fighter), "way": maybe(few % 2)},
        ),
        (2, {"do": "play", "piece": fighter, "target": maybe(piece("dead", "board", "attached"))}),
        (6, {"do": "take", "piece": piece("board")}),
        (1, {"do": "leave", "piece": piece("board"), "face_down": few < 3}),
        (8, {"do": "scramble", "against": piece("board"), "victim": maybe(piece("party"))} | roles),
        (3, {"do": "scramble", "against": piece("party")} | roles),
        (4, {"do": "move", "to": place, "ride": held if few == 0 else None}),
        (3, {"do": chance.choice(["damage", "heal"]), "piece": fighter, "amount": few}),
        (2, {"do": "give", "piece": chance.choice([fighter, held]), "player": player}),
        (2, {"do": chance.choice(["detach", "discard", "show"]), "piece": held}),
        (2, {"do": chance.choice(["transform", "discard", "slay", "bonk"]), "piece": fighter}),
        (1, {"do": "revive", "piece": piece("dead", "discarded")}),
        (1, {"do": "adjust", "piece": fighter, "stat": chance.choice(STATS), "amount": few - 3}),
        (1, {"do": "unadjust", "piece": fighter, "boost": game.boosts_made}),
        (1, {"do": "score", "player": player, "amount": few - 2, "lasts": chance.choice(["turn", "game"])}),
        (1, {"do": "answer", "piece": asker, "question": question}),
        (1, {"do": "recount", "piece": chance.choice([fighter, held]), chance.choice(["uses", "turns"]): few}),
        (1, {"do": "restack", "at": place, "face_down": few}),
        (1, {"do": "send", "player": player, "to": place}),
        (1, {"do": "parlay", "with": [name for name in players if name != game.active]}),
        (5, {"do": "end_turn"}),
        (0.2, {"do": "end_game"}),
        (60 if game.over else 2, {"do": "undo"}),
        (1, {"do": "redo"}),
    ]
    weights, commands = zip(*weighted, strict=True)
    return chance.choices(commands, weights)[0] | {"force": chance.random() < 0.15}
