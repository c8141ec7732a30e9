from collection.refusals import Invalid


class CatalogueError(Invalid):
    """A card list or an edit that was refused. The message says why and where; nothing was changed."""


class EditError(CatalogueError):
    """A value that a card cannot have. `field` names it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    def body(self) -> dict[str, object]:
        return {self.field: [str(self)]}
