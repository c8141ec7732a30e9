"""A command's events, as the sentences of the game's history."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.cards.card import Card
from rules.play.choices import pile_words
from rules.play.seats import secrets
from rules.screen.plain_words import describe_effect
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.board import Place, labels
from rules.state.game import Counter, Game
from rules.state.pieces import Piece
from rules.words import listed, plural

_DISCARDS: dict[ev.Why, str] = {
    "by hand": "{} is discarded",
    "played": "",
    "defeated": "{} is defeated",
    "destroyed": "{} is destroyed",
    "lost": "{} is lost",
    "used up": "{} is used up",
    "expired": "{} runs out",
    "befell": "",
    "haven": "{} is discarded under the Haven",
    "redrawn": "It is discarded: draw again",
}


def tell(before: Game, events: Sequence[ev.Event], secret: Collection[str] = (), reader: str | None = None) -> str:
    """`secret` holds the ids of pieces that the reader may not see (U7); what happens to them goes unsaid.

    What a player peeks at is told only to that `reader`, or to all if there is none.
    """
    game, found = before, None
    sentences: list[str] = []
    for event in events:
        after = apply(game, event)
        if isinstance(event, ev.Taken) and found == (event.player, event.piece):
            sentences[-1] += " and takes it"
        elif sentence := _Teller(game, after, secret, reader).sentence(event, alone=len(events) == 1):
            sentences.append(sentence + ", but to no effect" * _is_in_vain(event, events))
            found = (event.new.finder, event.new.id) if isinstance(event, ev.TurnedUp) else None
        game = after
    sentences = _whole_hand(game, events, secret) or sentences
    overruled = [event.rule for event in events if isinstance(event, ev.Overruled)]
    said = sentences or [_waiting(game) or ("A hidden card changes" if secret else "Nothing changes")]
    said += [f"The table's decision, against {listed(overruled)}"] if overruled else []
    return " ".join(sentence if sentence[-1] in ".!?" else f"{sentence}." for sentence in said)


def tellings(before: Game, events: Sequence[ev.Event], after: Game) -> dict[str, str]:
    """Gives a history line for everybody, under "", and one for each player who may know more of it."""
    public = tell(before, events, secrets(after, ()), reader="")
    private = after.options.hidden_cards or any(isinstance(event, ev.Peeked) for event in events)
    lines = {name: tell(before, events, secrets(after, (name,)), name) for name in after.players if private}
    return {"": public} | {name: line for name, line in lines.items() if line != public}


def _whole_hand(after: Game, events: Sequence[ev.Event], secret: Collection[str]) -> list[str]:
    """Cards that one player gains together, with nothing else happening, make one sentence."""
    deeds = [event for event in events if not isinstance(event, ev.CardMet | ev.Overruled | ev.Sheltered)]
    gained = [event.new for event in deeds if isinstance(event, ev.Gained) and not event.drawn]
    if len(gained) < max(len(deeds), 2) or len({piece.owner for piece in gained}) > 1:
        return []
    names = [after.name(piece) for piece in gained if piece.id not in secret]
    names += [plural(len(gained) - len(names), "hidden card")] * (len(names) < len(gained))
    return [f"{gained[0].owner} gains {listed(names)}"]


def _is_in_vain(event: ev.Event, events: Sequence[ev.Event]) -> bool:
    """Whether this is an attack or a charm that leaves its target as it was, with no choice still to come."""
    if not isinstance(event, ev.Exchanged) or not (event.attackers or event.charmers):
        return False
    results = ev.Damaged | ev.Charmed | ev.Discarded | ev.Slain | ev.Relocated | ev.Averted
    touched = any(isinstance(each, results) and each.piece == event.piece for each in events)
    return not touched and not any(isinstance(each, ev.Asked) for each in events)


def _new_nature(old: Card, new: Card) -> str:
    if new.id != old.id:
        return new.name
    return "something else" if new.type is old.type else f"a{'n' * (new.type.word[0] in 'EI')} {new.type.word}"


def _counter_words(player: str, before: Sequence[Counter], after: Sequence[Counter]) -> str:
    if changed := next((each for each in after if each not in before), None):
        return f"{player}'s {changed.name} has Defense {changed.defense - changed.damage} of {changed.defense}"
    return next((f"{player} puts away {each.name}" for each in before if each not in after), "")


def _waiting(game: Game) -> str:
    return f"{game.pending.player} has to choose" if game.pending else ""


class _Teller:
    def __init__(self, before: Game, after: Game, secret: Collection[str], reader: str | None) -> None:
        self.before, self.after, self.secret, self.reader = before, after, secret, reader

    def name(self, piece: str) -> str:
        if piece in self.secret:
            return "a hidden card"
        game = self.after if piece in self.after.pieces else self.before
        return game.name(game.pieces[piece])

    def names(self, pieces: tuple[str, ...], verb: str, player: str) -> str:
        # With hidden cards, that would say that the player hides no Character.
        whole = not self.after.options.hidden_cards and {*pieces} == {piece.id for piece in self.after.party(player)}
        if whole and len(pieces) > 2:
            return f"the whole party {verb}s"
        return f"{listed(map(self.name, pieces))} {verb}{'s' * (len(pieces) == 1)}"

    def pile(self, place: Place | None) -> str:
        places = [pile.at for pile in self.after.piles.values()]
        return labels(places)[place] if place in places and place else "another pile"

    def sentence(self, event: ev.Event, *, alone: bool) -> str:
        match event:
            case ev.Gained(new, drawn):
                return f"{new.owner} {'draws' if drawn else 'gains'} {self.name(new.id)}"
            case ev.TurnedUp(new):
                return f"{new.finder} turns up {self.name(new.id)}"
            case ev.Placed(new):
                return f"{self.name(new.id)} is laid at {self.pile(new.at)}"
            case ev.Swapped(new) if new.id not in self.secret:
                return f"{self.before.name(self.before.pieces[new.id])} was really {self.name(new.id)}"
            case ev.PieceEvent() if event.piece not in self.secret:
                return self.about(self.before.pieces[event.piece], event, alone)
            case ev.Moved(player, to, ride):
                return f"{player} moves to {self.pile(to)}" + (f" in {self.name(ride)}" if ride else "")
            case ev.MoveGranted():
                return "The party may move again"
            case ev.Floated():
                return "That leaves a hole"
            case ev.PileCounted(at, face_down) if self.before.pile(at):
                return f"Pile {self.pile(at)} has {plural(face_down, 'card')} face down"
            case ev.ScoreAdjusted(player, points):
                return f"{player} scores {points.amount:+} ({points.label}{', this turn' * (points.lasts == 'turn')})"
            case ev.CountersSet(player, counters) if alone:
                return _counter_words(player, self.before.players[player].counters, counters)
            case ev.PlayerJoined(player):
                return f"{player} {'is back' if player in self.before.players else 'joins the game'}"
            case ev.PlayerLeft(player):
                return f"{player} leaves the game"
            case ev.PlayerRenamed(was, player):
                return f"{was} is now called {player}"
            case ev.Parleyed(player, guests, demands):
                called = f"{player} calls a Parlay with {listed(guests) or 'nobody'}"
                return ". ".join([called, *(f"{name} demands “{words}”" for name, words in demands.items())])
            case ev.TurnEnded(player):
                return f"{player} ends turn {self.before.turn}"
            case ev.GameEnded(scores, winners):
                result = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
                totals = ", ".join(f"{name} {total}" for name, total in scores.items())
                return f"The game ends: {totals}. {result if winners else 'The goal was not met'}"
            case ev.Peeked(player, at, count, cards):
                seen = f": {listed(cards)}" if cards and self.reader in (None, player) else ""
                top = "the top card" if count == 1 else f"the top {count} cards"
                return f"{player} looks at {top} of {pile_words(self.after, at)}{seen}"
            case ev.LotDrawn(words) | ev.Told(words):
                return words
            case ev.Provoked(player, False) if alone:
                return f"{player} does not strike back"
            case ev.Chose("later", False) if self.before.pending:
                return f"{self.before.pending.player} does not strike back yet"
            case ev.Chose(option, False) if option in ("no", "none") and self.before.pending:
                return f"{self.before.pending.player} passes"
            case ev.GameResumed():
                return "The game goes on"
        return ""

    def relocation(self, piece: Piece, event: ev.Relocated) -> str:
        """It is worded as the step that the table has to take."""
        name = self.name(piece.id)
        match event.zone:
            case "face_down":
                return f"Put {name} {'under' if event.at else 'back in'} {pile_words(self.after, event.at)}"
            case "board":
                return f"Put {name} face up" + (f" on {pile_words(self.after, event.at)}" if event.at else "")
            case "attached":
                return f"Put {name} on {self.name(event.bearer or piece.id)}"
            case "dead":
                return f"{name} joins {event.owner}'s dead"
        return f"{name} {'joins' if event.zone == 'party' else 'goes to'} {event.owner}"

    def about(self, piece: Piece, event: ev.PieceEvent, alone: bool) -> str:
        name, card = self.name(piece.id), self.before.card(piece)
        match event:
            case ev.Taken():
                return f"{event.player} takes {name}"
            case ev.Left():
                return f"{self.before.active} leaves {name} face {'down' if event.face_down else 'up'}"
            case ev.Attached():
                return f"{self.name(event.to)} {'carries' if card.is_item else 'gets'} {name}"
            case ev.Detached():
                return f"{name} goes back to {piece.owner}'s stock"
            case ev.Given():
                return f"{piece.owner} gives {name} to {event.player}"
            case ev.PutInPlay():
                return f"{name} lingers" if card.is_disaster else f"{event.player} puts {name} into play"
            case ev.Played():
                way = card.plays[event.way] if event.way < len(card.plays) else None
                what = way.name if way and way.half else f"{name} ({way.name})" if way and way.name else name
                user = self.before.pieces.get(event.on or "")
                if way and way.at_opponent and not way.needs_target and user and user.controller == event.player:
                    return f"{event.player} has {self.name(user.id)} play {what}"
                return f"{event.player} plays {what}" + (f" on {self.name(event.on)}" if event.on else "")
            case ev.Faced() if not card.fights:
                return f"{name} befalls {event.player}"
            case ev.Discarded():
                paid = event.why == "played" and not piece.played_this_game
                return _DISCARDS["by hand" if paid else event.why].format(name)
            case ev.Damaged() if card.is_location and event.left <= 0:
                return f"{name} takes {event.amount} and is stormed"
            case ev.Damaged():
                return f"{name} takes {event.amount or 'no'} damage" + f" ({event.left} left)" * (event.left > 0)
            case ev.Healed():
                return f"{name} heals {event.amount} ({event.left} left)"
            case ev.Relocated():
                return self.relocation(piece, event)
            case ev.Became():
                return f"{name} becomes {_new_nature(card, event.card)}" if event.card else f"{name} is itself again"
            case ev.Averted(harm="played" | "befalls"):
                return f"{event.by} cancels {name}"
            case ev.Averted():
                return f"Thanks to {event.by}, {name} is not {'Bonked' if event.harm == 'bonked' else event.harm}"
            case ev.Shown(to=str()):
                return f"{event.to} looks at {name}"
            case ev.WentDown():
                return f"{name} is down"
            case ev.Slain():
                return f"{name} is slain"
            case ev.Returned():
                return f"{name} {'is revived' if piece.zone == 'dead' else 'comes back'}"
            case ev.Bonked():
                return f"{name} is {'Bonked' if event.turns else 'no longer Bonked'}"
            case ev.Transformed():
                return f"{name} changes to {'first' if event.form == 1 else 'second'} form"
            case ev.Charmed():
                return f"{name} is charmed by {event.player}" if event.player else f"{name} is no longer charmed"
            case ev.Boosted(boost=boost) if boost.source not in self.secret:
                span = {"turn": ", this turn", "game": ", for good"}.get(str(boost.lasts), "")
                words = describe_effect(replace(boost.effect, against="", otherwise=False))
                words = words.replace("its user", name) if words.startswith("its user") else f"{name}: {words}"
                return words + ("" if boost.source else f" ({boost.label}{span})")
            case ev.BoostsEnded(by_hand=True):
                return f"A bonus is taken off {name}"
            case ev.UsesCounted() if event.uses:
                return f"{name} has {plural(event.uses, 'use')} left"
            case ev.TurnsCounted() if event.turns:
                return f"{name} has {plural(event.turns, 'turn')} left"
            case ev.Shown() if alone:
                return f"{piece.owner} shows {name}"
            case ev.Answered():
                return f"{event.player} answers {'yes' if event.yes else 'no'} to “{event.question}”"
            case ev.Exchanged():
                deeds = [
                    event.attackers and f"{self.names(event.attackers, 'attack', event.player)} for {event.attack}",
                    event.charmers and f"{self.names(event.charmers, 'charm', event.player)} for {event.charm}",
                    event.protectors and self.names(event.protectors, "protect", event.player),
                ]
                return "; ".join([f"{event.player} faces {name}", *(deed for deed in deeds if deed)])
        return ""
