"""How much searching one question may take. Steps are counted, not seconds, so the answer never depends on the load."""

EFFORT = 200_000  # A step takes about a microsecond.


class OutOfEffortError(Exception):
    """The search must stop, and may have missed something."""


class Effort:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffortError
