"""Working through the agenda until nothing is left to do, or somebody has to choose."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.play import befalling, hands, harms, other_forms, playing, reactions, scavenge, scramble, steps, turns
from rules.play.checks import impossible
from rules.play.commands import Choose
from rules.play.referee import Referee, Waiting
from rules.state import events as ev
from rules.state.agenda import Fight, Offer, Stage, StageName, Steps, Task

MAX_TASKS = 2000  # After this many in one command, cards do nothing more, and only the rules' own stages go on.

_STAGES: dict[StageName, Callable[[Referee, Stage], None]] = {
    "settle": lambda ref, stage: None,
    "turn up": scavenge.ask_and_turn_up,
    "draw": hands.ask_and_draw,
    "befall": befalling.befall,
    "after befalling": befalling.linger,
    "play": playing.take_effect,
    "after playing": playing.use_up,
    "strike back": scramble.offer_striking_back,
    "slay": turns.slay_the_fallen,
    "count down": turns.count_down,
    "pass turn": turns.hand_over,
}


def run(ref: Referee, task: Task) -> None:
    ref.tasks_run += 1
    ref.depth = 0 if isinstance(task, Fight) else task.aim.depth
    match task:
        case Stage():
            _STAGES[task.name](ref, task)
        case Fight():
            scramble.fight(ref, task)
        case Steps() if ref.tasks_run < MAX_TASKS:
            steps.carry_out(ref, task)
        case Offer() if ref.tasks_run < MAX_TASKS:
            reactions.react(ref, task)


def resolve(ref: Referee, agenda: list[Task]) -> None:
    """Each task happens whole or not at all, so one that has to ask leaves no trace until it has its answer."""
    while agenda:
        task = agenda.pop(0)
        game, known = ref.game, len(ref.events)
        ref.queued, ref.answers, ref.declined = [], list(task.answers), set()
        try:
            run(ref, task)
            if ref.game is not ref.settled:
                _settle(ref)
        except Waiting as waiting:
            ref.game, ref.queued = game, []
            del ref.events[known:]
            ref.record(ev.Asked(waiting.choice, (task, *agenda)))
            return
        agenda[:0], ref.queued, ref.settled = ref.queued, [], ref.game


def _settle(ref: Referee) -> None:
    """What follows from any change, whatever made it."""
    pieces = ref.game.pieces
    for piece in ref.sheets.live:
        if piece.boosts and any(boost.lasts == "card" for boost in piece.boosts):
            ref.end_boosts(piece, lambda b: b.lasts == "card" and (b.source not in pieces or pieces[b.source].gone))
    other_forms.sort_out(ref)
    if ref.game.options.hidden_cards:  # U7: what is attached lies face up, and so must whoever carries it.
        ref.show(*(piece.bearer for piece in ref.sheets.live))
    harms.fell(ref)


def choose(ref: Referee, command: Choose) -> None:
    choice = ref.game.pending
    if choice is None:
        impossible("C4", "Nobody has anything to choose.")
    if all(option.id != command.option for option in choice.options):
        if not choice.names_card:
            impossible("C4", f"“{command.option}” is not one of the options. {choice.question}")
        ref.look_up(command.option)
    answer(ref, command.option)


def answer(ref: Referee, option: str, *, by_default: bool = False) -> None:
    asking, *rest = ref.game.agenda
    ref.record(ev.Chose(option, by_default))
    resolve(ref, [replace(asking, answers=(*asking.answers, option)), *rest])
