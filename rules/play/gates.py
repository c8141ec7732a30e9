"""What stands between a party and the cards under a pile: Locations (V3, M3) and Disasters (V2)."""

from operator import attrgetter

from rules.cards import effects as fx
from rules.cards.card import CardType
from rules.cards.stats import Value
from rules.play.sheet import Sheet
from rules.play.sheets import Sheets, once
from rules.state.pieces import Piece
from rules.words import listed


class Gate(Value, frozen=True):
    open: bool
    words: str  # "Open: Nabiki has Investigation", or what is missing.
    rule: str = ""  # The rule that keeps it shut.
    missing: tuple[tuple[str, ...], ...] = ()
    questions: tuple[str, ...] = ()

    def briefly(self, name: str) -> str:
        """The words for a place that shows the card's name already."""
        return self.words.replace(f"{name} needs", "Needs", 1)


@once
def access(sheets: Sheets, player: str) -> set[str]:
    """Gives the realms that a party can stop in. One card serves all, but an Item must be carried (M3, D5)."""
    game, party = sheets.game, sheets.party(player)
    in_play = [
        sheets[piece.id] for piece in sheets.loose(player) if piece.zone == "in_play" and game.card(piece).fits_hand
    ]
    found = {realm for profile in (*sheets.with_gear(*party), *in_play) for realm in profile.access}
    denied = [{effect.to for effect, _ in sheet.under(fx.Access) if effect.denied} for sheet in party] if found else []
    return found - set.intersection(*denied) if denied else found


def barred(sheets: Sheets, piece: Piece, player: str, passage: fx.Passage) -> str:
    """Says what keeps a party from crossing, stopping on, leaving or scavenging a face-up card's pile."""
    for bar, by in sheets[piece.id].under(fx.Bar):
        if passage in bar.stops:
            verdict = sheets.judge(bar.requires, sheets.pool(player, source=by.source))
            if not bar.requires:
                return f"{by.label} lets nobody {passage} here"
            if not verdict.met:
                return f"{by.label} lets nobody {passage} here without {verdict.lacking}"
    return ""


def gate(sheets: Sheets, piece: Piece, player: str, *, crossing: bool = False) -> Gate:
    """Whether a player's party could scavenge under a face-up Location or Disaster now."""
    return _gate(sheets, piece.id, player, crossing)


@once
def _gate(sheets: Sheets, name: str, player: str, crossing: bool) -> Gate:
    sheet = sheets[name]
    piece, card = sheet.piece, sheet.card
    if not crossing and (words := barred(sheets, piece, player, "scavenge")):
        return Gate(False, words, "C4")
    opening = sheet.under(fx.Opens)
    if card.is_disaster and opening and any(not by.boost for _, by in opening):
        return Gate(True, f"Open: {card.name} does not block the pile")
    for effect, by in opening:
        if by.boost and not effect.ignoring:
            return Gate(True, f"Open: {by.label}")
    if card.is_location and card.realms and not crossing and (lacking := card.realms - access(sheets, player)):
        needs = tuple(f"{realm} access" for realm in sorted(lacking))
        return Gate(False, f"{card.name} needs {listed(needs)}", "M3", (needs,))
    if piece.charmed_by == player:
        return Gate(True, "Open: charmed for this turn")
    if card.is_disaster and (card.fights or not (card.requires and piece.faced)):
        return Gate(False, f"{card.name} blocks this pile", "V2")
    if sheet.down:
        return Gate(True, "Open: stormed for this turn")
    return _by_requirement(sheets, sheet, player)


def _by_requirement(sheets: Sheets, place: Sheet, player: str) -> Gate:
    card = place.card
    helpers = [helper for helper in sheets.helpers(player) if helper.can("scavenge")]
    keys = [
        (effect, by)
        for holder in (*helpers, place)
        if fx.Opens in holder.kinds
        for effect, by in holder.under(fx.Opens)
        if card.is_location and place.matches(effect.only)
    ]
    ignoring = sum({by.source: effect.ignoring or 0 for effect, by in keys}.values())
    teams = _teams(helpers) if any(helper.hindered for helper in helpers) else [helpers]
    verdicts = (sheets.judge(card.requires, sheets.pool(player, team, place.piece.id), ignoring) for team in teams)
    verdict = max(verdicts, key=attrgetter("met"))
    if verdict.met and not card.storm_only:
        return Gate(True, f"Open: {verdict.reason or 'it asks for nothing'}")
    if key := next((by.label for effect, by in keys if not effect.ignoring), None):
        return Gate(True, f"Open: {key}")
    rule = "V3" if card.is_location else "V2"
    if card.storm_only:
        return Gate(False, f"{card.name} can only be stormed", rule)
    return Gate(False, f"{card.name} needs {verdict.lacking}", rule, verdict.missing, verdict.questions)


def _teams(helpers: list[Sheet]) -> list[list[Sheet]]:
    """Lists the groups who can pool their skills, since some may be kept from working together."""
    teams: dict[frozenset[str], list[Sheet]] = {}
    for first in helpers:
        team = [first]
        for other in helpers:
            if other is not first and not any(map(other.shuns, team)):
                team.append(other)
        teams.setdefault(frozenset(each.piece.id for each in team), team)
    return list(teams.values()) or [helpers]


def gates_above(sheets: Sheets, player: str, under: Piece | None = None) -> list[Piece]:
    """The Locations and Disasters on a party's pile that lie above a card, or above its face-down cards."""
    game = sheets.game
    cards = sheets.here(player) if game.piles else []
    above = cards[: cards.index(under)] if under and under in cards else cards
    return [piece for piece in above if not game.card(piece).fits_hand]


def first_shut(sheets: Sheets, player: str, under: Piece | None = None) -> Gate | None:
    """V3 is checked as a card is turned up, so only a card left from an earlier turn has its gates to pass again."""
    if under and under.found_on == sheets.game.turn:
        return None
    for piece in gates_above(sheets, player, under):
        if not (found := gate(sheets, piece, player)).open:
            return found
    return None


@once
def on_haven(sheets: Sheets, player: str) -> bool:
    """V4. With no board nobody stands on one, and one that lies under a Disaster gives no shelter from it."""
    for piece in sheets.here(player) if sheets.board and sheets.game.piles else ():
        sheet = sheets[piece.id]
        if sheet.card.is_disaster:
            break
        if sheet.card.type is CardType.HAVEN or (fx.CountsAs in sheet.kinds and "Haven" in sheet.categories):
            return True
    return False
