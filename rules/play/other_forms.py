"""Cards that are another form of a Character, and so `replace` it."""

from rules.cards.profiles import Profile
from rules.play.referee import Referee
from rules.state import events as ev


def sort_out(ref: Referee) -> None:
    """Such a card waits in stock while its player has that Character, living or dead. Otherwise it joins the party."""
    cards = ref.game.cards
    for piece in ref.sheets.live:
        if not (cards[piece.card].replaces and piece.owner and piece.zone in ("party", "stock")):
            continue
        held, wanted = ref.game.held(piece.owner, "party", "dead"), cards[piece.card].replaces
        found = [each for each in held if each.id != piece.id and Profile(cards[each.card]).matches(wanted)]
        living = next((each for each in found if each.zone == "party"), None)
        if piece.zone == "stock" and not found:
            ref.record(ev.Relocated(piece.id, "party", piece.owner))
        elif piece.zone == "party" and living:
            for gear in ref.game.attached(piece):
                ref.record(ev.Relocated(gear.id, "attached", piece.owner, living.id))
            ref.record(ev.Relocated(piece.id, "stock", piece.owner))
