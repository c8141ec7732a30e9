class CatalogueError(ValueError):
    """A card list or an edit that was refused. The message says why and where; nothing was changed."""
