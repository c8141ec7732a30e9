"""The legal actions, other than exchanges, that could matter in a fight."""

from collections.abc import Collection, Iterator, Set
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.card import CardType
from rules.cards.conditions import parse
from rules.cards.plays import Play
from rules.play import commands as cmd
from rules.play.dress_up import dress_ups
from rules.play.playing import plays
from rules.play.sheets import Sheets
from rules.state.game import Game

_NO_USE = (fx.Vehicle, fx.Points, fx.Peek, fx.Show, fx.MoveAgain, fx.Fetch)
_IN_ANY_ORDER = (fx.Change, fx.Attacks, fx.Shield, fx.FirstStrike, fx.Skill, fx.CountsAs, fx.Access, fx.CheatDeath)
_FOR_BLOWS = (
    fx.Change, fx.Attacks, fx.Amplify, fx.Shield, fx.FirstStrike, fx.CheatDeath, fx.Strikes, fx.Overlooked, fx.Heal,
    fx.Damage, fx.Hold, fx.Bonk, fx.Kill, *_NO_USE,
)  # fmt: skip


class Deed(NamedTuple):
    step: cmd.Attach | cmd.Transform | cmd.PlayCard
    name: str  # The same for two copies of a card that are used alike.
    timely: bool  # It can make a difference when it is done, as a heal does.
    reversible: bool
    only_for: str | None  # Its user, if it does nothing for anybody else.


def deeds(sheets: Sheets, player: str, *, fought: bool) -> Iterator[Deed]:
    """After the exchange, only what could not as well have come before it is given. An ability is used once a turn."""
    game, named = sheets.game, set()
    for step in (*(() if fought else dress_ups(sheets, player)), *plays(sheets, player)):
        if isinstance(step, cmd.Detach):
            continue
        piece, effects = game.pieces[step.piece], _effects(game, step)
        timely = False
        if isinstance(step, cmd.PlayCard):
            if not any(map(_of_use, effects)) or (step.way in piece.played_this_turn and not piece.uses):
                continue
            if (user := _user(step)) and game.pieces[user].controller != player and all(map(_is_a_gift, effects)):
                continue
            play = Play() if step.way is None else game.card(piece).plays[step.way]
            timely = bool(play.when or play.itself) or any(map(_is_timely, filter(_of_use, play.effects)))
            aim = f"{step.way} {step.on} {step.target} {step.paying}"
        elif isinstance(step, cmd.Attach):
            card = game.card(piece)
            enabled = (effect for play in card.plays if not card.is_item for effect in play.effects)
            if not (any(map(_of_use, (*effects, *enabled))) or "Weapon" in card.categories):
                continue
            aim = step.to
        else:
            aim = ""
        name = f"{piece.card if piece.zone == 'stock' else piece.id} {piece.uses} {aim}"
        if name not in named and (timely or not fought):
            named.add(name)
            reversible = piece.zone != "stock" and not isinstance(step, cmd.PlayCard)
            user = _user(step)
            personal = user and game.pieces[user].owner == player and not reversible and _is_personal(effects)
            yield Deed(step, name, timely, reversible, user if personal else None)


def one_user_each(options: list[Deed], sheets: Sheets, threat: str, victim: str | None) -> list[Deed]:
    """Keeps, for each way of using a card, the Character that it most likely suits: one who is down, or the victim."""
    down = {piece.id for piece in sheets.characters if sheets[piece.id].down}
    best: dict[object, tuple[tuple[bool, ...], Deed]] = {}
    for deed in options:
        step, effects = deed.step, _effects(sheets.game, deed.step)
        user, aim = _user(step), (step.way, step.paying) if isinstance(step, cmd.PlayCard) else ()
        foreign = user is not None and sheets[user].piece.zone != "party"
        if user and sheets[user].piece.controller not in (None, sheets[step.piece].piece.controller) and user != threat:
            continue
        suits = user is None or all(sheets[user].matches(effect.only) for effect in effects if effect.who == "self")
        key, rank = (
            (step.piece, aim, user if foreign or user == threat else None),
            (suits, user in down, user == victim),
        )
        if key not in best or rank > best[key][0]:
            best[key] = rank, deed
    return [deed for _, deed in best.values()]


