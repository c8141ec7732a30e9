"""Words for the steps that happen once, told as what the player does."""

from rules.cards import effects as fx
from rules.cards.nouns import a, many, one
from rules.cards.selectors import Select, Where
from rules.cards.stats import STATS
from rules.screen.plain_words.voice import Voice, party_of
from rules.words import listed, plural

_VERBS: dict[type, tuple[str, str]] = {
    fx.Defeat: ("defeat {}", "Disaster"),
    fx.Destroy: ("discard {}", "card"),
    fx.Bonk: ("Bonk {}", "Character"),
    fx.Kill: ("slay {}", "Character"),
    fx.Revive: ("revive {}", "dead Character"),
    fx.Recover: ("take back {}", "discarded card"),
    fx.Control: ("charm {}", "Character or Disaster"),
    fx.Reload: ("give {} all its uses back", "card"),
}


def deed(effect: fx.Effect, voice: Voice) -> str:
    """Gives the words for any step that holds no steps of its own."""
    match effect:
        case fx.MoveAgain():
            return "the party may move again"
        case fx.Fetch():
            return _fetch(effect, voice)
        case fx.Peek():
            pile = voice.pile(effect.at) if effect.at else "the draw pile"
            return f"look at {_top(effect.count)} of {pile}"
        case fx.Send():
            party = _party(effect, voice)
            return f"move {party} to {'its own Haven' if effect.at == Where(haven=True) else voice.pile(effect.at)}"
    if type(effect) in _VERBS:
        words, kind = _VERBS[type(effect)]
        who = "card" if effect.who == "self" and isinstance(effect, fx.Defeat | fx.Destroy) else effect.who
        whom = voice.whom(who, effect.only, kind)
        if isinstance(effect, fx.Recover) and "discarded" not in whom:
            words += " from your discards"
        return words.format(
            f"everybody in {whom}" if whom in ("the party", "that party", "a rival party", "a chosen party") else whom
        )
    about_cards = isinstance(effect, fx.Put | fx.Tally | fx.Show | fx.Become)
    whom = voice.whom(effect.who, effect.only, "card" if about_cards and effect.who == "target" else "Character")
    match effect:
        case fx.Heal():
            return f"heal {whom} {f'by {effect.amount}' if effect.amount else 'fully'}"
        case fx.Damage():
            return _damage(effect, "each of your Characters" if whom == "the party" else whom, voice)
        case fx.Free():
            return _free(effect, whom)
        case fx.Transform():
            form = {None: "other", 1: "first", 2: "second"}[effect.to]
            return f"change {whom} to {'its' if 'Disaster' in whom or whom == 'it' else 'their'} {form} form"
        case fx.Tally():
            return _tally(effect, whom, voice)
        case fx.Put():
            return _put(effect, whom, voice)
        case fx.Show():
            return f"show {whom} to everybody" if effect.to_all else f"look at {whom}"
    assert isinstance(effect, fx.Become), effect
    return _become(effect, whom, voice)


def _damage(effect: fx.Damage, whom: str, voice: Voice) -> str:
    if effect.per and effect.amount == 1 and (equal := voice.equal(effect.per)):
        words = f"deal damage equal to {equal} to {whom}"
    else:
        words = f"deal {effect.amount} damage to {whom}" + (f" for each {voice.unit(effect.per)}" if effect.per else "")
    return words + ", through any shield" * effect.pierces


def _party(effect: fx.Send, voice: Voice) -> str:
    who = effect.who
    if who in ("self", "party") and not effect.only:
        return "the party"
    if isinstance(who, Select) and who.via == "player" and who.of:
        return party_of(voice.whom(who.of))
    whom = voice.whom(who, effect.only)
    return whom if who == "their_party" else party_of(whom)


def _top(count: int) -> str:
    return "all the cards" if count >= 20 else "the top card" if count == 1 else f"the top {count} cards"


