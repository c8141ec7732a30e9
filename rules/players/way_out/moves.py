"""Everything that a player could do before or after an exchange, each rehearsed through the engine."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import ATTACHABLE, CardType
from rules.cards.stats import MOST
from rules.play import commands as cmd
from rules.play import dress_up, playing
from rules.play.blows import possible_victims
from rules.play.deciding import decide
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.players.way_out.effort import Effort
from rules.players.way_out.scene import Rehearsal, Scene
from rules.players.way_out.tallies import BLANK, Tallies, Tally, best_of, changed, difference
from rules.players.way_out.watching import Watch
from rules.refusal import Refusal, RefusedError
from rules.state import events as ev
from rules.state.pieces import Piece

POINT = 1000  # A price counts cards, and any number of them is cheaper than one point.
Deed = cmd.Transform | cmd.Attach | cmd.PlayCard


class Move(NamedTuple):
    step: Deed
    price: int
    changes: Tallies
    after: bool = False  # It is a heal, played once the blow has landed.


class Moves:
    """Of each list in `choices`, at most one move can be made, and their changes simply add up.

    An `opener` changes more than tallies can hold, or changes what other cards do: the search starts anew after it.
    """

    def __init__(self, scene: Scene, done: tuple[Deed, ...], effort: Effort) -> None:
        self._real, self._effort, self._watch = scene, effort, Watch(scene)
        self._sheets_effort = 25 * len(scene.sheets.live)
        self._scene = Scene(_wounded(scene), scene.threat, scene.player)
        self._tallies, self._view = _in_the_fight(self._scene), self._watch.view(self._scene)
        self._score = score(scene.game, scene.player).total
        self.openers: list[Move] = []
        self.choices: list[list[Move]] = []
        effort.spend(4 * self._sheets_effort)
        for deeds, times in _deeds(scene, done):
            if moves := [move for deed in deeds for move in self._try(deed)]:
                self.choices += [moves] * times

    def _try(self, deed: Deed) -> Iterator[Move]:
        scene = self._scene
        self._effort.spend(70)
        ref = Rehearsal(scene.sheets)
        try:
            match deed:
                case cmd.PlayCard():
                    playing.play(ref, deed)
                case cmd.Attach():
                    dress_up.attach(ref, deed)
                case cmd.Transform():
                    dress_up.transform(ref, deed)
        except RefusedError:
            return
        if not isinstance(deed, cmd.PlayCard):
            yield from self._compare(deed, Sheets(ref.game, scene.sheets))
            return
        changes, understood = scene.read(ref.events)
        boosts = (event.boost.effect for event in ref.events if isinstance(event, ev.Boosted))
        watched = any(isinstance(effect, fx.Change) and effect.stats & self._watch.stats for effect in boosts)
        if understood and not watched and not deed.paying:
            lost = (scene.game.pieces[event.piece] for event in ref.events if isinstance(event, ev.Discarded))
            points = sum(scene.game.card(piece).points for piece in lost if piece.owner == scene.player)
            yield from self._timed(Move(deed, _price(points), changes))
            return
        self._effort.spend(3 * self._sheets_effort)
        if not isinstance(decision := decide(scene.game, deed, {}), Refusal):
            yield from self._compare(deed, decision.sheets)

    def _compare(self, deed: Deed, sheets: Sheets) -> Iterator[Move]:
        """Reads a move from the sheets that it leads to, whatever kind of effect is behind it."""
        self._effort.spend(2 * self._sheets_effort)
        before, after = self._scene, Scene(sheets, self._scene.threat, self._scene.player)
        price = _price(self._score - score(after.game, after.player).total)
        changes = difference(_in_the_fight(after), self._tallies)
        takes_another = isinstance(deed, cmd.PlayCard) and any(
            piece.gone and not before.game.pieces[piece.id].gone
            for piece in after.game.pieces.values()
            if piece.owner == after.player and piece.id != deed.piece and piece.id in before.game.pieces
        )
        # Whether such an Item costs its point depends on its bearer's role, so the plans must be priced anew.
        attached = after.game.pieces[deed.piece]
        if isinstance(deed, cmd.Attach) and attached.uses == 1 and after.game.card(attached).points:
            self.openers.append(Move(deed, price, {}))
            return
        opens = (
            changes is None
            or (takes_another and self._helps(changes))
            or _blow(after) != _blow(before)
            or self._watch.view(after) != self._view
            or _gives_plays(before, after, deed)
        )
        if opens:
            self.openers.append(Move(deed, price, {}))
        if changes and not takes_another:
            yield from self._timed(Move(deed, price, changes))

    def _helps(self, changes: Tallies) -> bool:
        return any(best_of(change, ours=piece != self._scene.threat) != BLANK for piece, change in changes.items())

    def _timed(self, move: Move) -> Iterator[Move]:
        """A heal does most after the blow, but whatever else its card does may be needed before."""
        heals = {piece: change for piece, change in move.changes.items() if change.healed}
        if not heals:
            yield from [move] * self._helps(move.changes)
            return
        if any(change != Tally(healed=change.healed) for change in move.changes.values()):
            hurt = self._real.tallies
            early = {p: c._replace(healed=0, damage=-min(c.healed, hurt[p].damage)) for p, c in heals.items()}
            yield move._replace(changes=move.changes | early)
        late = {piece: Tally(defense=change.defense, healed=change.healed) for piece, change in heals.items()}
        yield move._replace(changes=late, after=True)


def _price(points: int) -> int:
    return max(points, 0) * POINT + 1


def _wounded(scene: Scene) -> Sheets:
    """The game with the whole party badly hurt, so that a heal shows all that it can do."""
    hurt = {name: replace(sheet.piece, damage=MOST) for name, sheet in scene.party.items()}
    return Sheets(replace(scene.game, pieces=scene.game.pieces | hurt))


def _in_the_fight(scene: Scene) -> Tallies:
    met, _ = scene.meeting(scene.able, next(iter(scene.party), None))
    return changed(scene.tallies, met)


def _blow(scene: Scene) -> object:
    """Whom the threat may strike."""
    victims = [sheet.piece.id for sheet in possible_victims(scene.sheets, scene.enemy.piece, scene.player)]
    return None if scene.enemy.piece.gone else (scene.enemy.strikes_everyone, victims)


def _gives_plays(before: Scene, after: Scene, deed: Deed) -> bool:
    """Whether a card can be played now that could not be before: one just attached or put in play, or reloaded."""
    piece = after.game.pieces[deed.piece]
    if piece.zone != before.game.pieces[piece.id].zone and not piece.gone and after.game.card(piece).plays:
        return True
    pairs = ((old, after.game.pieces[name]) for name, old in before.game.pieces.items() if old.uses is not None)
    return any((new.uses or 0) > (old.uses or 0) for old, new in pairs)


def _deeds(scene: Scene, done: tuple[Deed, ...]) -> Iterator[tuple[list[Deed], int]]:
    """Lists of deeds that rule each other out, each with how often one of them can be done."""
    game, player = scene.game, scene.player
    own = [name for name, sheet in scene.party.items() if sheet.piece.owner == player]
    for name in own:
        if len(scene.party[name].profile.card.forms) > 1 and cmd.Transform(piece=name) not in done:
            yield [cmd.Transform(piece=name)], 1
    near = [piece for piece in game.here(player) if not game.card(piece).fits_hand]
    characters = [sheet.piece for sheet in scene.party.values() if sheet.piece.controller == player]
    for piece in (*game.held(player, "stock", "attached", "in_play"), *characters, *near):
        card = game.card(piece)
        deeds: list[Deed] = []
        if piece.zone == "stock" and card.type in ATTACHABLE and (card.effects or card.type is not CardType.ITEM):
            deeds += [cmd.Attach(piece=piece.id, to=name) for name in own]
        if piece.zone == "stock" and card.type is CardType.GLOBAL_EFFECT:
            yield [cmd.PlayCard(piece=piece.id)], 1
            continue
        played = {deed.way for deed in done if isinstance(deed, cmd.PlayCard) and deed.piece == piece.id}
        for way, play in enumerate(card.plays):
            kept = not piece.uses and (play.keeps or piece.zone in ("party", "board"))
            if not kept:
                deeds += _plays(scene, piece, way, play)
            elif way not in played:
                yield list(_plays(scene, piece, way, play)), 1
        again = piece.uses and piece.zone != "stock" and not any(play.once for play in card.plays)
        yield deeds, (piece.uses or 1) if again else 1


def _plays(scene: Scene, piece: Piece, way: int, play: fx.Play) -> Iterator[Deed]:
    """One play, for each user, target and payment that could make a difference."""
    sheets, player = scene.sheets, scene.player
    users: list[str | None] = [None]
    if playing.needs_user(play):
        users = [name for name, sheet in scene.party.items() if sheet.piece.controller == player]
        if piece.zone in ("party", "attached"):
            users = [piece.bearer or piece.id]
    targets = playing.targets_of(sheets, play, player)
    facing = playing.threat(sheets, player)
    aims = [None if facing and facing.id == scene.threat else scene.threat]
    if targets is not None:
        aims = [each.id for each in targets]
    payments = {(p.card, p.bearer): p.id for p in playing.payments(sheets, piece, play, player)} if play.costs else {}
    for user in users:
        for aim in aims:
            for paying in payments.values() or [None]:
                yield cmd.PlayCard(piece=piece.id, way=way, on=user, target=aim, paying=paying)
