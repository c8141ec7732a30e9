"""Trying legal actions around one exchange.

It first dives: it adds whichever card helps most, until the fight is won or nothing helps. Then, while the effort
lasts, it tries every line with one card, every line with two, and so on, in case there is a cheaper way.
"""

from collections.abc import Iterator

from rules.cards import effects as fx
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players.way_out.deeds import one_user_each, remedies
from rules.players.way_out.lines import Ending, Line
from rules.players.way_out.short_cuts import ShortCuts
from rules.players.way_out.trial import NONE, Lead, Trial

EFFORT = 1000  # In commands judged at a small table. One at a large table counts as several.


def first_ways(sheets: Sheets, threat: str, player: str, effort: int) -> list[Ending]:
    """Only dives, as a computer player does. Gives the ways that it found, the best first."""
    trial = Trial(sheets, threat, player, effort, hasty=True)
    _begin(trial)
    return sorted(trial.endings, key=lambda each: each.rank)


def search(sheets: Sheets, threat: str, player: str, effort: int, enough: int) -> tuple[list[Ending], bool]:
    """Gives the ways that it found, the best first, and whether nothing left untried could beat the first.

    It stops at `enough` of the cheapest wins.
    """
    trial = Trial(sheets, threat, player, effort, hasty=False)
    first = _begin(trial)
    complete = 0 in trial.wins or _past_saving(trial) or _try_all(trial, first, enough)
    return sorted(trial.endings, key=lambda each: each.rank), complete


def _begin(trial: Trial) -> list[Lead]:
    first = [lead for line in trial.answered(Line(trial.start)) for lead in trial.finish(line)]
    if first and not trial.wins:
        _dive(trial, min(first, key=lambda lead: (lead.line.fought, lead.promise)))
    return first


def _dive(trial: Trial, lead: Lead) -> None:
    """Cards that cost no point come first. One that was no help is left out until the danger is over."""
    useless: set[str] = set()
    while trial.effort > 0 and not trial.wins:
        better = []
        for deed in one_user_each(trial.to_the_point(lead), lead.line.sheets, trial.threat, lead.victim):
            if trial.effort > 0 and not trial.wins and deed.name not in useless:
                helping = [new for new in trial.follow(lead, deed) if new.promise < lead.promise]
                useless |= set() if helping else {deed.name}
                better += helping
        if not better:
            late = [new for new in _after_exchange(trial, lead) if new.line.fought]
            if not late:
                return
            lead, useless = min(late, key=lambda new: new.promise), set()
            continue
        best = min(better, key=lambda new: (-score(new.line.sheets.game, trial.player).total, new.promise))
        lead, useless = best, set() if lead.promise[0] and not best.promise[0] else useless


def _after_exchange(trial: Trial, lead: Lead) -> Iterator[Lead]:
    looks = trial.outlooks(lead.line) if trial.may_patch_up(lead.line.sheets) else []
    for line in trial.step(lead.line, looks[0].command) if looks else ():
        yield from trial.finish(line)


def _try_all(trial: Trial, level: list[Lead], enough: int) -> bool:
    """Says whether it got to the end. It does not begin a level that it could never finish."""
    cards, cuts = 1, ShortCuts(trial)
    while level and cards <= min(trial.wins, default=cards):
        proven = cards in trial.wins and not trial.cut  # From here on it only looks for other ways as cheap.
        following: list[Lead] = []
        for number, lead in enumerate(sorted(level, key=lambda each: each.promise)):
            options = trial.deeds(lead) if trial.small else cuts.deeds(lead)
            if not number and cards > 2 and len(level) * len(options) * trial.price > 4 * trial.effort:
                return proven
            for deed in options:
                if trial.wins.count(cards) >= enough or trial.effort <= 0:
                    return proven or (cards in trial.wins and not trial.cut)
                following += trial.follow(lead, deed) if trial.small else cuts.follow(lead, deed)
        level = list({id(lead): lead for lead in following}.values())
        if cards == 1 and not trial.small:
            level = cuts.narrowed(level)
        cards += 1
    return not trial.cut


def _past_saving(trial: Trial) -> bool:
    """Whether somebody is doomed already, whatever is played. Few cards bear on that, so all can be tried."""
    if trial.small or trial.best < NONE or trial.start.has(fx.Trigger) or trial.start.game.pending:
        return False
    return any(not _can_save(trial, p.id) for p in doomed(trial.start) if p.owner == trial.player)


def _can_save(trial: Trial, character: str) -> bool:
    lines, seen = [Line(trial.start)], set()
    for line in lines:
        if trial.effort <= 0 or all(piece.id != character for piece in doomed(line.sheets)):
            return True
        for deed in remedies(line.sheets, trial.player, {character}):
            if line.allows(deed) and (key := line.key_with(deed)) not in seen:
                seen.add(key)
                lines += trial.step(line, deed.step, deed)
    return False
