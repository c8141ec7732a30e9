"""The kinds of card (C1), and the places where a card can be."""

from enum import StrEnum
from typing import Literal

Family = Literal["character", "item", "power", "location", "disaster", "combat"]
Zone = Literal["party", "stock", "attached", "in_play", "board", "dead", "discarded", "face_down"]
IN_GAME: tuple[Zone, ...] = ("party", "stock", "attached", "in_play", "board")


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
