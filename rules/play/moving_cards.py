"""The steps that move cards and tokens about, or turn a card into another."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.selectors import Select
from rules.cards.stats import Stats
from rules.play import choices, piles, selecting
from rules.play.hands import receive
from rules.play.movement import arrive
from rules.play.reactions import averted, notice
from rules.play.referee import Referee, new_piece
from rules.play.scavenge import meet
from rules.state import events as ev
from rules.state.agenda import Aim
from rules.state.pieces import FaceDown, Piece, home


def put(ref: Referee, aim: Aim, effect: fx.Put, pieces: list[Piece]) -> list[Piece]:
    game, to = ref.game, effect.to
    if not pieces or (to in ("draw_pile", "draw_top") and not game.options.draw_pile):
        return []
    place = choices.one_pile(ref, aim, effect.at) if to in ("board", "under") else None
    bearer = _bearer(ref, aim, effect, pieces) if to == "attached" else None
    if (to == "attached" and not bearer) or (to in ("board", "under") and game.piles and not place):
        return []
    moved = [
        piece for piece in pieces if not (_is_theft(ref, aim, piece) and averted(ref, "stolen", piece, aim.source))
    ]
    for piece in moved:
        ref.show(piece.id)
        card, back = ref.game.card(piece), piece.last_owner or piece.owner or piece.finder or aim.player
        match to:
            case "player" | "owner" if card.fits_hand:
                ref.record(ev.Relocated(piece.id, home(card), aim.player if to == "player" else back))
                notice(ref, "gained", piece)
            case "player" | "owner" | "in_play":
                ref.record(ev.Relocated(piece.id, "in_play", aim.player))
            case "dead":
                ref.lose_gear(piece)
                ref.record(ev.Relocated(piece.id, "dead", piece.owner or back))
            case "attached" if bearer:
                ref.show(bearer.id)
                ref.record(
                    ev.Relocated(piece.id, "attached", bearer.owner, bearer.id, finder=piece.finder or aim.player)
                )
                if card.fits_hand and bearer.zone == "party":
                    notice(ref, "attached", piece, [bearer])
            case "board":
                ref.record(ev.Relocated(piece.id, "board", at=place, finder=aim.player, afresh=effect.afresh))
                if effect.afresh:
                    meet(ref, ref.game.pieces[piece.id], aim.player)
            case "under" if place is None:
                ref.discard(piece, "lost")
            case _:
                piles.bury(ref, piece, place, on_top=to == "draw_top")
    return moved


def _bearer(ref: Referee, aim: Aim, effect: fx.Put, moving: list[Piece]) -> Piece | None:
    """Nothing is put on a card that is itself on the move, or that one of those cards carries."""
    names = {piece.id for piece in moving}

    def is_free(piece: Piece) -> bool:
        return piece.id not in names and (not piece.bearer or is_free(ref.game.pieces[piece.bearer]))

    found = [p for p in selecting.pieces_of(ref.sheets, aim, effect.onto) if not p.gone and is_free(p)]
    wanted = effect.onto if isinstance(effect.onto, Select) and effect.onto.pick != "all" else Select(pick="choose")
    return next(iter(choices.some_pieces(ref, aim, replace(wanted, count=1), found)), None)


def _is_theft(ref: Referee, aim: Aim, piece: Piece) -> bool:
    source = ref.game.pieces.get(aim.source)
    by_disaster = source is not None and not ref.game.card(source).fits_hand
    return (
        bool(piece.owner) and not piece.gone and piece.id != aim.source and (by_disaster or piece.owner != aim.player)
    )


def fetch(ref: Referee, aim: Aim, effect: fx.Fetch) -> list[Piece]:
    there, place = piles.pile_for(ref, aim, effect)
    fetched, for_the_top = [], []
    if there and place and effect.to == "discard" and effect.pick == "top" and not effect.cards:
        piles.throw_away(ref, place, effect.count)
        return []
    for taken in range(min(effect.count, effect.depth or effect.count) if there else 0):
        # A search of the top few cards goes no deeper for having taken some of them.
        search = replace(effect, depth=effect.depth - taken) if effect.depth else effect
        if (card := piles.pull(ref, aim, search, place)) is None:
            break
        name = ref.new_id()
        if effect.to == "top":
            for_the_top.append(FaceDown(card.id, (aim.player,)))
        elif effect.to == "board":
            at = place or ref.game.players[aim.player].at if ref.game.piles else None
            ref.record(ev.Placed(new_piece(name, card, "board", at=at, finder=aim.player, found_on=ref.game.turn)))
            meet(ref, ref.game.pieces[name], aim.player)
        else:
            receive(ref, name, card, aim.player, drawn=True)
            if effect.to == "discard" or not card.fits_hand:
                ref.discard(ref.game.pieces[name], "destroyed")
        fetched += [ref.game.pieces[name]] if name in ref.game.pieces else []
    if there and place is None and (effect.cards or effect.pick != "top") and not effect.depth:
        piles.shuffle_draw_pile(ref)
        ref.record(ev.Told("Shuffle the draw pile"))
    if for_the_top:
        ref.record(ev.Restacked(place, (*for_the_top, *ref.game.face_down(place))))
    return fetched


def send(ref: Referee, aim: Aim, effect: fx.Send, pieces: list[Piece]) -> list[Piece]:
    """Unless the pile is named from another card, it is named from where each party stands."""
    sent = []
    for player in dict.fromkeys(piece.owner for piece in pieces if piece.owner):
        party = [sheet.piece for sheet in ref.sheets.party(player)]
        if not party or any(averted(ref, "moved", piece, aim.source) for piece in party):
            continue
        if effect.at.haven and any(averted(ref, "parted", piece, aim.source) for piece in party):
            continue
        where = replace(effect.at, of="it") if effect.at.of == "card" else effect.at
        place = choices.one_pile(ref, replace(aim, it=party[0].id) if effect.at.of == "card" else aim, where)
        if place and place != ref.game.players[player].at:
            ref.record(ev.Moved(player, place, free=True))
            arrive(ref, player)
            sent += party
    return sent


def become(ref: Referee, aim: Aim, effect: fx.Become, piece: Piece) -> bool:
    card: Card | None = None
    if effect.like:
        models = [each for each in selecting.pieces_of(ref.sheets, aim, effect.like) if each.id != piece.id]
        if not models:
            return False
        card = ref.game.cards[models[0].card]
    if effect.type or effect.blank or effect.stats or effect.categories or effect.effects:
        card = card or ref.game.card(piece)
        if effect.blank:
            card = Card(card.id, card.name, card.type, categories=card.categories, text=card.text, automation="full")
        card = replace(
            card,
            type=effect.type or card.type,
            forms=tuple(Stats(**(form.known() | effect.stats)) for form in card.forms),
            categories=tuple(dict.fromkeys(card.categories + effect.categories)),
            effects=card.effects + effect.effects,
            stays=card.stays or effect.blank,
        )
    if card == piece.plays_as:
        return False
    ref.show(piece.id)
    ref.record(ev.Became(piece.id, card))
    return True
