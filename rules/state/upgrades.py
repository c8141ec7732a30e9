"""Reading what earlier releases stored. Every older format is turned into today's here, and nowhere else.

Nothing in this module may follow a later change of the rules: it says what was meant at the time.
"""

import random
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.cards.card import Card
from rules.cards.pinning import pinned
from rules.cards.skills import Lexicon
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.game import FORMAT, Game
from rules.state.pieces import Piece
from rules.words import fold

_EVENTS = msgspec.json.Decoder(tuple[ev.Event, ...])

_SKILLS_1 = """Air Element, Fire Element, Water Element, Earth Element, Any Skill,
Acrobatics, Archaeology, Blind Luck, Bureaucracy, Celebrity, Chi, Climbing, Comedian, Communications,
Computer, Cooking, Driving, ESP, Flying, Genius, Hunter, Investigation, Magic, Marksman, Martial Arts, Mech, Medic,
Military, Music, Peeping, Phase, Pierce Illusions, Pilot, Police, Priest, Pure Heart, Royalty, Savoir-Faire, Seduction,
Shape Change, Speed, Splitting, Streetwise, Strength, Student, Survival, Swordsman, Teacher, Tech, Weapons"""
_CATEGORIES_1 = """Medical,
Alien, Android, Animal, Artifact, Battlesuit, Boomer, Bugrom, Clothing, Cute, Cyborg, Dark Tribe,
Demon, Devil, Dimensional, Disguise, Dream, Earth, Fear, Fire, Food, Freeza, Gift, Godling, Half-Saiyan, Hardsuit,
Holding, Horde, Hot Tub, Hungry, Illusion, Insect, Knight Saber, Knowledge, Legal, Lingerie, Mecha, Missile, Money,
Move, Museum, Namek, Ogre, Planetary, Robot, Ruler, Saiyan, School, Science, Shadow Nation, Spell, Spirit, Swamp,
Transformation, Tree, Undead, Unique, Vapor, Vehicle, View, Water, Weapon"""
_LEXICON_1 = Lexicon(
    {fold(skill): skill.strip() for skill in _SKILLS_1.split(",")}
    | {"ki": "Chi", "medical": "Medic", "streewise": "Streetwise", "ability to pierce illusions": "Pierce Illusions"},
    {fold(category): category.strip() for category in _CATEGORIES_1.split(",")} | {"viewing": "View"},
    knows_the_table=False,
)


def read_events(stored: str, version: int, before: Game) -> tuple[ev.Event, ...]:
    """Reads one command's events. `before` is the game that the command found."""
    events = _EVENTS.decode(stored)
    return events if version == FORMAT else _events_from_1(events, before)


def upgraded_card(card: Card, version: int) -> Card:
    """Format 1 stored a card's conditions as words."""
    return pinned(card, _LEXICON_1) if version == 1 else card


def lot_of_format_1(game: Game, options: Sequence[Any]) -> Any:
    """A format 1 export holds no outcomes, so its random picks have to be made again as they were."""
    pieces = [piece for piece in game.pieces.values() if piece.zone != "face_down"]
    arrived = sorted(options, key=lambda each: pieces.index(each) if each in pieces else 0)
    return random.Random(f"{game.seed}/{game.turn}/{len(pieces)}/{len(options)}").choice(arrived)


def _events_from_1(events: Sequence[ev.Event], game: Game) -> tuple[ev.Event, ...]:
    """Format 1 left some outcomes to be worked out on reading. Here they become events."""
    upgraded: list[ev.Event] = []
    waived = ev.Overruled("D4") in events
    for event in events:
        for each in _event_from_1(event, game, waived=waived):
            upgraded.append(each)
            game = apply(game, each)
    return tuple(upgraded)


def _event_from_1(event: ev.Event, game: Game, *, waived: bool) -> list[ev.Event]:
    match event:
        case ev.CardMet(card):
            return [ev.CardMet(upgraded_card(card, 1))]
        case ev.Boosted():
            return [pinned(event, _LEXICON_1)]
        case ev.Attached() | ev.PutInPlay():
            return [replace(event, waived=waived)]
        case ev.Exchanged() if defender := game.pieces[event.piece].owner:
            return [event, ev.Provoked(defender)]
        case ev.TurnEnded():
            rested = [_rested_in_1(piece, event.player) for piece in game.pieces.values()]
            lapsed = [
                ev.AdjustmentsEnded(name, kept)
                for name, player in game.players.items()
                if (kept := tuple(each for each in player.adjustments if each.lasts == "game")) != player.adjustments
            ]
            scores = {name: _score_in_1(game, name) for name in game.players}
            return [*filter(None, rested), *lapsed, replace(event, scores=scores)]
    return [event]


def _rested_in_1(piece: Piece, ending: str) -> ev.Rested | None:
    marked = (piece.went_down, piece.charmed_by, piece.played_this_turn, piece.bonked, piece.boosts, piece.exchanges)
    if not (piece.damage or (any(marked) and not piece.gone)):
        return None
    left = {boost.id: 0 for boost in piece.boosts if boost.lasts in ("exchange", "turn")}
    for boost in piece.boosts:
        if isinstance(boost.lasts, int) and (piece.owner or boost.player) == ending:
            left[boost.id] = boost.lasts - 1
    return ev.Rested(piece.id, max(piece.bonked - (piece.owner == ending), 0), 0, left)


def _score_in_1(game: Game, player: str) -> int:
    held = sum(game.card(piece).points for piece in game.held(player, "party", "stock", "attached", "in_play"))
    by_hand = sum(each.amount for each in game.players[player].adjustments if each.lasts == "game")
    return held - len(game.held(player, "dead")) + by_hand
