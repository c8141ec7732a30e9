"""Finding the cards, the piles and the numbers that an effect's selectors stand for. It chooses nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.conditions import Condition
from rules.cards.kinds import IN_GAME
from rules.cards.selectors import Per, Quantity, Select, Where, Who
from rules.cards.skills import known_skill
from rules.cards.stats import STATS, clamp
from rules.state.agenda import Aim
from rules.state.board import Place, steps_between
from rules.state.pieces import Piece

if TYPE_CHECKING:
    from rules.play.sheets import Sheets

Ranked = TypeVar("Ranked")
Effect = TypeVar("Effect", bound=fx.BaseEffect)
FAR = 10**6
_ABOUT_CARDS = (fx.Destroy, fx.Reload, fx.Revive, fx.Recover)
_ANY_ZONE = (*IN_GAME, "dead", "discarded")


def as_select(effect: fx.Effect) -> Select | None:
    """Spells out the words for `who` that have to search the table."""
    who = effect.who
    if isinstance(who, Select):
        return who
    about_cards = isinstance(effect, _ABOUT_CARDS)
    among = _ANY_ZONE if about_cards else ()
    if who == "random":
        return Select(among=among, pick="random")
    if who == "strongest":
        return Select(among=among, most="strongest", pick="choose")
    if about_cards and who in ("party", "others", "everyone", "rivals"):
        return Select(among=among, whose="anybody" if who == "everyone" else "rivals" if who == "rivals" else "mine")
    return None


def reach(sheets: "Sheets", aim: Aim, effect: fx.Effect) -> list[Piece]:
    """Lists the pieces that a step reaches, or from which some are still to be picked."""
    wanted = as_select(effect)
    about_place = isinstance(effect, fx.Opens) and not (wanted or effect.who == "target")

    shorthand = wanted is not None and wanted is not effect.who

    def fits(piece: Piece) -> bool:
        if shorthand and wanted and wanted.whose != "anybody" and not piece.owner:
            return False
        if isinstance(effect, fx.Instant) and not suits(sheets, effect, piece, named=not shorthand):
            return False
        immune = aim.source in sheets.game.pieces and sheets[piece].immune_to(sheets[aim.source])
        return not immune and (about_place or sheets[piece].matches(effect.only))

    if wanted:
        return select(sheets, aim, wanted, fits)
    who = "card" if effect.who == "self" and isinstance(effect, fx.Defeat | fx.Destroy) else effect.who
    return one_for_all(effect, [piece for piece in pieces_of(sheets, aim, who) if fits(piece)])


def one_for_all(effect: fx.Effect, pieces: list[Piece]) -> list[Piece]:
    """ "One of these skills" is one for the party, not one for each member."""
    if len(pieces) > 1 and isinstance(effect, fx.Skill) and effect.mode == "one_of":
        parties = {piece.owner: piece for piece in sorted(pieces, key=lambda p: (p.bonked, p.card, p.id), reverse=True)}
        return list(parties.values())
    return pieces


def pieces_of(sheets: "Sheets", aim: Aim, who: Who) -> list[Piece]:
    if isinstance(who, Select):
        return select(sheets, aim, who)
    pieces = sheets.game.pieces
    match who:
        case "self" | "card" | "target" | "it":
            name = {"self": aim.user, "card": aim.source, "target": aim.target, "it": aim.it}[who]
            return [pieces[name]] if name in pieces else []
        case "opponent" | "them":
            return [pieces[name] for name in (aim.them if who == "them" else aim.opponents) if name in pieces]
        case "their_party":
            owner = pieces[aim.target].owner if aim.target else None
            return sheets.crowd("party", [owner] if owner else [])
    return sheets.crowd(who, [aim.player], but=aim.user)


def select(sheets: "Sheets", aim: Aim, wanted: Select, fits: Callable[[Piece], bool] = bool) -> list[Piece]:
    """Lists what a selector reaches, in an order that does not depend on when the cards arrived."""
    game = sheets.game
    if wanted.reach:
        wanted = replace(wanted, within=amount(sheets, aim, wanted.reach))
    anchors = pieces_of(sheets, aim, wanted.of) if wanted.of else []
    among = wanted.among or (_ANY_ZONE if wanted.of and wanted.via in (None, "attached", "bearer") else ("party",))
    pieces = [piece for piece in _related(sheets, wanted, anchors) if piece.zone in among]
    anywhere = wanted.of or wanted.within is not None or wanted.most == "nearest"
    if (whose := wanted.whose or ("anybody" if anywhere else "mine")) != "anybody":
        # What lies on the board is everybody's, but what a Disaster has stolen is nobody's.
        pieces = [p for p in pieces if ((p.owner == aim.player) == (whose == "mine") if p.owner else not p.bearer)]
    if wanted.but:
        left_out = {piece.id for piece in pieces_of(sheets, aim, wanted.but)}
        pieces = [piece for piece in pieces if piece.id not in left_out]
    if wanted.but_self:
        pieces = [piece for piece in pieces if piece.id not in (aim.user, aim.source)]
    if sheets.away and (wanted.via or not wanted.of) and not wanted.away:
        pieces = [piece for piece in pieces if piece.id not in sheets.away and piece.bearer not in sheets.away]
    within = 0 if wanted.within is None and wanted.via == "near" else wanted.within
    if within is not None or wanted.most == "nearest":
        starts = [piece.id for piece in anchors] if wanted.via == "near" else [aim.source]
        places = [place_of(sheets, aim, name) for name in starts]
        steps = {p.id: min((distance(sheets, at, game.place_of(p)) for at in places), default=FAR) for p in pieces}
        if not game.piles or None in places:
            steps |= {piece.id: 0 for piece in pieces if piece.owner == aim.player and places}
        pieces = [piece for piece in pieces if within is None or steps[piece.id] <= within]
    if wanted.pick == "choose" and wanted.by == "player":
        pieces = [p for p in pieces if not p.hidden or aim.player in (p.owner, *p.seen_by)]
    pieces = [piece for piece in pieces if sheets[piece].matches(wanted.only) and fits(piece)]
    match wanted.most:
        case "latest":
            pieces = sorted(pieces, key=lambda piece: piece.found_on)[::-1][wanted.skip :][:1]
        case "nearest":
            pieces = _best(pieces, lambda piece: (-steps[piece.id], piece.owner == aim.player))
        case "strongest" | "weakest" | "attack" as most:
            sign, measure = -1 if most == "weakest" else 1, "attack" if most == "attack" else "might"
            pieces = _best(pieces, lambda piece: sign * (sheets[piece].measure(measure) or 0))
    return sorted(pieces, key=lambda piece: (piece.card, piece.id))


def _related(sheets: "Sheets", wanted: Select, anchors: list[Piece]) -> list[Piece]:
    pieces = sheets.game.pieces
    if not wanted.of or wanted.via == "near":
        return list(pieces.values()) if {"dead", "discarded"} & set(wanted.among) else sheets.live
    match wanted.via:
        case "attached":
            return [piece for anchor in anchors for piece in sheets.gear(anchor.id)]
        case "bearer":
            return [pieces[name] for name in {anchor.bearer for anchor in anchors} if name]
        case "player":
            owners = {anchor.owner or anchor.last_owner for anchor in anchors} - {None}
            return [piece for piece in pieces.values() if piece.owner in owners]
    return anchors


def _best(things: list[Ranked], rank: Callable[[Ranked], int | tuple[int, bool]]) -> list[Ranked]:
    ranks = [rank(each) for each in things]
    top = max(ranks, default=0)
    return [each for each, its in zip(things, ranks, strict=True) if its == top]


def suits(sheets: "Sheets", effect: fx.Effect, piece: Piece, *, named: bool = False) -> bool:
    """Whether an effect means anything for a piece of this kind, where it is now.

    A card in stock other than an Item is not in play, so it is only destroyed if a selector has `named` it.
    """
    card = sheets.game.card(piece)
    match effect:
        case fx.Revive():
            return piece.zone == "dead"
        case fx.Recover():
            return piece.zone == "discarded" and piece.owner is not None and card.fits_hand and not card.is_character
        case fx.Reload():
            return bool(card.uses) and piece.owner is not None and (not piece.gone or piece.uses == 0)
        case fx.Destroy():
            return piece.zone in ("attached", "in_play", "board") or (piece.zone == "stock" and (named or card.is_item))
        case fx.Defeat():
            return card.is_disaster and not piece.gone
        case fx.Opens():
            return card.is_location and piece.zone == "board"
        case fx.Bonk() | fx.Kill() | fx.Skill() | fx.Access() | fx.Send():
            return piece.zone == "party"
        case fx.Show() if not piece.hidden:
            return False
        case fx.Transform() if len(card.forms) < 2:
            return bool(sheets.reactions(piece, "instead transformed"))
        case fx.Put() | fx.Become() | fx.Tally() | fx.Each() | fx.Either() | fx.Show():
            return piece.zone != "face_down" and (named or not piece.gone)
    return piece.zone == "party" or (piece.zone == "board" and not card.fits_hand)


def place_of(sheets: "Sheets", aim: Aim, name: str | None) -> Place | None:
    """Gives the pile that a piece is at. One that has left the table is where the acting party is."""
    piece = sheets.game.pieces.get(name or "")
    return (piece and sheets.game.place_of(piece)) or sheets.game.players[aim.player].at


def distance(sheets: "Sheets", start: Place | None, end: Place | None) -> int:
    """Counts steps over any piles and holes. With no board everything is in one place."""
    game = sheets.game
    if not game.piles:
        return 0
    return steps_between(start, game.places).get(end, FAR) if start and end else FAR


def piles(sheets: "Sheets", aim: Aim, where: Where) -> list[Place]:
    """Lists the piles from which one is to be picked."""
    game = sheets.game
    anchor = next(iter(pieces_of(sheets, aim, where.of)), None)
    if not game.piles or (anchor is None and where.of != "card"):
        return []
    player = (anchor.owner if anchor and where.of != "card" else None) or aim.player
    start = game.players[player].haven if where.haven else place_of(sheets, aim, anchor.id if anchor else None)
    if start and where.shift:
        start = _shifted(start, where.shift, game.places)
    within = where.within or (FAR if where.most or where.has else 0)
    within = amount(sheets, aim, where.reach) if where.reach else within
    if start is None and within < len(game.piles):
        return []
    found = [at for at in sorted(game.places) if distance(sheets, start, at) <= within or within >= 99]
    found = [at for at in found if not (where.elsewhere and at == start)]

    def shows(place: Place, condition: Condition) -> bool:
        return any(piece.at == place and sheets[piece].matches(condition) for piece in sheets.board)

    found = [
        at for at in found if (not where.has or shows(at, where.has)) and not (where.lacks and shows(at, where.lacks))
    ]
    if len(found) > 1:
        found = [at for at in found if at not in game.holes()] or found
    sign = {"nearest": -1, "farthest": 1, None: 0}[where.most]
    return _best(found, lambda at: sign * distance(sheets, start, at))


def _shifted(start: Place, shift: tuple[int, int], places: frozenset[Place]) -> Place:
    (x, y), (east, south) = start, shift
    for step in range(max(abs(east), abs(south))):
        ahead = x + _sign(east) * (step < abs(east)), y + _sign(south) * (step < abs(south))
        if ahead not in places:
            break
        x, y = ahead
    return x, y


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def amount(sheets: "Sheets", aim: Aim, per: Per) -> int:
    if isinstance(per, str):
        whole_party = per == "Character" or per.lower().startswith("total ")
        measure = "cards" if per == "Character" else per.removeprefix("total ").removeprefix("Total ")
        per = Quantity(measure, "party" if whole_party else "self")
    seen = (piece for piece in pieces_of(sheets, aim, per.of) if not piece.hidden or piece.owner == aim.player)  # U7
    total = sum(_measure(sheets, piece, per.measure) for piece in seen)
    return min(int(total * fx.fraction(per.times)) + per.plus, per.at_most or FAR)


def _measure(sheets: "Sheets", piece: Piece, word: str) -> int:
    sheet, stat = sheets[piece], word.lower().removeprefix("base ")
    if word == "cards":
        return 1
    if stat in STATS and stat != word.lower():
        return getattr(sheet.card.forms[sheet.form - 1], stat) or 0
    found = sheet.measure(stat)
    return max(sheet.skills.get(known_skill(word) or word, 0) if found is None else found, 0)


def needs_measuring(effect: fx.Effect) -> bool:
    return bool(
        effect.per if isinstance(effect, fx.Change | fx.Shield) else isinstance(effect, fx.Skill) and effect.like
    )


def measured(sheets: "Sheets", aim: Aim, effect: Effect) -> Effect:
    """Gives the effect with what it reads off the table written in."""
    if isinstance(effect, fx.Change) and effect.per:
        times = amount(sheets, aim, effect.per)
        return replace(effect, per="", add={stat: clamp(each * times) for stat, each in effect.add.items()})
    if isinstance(effect, fx.Shield) and effect.per:
        return replace(effect, per="", soaks=max(min((effect.soaks or 1) * amount(sheets, aim, effect.per), 99), 0))
    if isinstance(effect, fx.Skill) and effect.like:
        printed = (sheets.game.card(piece).skills for piece in pieces_of(sheets, aim, effect.like))
        if skills := sorted({skill for each in printed for skill, level in each.items() if level > 0}):
            return replace(effect, like=None, skills=tuple(skills))
    return effect
