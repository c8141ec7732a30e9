"""A way out as the player reads it."""

from msgspec import Struct
from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.sheets import Sheets
from rules.players.way_out.lines import Ending, Outcome
from rules.state import events as ev
from rules.state.game import Game
from rules.words import listed, plural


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


def way_of(before: Game, ending: Ending, threat: str, player: str) -> Way:
    line, points = ending.line, ending.points
    steps, game = line.steps, line.sheets.game
    exchange = next((step for step in steps if isinstance(step, cmd.Scramble)), cmd.Scramble(against=threat))
    deeds = [step for step in steps if isinstance(step, cmd.Attach | cmd.PlayCard | cmd.Transform)]
    paid = [step.paying for step in deeds if isinstance(step, cmd.PlayCard) and step.paying]
    asked = [before.pending] * isinstance(steps[0], cmd.Choose)
    asked += [each.choice for each in line.events if isinstance(each, ev.Asked) and each.choice.player == player]
    picks = [step.option for step in steps if isinstance(step, cmd.Choose)]
    answers = iter(
        [
            each
            for choice, pick in zip(asked, picks, strict=False)
            if choice
            for each in choice.options
            if each.id == pick
        ]
    )
    doing = [
        f"Choose “{next(answers).label}”." if isinstance(step, cmd.Choose) else in_words(_as_it_was(before, game), step)
        for step in steps
    ]
    luck = ["Chance plays a part in this."] * any(isinstance(event, ev.LotDrawn) for event in line.events)
    befallen = next((pick for pick in picks[:1] if before.pending and pick in before.pieces), None)
    return Way(
        outcome=ending.outcome,
        safe=not ending.dying,
        points=points,
        cards=len(deeds),
        cost=(plural(len(deeds), "card") if deeds else "No cards") + (f", {plural(points, 'point')}" if points else ""),
        text=" ".join([*doing, result_in_words(ending, threat, player), *luck]),
        command=cmd.write_command(cmd.Together(commands=steps, turn=before.turn)),
        pieces=tuple(dict.fromkeys([step.piece for step in deeds] + paid)),
        victim=exchange.victim or befallen,
        attack=exchange.attack,
        charm=exchange.charm,
        protect=exchange.protect,
        down=ending.down,
        dying=ending.dying,
    )


def _as_it_was(before: Game, after: Game) -> Game:
    """A step may name a piece that an earlier step brought in."""
    return replace(after, pieces=after.pieces | before.pieces)


def _name(game: Game, piece: str) -> str:
    return game.name(game.pieces[piece])


def in_words(game: Game, step: cmd.Step) -> str:
    match step:
        case cmd.Transform():
            return f"{_name(game, step.piece)} changes form."
        case cmd.Attach():
            return f"Put {_name(game, step.piece)} on {_name(game, step.to)}."
        case cmd.PlayCard():
            return _playing(game, step)
        case cmd.Scramble():
            parts = [f"{_name(game, step.victim)} takes the blow"] if step.victim else []
            fighters = len(game.party(game.pieces[(*step.attack, *step.charm, step.against)[0]].controller or ""))
            for verb, names in (("protect", step.protect), ("attack", step.attack), ("charm", step.charm)):
                if len(names) > 2 and len(names) + len(step.protect) == fighters:
                    parts.append(f"everybody {'else ' * bool(step.protect)}{verb}s")
                elif names:
                    parts.append(f"{listed(_name(game, name) for name in names)} {verb}{'s' * (len(names) == 1)}")
            sentence = "; ".join(parts) or f"face {_name(game, step.against)}"
            return f"{sentence[0].upper()}{sentence[1:]}."
    return ""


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
    if step.on and step.target and piece.id != step.on != step.target:
        words = f"Have {_name(game, step.on)} {words[0].lower()}{words[1:]} on {_name(game, step.target)}"
    elif (on := step.target or step.on) and on != piece.id:
        words += f" {'for' if words.startswith('Give up') and step.on else 'on'} {_name(game, on)}"
    return f"{words}, discarding {_name(game, step.paying)}." if step.paying else f"{words}."


def result_in_words(ending: Ending, threat: str, player: str) -> str:
    sheets, game, outcome, dying = ending.line.sheets, ending.line.sheets.game, ending.outcome, ending.dying
    hurt = {event.piece for event in ending.line.events if isinstance(event, ev.Damaged) and event.amount}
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
