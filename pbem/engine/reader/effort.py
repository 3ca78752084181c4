"""A limit on the work that one mail can cause. It counts steps and not time, so that a mail always reads the same."""

from pbem.engine.language.message import Refusal, Refused

_MOST_STEPS = 40_000
# What other work costs, in steps of matching.
WORD = 3
TRIAL_OF_A_LINE = 25
TOO_HARD = "That is too much for me to work out at once. Put each order on a line of its own, in fewer words."


class Effort:
    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise Refused(Refusal(TOO_HARD))
