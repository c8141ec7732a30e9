"""How much searching one question may take. Steps are counted, not seconds, so the answer never depends on the load."""

EFFORT = 500_000  # A step takes about a microsecond. Most questions need under a tenth of these.
FOR_VARIETY = 80_000  # For other ways, once the best is known.


class OutOfEffortError(Exception):
    """The search must stop, and may have missed something."""


class Effort:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffortError
