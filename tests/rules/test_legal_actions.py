"""What must hold of the legal actions in any game, tried on seeded random ones."""

from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from collection.demo import demo_cards
from rules.cards.card import CardType
from rules.play import commands as cmd
from rules.play import playing, roles
from rules.play.blows import strikes
from rules.play.deciding import decide
from rules.play.legal import kind_of, legal_actions
from rules.play.seats import as_seen_by, secrets
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.screen import screen_of
from rules.screen.state import state_of
from rules.screen.telling import tellings
from rules.state import events as ev
from rules.state.game import Pile
from rules.state.pieces import FaceDown
from rules.state.soundness import apply_untrusted
from tests.rules.dealt import any_action, listed, positions, started, table_and_hands

GAMES = 10
STEPS = 40

pytestmark = pytest.mark.slow


@pytest.fixture(params=["demo", pytest.param("real", marks=pytest.mark.real_list)])
def cards(request):
    if request.param == "real":
        return request.getfixturevalue("real_cards")
    return {card.id: card.definition for card in demo_cards()}


def games(cards, **options):
    for seed in range(GAMES):
        chance = Random(seed)
        yield chance, started(*table_and_hands(chance, cards, **options), cards)


def test_every_listed_action_is_accepted_and_somebody_can_always_act(cards):
    kinds = Counter()
    for chance, log in games(cards):
        for actions in positions(chance, log, STEPS):
            assert actions
            assert len(set(map(repr, actions))) == len(actions)
            others = [action for name in log.game.players for action in listed(log.sheets, name)]
            for action in chance.sample(others, min(len(others), 10)):
                decision = decide(log.game, action, cards, log.sheets)
                assert not isinstance(decision, Refusal), (action, decision)
                assert kind_of(log.game, action) == "action"
                assert all(tellings(log.game, decision.events, decision.game).values())
                stored = msgspec.json.decode(msgspec.json.encode(decision.events), type=tuple[ev.Event, ...])
                assert apply_untrusted(log.game, stored) == decision.game
                kinds[action.do] += 1
    assert kinds.keys() >= {
        "attach",
        "detach",
        "play",
        "move",
        "reveal",
        "take",
        "scramble",
        "give",
        "parlay",
        "choose",
    }


def test_counting_and_indexing_agree_with_going_through_the_actions(cards):
    most = 0
    for chance, log in games(cards):
        for actions in positions(chance, log, STEPS):
            legal, most = legal_actions(log.sheets), max(most, len(actions))
            if len(actions) < 2000:
                assert [legal[number] for number in range(legal.size)] == actions
    assert most > 100


def guesses(chance, game):
    """Commands made with no regard to the rules, with any piece in any role."""
    live = [piece for piece in game.pieces.values() if not piece.gone] or list(game.pieces.values())
    fighters = [piece.id for piece in live if piece.zone in ("party", "board")] or [live[0].id]
    yield from (cmd.Reveal(), cmd.Draw(), cmd.EndTurn(), cmd.Parlay(guests=tuple(game.players)[1:]))
    for _ in range(5):
        piece, other, fighter = chance.choice(live).id, chance.choice(list(game.pieces)), chance.choice(fighters)
        yield from (kind(piece=piece) for kind in (cmd.Detach, cmd.Transform, cmd.Take, cmd.Leave, cmd.Show))
        yield cmd.Attach(piece=piece, to=fighter)
        yield cmd.Give(piece=piece, player=chance.choice(list(game.players)))
        yield cmd.Move(to=chance.choice(sorted(game.places)), ride=chance.choice([None, None, piece]))
        for on, target in product([None, fighter], [None, other, chance.choice(fighters)]):
            yield cmd.PlayCard(piece=piece, way=chance.choice([None, 0, 1]), on=on, target=target)
        party = [each.id for each in game.party(chance.choice([game.active, *game.players]))]
        cast = {name: chance.choice(["attack", "attack", "charm", "protect", None]) for name in party}
        named = {role: tuple(name for name in party if cast[name] == role) for role in roles.ROLES}
        yield cmd.Scramble(against=fighter, victim=chance.choice([None, *party]), **named)


