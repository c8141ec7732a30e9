"""A way out as the player sees it. Every figure in it comes from the engine's own ruling on its command."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.gates import gate
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.applying import apply_all
from rules.state.game import Game
from rules.words import listed, plural

Win = Literal["defeated", "charmed", "stormed", "opened"]
Outcome = Literal[Win, "survived", "lost"]
Standing = Literal["win", "survive", "none"]
_STANDINGS: tuple[Standing, ...] = ("win", "survive", "none")


class Way(Struct, frozen=True):
    outcome: Outcome  # "lost": the threat stands and somebody dies.
    safe: bool  # Nobody dies.
    points: int  # Lost, counting those who would be slain when the turn ends.
    cards: int  # Played or attached; an ability or a change of form counts as one.
    cost: str
    text: str
    command: dict[str, object]
    pieces: tuple[str, ...]  # The cards that it uses.
    victim: str | None
    attack: tuple[str, ...]
    charm: tuple[str, ...]
    protect: tuple[str, ...]
    down: tuple[str, ...]
    dying: tuple[str, ...]

    @property
    def wins(self) -> bool:
        return self.outcome not in ("survived", "lost")

    @property
    def standing(self) -> Standing:
        return "none" if not self.safe else "win" if self.wins and not self.down else "survive"

    @property
    def rank(self) -> tuple[int, ...]:
        """The lowest is the best. When somebody must die, a win is worth any number of cards."""
        futile = not self.safe and not self.wins
        return _STANDINGS.index(self.standing), len(self.dying), self.points, futile, self.cards, not self.wins


def beaten(sheets: Sheets, threat: str, player: str) -> Win | None:
    """How a threat has been dealt with, if it has."""
    piece = sheets.game.pieces[threat]
    card = sheets.game.card(piece)
    if piece.gone:
        return "defeated"
    if sheets[piece].down:
        return "stormed" if card.is_location else "defeated"
    if piece.charmed_by == player:
        return "charmed"
    # A Location that fights is stormed only for want of a key, so a key is a way out too.
    return "opened" if piece.zone == "board" and gate(sheets, piece, player).open else None


def try_way(game: Game, threat: str, player: str, steps: Sequence[cmd.Step]) -> Way | None:
    """None if the engine refuses any step."""
    command = cmd.Together(commands=tuple(steps), turn=game.turn)
    decision = decide(game, command, {})
    if isinstance(decision, Refusal):
        return None
    sheets, after = decision.sheets, decision.game
    falling = [piece for piece in doomed(sheets) if piece.owner == player]
    dying = [piece.id for piece in game.party(player) if after.pieces[piece.id].gone] + [piece.id for piece in falling]
    burial: list[ev.Event] = [ev.Slain(piece.id) for piece in falling]
    burial += [ev.Discarded(card.id) for piece in falling for card in after.attached(piece)]
    points = max(score(game, player).total - score(apply_all(after, burial), player).total, 0)
    exchange = next((step for step in steps if isinstance(step, cmd.Scramble)), cmd.Scramble(against=threat))
    deeds = [step for step in steps if isinstance(step, cmd.Attach | cmd.PlayCard | cmd.Transform)]
    paid = [step.paying for step in deeds if isinstance(step, cmd.PlayCard) and step.paying]
    befell = ev.Discarded(threat, "befell") in decision.events
    outcome: Outcome = (None if befell else beaten(sheets, threat, player)) or ("lost" if dying else "survived")
    doing = [sentence for step in steps for sentence in _doing(game, step)]
    return Way(
        outcome=outcome,
        safe=not dying,
        points=points,
        cards=len(deeds),
        cost=(plural(len(deeds), "card") if deeds else "No cards") + (f", {plural(points, 'point')}" if points else ""),
        text=" ".join([*doing, _result(decision, threat, player, outcome, dying)]),
        command=cmd.write_command(command),
        pieces=tuple(dict.fromkeys([step.piece for step in deeds] + paid)),
        victim=exchange.victim,
        attack=exchange.attack,
        charm=exchange.charm,
        protect=exchange.protect,
        down=tuple(sheet.piece.id for sheet in sheets.party(player) if sheet.down),
        dying=tuple(dying),
    )


def _name(game: Game, piece: str) -> str:
    return game.name(game.pieces[piece])


def _doing(game: Game, step: cmd.Step) -> Iterator[str]:
    match step:
        case cmd.Transform():
            yield f"{_name(game, step.piece)} changes form."
        case cmd.Attach():
            yield f"Put {_name(game, step.piece)} on {_name(game, step.to)}."
        case cmd.PlayCard():
            yield _playing(game, step)
        case cmd.Scramble():
            parts = [f"{_name(game, step.victim)} takes the blow"] if step.victim else []
            fighters = len(game.party(game.pieces[(*step.attack, *step.charm, step.against)[0]].controller or ""))
            for verb, names in (("protect", step.protect), ("attack", step.attack), ("charm", step.charm)):
                if len(names) > 2 and len(names) + len(step.protect) == fighters:
                    parts.append(f"everybody {'else ' * bool(step.protect)}{verb}s")
                elif names:
                    parts.append(f"{listed(_name(game, name) for name in names)} {verb}{'s' * (len(names) == 1)}")
            sentence = "; ".join(parts) or f"face {_name(game, step.against)}"
            yield f"{sentence[0].upper()}{sentence[1:]}."


def _playing(game: Game, step: cmd.PlayCard) -> str:
    piece = game.pieces[step.piece]
    card = game.card(piece)
    play = card.plays[step.way] if step.way is not None else None
    if play and play.half:
        words = f"Play {play.name or f'the {play.half} half of {card.name}'}"
    elif piece.zone in ("party", "board"):
        words = f"Use {card.name}'s {'ability' if piece.zone == 'party' else 'own way past'}"
    elif card.is_item and play and not play.keeps and not piece.uses:
        words = f"Give up {card.name}"
    else:
        words = f"{'Play' if piece.zone == 'stock' else 'Use'} {card.name}"
    if (on := step.on or step.target) and on != piece.id:
        words += f" {'for' if words.startswith('Give up') and step.on else 'on'} {_name(game, on)}"
    return f"{words}, discarding {_name(game, step.paying)}." if step.paying else f"{words}."


def _result(decision: Decision, threat: str, player: str, outcome: Outcome, dying: list[str]) -> str:
    sheets, game = decision.sheets, decision.game
    hurt = {event.piece for event in decision.events if isinstance(event, ev.Damaged) and event.amount}
    parts = [_threat_now(sheets, threat, outcome)]
    for sheet in sheets.party(player):
        if sheet.piece.id in hurt and sheet.piece.id not in dying:
            bonked = sheet.down or (sheet.piece.went_down and game.options.bonk)
            parts.append(f"{sheet.name} {'lives but is Bonked' if bonked else f'survives with {sheet.defense_left}'}")
    if dying:
        parts.append(f"{listed(_name(game, name) for name in dying)} will die")
    return f"{'; '.join(parts)}."


def _threat_now(sheets: Sheets, threat: str, outcome: Outcome) -> str:
    sheet = sheets[threat]
    if outcome not in ("survived", "lost"):
        return f"{sheet.name} is {'down' if outcome == 'defeated' and sheet.piece.zone == 'party' else outcome}"
    if sheet.piece.gone:
        return f"{sheet.name} passes"
    return f"{sheet.name} stays" + ("" if sheet.defense_left is None else f", with {sheet.defense_left} left")
