"""Trying one more step of a line through the engine, noting how each line ends, and counting the effort."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.gates import gate
from rules.play.sheets import Sheets
from rules.players.foresight import foresee
from rules.players.way_out.deeds import Deed, deeds, is_for_afterwards, is_only_for_blows, only_raises
from rules.players.way_out.exchanges import SMALL_PARTY, Outlook, danger_now, outlooks
from rules.players.way_out.lines import Ending, Line, beaten, ending_of

SMALL_HAND = 5  # With a small party and no more cards than this, the search takes no short cut.
SURVIVE, NONE = (1, 0, 0), (2, 0, 0)  # How an ending's rank begins, at best.
_MAX_ANSWERS = 12
_STATS = frozenset(("attack", "defense", "charm", "movement"))


class Lead(NamedTuple):
    """A line that may be worth one more card."""

    promise: tuple[int, int]  # The danger and the shortfall, as in an Outlook.
    line: Line
    victim: str | None
    lacking: frozenset[str]  # The stats of which more could help.


class Trial:
    """A `hasty` one changes a form or moves a Tool only where that helps at once.

    A player who takes one step and then asks again therefore never goes round in circles.
    """

    def __init__(self, sheets: Sheets, threat: str, player: str, effort: int, *, hasty: bool) -> None:
        self.start, self.threat, self.player, self.hasty = sheets, threat, player, hasty
        self.effort, self.price = float(effort), _price_of_a_command(sheets)
        held = sum(piece.owner == player and piece.zone != "party" for piece in sheets.live)
        self.small = len(sheets.party(player)) <= SMALL_PARTY and held <= SMALL_HAND and not hasty
        self.endings: list[Ending] = []
        self.best = (3, 0, 0)
        self.wins: list[int] = []  # How many cards each flawless win takes.
        self.cut = False  # Whether an answer or an exchange was left untried.
        self._tried: dict[object, list[Lead]] = {}

    def deeds(self, lead: Lead) -> list[Deed]:
        self.effort -= 3
        line = lead.line
        return [deed for deed in deeds(line.sheets, self.player, fought=line.fought) if line.allows(deed)]

    def to_the_point(self, lead: Lead) -> list[Deed]:
        sheets = lead.line.sheets
        options = [deed for deed in self.deeds(lead) if not only_raises(sheets, deed, _STATS - lead.lacking)]
        if not self.hasty or lead.promise[0]:
            return options
        # With nobody in danger it hardly ever matters who carries what, since skills and Attack are pooled.
        options = [deed for deed in options if not (deed.reversible and isinstance(deed.step, cmd.Attach))]
        fightable = sheets[self.threat].defense_left is not None
        return [deed for deed in options if fightable or not is_only_for_blows(sheets, deed)]

    def follow(self, lead: Lead, deed: Deed) -> list[Lead]:
        if (key := lead.line.key_with(deed)) in self._tried:
            return self._tried[key]
        found = self._tried[key] = []
        for line in self.step(lead.line, deed.step, deed):
            looks = self.outlooks(line)
            if not (self.hasty and deed.reversible) or self._helps_at_once(lead, self._lead(line, looks)):
                found += self.finish(line, looks)
        return found

    def _helps_at_once(self, old: Lead, new: Lead) -> bool:
        before, after = (danger_now(lead.line.sheets, self.player) for lead in (old, new))
        return new.promise < old.promise and after <= before

    def step(self, line: Line, step: cmd.Step, deed: Deed | None = None) -> list[Line]:
        self.effort -= self.price * (3 if isinstance(step, cmd.Scramble) else 1)
        decision = foresee(line.sheets, step, self.player)
        return self.answered(line.then(step, decision, deed)) if decision else []

    def answered(self, line: Line) -> list[Line]:
        """Tries each answer to a choice. A card whose use turns on one that nobody has seen is left alone."""
        choice = line.sheets.game.pending
        if not choice:
            return [line]
        if choice.player != self.player:
            settled = foresee(line.sheets, cmd.Choose(option=choice.default), self.player)
            return self.answered(line._replace(sheets=settled.sheets)) if settled else []
        if choice.names_card:
            return [line] if line.fought else []
        befalls = not line.steps and choice.source == self.threat and not self.start[self.threat].card.fights
        options = sorted(choice.options, key=lambda each: each.id != choice.default)
        found: list[Line] = []
        for number, option in enumerate(options):
            if number and (number >= _MAX_ANSWERS or self.effort <= 0):
                self.cut = True
                break
            found += self.step(line._replace(fought=line.fought or befalls), cmd.Choose(option=option.id))
        return found

    def outlooks(self, line: Line) -> list[Outlook]:
        if line.fought or line.sheets.game.pending or beaten(line.sheets, self.threat, self.player):
            return []
        self.effort -= 1.5
        return outlooks(line.sheets, self.threat, self.player)

    def _lead(self, line: Line, looks: list[Outlook]) -> Lead:
        if looks:
            victim = looks[0].exchange.victim
            return Lead(looks[0][:2], line, victim.id if victim else None, self._lacking(line.sheets, looks))
        sheets, short = line.sheets, 0
        if not beaten(sheets, self.threat, self.player):
            threat = sheets[self.threat]
            missing = gate(sheets, threat.piece, self.player).missing if threat.card.is_location else ()
            short = threat.defense_left or min(map(len, missing), default=9)
        danger = danger_now(sheets, self.player)
        return Lead((danger, short), line, None, frozenset(["defense"] if danger else []))

    def _lacking(self, sheets: Sheets, looks: list[Outlook]) -> frozenset[str]:
        """Bonuses can come in any order, so force is left until everybody is safe, unless it may stop the blow."""
        best = looks[0]
        lacking = {"defense"} if best.danger or (best.short and best.exchange.protectors) else set()
        if sheets[self.threat].defense_left is None:
            return frozenset(lacking)
        if (not best.danger and best.short) or (best.danger and not self.hasty and self._may_be_saved(sheets)):
            lacking |= {"attack", "charm"} if best.short else set()
        for stat, saves in (("attack", sheets.has(fx.FirstStrike)), ("charm", sheets.game.options.charm_stops_blow)):
            casts = (
                look for look in looks if (look.exchange.attackers if stat == "attack" else look.exchange.charmers)
            )
            if best.danger and saves and all(look.short for look in casts):
                lacking.add(stat)
        sparing = any(piece.uses and sheets.game.card(piece).points for piece in sheets.live if piece.bearer)
        return frozenset(lacking | ({"attack", "charm"} if sparing and not best.danger else set()))

    def _may_be_saved(self, sheets: Sheets) -> bool:
        return sheets.has(fx.Replacement) or sheets.has(fx.CheatDeath) or self.may_patch_up(sheets)

    def finish(self, line: Line, looks: list[Outlook] | None = None) -> Iterator[Lead]:
        """Notes how a line ends as it is, or with an exchange. Gives what could go on with another card."""
        looks = self.outlooks(line) if looks is None else looks
        if (line.fought or beaten(line.sheets, self.threat, self.player)) and self._note(line).standing == "win":
            return
        if not line.sheets.game.pending:
            yield self._lead(line, looks)
        patching = bool(looks) and not self.hasty and self.may_patch_up(line.sheets)
        for number, look in enumerate(self._worth_judging(line, looks, patching=patching)):
            if (number or line.cards) and self.effort <= 0:
                self.cut = True
                return
            for after in self.step(line, look.command):
                if (ending := self._note(after)).flawless:
                    return
                if patching and ending.standing != "win" and not after.sheets.game.pending:
                    yield self._lead(after, [])

    def _worth_judging(self, line: Line, looks: list[Outlook], *, patching: bool) -> Iterable[Outlook]:
        """Where no card reacts, an outlook is exact, and the engine is only asked about one that would do better."""
        sheets, small = line.sheets, self.small
        reacts = (small and sheets.has(fx.Trigger)) or sheets.has(fx.Replacement) or sheets.has(fx.CheatDeath)
        unsure = patching or reacts or (small and bool(sheets[self.threat].card.befalls))
        least_bad = min(looks, key=lambda look: (look.fallen, look.short), default=None)
        for number, look in enumerate(looks):
            if unsure and (small or (not number and not self.hasty)):
                wanted = True
            elif not look.danger:
                wanted = (small or number < 3) if not look.short else self.best > SURVIVE and (small or not number)
            else:
                wanted = self.best >= NONE and (small or (not line.cards and (not number or look is least_bad)))
            if wanted:
                yield look

    def may_patch_up(self, sheets: Sheets) -> bool:
        """Whether the party has a card that could be worth keeping until after the exchange."""
        held = (sheets.game.card(piece) for piece in sheets.live if piece.controller == self.player)
        return any(is_for_afterwards(play) for card in held for play in card.plays)

    def _note(self, line: Line) -> Ending:
        ending = ending_of(self.start.game, line, self.threat, self.player)
        if line.steps:
            self.endings.append(ending)
            self.best = min(self.best, ending.rank[:3])
            self.wins += [line.cards] * ending.flawless
        return ending


def _price_of_a_command(sheets: Sheets) -> float:
    """Judging a command takes longer for each card on the table, and for each card that a condition has to look at."""
    party = len(sheets.characters)
    effects = (effect for piece in sheets.live if piece.zone != "stock" for effect in sheets.game.card(piece).effects)
    looks = sum((party if effect.who != "self" else 1) + party / 4 for effect in effects if effect.conditional)
    return 0.6 + len(sheets.live) / 25 + looks / 45
