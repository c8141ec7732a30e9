"""Every order of every card around one exchange, through the real engine. It shares no code with the search."""

from itertools import product

import msgspec
from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.deciding import decide
from rules.play.gates import gate
from rules.play.score import score
from rules.refusal import Refusal

WIN, SURVIVE = 0, 1


def cheapest(sheets, threat, most_cards=4):
    """(WIN or SURVIVE, points lost, cards used) and its commands, or (None, ()) if somebody must die."""
    game, best, seen = sheets.game, (None, ()), set()
    level = [(sheets, (), False, 0)]
    while level:
        following = []
        for now, steps, fought, cards in level:
            if choice := now.game.pending:
                options = [cmd.Choose(option=each.id) for each in choice.options if not choice.names_card]
            else:
                rank = standing(game, now, threat, fought) if steps else None
                if rank and (best[0] is None or (*rank, cards) < best[0]):
                    best = (*rank, cards), steps
                options = [] if fought or now.game.pieces[threat].gone else list(exchanges(now.game, threat))
                if cards < most_cards and not (best[0] and best[0] <= (WIN, 0, cards + 1)):
                    options += deeds(now.game, threat, fought)
            for step in options:
                decision = decide(now.game, step, {}, now)
                after = fought or isinstance(step, cmd.Scramble)
                if not isinstance(decision, Refusal) and (key := (after, _key(decision.game))) not in seen:
                    seen.add(key)
                    used = cards + (not isinstance(step, cmd.Scramble | cmd.Choose))
                    following.append((decision.sheets, (*steps, step), after, used))
        level = following
    return best


def standing(before, sheets, threat, fought):
    """Ends the turn to see who dies."""
    game, player = sheets.game, before.active
    piece = game.pieces[threat]
    opened = piece.zone == "board" and gate(sheets, piece, player).open
    won = piece.gone or piece.charmed_by == player or sheets[piece].down or opened
    if not (won or fought):
        return None
    anybody_down = any(sheet.down for sheet in sheets.party(player))
    ended = decide(game, cmd.EndTurn(), {}).game if anybody_down else game
    if any(ended.pieces[each.id].gone for each in before.party(player)):
        return None
    lost = max(score(before, player).total - score(game, player).total, 0)
    return WIN if won and not anybody_down else SURVIVE, lost


def exchanges(game, threat):
    party = [piece.id for piece in game.party(game.active)]
    roles = ["attack", "charm", "idle", *["protect"] * game.options.protect]
    for victim, cast in product(party, product(roles, repeat=len(party))):
        named = {role: tuple(p for p, r in zip(party, cast, strict=True) if r == role) for role in roles}
        del named["idle"]
        if victim not in named.get("protect", ()):
            yield cmd.Scramble(against=threat, victim=victim, **named)


def deeds(game, threat, fought):
    """Dress-up comes before the exchange, and cards may be played on either side of it. An ability is used once."""
    party = [piece.id for piece in game.party(game.active)]
    for piece in game.held(game.active, "stock", "attached", "in_play", "party"):
        card = game.card(piece)
        if not fought and piece.zone == "stock" and (card.effects or card.type in ("Enhancement", "Equipment")):
            yield from (cmd.Attach(piece=piece.id, to=name) for name in party)
        if not fought and len(card.forms) > 1:
            yield cmd.Transform(piece=piece.id)
        if piece.zone == "stock" and card.type == "Global Effect":
            yield cmd.PlayCard(piece=piece.id)
        users = [None] if piece.zone in ("party", "attached") else [None, *party, threat]
        for way, play in enumerate(card.plays):
            if way in piece.played_this_turn and not piece.uses:
                continue
            targets = game.pieces if play.needs_target else [None]
            for on, target, paying in product(users, targets, game.pieces if play.costs else [None]):
                yield cmd.PlayCard(piece=piece.id, way=way, on=on, target=target, paying=paying)


def _key(game):
    """The same for games that differ only in the order in which bonuses arrived."""
    return msgspec.json.encode(game.agenda), *(
        (
            msgspec.json.encode(replace(piece, boosts=())),
            *sorted(msgspec.json.encode(replace(boost, id=0)) for boost in piece.boosts),
        )
        for piece in game.pieces.values()
    )
