import msgspec

from rules.screen import screen_of


def shown(sheets):
    """The screen as a browser gets it."""
    return msgspec.json.decode(msgspec.json.encode(screen_of(sheets)))