def _fetch(effect: fx.Fetch, voice: Voice) -> str:
    pile, count = voice.pile(effect.at) if effect.at else "the draw pile", effect.count
    cards = (
        one(effect.cards, "card") if count == 1 else many(effect.cards, "card", "all" if count >= 20 else str(count))
    )
    if effect.to == "top" and effect.depth == count:
        return f"look at {_top(count)} of {pile} and put them back in any order"
    among = f"{_top(effect.depth)} of {pile}" if effect.depth else pile
    if effect.pick == "choose":
        them = "it" if count == 1 else "them"
        then = {"player": f"take {them}", "discard": f"discard {them}", "board": f"turn {them} up"}
        return f"search {among} for {cards} and {then.get(effect.to, f'put {them} on top')}"
    verb = {"player": "take" if effect.at else "draw", "discard": "discard", "board": "turn up", "top": "bring up"}[
        effect.to
    ]
    if effect.pick == "random":
        return f"{verb} {cards} at random from {among}"
    if effect.cards:
        first = one(effect.cards, "card", "the first") if count == 1 else cards
        return f"{verb} {first} from {among}"
    return f"draw {cards}" if verb == "draw" else f"{verb} {_top(count)} of {pile}"


def _free(effect: fx.Free, whom: str) -> str:
    source = many(effect.cards, "card") if effect.cards else ""
    match effect.what:
        case "bonk":
            return f"wake {whom} from being Bonked"
        case "charm":
            return f"end the charm on {whom}"
        case "effects":
            return f"end what {source or 'other cards'} left on {whom}"
    return f"free {whom}" + f" from {source}" * bool(source)


def _tally(effect: fx.Tally, whom: str, voice: Voice) -> str:
    thing, amount = effect.what.removesuffix("s"), effect.amount
    per = f" for each {voice.unit(effect.per)}" if effect.per else ""
    if effect.afresh:
        if effect.what == "counters" and not amount:
            return f"take all counters off {whom}"
        return f"leave {whom} with {plural(amount, thing)}{per}"
    things = a(thing) if abs(amount) == 1 else plural(abs(amount), thing)
    if amount < 0:
        return f"take {things} off {whom}{per}"
    return (
        f"put {things} on {whom}{per}"
        if effect.what == "counters"
        else f"give {whom} {plural(amount, f'more {thing}')}{per}"
    )


def _put(effect: fx.Put, whom: str, voice: Voice) -> str:
    match effect.to:
        case "attached":
            bearer = voice.whom(effect.onto)
            return f"{bearer} takes {whom}" if voice.on_board and bearer == voice.card else f"put {whom} on {bearer}"
        case "board":
            return f"put {whom} face up on {voice.pile(effect.at)}" + ", as if just turned up" * effect.afresh
        case "under":
            return f"put {whom} under {voice.pile(effect.at)}"
    return {
        "player": "take {}",
        "owner": "hand {} back",
        "in_play": "put {} in play",
        "dead": "put {} with the dead",
        "draw_pile": "shuffle {} into the draw pile",
        "draw_top": "put {} on top of the draw pile",
    }[effect.to].format(whom)


def _become(effect: fx.Become, whom: str, voice: Voice) -> str:
    kind = " ".join([*effect.categories, *([effect.type.word] if effect.type else [])])
    stats = listed(f"{stat.capitalize()} {effect.stats[stat]}" for stat in STATS if stat in effect.stats)
    if effect.like:
        new = f"a copy of {voice.whom(effect.like, kind='card')}" + f", as {a(kind)}" * bool(kind)
    elif kind or effect.blank:
        new = a(f"{'blank ' * effect.blank}{kind}{' card' * (not effect.type)}".replace("  ", " "))
    else:
        return (
            f"{whom} gets {stats}"
            if stats
            else f"{whom} gains a new effect"
            if effect.effects
            else f"{whom} returns to normal"
        )
    return f"{whom} becomes {new}" + f" with {stats}" * bool(stats)
