"""Keeping a Result for each finished game. A log is read once, when its result is first asked for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F, Q

from collection.shelf import Member, is_demo_card
from companion.games.entries import state_after
from companion.games.models import Entry, Game
from companion.games.records import standing, steps
from companion.history.models import Outing, Result, Standing, person
from rules.play.game_file import MAX_MINUTES
from rules.state import events as ev
from rules.state import game as rules

LONGEST_PAUSE = timedelta(minutes=10)


def catch_up(owner: Member) -> None:
    """One query, unless a game has ended, changed or been reopened since the last time."""
    finished = Q(ended_at__isnull=False)
    changed = Q(result__isnull=False) & ~Q(result__stamp=F("stamp"))
    for game_id in Game.objects.of(owner).filter(finished & Q(result=None) | changed).values_list("pk", flat=True):
        # Another request may sum it up first, or delete it half-way.
        with suppress(IntegrityError, Game.DoesNotExist):
            sum_up(Game.objects.get(pk=game_id))


def sum_up(game: Game) -> None:
    if not game.ended_at:
        Result.objects.filter(game=game).delete()
        return
    entries = _standing(game)
    state = state_after(game, entries[-1].revision)
    result = Result(
        owner_id=game.owner_id,
        game=game,
        stamp=game.stamp,
        title=game.title,
        ended_at=game.ended_at,
        demo=any(map(is_demo_card, {piece.card for piece in state.pieces.values()})),
        on_screen=game.on_screen,
        alone=len(game.players) == 1,
        turns=game.turns,
        minutes=minutes_played(game, entries) or None,
        board=game.file.board or [],
        pile_size=game.file.pile_size if game.file.board else None,
        options=msgspec.to_builtins(game.file.options),
    )
    outings = _outings(result, state, (event for step in steps(game) for event in step.events))
    with transaction.atomic():
        earlier = Result.objects.filter(game=game)
        result.pk = earlier.values_list("pk", flat=True).first()
        earlier.delete()
        result.save(force_insert=True)
        seat_players(result, [(name, total, name in game.winners) for name, total in game.totals], game.levels)
        Outing.objects.bulk_create(outings, batch_size=500)


def seat_players(result: Result, players: Iterable[tuple[str, int, bool]], levels: Sequence[str] = ()) -> None:
    computers = dict(enumerate(levels, start=1))
    Standing.objects.bulk_create(
        Standing(
            result=result,
            seat=seat,
            name=name,
            person=person(name),
            score=score,
            won=won,
            computer=computers.get(seat, ""),
        )
        for seat, (name, score, won) in enumerate(players, start=1)
    )


def minutes_played(game: Game, entries: Iterable[Entry]) -> int:
    """A break counts for no more than LONGEST_PAUSE, so a game left overnight keeps its true length."""
    gaps = (later.at - earlier.at for earlier, later in pairwise(entries))
    played = sum((min(max(gap, timedelta()), LONGEST_PAUSE) for gap in gaps), timedelta())
    return min(game.file.minutes + round(played / timedelta(minutes=1)), MAX_MINUTES)


def _standing(game: Game) -> list[Entry]:
    try:
        return standing(game) or [game.entries.get(revision=game.revision)]
    except (KeyError, Entry.DoesNotExist):
        raise Game.DoesNotExist from None


def _outings(result: Result, state: rules.Game, events: Iterable[ev.Event]) -> list[Outing]:
    """Each piece counts once, for the card that it ended as."""
    defeated = {
        each.piece for each in events if isinstance(each, ev.Discarded) and each.why in ("defeated", "destroyed")
    }
    outings: dict[str, Outing] = {}
    for piece in state.pieces.values():
        card = state.cards[piece.card]
        # Neither has a page, and PostgreSQL cannot store a NUL, which only a game file's own card could hold.
        if piece.zone == "face_down" or card.id.startswith("typed:") or "\0" in card.id:
            continue
        outing = outings.setdefault(card.id, Outing(result=result, card=card.id))
        outing.played += 1
        outing.survived += not piece.gone
        outing.slain += piece.zone == "dead"
        outing.defeated += piece.id in defeated and not card.fits_hand
    return list(outings.values())