def remedies(sheets: Sheets, player: str, fallen: Collection[str]) -> Iterator[Deed]:
    """Leaves out what can do nothing for these Characters: mere force, and bonuses to somebody else's Defense."""
    for deed in deeds(sheets, player, fought=False):
        effects = _effects(sheets.game, deed.step)
        elsewhere = _user(deed.step) not in (None, *fallen)
        idle = {"attack", "charm", "movement", *["defense"] * elsewhere}
        if isinstance(deed.step, cmd.Transform) or not all(_only_changes(effect, idle) for effect in effects):
            yield deed


def only_raises(sheets: Sheets, deed: Deed, stats: Set[str]) -> bool:
    """Whether all that a deed does is to change these stats of the party's own."""
    effects, user = _effects(sheets.game, deed.step), _user(deed.step)
    if not effects or deed.reversible or (user and sheets[user].piece.owner != sheets[deed.step.piece].piece.owner):
        return False
    return all(e.who in ("self", "party", "target") and _raises(e) <= stats for e in effects if _of_use(e))


def is_only_for_blows(sheets: Sheets, deed: Deed) -> bool:
    """Whether it is a card that can open no way, unless there is a fight to be won."""
    effects = _effects(sheets.game, deed.step)
    return isinstance(deed.step, cmd.PlayCard) and all(isinstance(effect, _FOR_BLOWS) for effect in effects)


def _raises(effect: fx.Effect) -> Set[str]:
    kinds = {fx.Attacks: "attack", fx.Shield: "defense"}
    return effect.stats if isinstance(effect, fx.Change) else {kinds.get(type(effect), "other")}


def is_for_afterwards(play: Play) -> bool:
    """Whether a play could do more after an exchange than before it: it heals, or looks at wounds."""
    effects = list(fx.nested(play.effects))
    conditions = (play.when, play.itself, *(each for effect in effects for each in (effect.only, effect.when)))
    traits = (trait for each in conditions if each for terms in parse(each) for term in terms for trait in term.traits)
    late = (fx.Heal, fx.Revive)
    return any(isinstance(each, late) for each in effects) or any(
        each.sort in ("state", "threshold") for each in traits
    )


def _is_personal(effects: tuple[fx.Effect, ...]) -> bool:
    return all(
        effect.who in ("self", "target") and not isinstance(effect, fx.Skill | fx.Opens) for effect in effects
    ) or (any(isinstance(effect, fx.Change) for effect in effects) and all(effect.who == "self" for effect in effects))


def _is_a_gift(effect: fx.Effect) -> bool:
    """Whether it can only do good to the one that it is played on."""
    if isinstance(effect, fx.Change):
        rises = all(n >= 0 for n in effect.add.values()) and all(n >= 1 for n in effect.times.values())
        return effect.who in ("self", "target") and rises and not effect.set
    return effect.who in ("self", "target") and isinstance(effect, (fx.Attacks, fx.Heal, fx.CheatDeath, *_NO_USE))


def _only_changes(effect: fx.Effect, stats: set[str]) -> bool:
    if isinstance(effect, fx.Change):
        return effect.stats <= (stats if effect.who in ("self", "target") else stats - {"defense"})
    return isinstance(effect, (fx.Attacks, fx.FirstStrike, fx.Shield, fx.Defeat, fx.Opens, *_NO_USE))


def _user(step: cmd.Attach | cmd.Transform | cmd.PlayCard) -> str | None:
    return (
        step.to
        if isinstance(step, cmd.Attach)
        else (step.target or step.on)
        if isinstance(step, cmd.PlayCard)
        else None
    )


def _effects(game: Game, step: cmd.Attach | cmd.Transform | cmd.PlayCard) -> tuple[fx.Effect, ...]:
    piece = game.pieces[step.piece]
    card = game.card(piece)
    if isinstance(step, cmd.PlayCard) and step.way is not None:
        entering = card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock"
        return (*card.plays[step.way].effects, *(card.effects if entering else ()))
    return card.effects


def _of_use(effect: fx.Effect) -> bool:
    return effect.stats != {"movement"} if isinstance(effect, fx.Change) else not isinstance(effect, _NO_USE)


def _is_timely(effect: fx.Effect) -> bool:
    return effect.conditional or not isinstance(effect, _IN_ANY_ORDER) or bool(getattr(effect, "set", None))
