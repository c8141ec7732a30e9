"""Trying legal actions around one exchange.

It first dives: it adds whichever card helps most, until the fight is won or nothing helps. Then, while the effort
lasts, it tries every line with one card, every line with two, and so on, in case there is a cheaper way.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.gates import gate
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players.foresight import foresee
from rules.players.way_out.deeds import Deed, deeds, is_for_afterwards, one_user_each, only_raises, remedies
from rules.players.way_out.exchanges import SMALL_PARTY, Outlook, danger_now, outlooks
from rules.players.way_out.lines import Ending, Line, beaten, ending_of

EFFORT = 1200  # In commands judged at a small table. One at a large table counts as several.
_MOST_ANSWERS = 12
_SURVIVE, _NONE = (1, 0, 0), (2, 0, 0)  # How an ending's rank begins, at best.


class Lead(NamedTuple):
    """A line that may be worth one more card."""

    promise: tuple[int, int]  # The danger and the shortfall, as in an Outlook.
    line: Line
    victim: str | None


class Search:
    """It stops at `enough` wins that cost no point.

    A `hasty` search only dives. It changes a form or moves a Tool only where that helps at once, so that a player who
    takes one step and then asks again never goes round in circles.
    """

    def __init__(self, sheets: Sheets, threat: str, player: str, effort: int, enough: int = 1, *, hasty: bool = False):
        self.start, self.threat, self.player = sheets, threat, player
        self.effort, self.enough, self.hasty = float(effort), enough, hasty
        self.endings: list[Ending] = []
        self.complete = False  # Whether nothing that was left untried could beat the first way.
        self._price = _price_of_a_command(sheets)
        self._small = len(sheets.party(player)) <= SMALL_PARTY and not hasty
        self._best = (3, 0, 0)
        self._wins: list[int] = []  # How many cards each flawless win takes.
        self._tried: dict[object, list[Lead]] = {}
        self._cut = False

    def run(self) -> list[Ending]:
        """Gives the ways that it found, the best first."""
        first = [lead for line in self._answered(Line(self.start)) for lead in self._finish(line)]
        if first and not self._wins:
            self._dive(min(first, key=lambda lead: (lead.line.fought, lead.promise)))
        if not self.hasty:
            self.complete = 0 in self._wins or self._past_saving() or self._try_all(first)
        return sorted(self.endings, key=lambda each: each.rank)

    def _dive(self, lead: Lead) -> None:
        """Cards that cost no point come first. One that was no help is left out until the danger is over."""
        useless: set[str] = set()
        while self.effort > 0 and not self._wins:
            better = []
            for deed in self._to_the_point(lead):
                if self.effort > 0 and not self._wins and deed.name not in useless:
                    helping = [new for new in self._follow(lead, deed) if new.promise < lead.promise]
                    useless |= set() if helping else {deed.name}
                    better += helping
            if not better:
                late = [new for new in self._after_exchange(lead) if new.line.fought]
                if not late:
                    return
                lead, useless = min(late, key=lambda new: new.promise), set()
                continue
            best = min(better, key=lambda new: (-score(new.line.sheets.game, self.player).total, new.promise))
            lead, useless = best, set() if lead.promise[0] and not best.promise[0] else useless

    def _to_the_point(self, lead: Lead) -> list[Deed]:
        """Mere force is no help to somebody in danger, unless it stops the blow, nor is Defense once all are safe."""
        sheets = lead.line.sheets
        idle = {"movement", "defense"} if not lead.promise[0] else {"movement"}
        force_saves = sheets.has(fx.FirstStrike) or sheets.game.options.charm_stops_blow
        if (lead.promise[0] and not force_saves) or sheets[self.threat].defense_left is None:
            idle |= {"attack", "charm"}
        options = [deed for deed in self._deeds(lead) if not only_raises(sheets, deed, idle)]
        return one_user_each(options, sheets, self.threat, lead.victim)

    def _after_exchange(self, lead: Lead) -> Iterator[Lead]:
        looks = self._outlooks(lead.line) if self._may_patch_up(lead.line.sheets) else []
        for line in self._step(lead.line, looks[0].command) if looks else ():
            yield from self._finish(line)

    def _try_all(self, level: list[Lead]) -> bool:
        """Says whether it got to the end. It does not begin a level that it could never finish."""
        cards = 1
        while level and cards <= min(self._wins, default=cards):
            proven = cards in self._wins and not self._cut  # From here on it only looks for other ways as cheap.
            following: list[Lead] = []
            for number, lead in enumerate(sorted(level, key=lambda each: each.promise)):
                options = self._deeds(lead)
                if not number and cards > 2 and len(level) * len(options) * self._price > 4 * self.effort:
                    return proven
                for deed in options:
                    if self._wins.count(cards) >= self.enough or self.effort <= 0:
                        return proven or (cards in self._wins and not self._cut)
                    following += self._follow(lead, deed)
            level = list({id(lead): lead for lead in following}.values())
            cards += 1
        return not self._cut

    def _past_saving(self) -> bool:
        """Whether somebody is doomed already, whatever is played. Few cards bear on that, so all can be tried."""
        if self._small or self._best < _NONE or self.start.has(fx.Trigger) or self.start.game.pending:
            return False
        return any(not self._can_save(p.id) for p in doomed(self.start) if p.owner == self.player)

    def _can_save(self, character: str) -> bool:
        lines, seen = [Line(self.start)], set()
        for line in lines:
            if self.effort <= 0 or all(piece.id != character for piece in doomed(line.sheets)):
                return True
            for deed in remedies(line.sheets, self.player, {character}):
                if line.allows(deed) and (key := line.key_with(deed)) not in seen:
                    seen.add(key)
                    lines += self._step(line, deed.step, deed)
        return False

    def _deeds(self, lead: Lead) -> list[Deed]:
        self.effort -= self._price
        line = lead.line
        return [deed for deed in deeds(line.sheets, self.player, fought=line.fought) if line.allows(deed)]

    def _follow(self, lead: Lead, deed: Deed) -> list[Lead]:
        if (key := lead.line.key_with(deed)) in self._tried:
            return self._tried[key]
        found = self._tried[key] = []
        for line in self._step(lead.line, deed.step, deed):
            looks = self._outlooks(line)
            if not (self.hasty and deed.reversible) or self._helps_at_once(lead, self._lead(line, looks)):
                found += self._finish(line, looks)
        return found

    def _helps_at_once(self, old: Lead, new: Lead) -> bool:
        before, after = (danger_now(lead.line.sheets, self.player) for lead in (old, new))
        return new.promise < old.promise and after <= before

    def _step(self, line: Line, step: cmd.Step, deed: Deed | None = None) -> list[Line]:
        self.effort -= self._price * (3 if isinstance(step, cmd.Scramble) else 1)
        decision = foresee(line.sheets, step, self.player)
        return self._answered(line.then(step, decision, deed)) if decision else []

    def _answered(self, line: Line) -> list[Line]:
        """Tries each answer to a choice. A card whose use turns on one that nobody has seen is left alone."""
        choice = line.sheets.game.pending
        if not choice:
            return [line]
        if choice.player != self.player:
            settled = foresee(line.sheets, cmd.Choose(option=choice.default), self.player)
            return self._answered(line._replace(sheets=settled.sheets)) if settled else []
        if choice.names_card:
            return [line] if line.fought else []
        befalls = not line.steps and choice.source == self.threat and not self.start[self.threat].card.fights
        options = sorted(choice.options, key=lambda each: each.id != choice.default)
        found: list[Line] = []
        for number, option in enumerate(options):
            if number and (number >= _MOST_ANSWERS or self.effort <= 0):
                self._cut = True
                break
            found += self._step(line._replace(fought=line.fought or befalls), cmd.Choose(option=option.id))
        return found

    def _outlooks(self, line: Line) -> list[Outlook]:
        if line.fought or line.sheets.game.pending or beaten(line.sheets, self.threat, self.player):
            return []
        self.effort -= self._price
        return outlooks(line.sheets, self.threat, self.player)

    def _lead(self, line: Line, looks: list[Outlook]) -> Lead:
        if looks:
            victim = looks[0].exchange.victim
            return Lead((looks[0].danger, looks[0].short), line, victim.id if victim else None)
        sheets, short = line.sheets, 0
        if not beaten(sheets, self.threat, self.player):
            threat = sheets[self.threat]
            missing = gate(sheets, threat.piece, self.player).missing if threat.card.is_location else ()
            short = threat.defense_left or min(map(len, missing), default=9)
        return Lead((danger_now(sheets, self.player), short), line, None)

    def _finish(self, line: Line, looks: list[Outlook] | None = None) -> Iterator[Lead]:
        """Notes how a line ends as it is, or with an exchange. Gives what could go on with another card."""
        looks = self._outlooks(line) if looks is None else looks
        if (line.fought or beaten(line.sheets, self.threat, self.player)) and self._note(line).standing == "win":
            return
        if not line.sheets.game.pending:
            yield self._lead(line, looks)
        patching = bool(looks) and not self.hasty and self._may_patch_up(line.sheets)
        for number, look in enumerate(self._worth_judging(line, looks, patching=patching)):
            if (number or line.cards) and self.effort <= 0:
                self._cut = True
                return
            for after in self._step(line, look.command):
                if (ending := self._note(after)).flawless:
                    return
                if patching and ending.standing != "win" and not after.sheets.game.pending:
                    yield self._lead(after, [])

    def _worth_judging(self, line: Line, looks: list[Outlook], *, patching: bool) -> Iterable[Outlook]:
        """Where no card reacts, an outlook is exact, and the engine is only asked about one that would do better."""
        sheets, small = line.sheets, self._small
        reacts = sheets.has(fx.Trigger) or sheets.has(fx.Replacement) or sheets.has(fx.CheatDeath)
        unsure = patching or reacts or bool(sheets[self.threat].card.befalls)
        least_bad = min(looks, key=lambda look: (look.fallen, look.short), default=None)
        for number, look in enumerate(looks):
            if small and unsure:
                wanted = True
            elif not look.danger:
                wanted = (small or number < 3) if not look.short else self._best > _SURVIVE and (small or not number)
            else:
                wanted = self._best >= _NONE and (small or (not line.cards and (not number or look is least_bad)))
            if wanted:
                yield look

    def _may_patch_up(self, sheets: Sheets) -> bool:
        """Whether the party has a card that could be worth keeping until after the exchange."""
        held = (sheets.game.card(piece) for piece in sheets.live if piece.controller == self.player)
        return any(is_for_afterwards(play) for card in held for play in card.plays)

    def _note(self, line: Line) -> Ending:
        ending = ending_of(self.start.game, line, self.threat, self.player)
        if line.steps:
            self.endings.append(ending)
            self._best = min(self._best, ending.rank[:3])
            self._wins += [line.cards] * ending.flawless
        return ending


def _price_of_a_command(sheets: Sheets) -> float:
    """Judging a command takes longer for each card on the table, and for each card that a condition has to look at."""
    party = len(sheets.characters)
    effects = (effect for piece in sheets.live if piece.zone != "stock" for effect in sheets.game.card(piece).effects)
    looks = sum((party if effect.who != "self" else 1) + party / 4 for effect in effects if effect.conditional)
    return 0.6 + len(sheets.live) / 25 + looks / 20
