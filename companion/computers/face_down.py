"""In a game on screen, no command is a way to look at what lies face down."""

from companion.games.positions import Position
from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play.deciding import Decision
from rules.refusal import Refusal
from rules.state import events as ev

APP_TURNS_CARDS = Refusal("V1", "On screen the app turns up the cards, so none can be named.", forcible=False)
APP_HOLDS_CARDS = Refusal("V1", "On screen the app holds the cards, so none comes or goes by hand.", forcible=False)
ALL_DEALT = Refusal("U2", "On screen the hands are dealt at the start. Deal a new game for a newcomer.", forcible=False)
TURNS_LAST = Refusal("V1", "On screen nothing is sent together with a card that has yet to come up.", forcible=False)
NO_EXTRA_LOOK = Refusal("V1", "On screen a card looks at face-down cards only as the rules allow.", forcible=False)

# They keep the app in step with real cards, and here there are none.
NOT_ON_SCREEN = (cmd.Gain, cmd.Swap, cmd.Lay, cmd.Restack)


def against_looking(position: Position, command: cmd.Command) -> Refusal | None:
    game, steps = position.state, cmd.steps(command)
    for number, step in enumerate(steps, 1):
        if isinstance(step, cmd.TurnsOver) and step.names_card:
            return APP_TURNS_CARDS
        # Whether the rest is refused would tell of the card, and leave no trace.
        if isinstance(step, cmd.TurnsOver) and number < len(steps):
            return TURNS_LAST
        if isinstance(step, NOT_ON_SCREEN):
            return APP_HOLDS_CARDS
        if isinstance(step, cmd.Join) and step.player not in game.players:
            return ALL_DEALT
        renewed = game.pieces.get(step.piece) if isinstance(step, cmd.Revive | cmd.Recount) else None
        if renewed and renewed.zone != "dead" and any(map(_looks, game.card(renewed).all_effects())):
            return NO_EXTRA_LOOK
    return None


def _looks(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Peek) or (isinstance(effect, fx.Fetch) and effect.pick == "choose")


def forces_a_look(decision: Decision) -> bool:
    """Whether "Do it anyway" would show a player cards that stay face down."""
    choice = decision.game.pending
    looks = (choice and choice.private) or any(isinstance(event, ev.Peeked) for event in decision.events)
    return bool(looks) and any(isinstance(event, ev.Overruled) for event in decision.events)
