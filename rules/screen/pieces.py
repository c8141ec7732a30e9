"""One piece as the screen shows it."""

from rules.cards import effects as fx
from rules.cards.card import Automation, Family
from rules.cards.effects import Lasts
from rules.cards.kinds import Zone
from rules.cards.skills import skill_words
from rules.cards.stats import Stat, Value
from rules.play import commands as cmd
from rules.play.gates import Gate, gate
from rules.play.permissions import entitled
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets
from rules.screen.notes import notes_on
from rules.screen.plain_words import describe_effect
from rules.screen.plays import Playable, Use, bearers, playables
from rules.state.game import Game
from rules.state.pieces import Piece
from rules.words import plural


class Bonus(Value, frozen=True):
    id: int
    label: str
    words: str
    lasts: str


class Question(Value, frozen=True):
    words: str
    yes: bool


class PieceView(Value, frozen=True):
    card: str
    name: str
    type: str
    family: Family
    zone: Zone
    automation: Automation
    may: dict[str, tuple[str, ...]]  # For each command that it can be given, the players who may give it.
    owner: str | None = None
    bearer: str | None = None
    attached: tuple[str, ...] = ()
    stats: dict[Stat, int] = {}
    printed: dict[Stat, int] = {}  # Only those that something has changed.
    sums: dict[Stat, str] = {}
    left: int | None = None
    down: bool = False
    bonked: bool = False
    charmed_by: str | None = None
    held_by: str | None = None
    hidden: bool = False
    form: int | None = None  # Only for a two-form card.
    uses: int | None = None
    turns: int | None = None
    counters: int = 0
    skills: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    questions: tuple[Question, ...] = ()
    bearers: list[Use] = []
    plays: list[Playable] = []
    gate: Gate | None = None
    gate_briefly: str = ""  # Its words, for a place that has just named the card.
    saves: bool = False  # It could heal a Character who is down, or add to their Defense.


def piece_view(sheets: Sheets, piece: Piece, attached: tuple[str, ...]) -> PieceView:
    game, card = sheets.game, sheets.game.card(piece)
    about = (
        card.id,
        card.name,
        card.type.word,
        card.type.family,
        piece.zone,
        card.automation,
        who_may(game, piece),
        piece.owner,
    )
    if piece.gone:
        return PieceView(*about)
    sheet, notes = sheets[piece], notes_on(card)
    ticked = game.players[piece.owner or game.active].ticked(piece.id) if notes.questions else ()
    printed, changed = card.forms[piece.form - 1], sorted(sheet.changed & sheet.stats.keys())
    way_in = gate(sheets, piece, game.active) if piece.zone == "board" and not card.fits_hand else None
    return PieceView(
        *about,
        bearer=piece.bearer,
        attached=attached,
        stats=sheet.stats,
        printed={stat: getattr(printed, stat) or 0 for stat in changed},
        sums={stat: sheet.explain(stat) for stat in changed},
        left=sheet.defense_left,
        down=sheet.down,
        bonked=piece.bonked > 0,
        charmed_by=piece.charmed_by,
        held_by=_held_by(sheet) if sheet.influences else None,
        hidden=piece.hidden,
        form=piece.form if len(card.forms) > 1 else None,
        uses=piece.uses,
        turns=piece.turns,
        counters=piece.counters,
        skills=tuple(skill_words(skill, count) for skill, count in sheet.skills.items() if count),
        bonuses=tuple(Bonus(b.id, b.label, describe_effect(b.effect), _lasts(b.lasts)) for b in piece.boosts),
        questions=tuple(Question(words, words in ticked) for words in notes.questions),
        bearers=bearers(sheets, piece, card),
        plays=playables(sheets, piece, card, notes),
        gate=way_in,
        gate_briefly=way_in.briefly(card.name) if way_in else "",
        saves=(notes.saves_worn and piece.zone == "stock") or any(way.saves for way in notes.ways),
    )


def who_may(game: Game, piece: Piece) -> dict[str, tuple[str, ...]]:
    keepers = _entitled(game, cmd.Discard(piece=piece.id))
    inflicters = _entitled(game, cmd.Slay(piece=piece.id))
    fits = {
        "play": not piece.gone,
        "transform": not piece.gone and len(game.card(piece).forms) > 1,
        "detach": piece.zone == "attached",
        "show": piece.hidden,
        "give": piece.owner and not piece.gone and len(game.players) > 1,
        "revive": piece.owner and piece.gone,
        "discard": piece.zone != "discarded",
        "swap": piece.zone != "discarded",
    }
    inflicted = ("adjust", "bonk", "slay")[: 3 if piece.zone == "party" else not piece.gone]
    return {verb: keepers for verb, possible in fits.items() if possible} | dict.fromkeys(inflicted, inflicters)


def _entitled(game: Game, step: cmd.Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, entitled(game, game.active, step))))


def _lasts(lasts: Lasts) -> str:
    if isinstance(lasts, int):
        return plural(lasts, "turn")
    return {
        "exchange": "one exchange",
        "fight": "the next exchange",
        "combat": "this fight",
        "turn": "this turn",
        "card": "while its card is in play",
        "game": "for good",
    }[lasts]


def _held_by(sheet: Sheet) -> str | None:
    """What a card's own text always forbids it is its nature, and no hold."""
    holds = (by.label for _, by in sheet.under(fx.Hold) if by.boost or by.source != sheet.piece.id)
    return sheet.stopped("act") or next(holds, None)
