"""A Card is a printed design: everything that the rules need to play it (C1)."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.cards.effects import REALMS, Count, Lasting, Play, Points, Realm, Words
from rules.cards.stats import Amount, Stats, Value

Gender = Literal["female", "male"]
Automation = Literal["full", "partial", "reminder"]
SpentBy = Literal["attack", "exchange", "move", "gate", "play"]
Family = Literal["character", "item", "power", "location", "disaster", "combat"]


class CardType(StrEnum):
    """The values are the card list's words."""

    CHARACTER = "Character"
    ITEM = "Item"
    ENHANCEMENT = "Enhancement"
    GLOBAL_EFFECT = "Global Effect"
    FLASH = "Flash Effect"
    TOOL = "Equipment"
    LOCATION = "Location"
    HAVEN = "Haven"
    MINOR_DISASTER = "Minor Disaster"
    MAJOR_DISASTER = "Major Disaster"
    COMBAT = "Combat"

    @classmethod
    def named(cls, word: str) -> "CardType":
        """The type for the list's word or Jennifer's, in any case. Raises ValueError for any other word."""
        try:
            return _TYPE_WORDS[" ".join(word.casefold().split())]
        except KeyError:
            raise ValueError(f"“{word}” is not a card type; use one of {', '.join(cls)}") from None

    @property
    def family(self) -> Family:
        """Which of the six kinds of card this is."""
        return _FAMILIES.get(self, "power")

    @property
    def word(self) -> str:
        """What Jennifer's rules call it."""
        return {CardType.TOOL: "Tool", CardType.FLASH: "Flash"}.get(self, self.value)


_FAMILIES: dict[CardType, Family] = {
    CardType.CHARACTER: "character",
    CardType.ITEM: "item",
    CardType.LOCATION: "location",
    CardType.HAVEN: "location",
    CardType.MINOR_DISASTER: "disaster",
    CardType.MAJOR_DISASTER: "disaster",
    CardType.COMBAT: "combat",
}
_TYPE_WORDS = {word.casefold(): kind for kind in CardType for word in (kind.value, kind.word)} | {
    "global": CardType.GLOBAL_EFFECT,
    "disaster": CardType.MINOR_DISASTER,
}
ATTACHABLE = frozenset({CardType.ENHANCEMENT, CardType.TOOL, CardType.ITEM})


class Card(Value, frozen=True):
    id: str
    name: str
    type: CardType
    forms: Annotated[tuple[Stats, ...], Meta(min_length=1, max_length=2)] = (Stats(),)  # Its own stats, not bonuses.
    skills: dict[str, Amount] = {}
    categories: tuple[str, ...] = ()
    gender: Gender | None = None
    series: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    text: str = ""
    requires: Words = ""  # A Location's requirement, or what the card asks of its user (D4).
    storm_only: bool = False  # A Location that no skill opens.
    energy: Count | None = None
    uses: Count | None = None
    spent_by: SpentBy = "attack"
    turns: Count | None = None
    stays: bool = False  # A Disaster that does not fight, yet blocks its pile (V5).
    stacks: Count | None = None  # How many copies count at once.
    works_in_stock: bool = False
    effects: tuple[Lasting, ...] = ()
    plays: tuple[Play, ...] = ()
    befalls: tuple[Play, ...] = ()
    automation: Automation = "reminder"
    needs_draw_pile: bool = False
    note: str = ""

    @property
    def is_character(self) -> bool:
        return self.type is CardType.CHARACTER

    @property
    def is_item(self) -> bool:
        return self.type is CardType.ITEM

    @property
    def is_location(self) -> bool:
        return self.type.family == "location"

    @property
    def is_disaster(self) -> bool:
        return self.type.family == "disaster"

    @property
    def fits_hand(self) -> bool:
        """Whether a player can hold it (U2)."""
        return self.type.family not in ("location", "disaster")

    @property
    def fights(self) -> bool:
        """Whether this is a Disaster to be fought, rather than one that befalls its finder (V5)."""
        return self.is_disaster and (self.forms[0].attack is not None or self.forms[0].defense is not None)

    @property
    def realms(self) -> frozenset[Realm]:
        """Its Planetary and Dimensional symbols (M3)."""
        return frozenset(realm for realm in REALMS if realm in self.categories)

    @property
    def points(self) -> int:
        """What it adds to the score of a player who holds it (E1)."""
        worth = [effect.points for effect in self.effects if isinstance(effect, Points)]
        return worth[0] if worth else int(self.is_character or self.is_item)
