"""`plain` equips, digs the nearest pile, takes the first way out, and never starts a fight with a rival."""

from collections.abc import Callable, Sequence
from random import Random

from rules.play import commands as cmd
from rules.play import movement, scavenge
from rules.play.checks import against_party, against_phase, allowed
from rules.play.ending import reason_to_end, worth_a_visit
from rules.play.hands import against_drawing
from rules.play.score import goal_met
from rules.play.scramble import LATER, NEVER
from rules.play.sheets import Sheets
from rules.play.turns import doomed
from rules.players import bargains, duels, fighting, gear, lasting_plays
from rules.players.foresight import foresee, standing_at
from rules.players.policy import Advice, Policy
from rules.players.travel import Map
from rules.players.way_out.lines import Ending
from rules.players.worth import FACE_DOWN_CARD
from rules.state.agenda import Stage
from rules.state.board import Place

Habit = Callable[[Sheets, str, Random], Advice | None]
_MAX_OPTIONS = 24


class PlainPlayer(Policy):
    name = "plain"
    effort = 80  # Of each search for a way out.
    plays: tuple[type, ...] = lasting_plays.FRIENDLY

    def take_turn(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        for habit in self.habits():
            if advice := habit(sheets, seat, rng):
                return advice
        return Advice(cmd.EndTurn(), "There is nothing more worth doing this turn.")

    def habits(self) -> tuple[Habit, ...]:
        """The first that has something to do decides."""
        return self.face, self.take, self.equip, self.dig, self.finish, self.move, self.rescue, self.play, self.draw

    def face(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        threat = fighting.unfaced(sheets, seat)
        return fighting.face(sheets, seat, threat, self.effort, self.pick_way) if threat else None

    def rescue(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        return fighting.rescue(sheets, seat) if any(sheet.down for sheet in sheets.party(seat)) else None

    def pick_way(self, sheets: Sheets, seat: str, endings: list[Ending]) -> Ending | None:
        return next(iter(endings), None)

    def take(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        game = sheets.game
        for piece in sheets.here(seat):
            card = game.card(piece)
            if not card.fits_hand or not allowed(scavenge.against_taking(sheets, piece)):
                continue
            last = allowed(scavenge.against_leaving(game, piece))
            if card.points < 0:
                why = "would lower your score"
            elif last and not card.points and len(sheets.here(seat)) == 1 and Map(sheets, seat).is_bridge(piece.at):
                why = "scores nothing, and a hole here would cut the board"
            else:
                return Advice(cmd.Take(piece=piece.id), "It scores." if card.points else "It costs nothing to keep.")
            if last and not piece.faced:
                return Advice(cmd.Leave(piece=piece.id), f"{card.name} {why}.")
        return None

    def equip(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        """It looks through its stock as the turn begins, and whenever a card has come."""
        game = sheets.game
        newest = next(reversed(game.pieces.values()), None)
        fresh = game.this_turn.phase == "scavenge" and newest and newest.owner == seat
        return gear.equip(sheets, seat) if fresh or game.this_turn.phase in (None, "dress-up") else None

    def dig(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        game = sheets.game
        if game.players[seat].at not in worth_a_visit(sheets) or self._has_won_alone(sheets):
            return None
        if allowed(scavenge.against_turning_up(sheets)):
            return Advice(cmd.Reveal(), "The next card is more likely to help than to hurt.")
        able = allowed(against_party(sheets, seat, "scavenge")) and allowed(against_phase(game, "scavenge", seat))
        return fighting.get_past(sheets, seat, self.effort, self.pick_way) if able else None

    def _has_won_alone(self, sheets: Sheets) -> bool:
        return len(sheets.game.players) == 1 and goal_met(sheets.game) and sheets.game.options.goal != "survive"

    def finish(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        """The fallen are slain first, so that the last score is a true one."""
        reason = reason_to_end(sheets)
        if reason and (last := self.rescue(sheets, seat, rng) or self.play(sheets, seat, rng)):
            return last
        return Advice(cmd.EndTurn() if doomed(sheets) else cmd.EndGame(), reason) if reason else None

    def move(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        if not (moves := list(movement.moves(sheets))):
            return None
        board = Map(sheets, seat)
        places = rng.sample(list(board.steps), len(board.steps))
        places.sort(key=lambda place: (board.steps[place], place in board.shut, board.company(place)))
        for place in places:
            reason = "{} is the nearest pile that the party can dig"
            if self.can_dig(sheets, seat, board, place) and (advice := board.towards(place, moves, reason)):
                return advice
        return None

    def can_dig(self, sheets: Sheets, seat: str, board: Map, place: Place) -> bool:
        if not board.can_stop(place):
            return False
        if place not in board.shut:
            return True
        return bool(fighting.get_past(standing_at(sheets, seat, place), seat, self.effort // 3, self.pick_way))

    def play(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        return lasting_plays.play_for_good(sheets, seat, self.plays)

    def draw(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        if allowed(against_drawing(sheets.game)):
            return Advice(cmd.Draw(), "There is nowhere to dig, and a new card may open a way.")
        return None

    def answer(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        choice, asking = sheets.game.pending, next(iter(sheets.game.agenda), None)
        assert choice
        if isinstance(asking, Stage) and asking.name == "strike back":
            return self._answer_attack(sheets, seat, {each.id for each in choice.options})
        options = sorted(choice.options, key=lambda each: each.id != choice.default)[:_MAX_OPTIONS]
        results = [(each, foresee(sheets, cmd.Choose(option=each.id), seat)) for each in options]
        values = [(self._worth_of_answer(after.sheets, seat), each) for each, after in results if after]
        best = max(values, key=lambda each: round(each[0], 6))[1] if values else options[0]
        return Advice(cmd.Choose(option=best.id), f"“{best.label}” leaves you best off.")

    def _worth_of_answer(self, sheets: Sheets, seat: str) -> float:
        """An answer may be a step of a way past, which `worth` alone would see no point in."""
        digging = fighting.cards_uncovered(sheets, seat) if seat == sheets.game.active else 0
        return lasting_plays.worth_once_answered(sheets, seat, 1) + FACE_DOWN_CARD * digging

    def _answer_attack(self, sheets: Sheets, seat: str, options: set[str]) -> Advice:
        later = foresee(sheets, cmd.Choose(option=LATER), seat)
        if not later or not (advice := self.strike_back(later.sheets, seat, Random(0))):
            return Advice(cmd.Choose(option=NEVER), "Nobody can strike back.")
        blow = advice.action
        at_once = f"{'attack' if blow.attack else 'charm'} {blow.against}" if isinstance(blow, cmd.Scramble) else ""
        simple = at_once in options and not sheets.game.options.hidden_cards
        if simple:
            return Advice(cmd.Choose(option=at_once), advice.reason)
        return Advice(cmd.Choose(option=LATER), f"That lets you pick who does what. {advice.reason}")

    def strike_back(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        return self.rescue(sheets, seat, rng) or duels.retort(sheets, seat)

    def accepts_trade(self, sheets: Sheets, seat: str, gifts: Sequence[cmd.Give], rng: Random) -> bool:
        return bargains.gain_from(sheets, seat, gifts) >= 0

    def accepts_parlay(self, sheets: Sheets, seat: str, caller: str, rng: Random) -> bool:
        return bargains.gain_from_parlay(sheets, seat, caller) > 0

    def demand(self, sheets: Sheets, seat: str, other: str, rng: Random) -> Advice | None:
        gift = bargains.best_demand(sheets, seat, other)
        return Advice(gift, f"{sheets[gift.piece].name} is the best that {other} has to give.") if gift else None
