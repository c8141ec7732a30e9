"""The referee's no: which rule stands in the way, and why, in words for a player."""

from rules.cards.stats import Value


class Refusal(Value, frozen=True):
    rule: str
    message: str
    forcible: bool = True  # False where "do it anyway" has no meaning, as with a piece that is not in the game.


class RefusedError(Exception):
    """Carries a Refusal out of an action. `decide` turns it back into a value."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal
