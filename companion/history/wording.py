"""A game's rules, board and length, in words."""

from collections.abc import Sequence

from companion.rulebook.book import book
from rules.state.game import Options
from rules.words import plural


def rules_in_words(options: Options, *, alone: bool) -> list[str]:
    """The fullest preset that was played, the options beyond it, and a solitaire goal."""
    chosen = [option for _, option in book().every_option if getattr(options, option.name)]
    fitting = (preset for preset in book().ways_to_play if set(preset.options) <= set(chosen))
    preset = max(fitting, key=lambda each: len(each.options))
    words = [preset.title, *(option.title for option in chosen if option not in preset.options)]
    goals = {"target": f"Reach {options.target}", "last_score": f"Beat {options.target}", "survive": "Survive"}
    return [*words, goals[options.goal]] if alone else words


def board_in_words(board: Sequence[object] | None, pile_size: int | None) -> str:
    return f"{plural(len(board), 'pile')} of {pile_size}" if board else "No board"


def length_in_words(turns: int | None, minutes: int | None) -> str:
    hours, rest = divmod(minutes or 0, 60)
    time = " ".join(filter(None, [f"{hours} h" if hours else "", f"{rest} min" if rest else ""]))
    return " · ".join(filter(None, [plural(turns, "turn") if turns else "", time]))
