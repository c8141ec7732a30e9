"""Seeded games with known piles, played by picking among the legal actions."""

from itertools import islice

from rules.play import commands as cmd
from rules.play.game_file import read_game_file
from rules.play.legal import legal_actions
from rules.play.log import Log
from tests.rules.chance import OPTIONS

NAMES = ["Ann", "Ben", "Cy"]


def table_and_hands(chance, cards, **options):
    """A game file without commands, and the `gain` commands of its hands."""
    ids, names = sorted(cards), NAMES[: chance.randint(1, 3)]
    board = [[n % 3, n // 3] for n in range(6)]
    file = {
        "players": names,
        "options": {option: chance.random() < 0.3 for option in OPTIONS} | options,
        "board": board,
        "start": {name: chance.choice(board[:2]) for name in names[:2]},
        "stacks": {f"{x},{y}": chance.choices(ids, k=3) for x, y in board},
        "seed": chance.randrange(10**6),
    }
    if file["options"]["draw_pile"]:
        file["draw"] = chance.choices(ids, k=8)
    people = [card for card in ids if cards[card].is_character]
    things = [card for card in ids if cards[card].fits_hand and not cards[card].is_character]
    gains = [
        cmd.Gain(player=name, card=card, piece=f"{name}{number}")
        for name in names
        for number, card in enumerate(chance.choices(people, k=2) + chance.choices(things, k=6))
    ]
    return file, gains


def started(file, gains, cards):
    log = Log(read_game_file(file).opening(), cards)
    for gain in gains:
        assert log.do(gain) is None
    return log


def listed(sheets, player=None):
    return list(islice(legal_actions(sheets, player), 20_000))


def any_action(chance, actions):
    """Each kind of action is as likely as any other, so that a game gets on."""
    kinds = sorted({action.do for action in actions} - {"end_game"})
    kind = chance.choices(kinds, [4 if each in ("reveal", "take", "scramble", "play") else 1 for each in kinds])[0]
    return chance.choice(sorted((action for action in actions if action.do == kind), key=repr))


def positions(chance, log, steps):
    """Gives the legal actions at each step of a random game."""
    for _ in range(steps):
        actions = listed(log.sheets)
        yield actions
        action = any_action(chance, actions)
        assert log.do(action) is None, action
