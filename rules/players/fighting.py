"""Getting past what lies on a pile, and saving those who are down."""

from collections.abc import Callable

from rules.play import roles
from rules.play.exchanges import exchanges
from rules.play.gates import gate, gates_above
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed, yet_to_strike
from rules.players.foresight import foresee
from rules.players.policy import Advice
from rules.players.way_out.deeds import one_user_each, remedies
from rules.players.way_out.exchanges import danger_now, outlooks
from rules.players.way_out.lines import Ending, beaten, buried
from rules.players.way_out.search import first_ways
from rules.players.way_out.ways import result_in_words
from rules.state.pieces import Piece

_LONGEST_SIEGE = 8
_FRUITLESS_TRIES = 3
_MAX_REMEDIES = 4
Picker = Callable[[Sheets, str, list[Ending]], Ending | None]  # It is given the ways out, the first way first.


def unfaced(sheets: Sheets, seat: str) -> Piece | None:
    """Gives a Disaster that has to strike or befall before the party goes on (X1, V5)."""
    waiting = [piece for piece in sheets.here(seat) if piece.finder == seat and roles.waits_to_befall(sheets[piece.id])]
    return next((p for p in (*yet_to_strike(sheets), *waiting) if p in roles.targets(sheets, seat)), None)


def face(sheets: Sheets, seat: str, threat: Piece, effort: int, pick: Picker) -> Advice | None:
    endings = first_ways(sheets, threat.id, seat, effort)
    # A way past that leaves the Disaster on its pile does not spare the party its first blow.
    endings = [each for each in endings if each.line.fought or threat.id not in _owed(each.line.sheets)]
    if endings:
        return _advice(pick(sheets, seat, endings) or endings[0], threat, seat)
    against = (group for group in exchanges(sheets, seat) if group.target == threat.id)
    exchange = next((each for group in against for each in group.each()), None)
    return Advice(exchange, f"{sheets[threat.id].name} strikes first.") if exchange else None


def shut_gates(sheets: Sheets, seat: str) -> list[Piece]:
    return [piece for piece in gates_above(sheets, seat) if not gate(sheets, piece, seat).open]


def get_past(sheets: Sheets, seat: str, effort: int, pick: Picker) -> Advice | None:
    """Gives the first step of a way to clear the party's pile that loses nobody, if it finds one for every gate."""
    first, shut = None, shut_gates(sheets, seat)
    while shut:
        if _has_held_out(shut[0]):
            return None
        if not (found := _siege(sheets, seat, shut[0]) or _way_in(sheets, seat, shut[0], effort, pick)):
            return None
        advice, sheets = found
        first, before, shut = first or advice, len(shut), shut_gates(sheets, seat)
        if len(shut) >= before:
            return None
    return first


def _has_held_out(threat: Piece) -> bool:
    """Whatever was foreseen, a party gives up for this turn on what its exchanges have not worn down."""
    return threat.exchanges >= (_LONGEST_SIEGE if threat.damage else _FRUITLESS_TRIES)


def cards_uncovered(sheets: Sheets, seat: str) -> int:
    """Counts the face-down cards under the party that nothing keeps it from."""
    pile = sheets.game.pile(sheets.game.players[seat].at)
    return pile.face_down if pile and pile.cards and not shut_gates(sheets, seat) else 0


def rescue(sheets: Sheets, seat: str) -> Advice | None:
    """Gives the first of the few cards that would bring a doomed Character back above 0."""
    start, first = _plight(sheets, seat), None
    now, plight = sheets, start
    for _ in range(_MAX_REMEDIES if start[0] else 0):
        fallen = [piece.id for piece in doomed(now) if piece.owner == seat]
        options = one_user_each(list(remedies(now, seat, fallen)), now, "", None)
        tries = ((deed.step, foresee(now, deed.step, seat)) for deed in options)
        results = [(_plight(after.sheets, seat), step, after.sheets) for step, after in tries if after]
        best = min(results, key=lambda each: each[0], default=None)
        if best is None or best[0][:2] >= plight[:2]:
            break
        plight, step, now = best
        first = first or step
        if plight[0] < start[0] and plight[2] <= start[2]:
            saved = next(piece for piece in doomed(sheets) if piece.id not in {each.id for each in doomed(now)})
            return Advice(first, f"Otherwise {sheets.game.name(saved)} dies when the turn ends.")
    return None


def _plight(sheets: Sheets, seat: str) -> tuple[int, int, int]:
    falling = [piece for piece in doomed(sheets) if piece.owner == seat]
    return len(falling), danger_now(sheets, seat), -score(buried(sheets.game, falling), seat).total


def _owed(sheets: Sheets) -> list[str]:
    return [piece.id for piece in yet_to_strike(sheets)]


def _advice(ending: Ending, threat: Piece, seat: str) -> Advice:
    lead = "It is the least bad way" if ending.dying else "It is the start of a way out" if ending.line.cards else None
    result = result_in_words(ending, threat.id, seat)
    return Advice(ending.line.steps[0], f"{lead}: {result}" if lead else result)


def _way_in(sheets: Sheets, seat: str, threat: Piece, effort: int, pick: Picker) -> tuple[Advice, Sheets] | None:
    endings = first_ways(sheets, threat.id, seat, effort)
    ending = pick(sheets, seat, [each for each in endings if each.standing == "win"])
    return ending and (_advice(ending, threat, seat), ending.line.sheets)


def _siege(sheets: Sheets, seat: str, threat: Piece) -> tuple[Advice, Sheets] | None:
    """Damage adds up through the turn, so several exchanges may do without cards what one cannot."""
    start, first = _plight(sheets, seat), None
    for count in range(1, _LONGEST_SIEGE + 1 if sheets[threat.id].defense_left is not None else 0):
        looks = [look for look in outlooks(sheets, threat.id, seat) if not look.fallen]
        look = min(looks, key=lambda each: (bool(each.short), not each.exchange.attackers, each.short), default=None)
        if not look or not (after := foresee(sheets, look.command, seat)) or after.game.pending:
            return None
        left, sheets, first = sheets[threat.id].defense_left or 0, after.sheets, first or look.command
        if (plight := _plight(sheets, seat))[0] > start[0] or plight[2] > start[2]:
            return None
        if won := beaten(sheets, threat.id, seat):
            time = "this exchange" if count == 1 else f"{count} exchanges"
            return Advice(first, f"{sheets[threat.id].name} is {won} in {time}, and that costs nobody's life."), sheets
        still = sheets[threat.id].defense_left or 0
        if (left - still) * (_LONGEST_SIEGE - count) < still:
            return None
    return None
