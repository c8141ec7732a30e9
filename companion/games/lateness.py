"""A tap can arrive after its turn has ended. Some would then mean something else, such as moving the next party."""

from msgspec.structs import replace

from rules.play import commands as cmd

# These name their own piece or player, so their sender may still want them in a later turn.
_OF_A_PIECE = (cmd.Damage, cmd.Heal, cmd.Adjust, cmd.AdjustScore, cmd.KeepCounter)
_OF_THE_PARTY = (
    cmd.EndTurn,
    cmd.Parlay,
    cmd.Draw,
    cmd.Move,
    cmd.Reveal,
    cmd.Dig,
    cmd.Choose,
    cmd.Take,
    cmd.Leave,
    cmd.Scramble,
    cmd.PlayCard,
)


def pinned(command: cmd.Command, made_in: int | None) -> cmd.Command:
    """The command, bound to the turn in which it was tapped if it belongs to one."""
    if command.turn is None and any(map(_of_the_turn, cmd.steps(command))):
        return replace(command, turn=made_in)
    return command


def can_be_resent(command: cmd.Command) -> bool:
    """Whether it would do in a later turn what its sender meant."""
    return not any(isinstance(step, _OF_THE_PARTY) for step in cmd.steps(command))


def _of_the_turn(step: cmd.Step) -> bool:
    return isinstance(step, _OF_THE_PARTY + _OF_A_PIECE) and getattr(step, "lasts", "turn") == "turn"
