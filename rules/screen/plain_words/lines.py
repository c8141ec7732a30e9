"""The lines that describe a whole card, one of its plays, or one effect."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.nouns import one
from rules.cards.plays import Play
from rules.cards.wording import needed, only_if
from rules.screen.plain_words.sentences import duration, joined, runs, sentence, voice_inside
from rules.screen.plain_words.voice import Voice
from rules.words import listed, plural

_MOMENTS = {None: "When turned up", "blow": "After a blow that hurts", "defeat": "When defeated"}
_SPENT = {
    "attack": ", one for each attack",
    "exchange": ", one for each exchange",
    "move": ", one for each move",
    "gate": ", one for each Location it gets the party into",
    "play": "",
}


def describe(card: Card) -> list[str]:
    """Gives a line for what the card asks, lines for what it always does, and one for each way to play it."""
    lines = [
        _needs(card),
        card.replaces and f"Waits in stock while you have {one(card.replaces)}; otherwise joins the party",
    ]
    return [_capital(line) for line in (*lines, *deeds(card), _limits(card)) if line]


def deeds(card: Card) -> list[str]:
    """Gives only the lines of its effects and plays."""
    plain = [effect for effect in card.effects if not isinstance(effect, fx.Reaction)]
    reactions = [effect for effect in card.effects if isinstance(effect, fx.Reaction)]
    lines = [joined(plain, Voice.of(card)), *(sentence(run, Voice.of(card)) for run in runs(reactions))]
    if card.works_in_stock and not card.is_character:
        lines = [
            f"{'From your hand' if card.type is CardType.FLASH else 'Even in stock'}: {line}" for line in lines if line
        ]
    for play in card.befalls:
        occasion = ", ".join(filter(None, (_MOMENTS[play.after], only_if(play, "it"))))
        lines.append(f"{occasion}: {_play_words(replace(play, when='', itself=''), card, befalls=True)}")
    for play in card.plays:
        given_up = card.type not in (CardType.FLASH, CardType.COMBAT) and card.fits_hand and not card.is_character
        title = play.name or ("Discard it" if given_up and not (play.keeps or card.uses or play.places_card) else "")
        title = (title + (f" ({play.half})" if play.half else "")).strip()
        lines.append(f"{title}: " * bool(title) + describe_play(play, card))
    return [_capital(line) for line in lines if line]


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def describe_play(play: Play, card: Card | None = None) -> str:
    """With the card, it can say "its bearer" or "this Disaster" in place of "its user"."""
    return _play_words(play, card, befalls=card is not None and play in card.befalls)


def _play_voice(play: Play, card: Card | None, *, befalls: bool) -> Voice:
    voice = dataclasses.replace(Voice.of(card), target=play.target, in_steps=True)
    if voice.on_board:
        voice.me = voice.card if befalls else "its user"
        voice.named += ["its victim"] * (play.after == "blow")
    return voice


def _play_words(play: Play, card: Card | None, *, befalls: bool) -> str:
    voice = _play_voice(play, card, befalls=befalls)
    words = _with_duration(play, voice)
    needs = [
        play.requires and needed(play.requires),
        play.energy and f"Energy {play.energy}" + " for each Character" * play.per_head,
    ]
    terms = [
        any(needs) and f"needs {listed(need for need in needs if need)}",
        (play.when or play.itself) and f"only {only_if(play, voice.itself)}",
        play.costs and f"discard {one(play.costs, 'card')} to pay",
        play.takes_move and "in place of the party's move",
        play.once and f"once a {play.once}" + ", whichever way it is used" * play.shared,
        play.every and f"once in {plural(play.every, 'turn')}",
    ]
    asked = "; ".join(term for term in terms if term)
    words = words or (
        "" if play.note else "read the card" if card is None or card.automation != "full" else "no effect"
    )
    return "; ".join(filter(None, (f"{words} ({asked})" if words and asked else words or asked, play.note)))


def _with_duration(play: Play, voice: Voice) -> str:
    """A duration that several effects share is said once, before them."""
    lasting = [each for each in play.effects if isinstance(each, fx.Lasting) and not each.lasts]
    if play.lasts and len(runs(lasting)) != 1 and (len(lasting) == len(play.effects) or not lasting):
        words = joined(play.effects, voice)
        return words and f"{duration(play.lasts)}, {words}"
    return joined([replace(each, lasts=play.lasts) if each in lasting else each for each in play.effects], voice)


def describe_effect(effect: fx.Effect, card: Card | None = None, within: Sequence[object] = ()) -> str:
    """`within` is the play and the effects that hold it, from the outermost, which say whom its words stand for."""
    voice = Voice.of(card)
    for holder in within:
        if isinstance(holder, Play):
            voice = _play_voice(holder, card, befalls=card is not None and holder in card.befalls)
        elif isinstance(holder, fx.Effect):
            voice = voice_inside(holder, voice)
    return "failing that, " * effect.otherwise + sentence([effect], voice)


def _needs(card: Card) -> str:
    if card.storm_only:
        return "Can only be stormed"
    needs = [card.requires and needed(card.requires), card.energy and f"Energy {card.energy}"]
    wanted = (", and " if " or " in str(card.requires) else " and ").join(need for need in needs if need)
    return wanted and f"{'Needs' if card.fits_hand else 'Opens with'} {wanted}"


def _limits(card: Card) -> str:
    limits = [
        card.uses and plural(card.uses, "use") + _SPENT[card.spent_by],
        card.turns and f"lasts {plural(card.turns, 'turn')}",
        card.stays and "stays and blocks its pile",
        card.stacks and ("a second copy adds nothing" if card.stacks == 1 else f"up to {card.stacks} copies count"),
    ]
    return "; ".join(limit for limit in limits if limit)
