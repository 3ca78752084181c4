"""Checking a sealed script before it is stored. A draft runs no other seat's script and stops at any reveal."""

from collections.abc import Sequence
from typing import Any, Self

from pbem.engine.contract.steps import Order, Step
from pbem.engine.contract.umpire import Unseen
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Refusal, Refused
from pbem.engine.play import sealed_steps
from pbem.engine.play.match import Match
from pbem.engine.play.trial_runs import TrialRun


class ScriptCheck:
    """A script run on a copy of the game. Raises Refused at its first illegal step.

    What other seats decide is taken to go the script's way, or with `hopeful` false the other way. Then only the steps
    under an `if` must be legal, as the close skips any other that has become impossible.
    """

    def __init__(self, match: Match, seat: int, view: Any, steps: Sequence[Step] = (), *, hopeful: bool = True) -> None:
        self._match, self._seat, self._steps, self._hopeful = match, seat, list(steps), hopeful
        self._real_view = view
        self._trial = trial = match.copy()
        self._umpire = trial.umpire(drafting=True)
        self._ran: Sequence[Step] = []
        self.reached_reveal = False
        self.view, self._told = view, 0
        standing = self._run(trial.in_running_order(seat, [step for step in steps if step.is_standing], self.view))
        if not self.reached_reveal:
            trial.rules.script_stored(trial.state, seat, standing, self._umpire)
            trial.rules.before_draft(trial.state, seat, hopeful=hopeful)
            self.view, self._told = trial.view(seat), len(self._umpire.entries)
            self._opening_view = self.view
            self._ran = trial.in_running_order(seat, [step for step in steps if not step.is_standing], self.view)
            self._run(self._ran)

    def _run(self, steps: Sequence[Step]) -> list[Order]:
        orders = []
        for step in steps:
            try:
                orders.append(self._trial.run_step(self._seat, step, self._umpire, self.view))
            except Illegal as fault:
                if self._hopeful or step.condition:
                    raise Refused(Refusal(fault.reason, step.typed, legal=fault.legal)) from None
            except Unseen:
                self.reached_reveal = True
                break
            self.view, self._told = self._trial.view(self._seat), len(self._umpire.entries)
        return orders

    def extended(self, step: Step) -> Self:
        """With one more step. This draft is carried on if that gives the same as starting again."""
        steps = [*self._steps, step]
        if not (self.reached_reveal or step.is_standing or any(one.condition for one in steps)):
            ordered = self._match.rules.arrange(self._opening_view, [one for one in steps if not one.is_standing])
            if list(ordered[: len(self._ran)]) == list(self._ran):
                self._run(ordered[len(self._ran) :])
                self._steps, self._ran = steps, ordered
                return self
        return type(self)(self._match, self._seat, self._real_view, steps, hopeful=self._hopeful)

    def finished(self) -> TrialRun:
        """The view is the one after the last step. The entries go on to what the defaults would do."""
        try:
            if not self.reached_reveal:
                sealed_steps.finish_script(self._trial, self._seat, self._umpire)
                self._trial.run_defaults(self._seat, self._umpire)
                self._told = len(self._umpire.entries)
        except Unseen:
            self.reached_reveal = True
        entries = [entry for entry in self._umpire.entries[: self._told] if entry.is_for(self._seat)]
        return TrialRun(self._seat, self.view, reached_reveal=self.reached_reveal, entries=entries)


def check_script(match: Match, seat: int, steps: Sequence[Step], view: Any) -> TrialRun:
    trial_run = ScriptCheck(match, seat, view, steps).finished()
    if any(step.condition for step in steps):
        ScriptCheck(match, seat, view, steps, hopeful=False)
    return trial_run