def in_full(sheets, command, events):
    """A command may leave out what goes without saying. The list spells it out."""
    game = sheets.game
    if isinstance(command, cmd.PlayCard):
        piece = game.pieces[command.piece]
        card = game.card(piece)
        if card.type is CardType.GLOBAL_EFFECT and piece.zone == "stock" and playing.only_enters(card, command):
            return cmd.PlayCard(piece=piece.id)
        return playing.use_of(Sheets(as_seen_by(game, [playing.player_of(game, piece)])), command)[0].command
    if isinstance(command, cmd.Scramble):
        victims = [event.victim for event in events if isinstance(event, ev.Exchanged)]
        victim = (command.victim or next(iter(victims), None)) if strikes(sheets[command.against]) else None
        return replace(command, victim=victim)
    return command


def test_every_accepted_action_is_listed(cards):
    kinds = Counter()
    for chance, log in games(cards):
        for _ in positions(chance, log, STEPS):
            if log.game.pending:
                continue
            legal = {repr(action) for name in log.game.players for action in listed(log.sheets, name)}
            for guess in guesses(chance, log.game):
                decision = decide(log.game, guess, cards, log.sheets)
                if not isinstance(decision, Refusal) and kind_of(log.game, guess) == "action":
                    assert repr(in_full(log.sheets, guess, decision.events)) in legal, guess
                    kinds[guess.do] += 1
    assert kinds.keys() >= {"attach", "detach", "play", "move", "reveal", "take", "scramble", "give", "parlay"}


def test_no_result_depends_on_the_order_in_which_cards_were_gained(cards):
    for seed in range(GAMES):
        chance = Random(seed)
        file, gains = table_and_hands(chance, cards, hidden_cards=False)
        # A card that does something as it is gained acts on whatever is there by then.
        gains = [g for g in gains if all(getattr(e, "event", "") != "gained" for e in cards[g.card].effects)]
        one, other = started(file, gains, cards), started(file, chance.sample(gains, len(gains)), cards)
        for _ in range(STEPS):
            assert state_of(one.sheets) == state_of(other.sheets)
            action = any_action(chance, listed(one.sheets))
            assert (one.do(action), other.do(in_party_order(action, other.game))) == (None, None)


def in_party_order(action, game):
    order = list(game.pieces)
    if isinstance(action, cmd.Scramble):
        return replace(action, **{role: tuple(sorted(getattr(action, role), key=order.index)) for role in roles.ROLES})
    return action


def with_other_secrets(chance, game, seat, cards):
    """The same game to this seat, with another card in the place of each that it has not seen."""
    holdable = [card.pinned for card in cards.values() if card.fits_hand]
    swapped = {name: chance.choice(holdable) for name in sorted(secrets(game, [seat]))}
    pieces = {
        name: replace(game.pieces[name], card=card.id, form=1, zone="party" if card.is_character else "stock")
        for name, card in swapped.items()
    }

    def others(pile):
        unseen = (
            each if seat in each.seen_by else FaceDown(chance.choice(sorted(cards)), each.seen_by) for each in pile
        )
        return tuple(unseen)

    return replace(
        game,
        cards={card.id: card for card in swapped.values()} | game.cards,
        pieces=game.pieces | pieces,
        piles={name: Pile(pile.at, others(pile.cards)) for name, pile in game.piles.items()},
        draw_pile=others(game.draw_pile),
    )


def test_no_view_and_no_legal_action_depends_on_a_hidden_card(cards):
    changed = 0
    for chance, log in games(cards, hidden_cards=True):
        for _ in positions(chance, log, STEPS // 2):
            seat = chance.choice(list(log.game.players))
            other = with_other_secrets(chance, log.game, seat, cards)
            changed += other.pieces != log.game.pieces
            assert listed(Sheets(other), seat) == listed(log.sheets, seat)
            seen, as_seen = (Sheets(as_seen_by(game, [seat])) for game in (log.game, other))
            assert (screen_of(seen), state_of(seen)) == (screen_of(as_seen), state_of(as_seen))
    assert changed > GAMES


def test_sheets_that_reuse_earlier_ones_are_the_same_as_fresh_ones(cards):
    for chance, log in games(cards):
        for actions in positions(chance, log, STEPS):
            fresh = Sheets(log.game)
            assert (state_of(log.sheets), actions) == (state_of(fresh), listed(fresh))
