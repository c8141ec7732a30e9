"""A Play is one way to use a card: its steps, with what they need and cost."""

from functools import cached_property
from typing import Literal

from rules.cards import effects as fx
from rules.cards.conditions import Condition, Words
from rules.cards.selectors import CHOSEN, Count, Quantity, Select
from rules.cards.stats import Value

_ABOUT_NO_CHARACTER = (
    fx.Defeat,
    fx.Destroy,
    fx.MoveAgain,
    fx.Opens,
    fx.Access,
    fx.Fetch,
    fx.Peek,
    fx.Send,
    fx.Each,
    fx.Either,
)


def _is_about_user(effect: fx.Effect) -> bool:
    per = getattr(effect, "per", "")
    measures_user = per.of == "self" if isinstance(per, Quantity) else per not in ("", "Character") and " " not in per
    from_user = isinstance(effect.who, Select) and (effect.who.of == "self" or effect.who.but_self)
    onto_user = isinstance(effect, fx.Put) and effect.to == "attached" and effect.onto == "self"
    reaches_user = effect.who in ("self", "others") and not isinstance(effect, _ABOUT_NO_CHARACTER)
    return measures_user or from_user or onto_user or reaches_user


class Play(Value, frozen=True, dict=True):
    """One way to use a card: a Flash, half of a Combat card, an Item given up, a way past a Disaster."""

    effects: tuple[fx.Effect, ...] = ()  # They are carried out in order.
    name: Words = ""
    half: fx.Half | None = None
    requires: Condition = ""  # Of its user; of the party for a Global Effect or a card on the board.
    energy: Count | None = None
    per_head: bool = False  # It needs that Energy for each Character in the party.
    takes_move: bool = False  # It is made in place of the party's move.
    when: Condition = ""  # The party, pooled, must meet this.
    itself: Condition = ""  # The card must match this.
    target: Select | None = None  # What it can be aimed at, where `only` is not enough to say.
    costs: Condition = ""  # Another card of the party's, matching this, is discarded.
    keeps: bool = False  # The card is not discarded. Characters and cards on the board never are.
    unaided: bool = False  # It needs no Character who is able to act (C6).
    once: fx.Once | None = None  # On a Location, once a game is once for each player.
    shared: bool = False  # Any of the card's plays counts towards `once`.
    every: Count | None = None  # Once in that many turns, whichever of the card's plays was made.
    lasts: fx.Lasts | None = None  # Unset, X2 decides.
    after: Literal["blow", "defeat"] | None = None  # When it befalls, if not as the card is turned up.
    note: Words = ""  # What this play leaves to the table, in our own words.

    @cached_property
    def aimed(self) -> tuple[fx.Effect, ...]:
        """The effects that reach a target which is picked as the card is played."""
        return tuple(effect for effect in fx.nested(self.effects, into=(fx.Each, fx.Either)) if effect.who in CHOSEN)

    @cached_property
    def needs_target(self) -> bool:
        return bool(self.target or self.aimed)

    @cached_property
    def needs_user(self) -> bool:
        """Whether it matters which Character the play is made on."""
        return any(map(_is_about_user, fx.nested(self.effects, into=(fx.Each, fx.Either))))

    @cached_property
    def at_opponent(self) -> bool:
        return any(effect.who == "opponent" for effect in self.effects)

    @cached_property
    def needs_helper(self) -> bool:
        """C6. A card that frees would be no use if the held could not play it."""
        return not (self.unaided or any(isinstance(effect, fx.Free) for effect in self.effects))

    @cached_property
    def places_card(self) -> bool:
        """Whether the play itself says where the card goes."""
        return any(isinstance(effect, fx.Put) and effect.who == "card" for effect in fx.nested(self.effects))
