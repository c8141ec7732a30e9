"""What the search leaves out of a large fight, where it could not try every card on every Character."""

from rules.cards import effects as fx
from rules.cards.stats import STATS
from rules.play import commands as cmd
from rules.play.blows import possible_victims
from rules.play.sheets import Sheets
from rules.players.way_out.deeds import Deed
from rules.players.way_out.exchanges import danger_now
from rules.players.way_out.trial import NONE, Lead, Trial


class ShortCuts:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self._idle: set[object] = set()
        self._outdone: set[str] = set()
        self._names: dict[int, set[str]] = {}

    def narrowed(self, level: list[Lead]) -> list[Lead]:
        """Takes the lines with one card, and drops those that equip a victim than whom another is as good."""
        self._outdone = self._outdone_as_victims(level)
        return [lead for lead in level if lead.line.guarded not in self._outdone]

    def deeds(self, lead: Lead) -> list[Deed]:
        """Where one Character takes the blow, the cards for one user all go to the same one until it is safe."""
        sheets = lead.line.sheets
        options, guarded = self.trial.to_the_point(lead), lead.line.guarded
        if not lead.promise[0] or not self._has_one_victim(sheets):
            return options
        if not guarded:
            return [deed for deed in options if deed.only_for not in self._outdone]
        own = {deed.step.piece for deed in options if deed.only_for == guarded}
        protecting = sheets.game.options.protect
        return [d for d in options if d.only_for in (None, guarded) or (protecting and d.step.piece not in own)]

    def follow(self, lead: Lead, deed: Deed) -> list[Lead]:
        """A card that did nothing towards what was lacking is not tried for that again, unless its timing matters."""
        if (key := (deed.name, lead.lacking, lead.line.fought)) in self._idle:
            return []
        leads = self.trial.follow(lead, deed)
        found = [new for new in leads if self._differs(lead, new)]
        if leads and all(new.line.fought > lead.line.fought for new in found):
            self._idle |= set() if deed.timely else {key}
            return []
        return found

    def _has_one_victim(self, sheets: Sheets) -> bool:
        threat = sheets[self.trial.threat]
        many = threat.strikes_everyone or any(effect.victims > 1 for effect, _ in threat.under(fx.Strikes))
        return not many and not danger_now(sheets, self.trial.player)

    def _outdone_as_victims(self, level: list[Lead]) -> set[str]:
        """Gives those than whom somebody else is as sturdy, whichever card either is given."""
        start = self.trial.start
        if start.game.pending or not self._has_one_victim(start) or self.trial.best < NONE:
            return set()
        victims = possible_victims(start, start.game.pieces[self.trial.threat], self.trial.player)
        sturdiness = {
            s.piece.id: {"": s.defense_left or 0} for s in victims if not any(_tells(by.effect) for by in s.influences)
        }
        for lead in level:
            step, name = lead.line.steps[0], lead.line.guarded
            if name in sturdiness and isinstance(step, cmd.Attach | cmd.PlayCard):
                card = f"{step.piece} {getattr(step, 'way', '')}"
                sturdiness[name][card] = lead.line.sheets[name].defense_left or 0
        outdone: set[str] = set()
        for name, own in sturdiness.items():
            others = (theirs for other, theirs in sturdiness.items() if other != name and other not in outdone)
            if any(all(theirs.get(card, -1) >= left for card, left in own.items()) for theirs in others):
                outdone.add(name)
        return outdone

    def _differs(self, old: Lead, new: Lead) -> bool:
        """A card that changes nobody's part in the fight, and lets no other be used, leads nowhere."""
        before, after = (_figures(each.line.sheets, old.lacking) for each in (old, new))
        if new.line.fought or before != after or new.promise < old.promise:
            return True
        return bool(self._usable(new) - self._usable(old))

    def _usable(self, lead: Lead) -> set[str]:
        if id(lead) not in self._names:
            self._names[id(lead)] = {deed.name for deed in self.trial.deeds(lead)}
        return self._names[id(lead)]


def _figures(sheets: Sheets, stats: frozenset[str]) -> list[object]:
    """Gives all that an exchange goes by, but for the party's stats of which it has enough."""
    in_use = (piece for piece in sheets.live if piece.zone != "stock")
    found: list[object] = [(p.id, p.bearer) for p in in_use if any(map(_reacts, sheets.game.card(p).effects))]
    for piece in (*sheets.characters, *sheets.board):
        sheet = sheets[piece.id]
        numbers = [sheet.stats.get(stat) for stat in STATS[:4] if stat in stats or not piece.owner]
        found.append((numbers, piece.damage, piece.bonked, [by for by in sheet.influences if _tells(by.effect)]))
    return found


def _reacts(effect: fx.Lasting) -> bool:
    return isinstance(effect, fx.Reaction)


def _tells(effect: fx.Lasting) -> bool:
    return effect.situational or not isinstance(
        effect, fx.Change | fx.Skill | fx.Access | fx.Vehicle | fx.CountsAs | fx.Opens
    )
