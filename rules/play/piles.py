"""Face-down cards: taking them off a pile, putting them into one, and looking at them."""

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.nouns import one
from rules.cards.profiles import Profile
from rules.play import choices, selecting
from rules.play.referee import Referee, dice
from rules.state import events as ev
from rules.state.agenda import Aim, Choice, Option
from rules.state.board import Place
from rules.state.pieces import FaceDown, Piece
from rules.words import plural


def top_card(ref: Referee, place: Place | None) -> str | None:
    cards = ref.game.face_down(place)
    return cards[0].card if cards else None


def correct_top(ref: Referee, place: Place | None, card: str) -> None:
    """The table has turned up another card than was dealt there, so the two must have changed places."""
    dealt = top_card(ref, place)
    if dealt in (None, card):
        return
    for other in (place, *(pile.at for pile in ref.game.piles.values()), None):
        cards = list(ref.game.face_down(other))
        if (depth := next((n for n, each in enumerate(cards) if each.card == card), None)) is not None:
            cards[depth] = FaceDown(dealt)
            ref.record(ev.Restacked(other, tuple(cards)))
            return


def take_off(ref: Referee, place: Place | None, depth: int = 0) -> None:
    if cards := ref.game.face_down(place):
        ref.record(ev.Restacked(place, cards[:depth] + cards[depth + 1 :]))


def throw_away(ref: Referee, place: Place, count: int) -> None:
    """Discards a pile's top cards. Nobody has to say which they are."""
    cards = ref.game.face_down(place)
    words = f"Discard {plural(min(count, len(cards)), 'face-down card')} from {choices.pile_words(ref.game, place)}"
    ref.record(ev.Restacked(place, cards[count:]), ev.Told(words))


def bury(ref: Referee, piece: Piece, place: Place | None, *, on_top: bool = False) -> None:
    """Puts a piece under a pile, or with no place, into the draw pile."""
    cards, known = ref.game.face_down(place), FaceDown(piece.card, tuple(ref.game.players))
    ref.lose_gear(piece)
    ref.record(ev.Relocated(piece.id, "face_down", at=place))
    ref.record(ev.Restacked(place, (known, *cards) if on_top else (*cards, known)))
    if place is None and not on_top:
        shuffle_draw_pile(ref)


def shuffle_draw_pile(ref: Referee) -> None:
    """At a table nobody knows the order afterwards."""
    cards = [FaceDown(each.card) for each in ref.game.draw_pile] if ref.game.draw_pile_known else []
    dice(ref.game).shuffle(cards)
    ref.record(ev.LotDrawn(), ev.Restacked(None, tuple(cards)))


def pile_for(ref: Referee, aim: Aim, effect: fx.Fetch | fx.Peek) -> tuple[bool, Place | None]:
    """Says whether there are cards to reach, and on which pile. Without a draw pile, text about it is void (C7)."""
    game = ref.game
    if effect.at is None:
        return game.options.draw_pile and bool(game.draw_pile or not game.draw_pile_known), None
    places = [place for place in selecting.piles(ref.sheets, aim, effect.at) if game.face_down(place)]
    place = choices.one_pile(ref, aim, effect.at, places)
    return place is not None, place


def pull(ref: Referee, aim: Aim, effect: fx.Fetch, place: Place | None) -> Card | None:
    """Takes one card that the effect asks for off a pile. What the game does not know, it asks the table."""
    cards = ref.game.face_down(place)
    plain = effect.pick == "top" and not effect.cards
    reach = cards[: 1 if plain else effect.depth]
    complete = place is not None or ref.game.draw_pile_known or len(reach) == (1 if plain else effect.depth)
    if complete and all(each.card for each in reach):
        fitting = [n for n, each in enumerate(reach) if Profile(ref.look_up(each.card or "")).matches(effect.cards)]
        if not fitting:
            return None
        depth = _pick_known(ref, aim, effect, {n: reach[n].card or "" for n in fitting})
        card = reach[depth].card or ""
    elif named := choices.named_card(ref, aim.player, _search_words(ref, aim, effect, place), aim.source):
        card = named
        hits = [n for wanted in (card, None) for n, each in enumerate(cards) if each.card == wanted]
        depth = hits[0] if hits else len(cards) if place is None else 0
    else:
        return None
    take_off(ref, place, depth)
    return ref.card(card)


def _pick_known(ref: Referee, aim: Aim, effect: fx.Fetch, fitting: dict[int, str]) -> int:
    if effect.pick != "choose":
        return min(fitting) if effect.pick == "top" else ref.lot(list(fitting))
    depths = {card: depth for depth, card in reversed(fitting.items())}
    options = tuple(Option(card, ref.look_up(card).name, card=card) for card in sorted(depths))
    choice = Choice(aim.player, f"{aim.label}: pick a card.", options, options[0].id, aim.source, private=True)
    return depths[ref.ask(choice)]


def _search_words(ref: Referee, aim: Aim, effect: fx.Fetch, place: Place | None) -> str:
    pile, such = choices.pile_words(ref.game, place), f" ({one(effect.cards, 'card')})" if effect.cards else ""
    source = f"the top {plural(effect.depth, 'card')} of {pile}" if effect.depth else pile
    step = {"top": "take the first card", "choose": "choose a card", "random": "take a random card"}[effect.pick]
    return f"{aim.label}: {step}{such} from {source}. Which card is it?"


def peek(ref: Referee, aim: Aim, effect: fx.Peek) -> None:
    """What is seen is remembered, for that player alone."""
    there, place = pile_for(ref, aim, effect)
    if not there:
        return
    cards = list(ref.game.face_down(place))
    if place is None and not ref.game.draw_pile_known:
        cards += [FaceDown()] * (effect.count - len(cards))
    count, naming = min(effect.count, len(cards)), True
    for depth, each in enumerate(cards[:count]):
        card = each.card
        if card is None and naming:
            which = "the top card" if depth == 0 else f"card {depth + 1} from the top"
            question = f"{aim.label}: look at {which} of {choices.pile_words(ref.game, place)}. Which card is it?"
            card = choices.named_card(ref, aim.player, question, aim.source, "I will remember")
            naming = card is not None
        cards[depth] = replace(each, card=card, seen_by=tuple(dict.fromkeys((*each.seen_by, aim.player))))
    names = tuple(ref.card(each.card).name for each in cards[:count] if each.card)
    ref.record(ev.Restacked(place, tuple(cards)), ev.Peeked(aim.player, place, count, names))
