"""`strong` has the habits of `plain`, and plans: its route, what a way out is worth, and when to fall on a rival."""

from random import Random

from rules.play import commands as cmd
from rules.play import movement
from rules.play.ending import reason_to_end, speed
from rules.play.score import leaders, score
from rules.play.sheets import Sheets
from rules.players import duels, lasting_plays
from rules.players.foresight import foresee
from rules.players.plain import Habit, PlainPlayer
from rules.players.policy import Advice
from rules.players.race import Racer, race
from rules.players.travel import Map
from rules.players.way_out.lines import Ending
from rules.players.worth import CARD_IN_HAND, FACE_DOWN_CARD
from rules.state.board import Place

_RAID_MARGIN = 0.8  # For the cards that the rival may play.
_BLIND_MARGIN = 3.0  # For the Characters that it may be hiding.


class StrongPlayer(PlainPlayer):
    name = "strong"
    effort = 150
    plays = lasting_plays.ANY

    def habits(self) -> tuple[Habit, ...]:
        on_this_pile = self.face, self.press_on, self.take, self.equip, self.dig, self.attack
        return *on_this_pile, self.finish, self.move, self.rescue, self.play, self.draw

    def pick_way(self, sheets: Sheets, seat: str, endings: list[Ending]) -> Ending | None:
        """Weighs the points and cards that a way costs against the cards that a win uncovers."""
        game = sheets.game
        pile, party = game.pile(game.players[seat].at), len(game.party(seat))
        prize = FACE_DOWN_CARD * (1.5 if len(game.players) > 1 else 1) * (pile.face_down if pile else 1)

        def value(way: Ending) -> float:
            played = sum(isinstance(step, cmd.PlayCard) for step in way.line.steps)
            loss = way.points + 0.5 * len(way.dying) + 3 * (len(way.dying) >= party) + 0.3 * len(way.down)
            return (prize + 0.01) * way.wins - loss - CARD_IN_HAND * played

        best = max(endings, key=value, default=None)
        return best if best and (value(best) > -CARD_IN_HAND or not all(way.wins for way in endings)) else None

    def press_on(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        if not duels.is_under_way(sheets, seat):
            return None
        return duels.loot(sheets, seat) or (
            found[1] if (found := duels.raid(sheets, seat)) and found[0] > 0.1 else None
        )

    def attack(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        found = duels.has_company(sheets, seat) and not duels.is_under_way(sheets, seat) and duels.raid(sheets, seat)
        return found[1] if found and found[0] > self._margin(sheets, seat) else None

    def _margin(self, sheets: Sheets, seat: str) -> float:
        return _BLIND_MARGIN if sheets.game.options.hidden_cards else _RAID_MARGIN

    def dig(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        return None if self._is_safe_to_stop(sheets, seat) else super().dig(sheets, seat, rng)

    def _is_safe_to_stop(self, sheets: Sheets, seat: str) -> bool:
        """With every rival out, a narrow lead can only be lost. A wide one is no reason to keep anybody waiting."""
        game = sheets.game
        rivals = [name for name in game.players if name != seat]
        if not rivals or game.options.hidden_cards or not all(map(game.is_out, rivals)):
            return False
        return 0 < score(game, seat).total - max(score(game, name).total for name in rivals) <= 2

    def finish(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        """It ends a game that it is losing only when there is no rival left to catch."""
        losing = leaders(sheets.game) != (seat,) and reason_to_end(sheets)
        chase = losing and self._best_raid(sheets, seat, list(movement.moves(sheets)))
        return chase[1] if chase else super().finish(sheets, seat, rng)

    def move(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        if self._is_safe_to_stop(sheets, seat) or not (moves := list(movement.moves(sheets))):
            return None
        board, chase = Map(sheets, seat), self._best_raid(sheets, seat, moves)
        piles = [place for place in board.steps if self.can_dig(sheets, seat, board, place)]
        if chase and (not piles or chase[0] > self._margin(sheets, seat) + 4 * FACE_DOWN_CARD):
            return chase[1]
        gains = self._races(sheets, seat, board, rng.sample(piles, len(piles)))
        for place in sorted(gains, key=lambda each: -gains[each]):
            alone = len(sheets.game.players) == 1
            why = "keeps the most cards within reach" if alone else "gets the party to more cards than its rivals"
            if advice := board.towards(place, moves, f"Digging {{}} next {why}"):
                return advice
        return None

    def _races(self, sheets: Sheets, seat: str, board: Map, piles: list[Place]) -> dict[Place, float]:
        game, names = sheets.game, list(sheets.game.players)
        order = [name for name in names[names.index(seat) :] + names[: names.index(seat)] if not game.is_out(name)]
        racers = []
        for name in order:
            own = board if name == seat else Map(sheets, name)
            open_to_it = frozenset(piles if name == seat else own.cards.keys() - own.shut)
            racers.append(Racer(game.players[name].at, speed(sheets, name), open_to_it, bool(own.routes.access)))
        lasting = frozenset(piece.at for piece in sheets.board if piece.at and game.card(piece).is_location)
        ground = game.places - game.holes()
        return {place: race(place, racers, board.cards, game.places, ground, lasting) for place in piles}

    def _best_raid(self, sheets: Sheets, seat: str, moves: list[cmd.Move]) -> tuple[float, Advice] | None:
        game, best = sheets.game, None
        for rival, player in game.players.items():
            move = next((each for each in moves if each.to == player.at), None)
            if move and not game.is_out(rival) and (there := foresee(sheets, move, seat)) and not there.game.pending:
                gain = found[0] if (found := duels.raid(there.sheets, seat)) else 0
                if gain > (best[0] if best else self._margin(sheets, seat)):
                    best = gain, Advice(move, f"{rival}'s party is within reach, and would lose a fight.")
        return best
