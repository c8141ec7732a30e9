"""Triggers, which follow an event, and replacements, which take its place."""

from collections.abc import Sequence
from typing import TypeVar

from rules.cards import effects as fx
from rules.play import choices
from rules.play.referee import Referee
from rules.play.sheets import Sheets
from rules.play.sums import Influence
from rules.state import events as ev
from rules.state.agenda import Aim, Offer, Steps
from rules.state.game import Game
from rules.state.pieces import Piece

Reacting = TypeVar("Reacting", bound=fx.Reaction)
MAX_DEPTH = 8  # How long a chain of reactions may grow.
_AVERTING: dict[fx.Harm, str] = {
    "played": "cancel {}",
    "befalls": "cancel {}",
    "moved": "keep the party from being moved",
    "seen": "keep your cards from being seen",
}
_ALL_OR_NONE = ("moved", "seen")  # A player is asked once, however many cards the step reaches.


def notice(ref: Referee, moment: fx.Moment, piece: Piece, others: Sequence[Piece] = (), player: str = "") -> None:
    """Queues the triggers that wait for this to happen to a piece. `others` are its opponents, or the cause."""
    if not ref.may_react(moment) or ref.depth >= MAX_DEPTH:
        return
    sheets = ref.sheets
    for effect, by in _waiting(sheets, piece, fx.Trigger, moment, others):
        if not (moment == "time_up" and by.boost) and not _is_queued(ref, effect, by):
            ref.then(offer_of(ref, by, piece, others, player))


def _is_queued(ref: Referee, effect: fx.Trigger, by: Influence) -> bool:
    """A trigger that was left on several cards to happen once is not set off by each of them."""
    offers = (task for task in ref.queued if isinstance(task, Offer))
    return bool(effect.once and by.boost) and any(
        (each.aim.source, each.aim.player, each.effect) == (by.source, by.player, effect) for each in offers
    )


def offer_of(ref: Referee, by: Influence, piece: Piece, others: Sequence[Piece] = (), player: str = "") -> Offer:
    game = ref.game
    source = game.pieces.get(by.source)
    holder = source and (source.id if source.zone in ("party", "board") else source.bearer)
    owner = by.player if by.boost else source and source.owner
    aim = Aim(
        by.source,
        owner or player or piece.owner or game.active,
        by.label,
        user=piece.id if by.boost else holder or piece.id,
        it=piece.id,
        opponents=tuple(other.id for other in others),
        depth=ref.depth + 1,
    )
    return Offer(aim, by.effect, by.number, by.boost.id if by.boost else None)


def averted(ref: Referee, harm: fx.Harm, piece: Piece, cause: str = "", player: str = "") -> bool:
    """Lets the first replacement that is willing take the place of a harm. Those that cost nothing go first."""
    if not ref.may_react(awaited := f"instead {harm}") or ref.depth >= MAX_DEPTH:
        return False
    sheets = ref.sheets
    causes = [ref.game.pieces[cause]] if cause in ref.game.pieces else []
    for effect, by in _waiting(sheets, piece, fx.Replacement, awaited, causes):
        if (by.source != cause or not by.source) and not _is_spent(ref, by.source, effect):
            if (by.source, harm) in ref.declined:
                continue
            offer = offer_of(ref, by, piece, causes, player)
            saving = _AVERTING.get(harm, "keep {} from being " + harm).format(sheets[piece].name)
            if _taken_up(ref, offer, f"Use {by.label} to {saving}?"):
                ref.record(ev.Averted(piece.id, harm, by.label))
                ref.at_once(Steps(offer.aim, effect.effects))
                return True
            if harm in _ALL_OR_NONE and effect.optional:
                ref.declined.add((by.source, harm))
    return False


def would_avert(sheets: Sheets, piece: Piece, harm: fx.Harm) -> bool:
    """Whether a harm would be replaced with nobody asked."""
    if not sheets.may_react(awaited := f"instead {harm}"):
        return False
    return any(not effect.optional for effect, _ in _waiting(sheets, piece, fx.Replacement, awaited, ()))


def react(ref: Referee, offer: Offer) -> None:
    effect = offer.effect
    if not isinstance(effect, fx.Reaction) or _is_spent(ref, offer.aim.source, effect):
        return
    subject = ref.game.pieces[offer.aim.it or offer.aim.source]
    about = f" ({ref.game.name(subject)})" if subject.id != offer.aim.source else ""
    if _taken_up(ref, offer, f"Use {offer.aim.label}{about}?"):
        ref.then(Steps(offer.aim, effect.effects))


def _waiting(
    sheets: Sheets, piece: Piece, kind: type[Reacting], event: str, others: Sequence[Piece]
) -> list[tuple[Reacting, Influence]]:
    if not (reactions := sheets.reactions(piece, event)):
        return []
    found = [
        (effect, by)
        for by in reactions
        if isinstance(effect := by.effect, kind)
        and effect.who != "opponent"
        and (not effect.against or any(sheets[other].matches(effect.against) for other in others))
    ]
    return sorted(found, key=lambda each: _precedence(*each))


def _precedence(effect: fx.Reaction, by: Influence) -> tuple[bool, bool, bool, str, str, int]:
    return effect.optional, effect.spends, bool(effect.once), by.card.id if by.card else "", by.source, by.number


def _is_spent(ref: Referee, source: str, effect: fx.Reaction) -> bool:
    piece = ref.game.pieces.get(source)
    return effect.spends and (piece is None or piece.gone or piece.uses == 0)


def ways_used(game: Game, piece: Piece, once: fx.Once | None, player: str) -> tuple[int, ...]:
    """Lists the plays and reactions that are used up. What a Location gives once a game, it gives to each player."""
    if once == "game" and game.card(piece).is_location and player not in piece.used_by:
        return ()
    return {"turn": piece.played_this_turn, "game": piece.played_this_game, None: ()}[once]


def _taken_up(ref: Referee, offer: Offer, question: str) -> bool:
    effect, aim = offer.effect, offer.aim
    assert isinstance(effect, fx.Reaction)
    source, subject = ref.game.pieces.get(aim.source), ref.game.pieces[aim.it or aim.source]
    if source and offer.boost is None and -1 - offer.number in ways_used(ref.game, source, effect.once, aim.player):
        return False
    if effect.optional and not choices.agrees(ref, aim.player, question, aim.source):
        return False
    if source and (effect.once or effect.spends or source.hidden):
        ref.record(ev.Reacted(source.id, offer.number if offer.boost is None else None, aim.player))
    if effect.once and offer.boost is not None:
        # It was left on several cards perhaps, and is used up on all that it was left on for this player.
        used = aim.source, aim.player, effect
        for piece in (subject, *ref.sheets.live):
            ref.end_boosts(piece, lambda boost: (boost.source, boost.player, boost.effect) == used)
    if source and effect.spends:
        if source.uses:
            ref.spend(source)
        elif source.zone != "party":
            ref.discard(source, "used up")
    return True
