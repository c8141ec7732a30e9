"""A command's events, as the sentences of the game's history."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.screen.plain_words import describe_effect
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.board import Place, labels
from rules.state.game import Game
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


def tell(before: Game, events: Sequence[ev.Event], secret: Collection[str] = ()) -> str:
    """`secret` holds the ids of pieces that the reader may not see (U7); what happens to them goes unsaid."""
    game, sentences = before, []
    for event in events:
        after = apply(game, event)
        sentences.append(_Teller(game, after, secret).sentence(event, alone=len(events) == 1))
        game = after
    sentences = _whole_hand(game, events, secret) or sentences
    overruled = [event.rule for event in events if isinstance(event, ev.Overruled)]
    said = [sentence for sentence in sentences if sentence] or [
        "A hidden card changes" if secret else "Nothing changes"
    ]
    said += [f"The table's decision, against {listed(overruled)}"] if overruled else []
    return " ".join(sentence if sentence[-1] in ".!?" else f"{sentence}." for sentence in said)


def _whole_hand(after: Game, events: Sequence[ev.Event], secret: Collection[str]) -> list[str]:
    """Cards that one player gains together, with nothing else happening, make one sentence."""
    deeds = [event for event in events if not isinstance(event, ev.CardMet | ev.Overruled)]
    gained = [event.new for event in deeds if isinstance(event, ev.Gained) and not event.drawn]
    if len(gained) < max(len(deeds), 2) or len({piece.owner for piece in gained}) > 1:
        return []
    names = [after.name(piece) for piece in gained if piece.id not in secret]
    names += [plural(len(gained) - len(names), "hidden card")] * (len(names) < len(gained))
    return [f"{gained[0].owner} gains {listed(names)}"]


class _Teller:
    def __init__(self, before: Game, after: Game, secret: Collection[str]) -> None:
        self.before, self.after, self.secret = before, after, secret

    def name(self, piece: str) -> str:
        if piece in self.secret:
            return "a hidden card"
        game = self.after if piece in self.after.pieces else self.before
        return game.name(game.pieces[piece])

    def names(self, pieces: tuple[str, ...], verb: str) -> str:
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
            case ev.Parleyed(player, guests, demands):
                called = f"{player} calls a Parlay with {listed(guests) or 'nobody'}"
                return ". ".join([called, *(f"{name} demands “{words}”" for name, words in demands.items())])
            case ev.TurnEnded(player):
                return f"{player} ends turn {self.before.turn}"
            case ev.GameEnded(scores, winners):
                result = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
                totals = ", ".join(f"{name} {total}" for name, total in scores.items())
                return f"The game ends: {totals}. {result if winners else 'The goal was not met'}"
            case ev.GameResumed():
                return "The game goes on"
        return ""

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
                way = card.plays[event.way] if card.plays else None
                what = way.name if way and way.half else f"{name} ({way.name})" if way and way.name else name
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
                return f"{name} is charmed by {event.player}"
            case ev.Boosted(boost=boost) if boost.source not in self.secret:
                span = {"turn": ", this turn", "game": ", for good"}.get(str(boost.lasts), "")
                words = describe_effect(replace(boost.effect, against=""))
                return f"{name}: {words}" + ("" if boost.source else f" ({boost.label}{span})")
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
                    event.attackers and f"{self.names(event.attackers, 'attack')} for {event.attack}",
                    event.charmers and f"{self.names(event.charmers, 'charm')} for {event.charm}",
                    event.protectors and self.names(event.protectors, "protect"),
                ]
                return "; ".join([f"{event.player} faces {name}", *(deed for deed in deeds if deed)])
        return ""
